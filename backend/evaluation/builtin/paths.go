package builtin

import (
	"math"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// weighPaths is the Architect's view of the tests: checks against new paths through the code.
func weighPaths(measured *facts.Change, s *scoreSheet) {
	tests := measured.Tests
	functions := lo.CountBy(measured.ProductFunctions(), func(fn facts.FunctionChange) bool {
		return fn.Before == nil && fn.After.Name != "" && slices.ContainsFunc(tests.Subjects, func(subject facts.Subject) bool {
			return subject.File == fn.File
		})
	})
	paths := max(0, tests.NewBranches()) + functions
	if paths == 0 || len(tests.Subjects) == 0 || !canCountChecks(measured) || measured.IsMeasured() {
		return
	}
	s.start(card.Tests, max(1.5, 3.5-0.5*doublings(paths-1, 1)), "It adds %s through the code, counting branches and new functions.",
		text.Count(paths, "path"))
	if !slices.ContainsFunc(measured.MatchedSubjects(), isMatched) {
		return
	}
	checks := max(0, tests.ChecksGained())
	for _, test := range tests.Cases {
		if test.Before != nil || test.Check.Strength == facts.SureCheck && test.Assertions > 0 {
			continue
		}
		checks -= test.Assertions
		if measured.FollowHelpers(test).Strength > facts.NoCheck {
			checks += max(1, test.Assertions)
		}
	}
	checks = max(0, checks)
	s.add(card.Tests, 6.5*math.Sqrt(min(1, float64(checks)/float64(paths))), "The tests gain %s for them.", text.Count(checks, "check"))
}

// canCountChecks is false where a count of assertions would mislead. A snapshot or a changed expectation checks any number of paths,
// and the paths of a refactoring may be old ones, which the examination of the SDET's finding decides.
func canCountChecks(measured *facts.Change) bool {
	tests, intent := measured.Tests, measured.Message.Intent
	if tests.ChecksGained() > 0 {
		return true
	}
	rewrites := intent == change.Refactoring || intent == change.Performance || intent == change.Revert
	isTested := slices.ContainsFunc(measured.MatchedSubjects(), isMatched)
	return !rewrites && (!isTested || len(measured.Snapshots()) == 0 && tests.AssertionsAdded == 0)
}
