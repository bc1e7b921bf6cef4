package builtin

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/stats"
	"quorum/backend/text"
)

// credit is how much of a source file's change a matching test is taken to cover.
var credit = map[facts.Match]float64{facts.Nearby: 0.75, facts.Direct: 1}

// judgeAsSDET weighs the evidence of testing in the change. It runs no test and measures no coverage.
func judgeAsSDET(measured *facts.Change, s *sheet) string {
	tests := measured.Tests
	checking := slices.DeleteFunc(slices.Clone(tests.Cases), func(c facts.TestCase) bool { return !c.Checks() })
	created := slices.DeleteFunc(slices.Clone(checking), func(c facts.TestCase) bool { return c.Before != nil })
	var summary string
	switch {
	case len(tests.Subjects) > 0:
		summary = weighCoverage(measured, s, len(created) > 0 || tests.AssertionsAdded > tests.AssertionsRemoved)
	case tests.AssertionsRemoved > tests.AssertionsAdded && len(created) == 0 && len(tests.Cases) > 0:
		summary = fmt.Sprintf("No logic changed, and the tests lose %s.", text.Count(tests.AssertionsRemoved-tests.AssertionsAdded, "assertion"))
		point(s.start(panel.Tests, 5, "%s", summary), tests.Cases[0].File, tests.Cases[0].Line)
	case len(checking) > 0:
		summary = fmt.Sprintf("No logic changed; %s written or edited.", text.Count(len(tests.Cases), "test"))
		point(s.start(panel.Tests, 7.5, "It works on %s and changes no logic.", text.Count(len(tests.Cases), "test")), checking[0].File, checking[0].Line)
	case len(tests.Cases) > 0 && tests.Cases[0].Before == nil:
		summary = "No logic changed, and the tests written check nothing."
		point(s.start(panel.Tests, 4, "None of the %s written checks anything.", text.Count(len(tests.Cases), "test")), tests.Cases[0].File, tests.Cases[0].Line)
	case slices.ContainsFunc(s.results.Findings, func(f panel.Finding) bool { return f.BearsOn(panel.Tests) }):
		summary = "No logic changed, but the tests are weaker."
		s.start(panel.Tests, 5, "It changes which tests run, and adds none.")
	default:
		return "Nothing here that I can tell needs a test: no logic changed in the languages that I read."
	}
	if len(created) > 0 {
		assertions := 0
		for _, test := range created {
			assertions += max(1, test.Assertions)
		}
		point(s.add(panel.Tests, min(1.5, 0.5*doublings(assertions, 1.5)), "It adds %s with %s, such as %s.",
			text.Count(len(created), "test"), text.Count(assertions, "assertion"), text.Code(created[0].Name)), created[0].File, created[0].Line)
	}
	if tests.ChecksFailure && tests.AssertionsAdded > tests.AssertionsRemoved {
		s.add(panel.Tests, 0.5, "The tests also look at failure.")
	}
	gradeAsSDET(measured, s)
	s.startDebt("missing, skipped, deleted and fragile tests")
	if len(tests.Subjects) == 0 && len(created) > len(tests.Deleted) {
		s.add(panel.DebtRemoved, min(1, 0.1*float64(len(created)-len(tests.Deleted))), "Existing code gains %s.", text.Count(len(created)-len(tests.Deleted), "test"))
	}
	return summary
}

// weighCoverage starts low, lower the more logic changed, and climbs with the share that changed tests match.
func weighCoverage(measured *facts.Change, s *sheet, checksMore bool) string {
	const uncheckedShare = 0.2
	var sources, testFiles []*facts.File
	lines, branches, covered := measured.Tests.LogicLines(), measured.Tests.NewBranches(), 0.0
	for _, subject := range measured.Tests.Subjects {
		sources = append(sources, subject.File)
		if subject.Match == facts.Unmatched || !checksMore && s.isWeakened(subject.TestedBy) {
			continue
		}
		share := credit[subject.Match]
		if !subject.Checked {
			share *= uncheckedShare
		}
		covered += share * float64(subject.Lines)
		if !slices.Contains(testFiles, subject.TestedBy) {
			testFiles = append(testFiles, subject.TestedBy)
		}
	}
	first := measured.Tests.Subjects[0]
	floor := stats.Round(max(1, 3.8-0.6*doublings(lines, 2)), 1)
	logic := fmt.Sprintf("%s of logic in %s", text.Count(lines, "line"), fileNames(sources))
	if len(testFiles) == 0 {
		point(s.start(panel.Tests, floor, "It changes %s, and no matching test. Existing tests may cover it; I see only the change.", logic), first.File, first.Line)
		return "It changes " + logic + ", and no matching test."
	}
	point(s.start(panel.Tests, floor, "It changes %s.", logic), first.File, first.Line)
	ceiling, how := 8.0, "check more than before"
	switch {
	case checksMore:
	case branches > 0:
		ceiling, how = 5, "add no assertion for "+text.Count(branches, "new branch")
	case measured.Tests.AssertionsAdded == 0:
		ceiling, how = 5, "were touched, but no assertion was"
	default:
		ceiling, how = 6.5, "were adapted without checking more"
	}
	matched := fmt.Sprintf("Tests in %s %s. %s", fileNames(testFiles), how, describeMatches(measured.Tests.Subjects))
	point(s.add(panel.Tests, (ceiling-floor)*covered/float64(lines), "%s", matched), testFiles[0], -1)
	return matched
}

// isWeakened reports whether tests were switched off or deleted in a file, which is no evidence of testing.
func (s *sheet) isWeakened(file *facts.File) bool {
	return slices.ContainsFunc(s.results.Findings, func(f panel.Finding) bool {
		return f.File == file.Path && slices.Contains([]string{"skipped-test", "focused-test", "deleted-test"}, f.Rule)
	})
}

func describeMatches(subjects []facts.Subject) string {
	files := map[facts.Match][]*facts.File{}
	for _, subject := range subjects {
		files[subject.Match] = append(files[subject.Match], subject.File)
	}
	var parts []string
	for _, match := range []struct {
		strength facts.Match
		wording  string
	}{{facts.Direct, "match %s"}, {facts.Nearby, "may reach %s indirectly"}, {facts.Unmatched, "do not match %s"}} {
		if matched := files[match.strength]; len(matched) > 0 {
			parts = append(parts, fmt.Sprintf(match.wording, fileNames(matched)))
		}
	}
	return "They " + strings.Join(parts, "; they ") + "."
}
