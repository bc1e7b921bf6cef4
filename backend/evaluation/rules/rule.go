// Package rules holds the checks behind the built-in reviewers' findings. Each reads the facts of a change, and none scores it.
package rules

import (
	"cmp"
	"fmt"
	"slices"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/stats"
	"quorum/backend/text"
)

// Rule is one check. To add one, write a value like the others, list it in All and give it a fixture.
type Rule struct {
	ID       string     `json:"id"`
	Reviewer panel.Role `json:"reviewer"`
	// Reason says in a line why it matters; Advice, what to do.
	Reason string `json:"reason"`
	Advice string `json:"advice"`
	// Pillars lists the scores that it bears on. A hit with hours bears on debt as well.
	Pillars []panel.Metric `json:"-"`
	// Restates names a pillar whose measure already holds what the rule reports, so its own reviewer does not charge twice.
	Restates panel.Metric `json:"-"`

	// A rule has one of these two. whole looks at the change; line looks at each changed line of both
	// versions, so that a fault that was already there is not charged and one that went is credited.
	whole func(*facts.Change) []hit
	line  func(*line) *hit
	// mended names one such fault, for the credit.
	mended string
	// nearEdits extends line to the line above each edit, for a fault that a deletion can make.
	nearEdits bool
}

// All lists every rule, by reviewer.
var All = []*Rule{
	breakingChange, vagueMessage, unexplainedChange, tangledScope,
	untestedChange, fixWithoutTest, testWithoutAssertion, untestedErrorPath, deletedTest, skippedTest, focusedTest, sleepInTest,
	debtMarker, admittedShortcut,
	complexFunction, deepNesting, newDependency, highCoupling, largeFileGrowth, incompleteDocument, missingCompanion, fixProneFile,
	swallowedError, debugLeftover, commentedOutCode, committedSecret, conflictMarker, silencedLinter, dangerousCall,
	copiedBlock, longFunction, longParameterList,
}

var ruleByID = func() map[string]*Rule {
	byID := map[string]*Rule{}
	for _, rule := range All {
		byID[rule.ID] = rule
	}
	return byID
}()

// Exists reports whether a rule has the given id.
func Exists(id string) bool { return ruleByID[id] != nil }

// Named returns a rule. One that is not known, such as a later version's, has only its id.
func Named(id string) *Rule { return cmp.Or(ruleByID[id], &Rule{ID: id}) }

// hit is a rule's report. Its line counts from 0 and is -1 for a whole file; its file is nil for the whole commit.
type hit struct {
	file     *facts.File
	line     int
	old      bool
	severity panel.Severity
	hours    float64
	message  string
	// kind tells apart the faults of one rule, so that only like ones are merged.
	kind string
}

// mention is the severity of a hit that is usually deliberate. It is a reason behind a score, and no finding.
const mention panel.Severity = "mention"

// Results is what one reviewer's rules found, and what they saw mended.
type Results struct {
	Findings, Mentions, Mended []panel.Finding
}

// Run applies the rules, less those switched off, and sorts what they report by reviewer.
func Run(measured *facts.Change, disabled []string) map[panel.Role]Results {
	active := slices.DeleteFunc(slices.Clone(All), func(rule *Rule) bool { return slices.Contains(disabled, rule.ID) })
	added, removed := scanLines(measured, active)
	results := map[panel.Role]Results{}
	for _, rule := range active {
		hits := added[rule]
		if rule.whole != nil {
			hits = rule.whole(measured)
		}
		result := results[rule.Reviewer]
		for _, h := range worstOf(hits) {
			if h.severity == mention {
				result.Mentions = append(result.Mentions, rule.finding(h))
			} else {
				result.Findings = append(result.Findings, rule.finding(h))
			}
		}
		if gone := slices.DeleteFunc(removed[rule], func(h hit) bool { return h.severity == mention }); len(gone) > 0 && rule.mended != "" {
			result.Mended = append(result.Mended, rule.credit(gone))
		}
		results[rule.Reviewer] = result
	}
	return results
}

// worstOf keeps a card readable: past a handful, one more of the same tells a reader nothing new.
func worstOf(hits []hit) []hit {
	const shown = 6
	slices.SortStableFunc(hits, func(a, b hit) int {
		return cmp.Or(cmp.Compare(b.severity.Rank(), a.severity.Rank()), cmp.Compare(b.hours, a.hours))
	})
	// Some projects keep a second copy of their source for another runtime.
	said := map[string]bool{}
	hits = slices.DeleteFunc(hits, func(h hit) bool {
		repeated := said[h.message]
		said[h.message] = true
		return repeated
	})
	if len(hits) <= shown {
		return hits
	}
	last := &hits[shown-1]
	last.message += fmt.Sprintf(" The change has %s more like it.", text.Number(len(hits)-shown))
	for _, rest := range hits[shown:] {
		last.hours += rest.hours
	}
	return hits[:shown]
}

func (r *Rule) finding(h hit) panel.Finding {
	finding := panel.Finding{
		Rule: r.ID, Severity: h.severity, Side: panel.NewSide, Message: h.message, Advice: r.Advice,
		Pillars: append([]panel.Metric{}, r.Pillars...), DebtHours: stats.Round(h.hours, 2), Excerpt: []panel.ExcerptLine{},
	}
	if finding.DebtHours > 0 {
		finding.Pillars = append(finding.Pillars, panel.DebtAdded)
	}
	if h.file == nil {
		return finding
	}
	if finding.File, finding.Line = h.file.Path, h.line+1; h.old {
		finding.Side = panel.OldSide
	}
	finding.Excerpt = panel.Excerpt(h.file.File, finding.Side, finding.Line)
	return finding
}

func (r *Rule) credit(gone []hit) panel.Finding {
	first := gone[0]
	credit := panel.Finding{
		File: first.file.Path, Line: first.line + 1, Side: panel.OldSide,
		Message: fmt.Sprintf("Removes %s, starting in %s.", text.Count(len(gone), r.mended), text.FileName(first.file.Path)),
	}
	if len(gone) == 1 {
		credit.Message = fmt.Sprintf("Removes %s from %s.", text.Count(1, r.mended), text.FileName(first.file.Path))
	}
	for _, h := range gone {
		credit.DebtHours += h.hours
	}
	return credit
}
