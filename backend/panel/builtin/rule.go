package builtin

import (
	"cmp"
	"fmt"
	"slices"

	"quorum/backend/panel"
	"quorum/backend/signals"
	"quorum/backend/stats"
	"quorum/backend/text"
)

// Rule is one check. To add one, write a value like the others, list it in Rules and give it a fixture.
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
	whole func(*signals.Facts) []hit
	line  func(*line) *hit
	// mended names one such fault, for the credit.
	mended string
	// nearEdits extends line to the line above each edit, for a fault that a deletion can make.
	nearEdits bool
}

// Rules lists every rule, by reviewer.
var Rules = []*Rule{
	breakingChange, vagueMessage, unexplainedChange, tangledScope,
	untestedChange, fixWithoutTest, testWithoutAssertion, untestedErrorPath, deletedTest, skippedTest, focusedTest, sleepInTest,
	debtMarker, admittedShortcut,
	complexFunction, deepNesting, newDependency, highCoupling, largeFileGrowth, incompleteDocument, missingCompanion, fixProneFile,
	swallowedError, debugLeftover, commentedOutCode, committedSecret, conflictMarker, silencedLinter, dangerousCall,
	copiedBlock, longFunction, longParameterList,
}

var ruleByID = func() map[string]*Rule {
	byID := map[string]*Rule{}
	for _, rule := range Rules {
		byID[rule.ID] = rule
	}
	return byID
}()

// IsRule reports whether a rule has the given id.
func IsRule(id string) bool { return ruleByID[id] != nil }

// RuleNamed returns a rule. One that is not known, such as a later version's, has only its id.
func RuleNamed(id string) *Rule { return cmp.Or(ruleByID[id], &Rule{ID: id}) }

// hit is a rule's report. Its line counts from 0 and is -1 for a whole file; its file is nil for the whole commit.
type hit struct {
	file     *signals.File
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

// ruleResults is what one reviewer's rules found, and what they saw mended.
type ruleResults struct {
	findings, mentions, mended []panel.Finding
}

func runRules(facts *signals.Facts, disabled []string) map[panel.Role]ruleResults {
	active := slices.DeleteFunc(slices.Clone(Rules), func(rule *Rule) bool { return slices.Contains(disabled, rule.ID) })
	added, removed := scanLines(facts, active)
	results := map[panel.Role]ruleResults{}
	for _, rule := range active {
		hits := added[rule]
		if rule.whole != nil {
			hits = rule.whole(facts)
		}
		result := results[rule.Reviewer]
		for _, h := range worstOf(hits) {
			if h.severity == mention {
				result.mentions = append(result.mentions, rule.finding(h))
			} else {
				result.findings = append(result.findings, rule.finding(h))
			}
		}
		if gone := slices.DeleteFunc(removed[rule], func(h hit) bool { return h.severity == mention }); len(gone) > 0 && rule.mended != "" {
			result.mended = append(result.mended, rule.credit(gone))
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
		Message: fmt.Sprintf("Removes %s, starting in %s.", text.Count(len(gone), r.mended), fileName(first.file.Path)),
	}
	if len(gone) == 1 {
		credit.Message = fmt.Sprintf("Removes %s from %s.", text.Count(1, r.mended), fileName(first.file.Path))
	}
	for _, h := range gone {
		credit.DebtHours += h.hours
	}
	return credit
}
