// Package cardview turns a card into what people read, so that the window, the terminal and the exported files cannot disagree.
package cardview

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/rules"
	"quorum/backend/render"
	"quorum/backend/render/doc"

	"github.com/samber/lo"
)

// View is a card ready to be shown.
type View struct {
	Card             card.Card   `json:"card"`
	Title            string      `json:"title"`
	Verdict          Verdict     `json:"verdict"`
	Pillars          []Pillar    `json:"pillars"`
	Timeline         []Round     `json:"timeline"`
	Risk             RiskView    `json:"risk"`
	WhatHappenedNext OutcomeView `json:"whatHappenedNext"`
	// DiscussionSummary says what the cross-examination came to, and Withdrawn how many findings fell in it. Either may be "".
	DiscussionSummary string `json:"discussionSummary"`
	Withdrawn         string `json:"withdrawn"`
	// Coverage words the coverage report, or is "".
	Coverage string `json:"coverage"`
	// Outcome says why the discussion ended, and Method what made the card.
	Outcome string `json:"outcome"`
	Method  string `json:"method"`
	// Rescored says what dismissing findings did, if any were.
	Rescored string `json:"rescored"`
	// NoFindings is what to say when there are none.
	NoFindings string `json:"noFindings"`
	// Spending is empty for a built-in card. Its last row is the total.
	Spending []ReviewerCost `json:"spending"`
	Budget   string         `json:"budget"`
	// Reviewers maps each role to its display name.
	Reviewers map[string]string `json:"reviewers"`
	// RuleTitles maps each rule to its name in plain words.
	RuleTitles map[string]string `json:"ruleTitles"`
}

// New words a card.
func New(reportCard *card.Card) View {
	view := View{
		Card:              *reportCard,
		Title:             Title(reportCard),
		Verdict:           verdictOf(reportCard),
		Pillars:           Pillars(reportCard.Metrics.Metrics, reportCard.LatestAssessments()),
		Timeline:          timeline(reportCard),
		DiscussionSummary: discussionSummary(reportCard),
		Outcome:           outcome(reportCard),
		Withdrawn:         withdrawnNote(reportCard),
		Reviewers:         map[string]string{},
		RuleTitles:        ruleTitles(),
	}
	for _, role := range card.Roles {
		view.Reviewers[string(role)] = role.Name()
	}
	for i := range view.Pillars {
		explainHours(&view.Pillars[i], reportCard.Hours)
	}
	view.Risk, view.WhatHappenedNext = riskView(reportCard), outcomeView(reportCard)
	view.Spending = spending(reportCard)
	view.Budget = budgetUse(reportCard)
	view.Rescored = rescored(reportCard)
	switch reportCard.Engine {
	default:
		view.NoFindings = "The reviewers reported nothing in the lines that they read."
		view.Method = "Reviewed by " + reportCard.Engine + ". Each finding's quote was checked against the change; its claim was not."
	case card.Imported:
		view.NoFindings = "An imported review has no findings that are tied to lines."
		view.Method = "Imported from CodeWave's files."
	case card.Builtin:
		view.NoFindings = "No rule found anything. Rules cannot tell whether the change is correct."
		view.Method = fmt.Sprintf("Built-in rules, version %d. No language model was used, and no code or test was run.", reportCard.RuleVersion)
	}
	view.Coverage = CoverageSentence(reportCard)
	if reportCard.Rescoring != nil || view.Withdrawn != "" || len(reportCard.Muted) > 0 {
		view.NoFindings = "No finding counts."
	}
	if reportCard.Status == card.Failed && card.IsModel(reportCard.Engine) {
		view.Method = reportCard.Engine + " was asked, and gave no review."
	} else if reportCard.LinesRead.Total > 0 {
		view.Method += fmt.Sprintf(
			" Changed lines read: %s of %s.",
			text.Number(reportCard.LinesRead.Read),
			text.Number(reportCard.LinesRead.Total),
		)
	}
	return view
}

// CoverageSentence is "" unless a report was given, and matched.
func CoverageSentence(reportCard *card.Card) string {
	switch c := reportCard.Coverage; {
	case c == nil:
		return ""
	case c.Total == 0:
		return "By the coverage report, none of the changed lines is one that can run."
	default:
		return fmt.Sprintf("The tests ran %s of the %s that can run.", text.Number(c.Covered), text.Count(c.Total, "changed line"))
	}
}

// coverageBlocks lists the lines that did not run.
func (v View) coverageBlocks() (blocks []doc.Block) {
	if v.Coverage == "" {
		return nil
	}
	var missed doc.Bullets
	for _, file := range v.Card.Files {
		if lines := lo.Map(file.Uncovered, func(line, _ int) string { return strconv.Itoa(line) }); len(lines) > 0 {
			missed = append(missed, doc.Sentence("Not run in "+text.Code(file.Path)+": "+text.List(lines, 12)+"."))
		}
	}
	blocks = append(blocks, render.Prose(v.Coverage))
	if len(missed) > 0 {
		blocks = append(blocks, missed)
	}
	return blocks
}

// Title is the subject, or what the work is if it has none.
func Title(card *card.Card) string {
	if card.Subject != "" {
		return card.Subject
	}
	return map[string]string{"staged": "Staged work", "current": "Uncommitted work", "file": "Diff file", "commit": "(no message)", "change": "(no message)", "range": "(no message)"}[string(card.Origin)]
}

// Byline says which work a card is of, whose it is, and when it was done.
func Byline(card *card.Card) string {
	var parts []string
	if card.Commit != nil {
		parts = append(parts, change.ShortHash(*card.Commit))
	}
	if card.Head != "" && card.CommitCount > 0 {
		parts = append(parts, change.ShortHash(card.Base)+"..."+change.ShortHash(card.Head), text.Count(card.CommitCount, "commit"))
	}
	if card.Author.Name != "" {
		parts = append(parts, card.Author.Name)
	}
	for _, person := range card.CoAuthors {
		if person.Assistant() == "" {
			parts = append(parts, "with "+person.Name+lo.Ternary(person.IsTool(), " (tool)", ""))
		}
	}
	if len(card.AssistedBy) > 0 {
		parts = append(parts, "assisted by "+text.List(card.AssistedBy, len(card.AssistedBy)))
	}
	parts = append(parts, card.Date.Format(time.DateOnly))
	if card.Merge {
		parts = append(parts, "a merge, compared with its first parent")
	}
	return strings.Join(parts, " · ")
}

// Place says where a finding is.
func Place(finding card.Finding) string { return place(finding.File, finding.Line, finding.Side) }

func place(file string, line int, side card.Side) string {
	if line > 0 {
		file += fmt.Sprint(":", line)
	}
	if side == card.OldSide {
		file += " (before the change)"
	}
	return file
}

var ruleTitles = sync.OnceValue(func() map[string]string {
	return lo.Associate(rules.All, func(rule *rules.Rule) (string, string) { return rule.ID, rule.Title() })
})

// Source names the rule and the reviewer behind a finding, and the number by which it is marked. A "#" would make a link on a forge.
// A report gives the rule's title, and the terminal its ID, which is what settings and comments take.
func Source(finding card.Finding, rule string) string {
	if finding.Tool != "" {
		return fmt.Sprintf("%s, finding %d", finding.Rule, finding.ID)
	}
	return strings.TrimPrefix(fmt.Sprintf("%s, %s, finding %d", rule, finding.AgentRole.Name(), finding.ID), ", ")
}
