package model

import (
	"encoding/json"
	"strings"
	"testing"

	"quorum/backend/card"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/llm/budget"
)

// A reply that is accepted gives scores in range, and findings only on lines that the change has.
func FuzzReview(f *testing.F) {
	c := changetest.New(
		"Load",
		changetest.Files{"src/a.py": "def load():\n    old()\n"},
		changetest.Files{"src/a.py": "def load():\n    try:\n        read()\n    except Exception:\n        pass\n"},
	)
	shown := distribute(cut(facts.NewReader().Read(c, nil), 500), card.Roles[:], 2000, 4000)
	f.Add(`{"summary":"s","confidence":0.5,"metrics":{"codeQuality":7,"idealTimeHours":0.5,"testCoverage":null},"concerns":["tests?"],` +
		`"findings":[{"file":"a.py","line":4,"quote":"+4 except ` +
		`Exception:","message":"m","severity":"MAJOR","pillar":"codeQuality"},{"file":"./src/a.py","line":"2","quote":"old()","message":"m"},7]}`)
	f.Add(`{"metrics":{"technicalDebtHours":1e4},"findings":[{"file":"a.py","line":9223372036854775807,"quote":"pass","message":"m"}]}`)
	f.Fuzz(func(t *testing.T, reply string) {
		parsed, err := parseReview(reply)
		if err != nil {
			return
		}
		r := &reviewer{review: &review{material: shown}, role: card.Peer}
		assessment := r.assess(parsed, nil)
		if _, err := json.Marshal(assessment); err != nil {
			t.Fatal(err)
		}
		for _, metric := range card.AllMetrics {
			if value, given := assessment.Metrics.Get(metric); given && (value < 0 || !metric.InHours() && (value < 1 || value > 10)) {
				t.Errorf("%s is %v", metric, value)
			}
		}
		for _, finding := range assessment.Findings {
			lines := map[bool]int{true: 2, false: 5}[finding.Side == card.OldSide]
			if finding.File != "src/a.py" || finding.Line < 1 || finding.Line > lines || finding.Severity.Rank() < 0 || len(finding.Excerpt) == 0 {
				t.Errorf("finding %+v", finding)
			}
		}
	})
}

func TestAPanicFailsOnlyItsReviewer(t *testing.T) {
	withoutMaterial := &reviewer{review: &review{}, role: card.Peer}
	if _, err := withoutMaterial.Review(t.Context(), panel.Request{Round: 1}); err == nil ||
		!strings.Contains(err.Error(), "a bug in Quorum") {
		t.Errorf("error = %v", err)
	}
}

func TestAFindingStaysInTheFileThatItNames(t *testing.T) {
	c := changetest.New("Run", nil, changetest.Files{"main.py": "a = 1\nb = 2\nrun()\n", "tools/main.py": "run()\n"})
	shown := distribute(cut(facts.NewReader().Read(c, nil), 500), card.Roles[:], 2000, 4000)
	for _, name := range []string{"main.py", "tools/main.py"} {
		for _, line := range []string{"1", "3"} {
			if finding, _ := shown.cite(claim{File: name, Line: []byte(line), Quote: "run()", Message: "m"}, card.Quality); finding.File != name {
				t.Errorf("%s:%s was moved to %s", name, line, finding.File)
			}
		}
	}
}

func TestAConcernGoesByWholeWords(t *testing.T) {
	for concern, want := range map[string]card.Metric{
		"Is the retry untested?": card.Tests, "Does the latest call recover?": card.Quality, "Will (users) notice?": card.Impact,
	} {
		if got := pillarOf(concern); got != want {
			t.Errorf("%q is about %s", concern, got)
		}
	}
}

func TestAKeyIsMaskedWhereverALongMessageIsClipped(t *testing.T) {
	setup, key := Setup{Budget: budget.Default(128_000)}, "AKIA"+"Q7W2E9R4T6Y1U3P8"
	for at := 5970; at < 6000; at++ {
		c := changetest.New(strings.Repeat("a", at)+" "+key+" and more words after it", nil, changetest.Files{"a.py": "a = 1\n"})
		if sent := newReview(facts.NewReader().Read(c, nil), setup).shared[0].Text; strings.Contains(sent, key[:8]) {
			t.Fatalf("sent %s", sent[at:])
		}
	}
}
