package cardview

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/digest"
	"quorum/backend/render/doc"
)

// Verdict is the head of a card.
type Verdict struct {
	Label string   `json:"label"`
	Tone  doc.Tone `json:"tone"`
	// Because gives the cause of the recommendation; Formula, how the score was summed.
	Because     string `json:"because"`
	Score       string `json:"score"`
	Formula     string `json:"formula"`
	Convergence string `json:"convergence"`
	// Basis is the formula and the convergence, as sentences.
	Basis string `json:"basis"`
}

func verdictOf(card *panel.Card) Verdict {
	v := Verdict{
		Label: text.Capitalize(CardVerdictName(card)), Tone: RecommendationTone(card.Recommendation), Because: because(card),
		Score: Score(card.Metrics.CommitScore), Formula: formula(card), Convergence: convergenceWithBand(card.ConvergenceScore),
	}
	if card.Status == panel.Failed {
		v.Tone = doc.Poor
	}
	v.Basis = v.Formula
	if len(card.Rounds) > 0 {
		v.Basis = strings.TrimSpace(fmt.Sprintf("%s Convergence %s after %s.", v.Formula, v.Convergence, text.Count(len(card.Rounds), "round")))
	}
	return v
}

// VerdictName is what people see in the place of a recommendation. JSON and CSV keep the recommendation itself.
func VerdictName(status panel.Status, verdict digest.Verdict) string {
	switch {
	case status == panel.Failed:
		return string(status)
	case verdict.IsReadClosely():
		return "read closely"
	case verdict.Recommendation == panel.NotAssessed && verdict.Label != "":
		return verdict.Label
	case status == panel.Skipped:
		return string(status)
	}
	return string(verdict.Recommendation)
}

// ListedVerdict is VerdictName for a table, which has no other place to say that a review is partial.
func ListedVerdict(status panel.Status, verdict digest.Verdict) string {
	if status == panel.Partial {
		return string(status)
	}
	return VerdictName(status, verdict)
}

// CardVerdictName is VerdictName for a whole card.
func CardVerdictName(card *panel.Card) string {
	return VerdictName(card.Status, digest.VerdictOf(card))
}

// Reasons writes the reasons for a close read on one line.
func Reasons(reasons []panel.CloseReadReason) string {
	return strings.Join(lo.Map(reasons, func(reason panel.CloseReadReason, _ int) string { return string(reason) }), "; ")
}

// RecommendationTone is the tone in which a recommendation is shown.
func RecommendationTone(recommendation panel.Recommendation) doc.Tone {
	switch recommendation {
	case panel.Ship:
		return doc.Good
	case panel.ShipWithFollowUps, panel.NeedsDiscussion:
		return doc.Fair
	case panel.NeedsWork:
		return doc.Poor
	}
	return doc.Neutral
}

func countFindings(card *panel.Card, severity panel.Severity) int {
	return lo.CountBy(card.Findings, func(f panel.Finding) bool { return f.Severity == severity })
}

func because(card *panel.Card) string {
	critical, major, minor := countFindings(card, panel.Critical), countFindings(card, panel.Major), countFindings(card, panel.Minor)
	switch {
	case card.Status == panel.Partial:
		return "Partial, since not every reviewer answered. " + card.Reason + "."
	case digest.VerdictOf(card).IsReadClosely():
		return whyReadClosely(card)
	case card.Reason != "":
		return strings.TrimSuffix(card.Reason, ".") + "."
	case card.Recommendation == panel.NotAssessed:
		return whyNoScore(card)
	case card.Engine == panel.Imported && card.Recommendation == panel.Ship:
		return "Judged by the imported score and convergence alone."
	case card.Recommendation == panel.NeedsWork && critical > 0:
		return text.Count(critical, "critical finding") + " must be dealt with first."
	case card.Recommendation == panel.NeedsWork:
		return fmt.Sprintf("The score is under %d.", panel.PassingScore)
	case card.Recommendation == panel.NeedsDiscussion:
		return fmt.Sprintf("The reviewers still disagree: convergence is under %v.", panel.LowConvergence)
	case card.Recommendation == panel.ShipWithFollowUps:
		return text.Count(major, "major finding") + " to follow up."
	case minor > 0:
		return "Nothing major; " + text.Count(minor, "minor finding") + "."
	case card.LinesRead.Read < card.LinesRead.Total:
		return "Nothing in the part that was read should hold it back."
	}
	return "The reviewers found nothing that should hold it back."
}

// whyReadClosely also gives what the verdict would otherwise have said, so that a close read hides nothing.
func whyReadClosely(card *panel.Card) string {
	reasons := lo.Map(digest.VerdictOf(card).CloseReads, func(reason panel.CloseReadReason, _ int) string { return string(reason) })
	sentences := []string{"A person should look at this, since " + text.List(reasons, len(reasons)) + "."}
	if major := countFindings(card, panel.Major); major > 0 {
		sentences = append(sentences, "Also "+text.Count(major, "major finding")+" to follow up.")
	}
	if card.Engine != panel.Builtin && card.ConvergenceScore != nil && *card.ConvergenceScore < panel.LowConvergence {
		sentences = append(sentences, "The reviewers also disagree.")
	}
	if card.Label != "" {
		sentences = append(sentences, "It has no score: "+card.Label+".")
	}
	return strings.Join(sentences, " ")
}

func whyNoScore(card *panel.Card) string {
	switch {
	case card.Engine == panel.Imported:
		return "The imported files give no score."
	case card.Label != "":
		return "There is no logic to judge in a change like this, so it has no score."
	case card.Model != nil:
		return "No reviewer had evidence for quality, tests, complexity or debt."
	case card.MeaningfulLines == 0:
		return "Only names, places, modes or layout changed, so there is nothing to score."
	}
	return "No code changed, so there is no evidence for quality, tests or complexity."
}

func convergenceWithBand(convergence *float64) string {
	if convergence == nil {
		return "not measured"
	}
	return Convergence(convergence) + " (" + panel.Band(*convergence) + ")"
}

func formula(card *panel.Card) string {
	var terms []string
	shown, sum := 0.0, 0.0
	for _, part := range card.ScoreParts {
		// Rounding the running sum makes the shares add up to 100.
		sum += 100 * part.Share
		share := stats.Round(sum, 0) - shown
		shown += share
		terms = append(terms, fmt.Sprintf("%s %s (%.0f%%)", part.Name, Score(&part.Value), share))
	}
	if len(terms) == 0 {
		return ""
	}
	return "Weighted mean of " + text.List(terms, len(terms)) + "."
}
