// Package report turns a stored card into what people read. Every number is worded here, once,
// so that the window, the terminal and the exported files cannot disagree.
package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/report/doc"
	"quorum/backend/stats"
	"quorum/backend/text"
)

// View is a card ready to be shown.
type View struct {
	Card      panel.Card `json:"card"`
	Title     string     `json:"title"`
	Verdict   Verdict    `json:"verdict"`
	Pillars   []Pillar   `json:"pillars"`
	Timeline  []Round    `json:"timeline"`
	Forecast  Forecast   `json:"forecast"`
	Aftermath Aftermath  `json:"aftermath"`
	// Outcome says why the discussion ended, and Method what made the card.
	Outcome string `json:"outcome"`
	Method  string `json:"method"`
	// Rescored says what dismissing findings did, if any were.
	Rescored string `json:"rescored"`
	// NoFindings is what to say when there are none.
	NoFindings string `json:"noFindings"`
	// Spending is empty for a built-in card. Its last row is the total.
	Spending []Spend `json:"spending"`
	Budget   string  `json:"budget"`
	// Reviewers maps each role to its display name.
	Reviewers map[string]string `json:"reviewers"`
}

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

// NewView words a card.
func NewView(card *panel.Card) View {
	view := View{
		Card: *card, Title: Title(card), Pillars: pillars(card.Metrics.Metrics, card.LatestAssessments()), Timeline: timeline(card), Outcome: outcome(card), Reviewers: map[string]string{},
		Verdict: Verdict{
			Label: text.Capitalize(string(card.Recommendation)), Tone: RecommendationTone(card.Recommendation), Because: because(card),
			Score: Score(card.Metrics.CommitScore), Formula: formula(card), Convergence: convergenceWithBand(card.ConvergenceScore),
		},
	}
	for _, role := range panel.Roles {
		view.Reviewers[string(role)] = role.Name()
	}
	for i := range view.Pillars {
		explainHours(&view.Pillars[i], card.Hours)
	}
	view.Forecast, view.Aftermath = forecast(card), aftermath(card)
	view.Spending, view.Budget, view.Rescored = spending(card), budgetUse(card), rescored(card)
	if card.Status == panel.Skipped || card.Status == panel.Failed {
		view.Verdict.Label = text.Capitalize(string(card.Status))
	}
	if card.Status == panel.Failed {
		view.Verdict.Tone = doc.Poor
	}
	view.Verdict.Basis = view.Verdict.Formula
	if len(card.Rounds) > 0 {
		view.Verdict.Basis = strings.TrimSpace(fmt.Sprintf("%s Convergence %s after %s.", view.Verdict.Formula, view.Verdict.Convergence, text.Count(len(card.Rounds), "round")))
	}
	switch card.Engine {
	default:
		view.NoFindings = "The reviewers reported nothing in the lines that they read."
		view.Method = "Reviewed by " + card.Engine + ". Each finding's quote was checked against the change; its claim was not."
	case panel.Imported:
		view.NoFindings, view.Method = "An imported review has no findings that are tied to lines.", "Imported from CodeWave's files."
	case panel.Builtin:
		view.NoFindings = "No rule found anything. Rules cannot tell whether the change is correct."
		view.Method = fmt.Sprintf("Built-in rules, version %d. No language model was used, and no code or test was run.", card.RuleVersion)
	}
	if card.Rescoring != nil {
		view.NoFindings = "No finding counts."
	}
	if card.Status == panel.Failed && panel.IsModel(card.Engine) {
		view.Method = card.Engine + " was asked, and gave no review."
	} else if card.LinesRead.Total > 0 {
		view.Method += fmt.Sprintf(" Changed lines read: %s of %s.", text.Number(card.LinesRead.Read), text.Number(card.LinesRead.Total))
	}
	return view
}

// Title is the subject, or what the work is if it has none.
func Title(card *panel.Card) string {
	if card.Subject != "" {
		return card.Subject
	}
	return map[string]string{"staged": "Staged work", "current": "Uncommitted work", "file": "Diff file", "commit": "(no message)", "range": "(no message)"}[string(card.Origin)]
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

func convergenceWithBand(convergence *float64) string {
	if convergence == nil {
		return "not measured"
	}
	return Convergence(convergence) + " (" + panel.Band(*convergence) + ")"
}

func because(card *panel.Card) string {
	count := func(severity panel.Severity) int {
		return lo.CountBy(card.Findings, func(f panel.Finding) bool { return f.Severity == severity })
	}
	switch {
	case card.Status == panel.Partial:
		return "Partial, since not every reviewer answered. " + card.Reason + "."
	case card.Reason != "":
		return strings.TrimSuffix(card.Reason, ".") + "."
	case card.Engine == panel.Imported && card.Recommendation == panel.NotAssessed:
		return "The imported files give no score."
	case card.Engine == panel.Imported && card.Recommendation == panel.Ship:
		return "Judged by the imported score and convergence alone."
	case card.Recommendation == panel.NotAssessed && card.Model != nil:
		return "No reviewer had evidence for quality, tests, complexity or debt."
	case card.Recommendation == panel.NotAssessed && card.MeaningfulLines == 0:
		return "Only names, places, modes or layout changed, so there is nothing to score."
	case card.Recommendation == panel.NotAssessed:
		return "No code changed, so there is no evidence for quality, tests or complexity."
	case card.Recommendation == panel.NeedsWork && count(panel.Critical) > 0:
		return text.Count(count(panel.Critical), "critical finding") + " must be dealt with first."
	case card.Recommendation == panel.NeedsWork:
		return fmt.Sprintf("The score is under %d.", panel.PassingScore)
	case card.Recommendation == panel.NeedsDiscussion:
		return fmt.Sprintf("The reviewers still disagree: convergence is under %v.", panel.LowConvergence)
	case card.Recommendation == panel.ShipWithFollowUps:
		return text.Count(count(panel.Major), "major finding") + " to follow up."
	case count(panel.Minor) > 0:
		return "Nothing major; " + text.Count(count(panel.Minor), "minor finding") + "."
	}
	if card.LinesRead.Read < card.LinesRead.Total {
		return "Nothing in the part that was read should hold it back."
	}
	return "The reviewers found nothing that should hold it back."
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

// Byline says which work a card is of, whose it is, and when it was done.
func Byline(card *panel.Card) string {
	var parts []string
	if card.Commit != nil {
		parts = append(parts, change.ShortHash(*card.Commit))
	} else if card.Origin == change.FromRange {
		parts = append(parts, change.ShortHash(card.Base)+"..."+change.ShortHash(card.Head), text.Count(card.CommitCount, "commit"))
	}
	if card.Author.Name != "" {
		parts = append(parts, card.Author.Name)
	}
	for _, person := range card.CoAuthors {
		if parts = append(parts, "with "+person.Name); person.IsTool() {
			parts[len(parts)-1] += " (tool)"
		}
	}
	if parts = append(parts, card.Date.Format(time.DateOnly)); card.Merge {
		parts = append(parts, "a merge, compared with its first parent")
	}
	return strings.Join(parts, " · ")
}

// Place says where a finding is.
func Place(finding panel.Finding) string {
	place := finding.File
	if finding.Line > 0 {
		place += fmt.Sprint(":", finding.Line)
	}
	if finding.Side == panel.OldSide {
		place += " (before the change)"
	}
	return place
}

// Source names the rule and the reviewer behind a finding, and the number by which it is marked. A "#" would make a link on a forge.
func Source(finding panel.Finding) string {
	return strings.TrimPrefix(fmt.Sprintf("%s, %s, finding %d", finding.Rule, finding.AgentRole.Name(), finding.ID), ", ")
}
