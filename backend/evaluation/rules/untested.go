package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var untestedChange = &Rule{
	ID: "untested-change", Reviewer: card.SDET, Pillars: []card.Metric{card.Tests}, Restates: card.Tests,
	Reason: "New branches that no test takes can break unnoticed.",
	Advice: "Add a test for each new branch, starting with those that handle failure.",
	whole:  findUntestedChange, examine: examineUntested,
}

var fixWithoutTest = &Rule{
	ID: "fix-without-test", Reviewer: card.SDET, Pillars: []card.Metric{card.Tests},
	Reason: "A bug that got past the tests once can do so again.",
	Advice: "Add a test that fails without this fix.",
	whole:  findUntestedFix, examine: examineUntested,
}

// severityOfUntested is major for a dozen branches, unless they grow a screen or a file that the project does not test.
// So lowering leaves only a note of those, while a whole new module of untested logic stays a finding anywhere.
func severityOfUntested(measured *facts.Change, h hit, lead facts.Subject, branches int) card.Severity {
	const severe = 12
	if branches < severe {
		return card.Minor
	}
	isNewModule := h.file.Status == change.Added && lead.Choices >= severe && !isScreen(h.file) && h.file.After.Language != syntax.Shell
	if isNewModule || examineUntested(measured, h).outcome == card.Upheld {
		return card.Major
	}
	return card.Minor
}

// untested lists the subjects with new conditions that no changed test reaches: logic before screens, then the most new branches first.
func untested(measured *facts.Change) []facts.Subject {
	subjects := lo.Filter(measured.MatchedSubjects(), func(s facts.Subject, _ int) bool {
		return s.Match == facts.Unmatched && len(s.Conditions) > 0
	})
	weight := func(s facts.Subject) int {
		if isScreen(s.File) {
			return s.Choices
		}
		return 2 * s.Choices
	}
	slices.SortStableFunc(subjects, func(a, b facts.Subject) int { return cmp.Or(weight(b)-weight(a), b.Lines-a.Lines) })
	return subjects
}

func findUntestedChange(measured *facts.Change) []hit {
	const notable = 4
	subjects := untested(measured)
	branches, lines := 0, 0
	for _, subject := range subjects {
		branches, lines = branches+subject.Choices, lines+subject.Lines
	}
	// One or two branches in each of several files are plumbing, and so is the glue that a large move needs.
	moved, _ := measured.SetAside()
	if min(branches, measured.Tests.NewBranches()) < notable || subjects[0].Choices < notable-1 || moved > 2*lines ||
		isUntestedFix(measured) {
		return nil
	}
	lead, condition := subjects[0], mainCondition(subjects[0])
	h := newSite(lead.File, condition.Line).report(card.Minor, facts.HoursToWrite(float64(lines))/2,
		"has new logic, such as %s, that no test in the change reaches", quoteStatement(condition))
	h.message += fmt.Sprintf(" In all, %s come without tests, in %s.", text.Count(branches, "new branch"), text.Count(len(subjects), "file"))
	h.severity = severityOfUntested(measured, *h, lead, branches)
	return []hit{*h}
}

// isUntestedFix asks for a change to some condition, so that a fixed label or constant is not held to it.
func isUntestedFix(measured *facts.Change) bool {
	isTested := func(s facts.Subject) bool { return s.Match != facts.Unmatched }
	isNewBug := measured.Message.Intent == change.Fix && !measured.Message.AlreadyCaught
	return isNewBug && !slices.ContainsFunc(measured.MatchedSubjects(), isTested) && len(untested(measured)) > 0
}

func findUntestedFix(measured *facts.Change) []hit {
	if !isUntestedFix(measured) {
		return nil
	}
	subject := untested(measured)[0]
	condition := mainCondition(subject)
	h := newSite(subject.File, condition.Line).report(card.Minor, max(0.25, facts.HoursToWrite(float64(subject.Lines))/2),
		"is fixed with %s, and no regression test takes that path", quoteStatement(condition))
	h.severity = severityOfUntested(measured, *h, subject, subject.Choices)
	return []hit{*h}
}

// mainCondition picks what a reader should look at: the first "if" of the function that has the most new conditions.
func mainCondition(subject facts.Subject) *syntax.Statement {
	byFunction := lo.PartitionBy(subject.Conditions, func(s *syntax.Statement) int {
		return facts.FunctionOf(subject.File.After.File, s.Line)
	})
	conditions := slices.MaxFunc(byFunction, func(a, b []*syntax.Statement) int { return len(a) - len(b) })
	return lo.FindOrElse(conditions, conditions[0], func(s *syntax.Statement) bool { return s.Keyword() == "if" })
}

// testedName is the function that a test would have to reach to take a line, or else its file.
func testedName(file *facts.File, line int) string {
	function := facts.FunctionOf(file.After.File, line)
	if function < 0 {
		return text.FileName(file.Path)
	}
	return text.Code(file.After.Functions[function].Name)
}
