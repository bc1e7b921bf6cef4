package rules

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

var deletedTest = &Rule{
	ID: "deleted-test", Reviewer: card.SDET, Pillars: []card.Metric{card.Tests},
	Reason: "What a deleted test checked is no longer checked.",
	Advice: "Restore it, or say in the message what covers this now.",
	whole:  findDeletedTests, examine: examineDeletedTest,
}

func findDeletedTests(measured *facts.Change) []hit {
	const mostRead = 40
	deleted := measured.Tests.Deleted
	if len(deleted) == 0 || measured.Message.Intent == change.Revert || undoes.MatchString(measured.Change.Commit.Subject()) {
		return nil
	}
	deleted = deleted[:min(len(deleted), mostRead)]
	lost := lo.Filter(deleted, func(test facts.TestCase, _ int) bool { return measured.FateOf(test).Kind == facts.Lost })
	// If each one can be accounted for, the examination shows how, unless the file plainly has as many tests as before.
	if len(lost) == 0 {
		lost = lo.Reject(deleted, func(test facts.TestCase, _ int) bool { return isRewritten(measured, test.File) })
	}
	if len(lost) == 0 {
		return nil
	}
	first, fate := lost[0], "deleted"
	if first.After != nil {
		fate = "changed so that it no longer runs"
	}
	h := hit{file: first.File, line: first.Before.Start, old: true, severity: card.Minor, hours: min(2, 0.25*float64(len(lost)))}
	h.message = fmt.Sprintf("The test %s in %s is %s.", quoteTested(first.Before.Name), text.FileName(first.File.Path), fate)
	if len(lost) > 1 {
		h.message += fmt.Sprintf(" So %s %s more.", lo.Ternary(len(lost) == 2, "is", "are"), text.Number(len(lost)-1))
	}
	return []hit{h}
}

// countTests counts the tests that a change adds to a file, and those that it deletes.
func countTests(measured *facts.Change, file *facts.File) (written, gone int) {
	gone = lo.CountBy(measured.Tests.Deleted, func(test facts.TestCase) bool { return test.File == file })
	written = lo.CountBy(measured.Tests.Cases, func(test facts.TestCase) bool { return test.File == file && test.Before == nil })
	return written, gone
}

func isRewritten(measured *facts.Change, file *facts.File) bool {
	written, gone := countTests(measured, file)
	return written >= gone
}

// isOutgrown is true where a change reworks a file's tests, and leaves clearly more than it found.
func isOutgrown(measured *facts.Change, file *facts.File) bool {
	const clearlyMore = 2
	written, gone := countTests(measured, file)
	return written > 0 && written+measured.Tests.Rows >= gone+clearlyMore && measured.Tests.ChecksGained() > 0
}

// reworksTests is true where a change writes so much test code that a few lost tests cannot be told from rewritten ones.
func reworksTests(measured *facts.Change) bool {
	const fewestLines = 20
	written, _ := measured.Lines(facts.Test)
	deleted := lo.SumBy(measured.Tests.Deleted, func(test facts.TestCase) int {
		return len(test.File.Before.ChangedIn(test.Before.Start, test.Before.End))
	})
	return written >= max(fewestLines, deleted)
}

// wasSkipped is true for a deleted test that was switched off.
func wasSkipped(test facts.TestCase) bool {
	side, fn := test.File.Before, test.Before
	for statement := range side.StatementsIn(fn.Start+1, min(fn.End, fn.HeaderEnd+1)) {
		if startsSkip.MatchString(statement.Code) {
			return true
		}
	}
	return switchedOff.MatchString(side.Annotations(fn.Start)) || strings.Contains(side.Code(fn.Start), ".skip(")
}

var (
	startsSkip   = re(`^(?:(?:pytest\.|self\.|t\.)?(?i:skip)|raise (?:unittest\.)?SkipTest)`)
	removesTests = re(`(?i)\b(?:remov|delet|drop|clean|prun).*\b(?:test|spec)|\b(?:test|spec)s?\b.*\b(?:remov|delet|drop)`)
	removes      = re(`(?i)\b(?:remov|delet|drop|deprecat|retir|no longer)`)
	revisesTests = re(`(?i)\b(?:extend|improv|updat|adapt|fix|simplif|replac)\w* .*\btests?\b`)
	hidesFailure = re(`(?i)\b(?:fail|flak|broken|green)`)
	reorganises  = re(`(?i)\b(?:mov(?:e|ing)|merg\w* .*tests|de-?dup|duplicate|redundant|unused|obsolete|refactor|rework|rewrit|` +
		`consolidat|combin|convert|parametri|split|migrat|deprecat|reimplement|restructur|reorgani|unif[yi]|extract|simplif)`)
	changesBehaviour = re(`(?i)\b(?:allow|disallow|forbid|reject|restrict|require|no longer|now)s?\b`)
)

