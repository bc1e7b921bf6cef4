package exchange

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"quorum/backend/base/propertytest"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/gittest"
	"quorum/backend/metrics/risk"
	"quorum/backend/render/markdown"
	"quorum/backend/review/cardview"
)

var (
	somePath = rapid.SampledFrom(
		[]string{
			"a.py",
			"test_a.py",
			"src/b c.js",
			"src/b.test.js",
			"café.go",
			"README.md",
			"docs/adr/0001-a.md",
			"package.json",
			"go.sum",
			"ci.yml",
		},
	)
	someLine = rapid.SampledFrom([]string{
		"",
		"}",
		"x = 1",
		"def load(a):",
		"    if a and b:",
		"        pass",
		"    except:",
		"def test_load():",
		"    assert load(1)",
		"function f(a) {",
		"func F() {",
		"// TODO: later",
		"console.log(a)",
		"import os",
		"## Decision",
		`"dependencies": {"left": "1"}`,
		"-- a/x",
		"++ b/x",
		"@@ -1 +1 @@",
		`\ No newline`,
	})
	someText  = rapid.Map(rapid.SliceOfN(someLine, 1, 40), func(lines []string) string { return strings.Join(lines, "\n") + "\n" })
	someFiles = rapid.MapOfN(somePath, someText, 0, 4)
)

// edited draws files and a later state of them, in which some are edited in places, and some come or go.
func edited(t *rapid.T) (before, after changetest.Files) {
	before, after = someFiles.Draw(t, "before"), someFiles.Draw(t, "written")
	for _, file := range changetest.New("", nil, before).Files {
		if rapid.IntRange(0, 4).Draw(t, "fate") < 4 {
			lines := file.New.Lines
			for range rapid.IntRange(0, 3).Draw(t, "edits") {
				lines[rapid.IntRange(0, len(lines)-1).Draw(t, "at")] = strings.Repeat(
					someLine.Draw(t, "line")+"\n",
					rapid.IntRange(1, 3).Draw(t, "times"),
				)
			}
			after[file.Path] = strings.Join(lines, "")
		}
	}
	return before, after
}

func cardFor(t *rapid.T, c *change.Change) (*card.Card, map[string][]change.Hunk) {
	measured := facts.NewReader().Read(c, nil)
	card, err := builtin.Evaluate(
		t.Context(),
		measured,
		panel.Settings{MaxRounds: rapid.IntRange(1, 3).Draw(t, "rounds"), ConvergenceTarget: 0.95},
		nil,
	)
	if err != nil {
		t.Fatal(err)
	} else if len(card.Rounds) > 0 {
		risk.AssessRisk(card, measured)
	}
	card.SetHours(1, 0)
	hunks := map[string][]change.Hunk{}
	for _, file := range c.Files {
		hunks[file.Path] = file.SafeHunks()
	}
	return card, hunks
}

func TestGitAppliesOurDiffAndGetsTheNewFiles(t *testing.T) {
	propertytest.Check(t, func(rt *rapid.T) {
		before, after := edited(rt)
		card, hunks := cardFor(rt, changetest.New("Edit", before, after))
		folder := gittest.At(t, t.TempDir()).Write(gittest.Files(before))
		if len(hunks) > 0 {
			folder.GitWithInput(string(unifiedDiff(card.Files, hunks)), "apply")
		}
		for path := range before.With(after) {
			if got, _ := os.ReadFile(filepath.Join(folder.Dir, path)); string(got) != after[path] {
				rt.Fatalf("%s is %q, want %q", path, got, after[path])
			}
		}
	})
}

func TestNoOutputHoldsANumberThatIsNone(t *testing.T) {
	notANumber := regexp.MustCompile(`NaN|\bInf\b|%!`)
	propertytest.Check(t, func(t *rapid.T) {
		before, after := edited(t)
		card, hunks := cardFor(
			t,
			changetest.New(
				rapid.SampledFrom([]string{"", "wip", "Fix the crash\n\nBecause of #1.", "Add prices"}).Draw(t, "message"),
				before,
				after,
			),
		)
		view := cardview.New(card)
		encoded, err := json.Marshal([]any{card, view})
		if err != nil {
			t.Fatal(err)
		}
		for _, output := range []string{string(encoded), strings.Join(csvRow(card), ","), markdown.Render(view.Document(cardview.Full, hunks), 1)} {
			if found := notANumber.FindString(output); found != "" {
				t.Fatalf("%s in %s", found, output)
			}
		}
	})
}
