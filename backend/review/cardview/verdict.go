package cardview

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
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

func verdictOf(reportCard *card.Card) Verdict {
	v := Verdict{
		Label: text.Capitalize(CardVerdictName(reportCard)), Tone: RecommendationTone(reportCard.Recommendation), Because: because(reportCard),
		Score: Score(reportCard.Metrics.CommitScore), Formula: formula(reportCard), Convergence: convergenceWithBand(reportCard.ConvergenceScore),
	}
	if reportCard.Status == card.Failed {
		v.Tone = doc.Poor
	}
	v.Basis = v.Formula
	if len(reportCard.Rounds) > 0 {
		v.Basis = strings.TrimSpace(
			fmt.Sprintf("%s Convergence %s after %s.", v.Formula, v.Convergence, text.Count(len(reportCard.Rounds), "round")),
		)
	}
	return v
}

// VerdictName is what people see in the place of a recommendation. JSON and CSV keep the recommendation itself.
func VerdictName(status card.Status, verdict digest.Verdict) string {
	switch {
	case status == card.Failed:
		return string(status)
	case verdict.IsReadClosely():
		return "read closely"
	case verdict.Recommendation == card.NotAssessed && verdict.Label != "":
		return verdict.Label
	case status == card.Skipped:
		return string(status)
	}
	return string(verdict.Recommendation)
}

// ListedVerdict is VerdictName for a table, which has no other place to say that a review is partial.
func ListedVerdict(status card.Status, verdict digest.Verdict) string {
	if status == card.Partial {
		return string(status)
	}
	return VerdictName(status, verdict)
}

// CardVerdictName is VerdictName for a whole card.
func CardVerdictName(card *card.Card) string {
	return VerdictName(card.Status, digest.VerdictOf(card))
}

// Reasons writes the reasons for a close read on one line.
func Reasons(reasons []card.CloseReadReason) string {
	return strings.Join(lo.Map(reasons, func(reason card.CloseReadReason, _ int) string { return string(reason) }), "; ")
}

// RecommendationTone is the tone in which a recommendation is shown.
func RecommendationTone(recommendation card.Recommendation) doc.Tone {
	switch recommendation {
	case card.Ship:
		return doc.Good
	case card.ShipWithFollowUps, card.NeedsDiscussion:
		return doc.Fair
	case card.NeedsWork:
		return doc.Poor
	}
	return doc.Neutral
}

func countFindings(reportCard *card.Card, severity card.Severity) int {
	return lo.CountBy(reportCard.Findings, func(f card.Finding) bool { return f.Severity == severity })
}

func because(reportCard *card.Card) string {
	critical := countFindings(reportCard, card.Critical)
	major := countFindings(reportCard, card.Major)
	minor := countFindings(reportCard, card.Minor)
	switch {
	case reportCard.Status == card.Partial:
		return "Partial, since not every reviewer answered. " + reportCard.Reason + "."
	case digest.VerdictOf(reportCard).IsReadClosely():
		return whyReadClosely(reportCard)
	case reportCard.Reason != "":
		return strings.TrimSuffix(reportCard.Reason, ".") + "."
	case reportCard.Recommendation == card.NotAssessed:
		return whyNoScore(reportCard)
	case reportCard.Engine == card.Imported && reportCard.Recommendation == card.Ship:
		return "Judged by the imported score and convergence alone."
	case reportCard.Recommendation == card.NeedsWork && critical > 0:
		return text.Count(critical, "critical finding") + " must be dealt with first."
	case reportCard.Recommendation == card.NeedsWork:
		return fmt.Sprintf("The score is under %d.", card.PassingScore)
	case reportCard.Recommendation == card.NeedsDiscussion:
		return fmt.Sprintf("The reviewers still disagree: convergence is under %v.", card.LowConvergence)
	case reportCard.Recommendation == card.ShipWithFollowUps:
		return text.Count(major, "major finding") + " to follow up."
	case minor > 0:
		return "Nothing major; " + text.Count(minor, "minor finding") + "."
	case reportCard.LinesRead.Read < reportCard.LinesRead.Total:
		return "Nothing in the part that was read should hold it back."
	}
	return "The reviewers found nothing that should hold it back."
}

// whyReadClosely also gives what the verdict would otherwise have said, so that a close read hides nothing.
func whyReadClosely(reportCard *card.Card) string {
	reasons := lo.Map(digest.VerdictOf(reportCard).CloseReads, func(reason card.CloseReadReason, _ int) string { return string(reason) })
	sentences := []string{"A person should look at this, since " + text.List(reasons, len(reasons)) + "."}
	if major := countFindings(reportCard, card.Major); major > 0 {
		sentences = append(sentences, "Also "+text.Count(major, "major finding")+" to follow up.")
	}
	if reportCard.Engine != card.Builtin && reportCard.ConvergenceScore != nil && *reportCard.ConvergenceScore < card.LowConvergence {
		sentences = append(sentences, "The reviewers also disagree.")
	}
	if reportCard.Label != "" {
		sentences = append(sentences, "It has no score: "+reportCard.Label+".")
	}
	return strings.Join(sentences, " ")
}

func whyNoScore(reportCard *card.Card) string {
	switch {
	case reportCard.Engine == card.Imported:
		return "The imported files give no score."
	case reportCard.Label != "":
		return "There is no logic to judge in a change like this, so it has no score."
	case reportCard.Model != nil:
		return "No reviewer had evidence for quality, tests, complexity or debt."
	case reportCard.MeaningfulLines == 0:
		return "Only names, places, modes or layout changed, so there is nothing to score."
	}
	return "No code changed, so there is no evidence for quality, tests or complexity."
}

func convergenceWithBand(convergence *float64) string {
	if convergence == nil {
		return "not measured"
	}
	return Convergence(convergence) + " (" + card.Band(*convergence) + ")"
}

func formula(card *card.Card) string {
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
