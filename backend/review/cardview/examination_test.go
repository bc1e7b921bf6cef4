package cardview

import (
	"strings"
	"testing"

	"quorum/backend/evaluation/panel"
	"quorum/backend/render/markdown"
)

func examinedCard() *panel.Card {
	finding := func(id int, severity panel.Severity, message string) panel.Finding {
		return panel.Finding{ID: id, AgentRole: panel.SDET, Rule: "a-rule", Severity: severity, File: "cart.py", Line: id, Message: message}
	}
	helper := &panel.Evidence{File: "tests/helpers.py", Line: 8, Excerpt: []panel.ExcerptLine{{Line: 8, Text: "assert cart.total == want"}}}
	examined := []panel.Examination{
		{
			Finding: finding(1, panel.Major, "Nothing is asserted."), By: panel.Author,
			Ruling: panel.Withdrawn, Text: "`check` asserts.", Evidence: helper,
		},
		{Finding: finding(2, panel.Major, "It sleeps."), By: panel.Author, Ruling: panel.Lowered, Text: "A comment says why."},
		{Finding: finding(3, panel.Major, "It is skipped."), By: panel.Author, Ruling: panel.Upheld, Text: "I found no reason."},
	}
	first, last := panel.Metrics{CodeQuality: new(6.0)}, panel.Metrics{CodeQuality: new(7.5)}
	card := &panel.Card{Engine: panel.Builtin, Files: []panel.FileEntry{{Path: "cart.py"}}}
	card.Conclude(panel.Discussion{
		Rounds:   []panel.RoundRecord{{Number: 1, Consensus: first}, {Number: 2, Consensus: last, Examinations: examined}},
		Findings: []panel.Finding{examined[2].Result(), examined[1].Result()}, StopReason: panel.NoNewConcerns,
	})
	return card
}

func TestTheConversationShowsEachExaminationWithItsEvidence(t *testing.T) {
	written := markdown.Render(New(examinedCard()).Document(Brief, nil), 2)
	findings, conversation, _ := strings.Cut(written, "<summary>Conversation")
	for _, want := range []string{
		"3 findings were cross-examined: 1 upheld, 1 lowered and 1 withdrawn.", "from 6.0 to 7.5", "Round 2: cross-examination",
		"**Withdrawn**", "Nothing is asserted.", "Developer (Author): `check` asserts.",
		"`tests/helpers.py:8`, which the change did not touch", "assert cart.total == want", "From major to minor.", "It stands as major.",
	} {
		if !strings.Contains(conversation, want) {
			t.Errorf("no %q in:\n%s", want, conversation)
		}
	}
	if strings.Contains(findings, "Nothing is asserted") || !strings.Contains(findings, "Lowered in cross-examination.") {
		t.Errorf("the findings are:\n%s", findings)
	}
}

func TestRulesWithNothingToExamineDoNotSpeakOfDisagreement(t *testing.T) {
	card := &panel.Card{Engine: panel.Builtin, ConvergenceTarget: 0.75}
	card.Conclude(panel.Discussion{Rounds: []panel.RoundRecord{{Number: 1, Convergence: new(0.4)}}, StopReason: panel.NoNewConcerns})
	if view := New(card); view.Upshot != "" || !strings.Contains(view.Outcome, "nothing to cross-examine") {
		t.Errorf("upshot %q, outcome %q", view.Upshot, view.Outcome)
	}
	card.Engine = "openai/tiny"
	if outcome := New(card).Outcome; !strings.Contains(outcome, "The disagreement stands.") {
		t.Errorf("a model's outcome is %q", outcome)
	}
}

func TestAVerdictIsNamedForItsCause(t *testing.T) {
	reads := []panel.CloseRead{{Reason: panel.DataLoss}, {Reason: panel.DataLoss}, {Reason: panel.AccessWidens}}
	const look = "Read closely. A person should look at this, since "
	scoring := func(score float64) panel.CardMetrics { return panel.CardMetrics{CommitScore: &score} }
	for want, card := range map[string]panel.Card{
		look + "data can be lost and access widens.":     {Metrics: scoring(9), CloseRead: reads},
		look + "data can be lost. It has no score":       {CloseRead: reads[:1], Label: "config only"},
		"Needs work. The score is under 5.":              {Metrics: scoring(3), CloseRead: reads},
		"Needs discussion. The reviewers still disagree": {Metrics: scoring(9), Engine: "openai/tiny", ConvergenceScore: new(0.3)},
		"Docs only.":                             {Label: "docs only"},
		"Dependency update. Only a lock changed": {Label: "dependency update", Status: panel.Skipped, Reason: "Only a lock changed"},
		"Skipped.":                               {Status: panel.Skipped},
		"Not assessed.":                          {},
	} {
		card.Recommendation = card.Recommend()
		verdict := New(&card).Verdict
		if got := verdict.Label + ". " + verdict.Because; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
