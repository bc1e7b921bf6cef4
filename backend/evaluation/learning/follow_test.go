package learning

import (
	"slices"
	"testing"
	"time"

	"quorum/backend/card"
)

func TestAMarkFollowsItsFindingAndNoOther(t *testing.T) {
	at := func(file string, line int, message string) card.Finding {
		return card.Finding{Rule: "a-rule", Severity: card.Major, File: file, Line: line, Side: card.NewSide, Message: message}
	}
	by := func(rule string, finding card.Finding) []card.Finding {
		finding.Rule = rule
		return []card.Finding{finding}
	}
	load, save := at("a.py", 4, "`load` has no test."), at("b.py", 90, "`save` has no test.")
	type findings = []card.Finding
	const none = -1
	// The mark is on the first of the earlier findings.
	for name, c := range map[string]struct {
		earlier, later findings
		want           int
	}{
		"to its statement's first line": {findings{at("a.py", 7, "A query.")}, findings{at("a.py", 4, "Some SQL.")}, 0},
		"far within its function":       {findings{at("a.py", 90, "`load` is deep.")}, findings{at("a.py", 3, "`load` nests.")}, 0},
		"past a nearer finding about other code": {
			findings{at("a.py", 40, "`load` is long.")}, findings{at("a.py", 42, "`save` is long."), at("a.py", 3, "`load` is long.")}, 1,
		},
		"with its neighbour, each to its own": {
			findings{at("a.py", 12, "A query."), at("a.py", 6, "A query.")}, findings{at("a.py", 4, "A query."), at("a.py", 10, "A query.")}, 1,
		},
		"into a merged finding":     {findings{at("a.py", 4, "A print."), at("a.py", 9, "A print.")}, findings{at("a.py", 3, "2 prints.")}, 0},
		"to its file, when split":   {findings{at("b.py", 5, "2 keys.")}, findings{at("a.py", 5, "A key."), at("b.py", 4, "A key.")}, 1},
		"from the change to a file": {findings{at("", 0, "No tests.")}, findings{at("a.py", 8, "`load` has no test.")}, 0},
		"not to an old neighbour":   {findings{at("a.py", 4, "A print."), at("a.py", 9, "A print.")}, findings{at("a.py", 9, "A print.")}, none},
		"not to other code":         {findings{at("a.py", 4, "`load` in `a.py`.")}, findings{at("a.py", 9, "`save` in `a.py`.")}, none},
		"not to one far away":       {findings{at("a.py", 4, "A print.")}, findings{at("a.py", 90, "A print.")}, none},
		"not to another file":       {findings{at("a.py", 4, "A key.")}, findings{at("b.py", 4, "A key.")}, none},

		"to another example of a missing test": {by("fix-without-test", load), by("fix-without-test", save), 0},
		"once the change is known for a fix":   {by("untested-change", load), by("fix-without-test", save), 0},
		"not to another rule":                  {by("untested-change", load), by("untested-error-path", load), none},
	} {
		mark := NewFeedback("commit", card.Builtin, c.earlier[0], card.Mark{Judgement: card.Wrong}, time.Time{})
		followed := mark.Follow(&card.Card{Findings: c.earlier}, &card.Card{Findings: c.later})
		if got := slices.IndexFunc(c.later, followed.IsOn); got != c.want {
			t.Errorf("%s: the mark is on finding %d, and should be on %d", name, got, c.want)
		}
	}
}
