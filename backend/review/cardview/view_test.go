package cardview

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"quorum/backend/card"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
)

func discussedCard(t *testing.T) *card.Card {
	c := changetest.New(
		"Load </script>",
		nil,
		changetest.Files{"a.py": "def load():\n    try:\n        read()\n    except Exception:\n        pass\n"},
	)
	card, err := builtin.Evaluate(t.Context(), facts.NewReader().Read(c, nil), panel.Settings{MaxRounds: 3, ConvergenceTarget: 0.95}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return card
}

func TestTheViewShowsTheCardsNumbers(t *testing.T) {
	reportCard := discussedCard(t)
	view := New(reportCard)
	quality, actual := view.Pillars[0], view.Pillars[6]
	if view.Verdict.Score != fmt.Sprintf("%.1f", *reportCard.Metrics.CommitScore) ||
		quality.Value != card.Quality.Format(*reportCard.Metrics.CodeQuality) {
		t.Errorf("score %s, quality %s", view.Verdict.Score, quality.Value)
	}
	voice := quality.Reviewers[0]
	finding := voice.Steps[len(voice.Steps)-1]
	if voice.Reviewer != "Developer Reviewer" || finding.Effect != "−2.5" || finding.Line != 4 {
		t.Errorf("voice = %+v", voice)
	}
	if !strings.Contains(actual.Scale, " to ") || !strings.Contains(view.Method, "No language model") {
		t.Errorf("range %q, method %q", actual.Scale, view.Method)
	}
}

func TestConvergenceNeverRoundsUpToAThreshold(t *testing.T) {
	for value, want := range map[float64]string{0.599: "0.59", 0.6: "0.60", 0.57: "0.57", 1: "1.00"} {
		if got := Convergence(&value); got != want {
			t.Errorf("%v reads %s", value, got)
		}
	}
}

func TestTheChartHasASeriesForEachRound(t *testing.T) {
	card := discussedCard(t)
	plot, err := ConvergencePlot(card)
	encoded := plot.Options
	var options struct {
		Series []struct{ Data []struct{ Name string } }
	}
	if err != nil || json.Unmarshal([]byte(encoded), &options) != nil || len(options.Series) != len(card.Rounds) || len(card.Rounds) < 2 {
		t.Fatalf("%v: %s", err, encoded)
	}
	if got := options.Series[0].Data[0].Name; got != Convergence(card.FirstRoundConvergence) {
		t.Errorf("round 1 is drawn at %s", got)
	}
}

func TestAHunkInsideADocstringIsHighlightedAsOne(t *testing.T) {
	before := "def a():\n    \"\"\"Start.\n" + strings.Repeat("    if so\n", 8) + "    end\n    \"\"\"\n    return 1\n"
	file := changetest.New("", changetest.Files{"a.py": before}, changetest.Files{"a.py": strings.Replace(before, "end", "the end", 1)}).Files[0]
	lines := NewFileDiff("a.py", file.SafeHunks(), file).Hunks[0].Lines
	if first, last := lines[0].Spans, lines[len(lines)-1].Spans; first[0].Class != "string" || last[1] != (Span{"keyword", "return"}) {
		t.Errorf("first %v, last %v", first, last)
	}
}

func TestAHugeDiffIsCutAndSaysSo(t *testing.T) {
	file := changetest.New("", nil, changetest.Files{"a.go": strings.Repeat("x", 1<<20) + strings.Repeat("\nrun()", maxDiffLines+9)}).Files[0]
	diff := NewFileDiff("a.go", file.SafeHunks(), file)
	if encoded, _ := json.Marshal(diff.Hunks[0].Lines[0]); diff.Omitted != 10 || len(encoded) > 2000 {
		t.Errorf("%d lines omitted, and the first takes %d bytes", diff.Omitted, len(encoded))
	}
}
