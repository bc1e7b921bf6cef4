package cardview

import (
	"strings"
	"testing"

	"quorum/backend/card"
	"quorum/backend/render/markdown"
)

func examinedCard() *card.Card {
	finding := func(id int, severity card.Severity, message string) card.Finding {
		return card.Finding{ID: id, AgentRole: card.SDET, Rule: "a-rule", Severity: severity, File: "cart.py", Line: id, Message: message}
	}
	helper := &card.Evidence{File: "tests/helpers.py", Line: 8, Excerpt: []card.ExcerptLine{{Line: 8, Text: "assert cart.total == want"}}}
	examined := []card.Examination{
		{
			Finding: finding(1, card.Major, "Nothing is asserted."), By: card.Author,
			Ruling: card.Withdrawn, Text: "`check` asserts.", Evidence: helper,
		},
		{Finding: finding(2, card.Major, "It sleeps."), By: card.Author, Ruling: card.Lowered, Text: "A comment says why."},
		{Finding: finding(3, card.Major, "It is skipped."), By: card.Author, Ruling: card.Upheld, Text: "I found no reason."},
	}
	first, last := card.Metrics{CodeQuality: new(6.0)}, card.Metrics{CodeQuality: new(7.5)}
	reportCard := &card.Card{Engine: card.Builtin, Files: []card.FileEntry{{Path: "cart.py"}}}
	reportCard.Conclude(card.Discussion{
		Rounds:   []card.RoundRecord{{Number: 1, Consensus: first}, {Number: 2, Consensus: last, Examinations: examined}},
		Findings: []card.Finding{examined[2].Result(), examined[1].Result()}, StopReason: card.NoNewConcerns,
	})
	return reportCard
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
	reportCard := &card.Card{Engine: card.Builtin, ConvergenceTarget: 0.75}
	reportCard.Conclude(card.Discussion{Rounds: []card.RoundRecord{{Number: 1, Convergence: new(0.4)}}, StopReason: card.NoNewConcerns})
	if view := New(reportCard); view.DiscussionSummary != "" || !strings.Contains(view.Outcome, "nothing to cross-examine") {
		t.Errorf("upshot %q, outcome %q", view.DiscussionSummary, view.Outcome)
	}
	reportCard.Engine = "openai/tiny"
	if outcome := New(reportCard).Outcome; !strings.Contains(outcome, "The disagreement stands.") {
		t.Errorf("a model's outcome is %q", outcome)
	}
}

func TestAVerdictIsNamedForItsCause(t *testing.T) {
	reads := []card.CloseRead{{Reason: card.DataLoss}, {Reason: card.DataLoss}, {Reason: card.AccessWidens}}
	const look = "Read closely. A person should look at this, since "
	scoring := func(score float64) card.Totals { return card.Totals{CommitScore: &score} }
	for want, card := range map[string]card.Card{
		look + "data can be lost and access widens.":     {Metrics: scoring(9), CloseRead: reads},
		look + "data can be lost. It has no score":       {CloseRead: reads[:1], Label: "config only"},
		"Needs work. The score is under 5.":              {Metrics: scoring(3), CloseRead: reads},
		"Needs discussion. The reviewers still disagree": {Metrics: scoring(9), Engine: "openai/tiny", ConvergenceScore: new(0.3)},
		"Docs only.":                             {Label: "docs only"},
		"Dependency update. Only a lock changed": {Label: "dependency update", Status: card.Skipped, Reason: "Only a lock changed"},
		"Skipped.":                               {Status: card.Skipped},
		"Not assessed.":                          {},
	} {
		card.Recommendation = card.Recommend()
		verdict := New(&card).Verdict
		if got := verdict.Label + ". " + verdict.Because; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
