package builtin

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
)

// judgeAsSDET weighs the evidence of testing in the change. It runs no test, but believes a coverage report over its own guess.
func judgeAsSDET(measured *facts.Change, s *scoreSheet) string {
	tests := measured.Tests
	checking := lo.Filter(tests.Cases, func(test facts.TestCase, _ int) bool { return s.takesToCheck(measured, test) })
	created := lo.Filter(checking, func(test facts.TestCase, _ int) bool { return test.Before == nil })
	var summary string
	switch {
	case measured.IsMeasured():
		summary = weighMeasured(measured, s)
	case len(tests.Subjects) > 0:
		summary = weighCoverage(measured, s, checking, len(created) > 0)
	default:
		summary = weighTestsAlone(measured, s, checking, len(created) > 0)
	}
	if summary == "" {
		return "Nothing here that I can tell needs a test: no logic changed in the languages that I read."
	}
	reachesCode := len(tests.Subjects) == 0 || slices.ContainsFunc(measured.MatchedSubjects(), isMatched)
	if len(created) > 0 && reachesCode {
		assertions := lo.SumBy(created, func(test facts.TestCase) int { return max(1, test.Assertions) })
		point(s.add(
			card.Tests,
			min(1.5, 0.5*doublings(assertions, 1.5)),
			"It adds %s with %s, such as %s.",
			text.Count(len(created), "test"),
			text.Count(assertions, "assertion"),
			text.Code(secrets.Mask(created[0].Name)),
		), created[0].File, created[0].Line)
	}
	if tests.ChecksFailure && tests.ChecksGained() > 0 && reachesCode {
		s.add(card.Tests, 0.5, "The tests also look at failure.")
	}
	gradeAsSDET(measured, s)
	s.startDebt("missing, skipped, deleted and fragile tests")
	if gained := len(created) - len(tests.Deleted); len(tests.Subjects) == 0 && gained > 0 {
		s.add(card.DebtRemoved, min(1, 0.1*float64(gained)), "Existing code gains %s.", text.Count(gained, "test"))
	}
	return summary
}

// weighMeasured leaves the last points to what the tests check, since a line that ran is not yet a line that was checked.
func weighMeasured(measured *facts.Change, s *scoreSheet) string {
	const noneRan, allRan = 1.5, 8.5
	covered, total := measured.Coverage.Count()
	summary := fmt.Sprintf("The tests ran %s of the %s that can run.", text.Number(covered), text.Count(total, "changed line"))
	reason := s.start(card.Tests, noneRan+(allRan-noneRan)*float64(covered)/float64(total), "%s", summary)
	if file, found := lo.Find(measured.Files, func(file *facts.File) bool { return measured.Coverage.Missed(file) != nil }); found {
		point(reason, file, measured.Coverage.Missed(file)[0])
	}
	return summary
}

// weighTestsAlone scores a change to the tests of code that stays as it was. It returns "" if there is nothing to score.
func weighTestsAlone(measured *facts.Change, s *scoreSheet, checking []facts.TestCase, creates bool) string {
	tests := measured.Tests
	lost := -tests.ChecksGained()
	switch {
	case lost > 0 && !creates && len(tests.Cases) > 0 && s.rulingOn("deleted-test") != card.Withdrawn:
		summary := fmt.Sprintf("No logic changed, and the tests lose %s.", text.Count(lost, "assertion"))
		point(s.start(card.Tests, 5, "%s", summary), tests.Cases[0].File, tests.Cases[0].Line)
		return summary
	case len(checking) > 0:
		point(s.start(card.Tests, 7.5, "It works on %s and changes no logic.", text.Count(len(tests.Cases), "test")), checking[0].File,
			checking[0].Line)
		return fmt.Sprintf("No logic changed; %s written or edited.", text.Count(len(tests.Cases), "test"))
	case len(tests.Cases) > 0 && tests.Cases[0].Before == nil && s.finds("test-without-assertion", ""):
		point(s.start(card.Tests, 4, "None of the %s written checks anything.", text.Count(len(tests.Cases), "test")),
			tests.Cases[0].File, tests.Cases[0].Line)
		return "No logic changed, and the tests written check nothing."
	case slices.ContainsFunc(s.results.Findings, func(f card.Finding) bool { return f.BearsOn(card.Tests) && f.Severity != card.Info }):
		s.start(card.Tests, 5, "It changes which tests run, and adds none.")
		return "No logic changed, but the tests are weaker."
	case tests.ChecksGained() > 0:
		s.start(card.Tests, 7.5, "It adds cases to the tests and changes no logic.")
		return "No logic changed, and the tests gain cases."
	case len(tests.Cases) > 0 && tests.Cases[0].Before == nil:
		point(s.start(card.Tests, 6, "The tests written show only that the code runs without failing."), tests.Cases[0].File,
			tests.Cases[0].Line)
		return "No logic changed, and the tests written only run the code."
	}
	return ""
}

// takesToCheck goes by the test's own file, until a finding or a ruling says what its helpers in other files do.
func (s *scoreSheet) takesToCheck(measured *facts.Change, test facts.TestCase) bool {
	const rule = "test-without-assertion"
	examined := slices.ContainsFunc(s.overruled, func(e card.Examination) bool {
		return e.Finding.Rule == rule && e.Finding.File == test.File.Path
	})
	if examined || test.Checks() && s.finds(rule, test.File.Path) {
		return measured.FollowHelpers(test).Strength > facts.NoCheck
	}
	return test.Checks()
}

// finds reports whether a finding of a rule stands above a note, in one file or, for "", in any.
func (s *scoreSheet) finds(rule, file string) bool {
	return slices.ContainsFunc(s.results.Findings, func(f card.Finding) bool {
		return f.Rule == rule && f.Severity != card.Info && (file == "" || f.File == file)
	})
}

// rulingOn is how a finding of one of some rules was overruled, or "".
func (s *scoreSheet) rulingOn(rules ...string) card.Ruling {
	examination, _ := lo.Find(s.overruled, func(e card.Examination) bool { return slices.Contains(rules, e.Finding.Rule) })
	return examination.Ruling
}
