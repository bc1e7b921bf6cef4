package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"quorum/backend/card"
	"quorum/backend/cli"
	"quorum/backend/gittest"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

func TestCodeWavesScriptsWorkWithOneWordChanged(t *testing.T) {
	s, repo, tree := newApp(t), gittest.New(t).On(time.Now().AddDate(0, -1, 0)), t.TempDir()
	for i := range 14 {
		repo.Commit(
			fmt.Sprint("Add <b>tiers</b> ", i),
			gittest.Files{fmt.Sprint("tiers", i, ".py"): strings.ReplaceAll(tiers, "00", fmt.Sprint(i))},
		)
	}
	run := func(args ...string) string {
		var out strings.Builder
		program := cli.Program{Environment: s.Environment, Stdin: strings.NewReader(""), Stdout: &out, Stderr: &out}
		if code := program.Run(t.Context(), append(args, "-r", repo.Dir)); code != 0 {
			t.Fatalf("%v ended with %d: %s", args, code, out.String())
		}
		return out.String()
	}
	run("batch", "-n", "2", "-b", "main", "-d", "fast", "--no-stream", "--output", tree)
	run("generate-okr", "--count", "12", "-c", "2", "--output", tree)
	for pattern, count := range map[string]int{"author-test_author.html": 1, "*/conversation.md": 2, "*/report*.html": 4, ".okrs/test_author/okr_*": 3} {
		if found := must(filepath.Glob(filepath.Join(tree, pattern))); len(found) != count {
			t.Errorf("%s: %v", pattern, found)
		}
	}
	if index := string(
		must(os.ReadFile(filepath.Join(tree, "index.html"))),
	); strings.Count(index, "/report-enhanced.html") != 2 ||
		strings.Contains(index, "<b>tiers") {
		t.Error(index)
	}
	plan := must(os.ReadFile(must(filepath.Glob(filepath.Join(tree, ".okrs/*/*.json")))[0]))
	if commits := gjson.GetBytes(plan, "authorStats.commits").Int(); commits != 12 {
		t.Errorf("the plan goes by %d commits", commits)
	}

	writeIn(
		t,
		repo.Dir,
		".codewave.config.json",
		`{"apiKeys":{"groq":"k"},"llm":{"provider":"groq","temperature":9},"agents":{"enabled":["sdet"]}}`,
	)
	offered := run("import", repo.Dir)
	if !strings.Contains(offered, "llm.provider=groq") || !strings.Contains(offered, "Left out: llm.temperature") ||
		must(s.Paths.Settings.Load()).Provider != card.Builtin {
		t.Error(offered)
	}
	run("import", filepath.Join(repo.Dir, ".codewave.config.json"), "--settings")
	if taken := must(s.Paths.Settings.Load()); taken.Provider != "groq" || len(taken.AbsentReviewers()) != 4 {
		t.Errorf("%+v", taken)
	}
}
