package builtin

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
)

func numberedLines(format string, count int) string {
	var lines strings.Builder
	for i := range count {
		fmt.Fprintf(&lines, format, i)
	}
	return lines.String()
}

func idealTimeOf(t *testing.T, message string, before, after changetest.Files) (*facts.Change, float64) {
	t.Helper()
	measured := facts.NewReader().Read(changetest.New(message, before, before.With(after)), nil)
	card, err := Evaluate(context.Background(), measured, panel.Settings{MaxRounds: 3, ConvergenceTarget: 0.75}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return measured, *card.Metrics.IdealTimeHours
}

func TestIdealTimeIsSensibleForEveryKindOfWork(t *testing.T) {
	type files = changetest.Files
	const source = "def total(n):\n    log('redy')\n    return n * 2\n"
	const function = "def step_%[1]d(n):\n    if n > %[1]d:\n        return n - %[1]d\n"
	before := files{"cart.py": source, "old.py": numberedLines("old_%d = 1\n", 1000)}
	for _, c := range []struct {
		message     string
		after       files
		least, most float64
	}{
		{"Fix a typo", files{"cart.py": strings.Replace(source, "redy", "ready", 1)}, 0.02, 0.15},
		{"Fix the total", files{"cart.py": strings.Replace(source, "* 2", "* 3", 1)}, 0.1, 0.24},
		{"Add three steps", files{"steps.py": numberedLines(function, 3)}, 0.25, 1},
		{"Add twenty steps", files{"steps.py": numberedLines(function, 20)}, 1, 4},
		{"Add a thousand steps", files{"steps.py": numberedLines(function, 1000)}, 8, 40},
		{"Remove the old names", files{"old.py": ""}, 0.1, 2},
		{"Mention paging", files{"README.md": "It pages.\n"}, 0.02, 0.15},
		{"Write the guide", files{"guide.md": numberedLines("Step %d is this.\n", 300)}, 1, 4},
		{"Test the total", files{"test_cart.py": numberedLines("def test_%[1]d():\n    assert total(%[1]d)\n", 20)}, 0.25, 2},
	} {
		_, hours := idealTimeOf(t, c.message, before, c.after)
		if hours < c.least || hours > c.most {
			t.Errorf("%q takes %v hours, want %v to %v", c.message, hours, c.least, c.most)
		}
	}
}

func TestTheFittedCurvesGiveWhatTheCardShows(t *testing.T) {
	after := changetest.Files{"a.py": numberedLines("step(%d)\n", 50)}
	for _, message := range []string{"Add the steps", "refactor: the steps"} {
		measured, onCard := idealTimeOf(t, message, nil, after)
		fitted := idealCurves.Hours(SizeOf(measured))
		if fitted < onCard-0.02 || fitted > onCard+0.02 {
			t.Errorf("%q: the curves give %v, and the card %v", message, fitted, onCard)
		}
	}
}
