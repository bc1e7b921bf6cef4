package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// credit is how much of a source file's change a matching test is taken to cover.
var credit = map[facts.Match]float64{facts.Nearby: 0.75, facts.Direct: 1}

func isMatched(subject facts.Subject) bool { return subject.Match != facts.Unmatched }

// weighCoverage starts low, lower the more logic changed, and climbs with the share that changed tests match.
func weighCoverage(measured *facts.Change, s *scoreSheet, checking []facts.TestCase, creates bool) string {
	const uncheckedShare = 0.2
	tests, subjects := measured.Tests, measured.MatchedSubjects()
	checksMore := creates || tests.ChecksGained() > 0 && (len(checking) > 0 || len(tests.Cases) == 0)
	var testFiles []*facts.File
	covered := 0.0
	for _, subject := range subjects {
		if !isMatched(subject) || !checksMore && s.isWeakened(subject.TestedBy) {
			continue
		}
		share := credit[subject.Match]
		inFile := func(test facts.TestCase) bool { return test.File == subject.TestedBy }
		if slices.ContainsFunc(tests.Cases, inFile) && len(checking) == 0 {
			share *= uncheckedShare
		}
		covered += share * float64(subject.Lines)
		testFiles = append(testFiles, subject.TestedBy)
	}
	lines := tests.LogicLines()
	sources := lo.Map(subjects, func(subject facts.Subject, _ int) *facts.File { return subject.File })
	logic := fmt.Sprintf("%s of logic in %s", text.Count(lines, "line"), fileNames(sources))
	floor := stats.Round(max(1, 3.8-0.6*doublings(lines, 2)), 1)
	if len(testFiles) == 0 {
		return weighUntested(measured, s, floor, logic)
	}
	point(s.start(card.Tests, floor, "It changes %s.", logic), subjects[0].File, subjects[0].Line)
	ceiling, how := ceilingFor(measured, checksMore)
	matched := fmt.Sprintf("Tests in %s %s. %s", fileNames(lo.Uniq(testFiles)), how, describeMatches(subjects))
	point(s.add(card.Tests, (ceiling-floor)*covered/float64(lines), "%s", matched), testFiles[0], -1)
	return matched
}

// ceilingFor is the score of a change whose tests match all its logic, and what those tests do.
func ceilingFor(measured *facts.Change, checksMore bool) (float64, string) {
	tests := measured.Tests
	switch {
	case checksMore:
		return 8, "check more than before"
	case len(measured.Snapshots()) > 0:
		return 7.5, "expect new output"
	case tests.AssertionsAdded > 0 && tests.NewBranches() <= tests.AssertionsAdded:
		return 6.5, "were adapted without checking more"
	case tests.NewBranches() > 0:
		return 5, "add no assertion for " + text.Count(tests.NewBranches(), "new branch")
	}
	return 5.5, "were touched, but no assertion was"
}

// weighUntested scores logic that comes with no test. A change that opens no new way through the code needs less.
func weighUntested(measured *facts.Change, s *scoreSheet, floor float64, logic string) string {
	const neutral, covered = 5.0, 7.0
	subjects := measured.MatchedSubjects()
	summary := "It changes " + logic + ", and no changed test reaches it."
	point(s.start(card.Tests, floor, "%s", summary), subjects[0].File, subjects[0].Line)
	onlyRemoves := !slices.ContainsFunc(subjects, func(subject facts.Subject) bool { return subject.Line >= 0 })
	decides := slices.ContainsFunc(subjects, func(subject facts.Subject) bool { return len(subject.Conditions) > 0 })
	intent := measured.Message.Intent
	switch {
	case s.rulingOn("untested-change", "fix-without-test") == card.Withdrawn:
		s.add(card.Tests, covered-floor, "The examination found an existing test that covers it.")
	case s.rulingOn("untested-change", "fix-without-test") == card.Lowered:
		s.add(card.Tests, max(0, 4-floor)/2, "The examination found that a test is less to be expected here.")
	case s.isWeakened(nil):
	case onlyRemoves && intent != change.Fix:
		s.add(card.Tests, neutral-floor, "It only removes code, which leaves nothing new to test.")
	case (intent == change.Refactoring || intent == change.Revert) && measured.Tests.NewBranches() <= 0:
		s.add(card.Tests, neutral-floor, "It is a %s that adds no branch, so the existing tests should hold as they are.", intent)
	case !decides && measured.Tests.LogicLines() <= 2:
		s.add(card.Tests, 4-floor, "It is a small edit that changes no condition.")
	}
	return summary
}

// isWeakened reports whether tests were switched off or deleted in a file or, for nil, in any. That is no evidence of testing.
func (s *scoreSheet) isWeakened(file *facts.File) bool {
	path := ""
	if file != nil {
		path = file.Path
	}
	return s.finds("skipped-test", path) || s.finds("focused-test", path) || s.finds("deleted-test", path)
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
	}{{facts.Direct, "match %s"}, {facts.Nearby, "may reach %s indirectly"}, {facts.Unmatched, "do not reach %s"}} {
		if matched := files[match.strength]; len(matched) > 0 {
			parts = append(parts, fmt.Sprintf(match.wording, fileNames(matched)))
		}
	}
	return "They " + strings.Join(parts, "; they ") + "."
}
