package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func fileWith(t *testing.T, content string) File {
	path := filepath.Join(t.TempDir(), "config.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return File(path)
}

func contentOf(f File) string {
	data, _ := os.ReadFile(string(f))
	return string(data)
}

func TestSettingsReadTheSameHoweverTheyWereSaved(t *testing.T) {
	const plain = "{\n\"agents\": {\"maxRounds\": 2},\n\n\"llm\": {\"contextTokens\": 2000000}\n}"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for _, content := range []string{plain, "\ufeff" + plain, strings.ReplaceAll(plain, "\n", "\r\n"), wide} {
		if settings, err := fileWith(t, content).Load(); err != nil || settings.MaxRounds != 2 || settings.Budget.TotalTokens != 2_000_000 ||
			settings.ConvergenceTarget != 0.75 {
			t.Errorf("%q: %+v, %v", content, settings, err)
		}
	}
}

func TestAFileThatCannotBeReadIsNamedByLineAndKept(t *testing.T) {
	for content, words := range map[string]string{
		"{\n\"agents\": {\n\"maxRounds\": 2,\n}}":  "line 4",
		"{\n\"agents\": {\n\"maxRounds\": 2.5\n}}": "line 3: agents.maxRounds must be a whole number",
		"{\n\"agents\": 3}":                        "line 2: agents must be an object",
		"[]":                                       "one JSON object",
	} {
		file := fileWith(t, content)
		if err := file.Set("llm.model", "x"); err == nil || !strings.Contains(err.Error(), words) || contentOf(file) != content {
			t.Errorf("%q: %v", content, err)
		}
		if backup, err := file.Reset(); err != nil || contentOf(File(backup)) != content {
			t.Errorf("reset: %v", err)
		}
	}
}

func TestSettingOneKeyKeepsTheOthers(t *testing.T) {
	file := fileWith(t, `{"later": {"key": 1}, "agents": {"maxRounds": 2}}`)
	if err := file.Set("agents.convergenceTarget", "0.8"); err != nil {
		t.Fatal(err)
	}
	if settings, _ := file.Load(); settings.MaxRounds != 2 || settings.ConvergenceTarget != 0.8 ||
		!strings.Contains(contentOf(file), "later") {
		t.Errorf("file = %s", contentOf(file))
	}
	for _, value := range []string{"NaN", "1.1", "", "0,8"} {
		if file.Set("agents.convergenceTarget", value) == nil {
			t.Errorf("%q was accepted", value)
		}
	}
}

func TestGlobsKeepTheirBraces(t *testing.T) {
	var settings RepositorySettings
	if err := RepositoryKeys.Set(&settings, "repository.files.test", "qa/**, *.{a,b}"); err != nil ||
		!slices.Equal(settings.Globs["test"], []string{"*.{a,b}", "qa/**"}) {
		t.Errorf("%v, %v", settings.Globs, err)
	}
}