// accountsFor is true for a subject that owns up to removing or reorganising tests, or the thing that this test was about.
func accountsFor(subject string, test facts.TestCase, changesSource bool) bool {
	isAboutIt := test.WordsSharedWith(subject) > 0
	if reorganises.MatchString(subject) && (isAboutIt || !changesSource || strings.Contains(strings.ToLower(subject), "test")) {
		return true
	}
	return removesTests.MatchString(subject) || isAboutIt && removes.MatchString(subject)
}

func examineDeletedTest(measured *facts.Change, h hit) ruling {
	test, _ := lo.Find(measured.Tests.Deleted, func(c facts.TestCase) bool { return c.File == h.file && c.Before.Start == h.line })
	fate, name := measured.FateOf(test), quoteTested(test.Before.Name)
	switch fate.Kind {
	case facts.Folded:
		return withdraw("The values that %s checked are still checked, in %s.", name, nameTest(fate.Heir)).citingTest(fate.Heir)
	case facts.Replaced:
		return lower("%s is much like %s and seems to take its place, though with other values.", nameTest(fate.Heir), name).
			citingTest(fate.Heir)
	case facts.WentWithCode:
		return withdraw("%s used %s, which this change removes from %s. The test went with its code.",
			name, quoteTested(fate.Name), text.FileName(fate.Source.Path)).
			citingOld(fate.Source, fate.Line)
	case facts.CodeShrank:
		return lower("%s used %s, and this change removes some of the code for that from %s, so what it checked may be gone.",
			name, quoteTested(fate.Name), text.FileName(fate.Source.Path)).citingOld(fate.Source, fate.Line)
	case facts.CodeDeprecated:
		return lower("%s used %s, which this change deprecates.", name, quoteTested(fate.Name)).
			citing(fate.Source.Path, fate.Source.New, fate.Line)
	}
	if twin := measured.TwinOf(test); twin != nil {
		return withdraw("%s makes the same checks as %s did.", nameTest(twin), name).citingTest(twin)
	}
	if wasSkipped(test) {
		return withdraw("%s was switched off before this change, so it checked nothing.", name)
	}
	const largeRemoval, largeRewrite = 20, 3
	subject := measured.Change.Commit.Subject()
	written, removed := measured.Lines(facts.Source)
	writesOthers := measured.Tests.ChecksGained() > 0 || isRewritten(measured, test.File)
	isAboutIt := written+removed > 0 && test.WordsSharedWith(subject) > 0
	switch {
	case isAboutIt && removed > written && removes.MatchString(subject):
		return lower("The message says that what %s checked is gone: %s.", name, quoteTested(subject))
	case isAboutIt && changesBehaviour.MatchString(subject):
		return lower("The message says that what %s checked is meant to change: %s.", name, quoteTested(subject))
	case hidesFailure.MatchString(subject):
		return uphold("I found no test that takes the place of %s, and no code that went with it. "+
			"The message suggests that it went because it failed.", name)
	case accountsFor(subject, test, written+removed > 0):
		return lower("I found no test that takes the place of %s, but the message accounts for it: %s.", name, quoteTested(subject))
	case writesOthers && (test.WordsSharedWith(subject) > 1 || revisesTests.MatchString(subject)):
		return lower("I found no test with the values of %s, but the change sets out to work on such tests, and writes others.", name)
	case isRewritten(measured, test.File) && len(measured.Tests.Deleted) >= largeRewrite && measured.Tests.ChecksGained() >= 0:
		return lower("I found no test with the values of %s, but its file gains as many tests and checks as it loses.", name)
	case isOutgrown(measured, test.File):
		return lower("I found no test with the values of %s, but its file gains several more cases than it loses.", name)
	case reworksTests(measured):
		return lower(
			"I could not trace %s, but the change writes more test code than it deletes in whole tests, so it may live on in another form.",
			name,
		)
	case removed >= written+largeRemoval:
		return lower("I could not tie %s to a removed name, but the source shrinks by %s, so what it checked may be gone.",
			name, text.Count(removed-written, "line"))
	case removed >= largeRemoval/2:
		return lower(
			"I could not tie %s to a removed name, but the change replaces %s of source, so what it checked may have changed on purpose.",
			name,
			text.Count(removed, "line"),
		)
	}
	return uphold("I looked for the values of %s in the other tests, and for the names that it uses among the removed source. "+
		"I found neither.", name)
}
