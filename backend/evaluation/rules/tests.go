package rules

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

// untested lists the subjects that no changed test matches, those with the most new branches first.
func untested(measured *facts.Change) []facts.Subject {
	subjects := slices.DeleteFunc(slices.Clone(measured.Tests.Subjects), func(s facts.Subject) bool { return s.Match != facts.Unmatched })
	slices.SortStableFunc(subjects, func(a, b facts.Subject) int { return cmp.Or(b.Decisions-a.Decisions, b.Lines-a.Lines) })
	return subjects
}

// mainEdit points at the function of a subject in which most was written.
func mainEdit(subject facts.Subject) site {
	at := newSite(subject.File, subject.Line)
	most := 0
	for _, fn := range subject.File.Functions {
		if weight := fn.Written + 3*fn.Growth(facts.ComplexityOf); fn.After != nil && !fn.InTests && fn.Written > 0 && weight > most {
			most, at.number = weight, fn.Line
		}
	}
	return at
}

var untestedChange = &Rule{
	ID: "untested-change", Reviewer: panel.SDET, Pillars: []panel.Metric{panel.Tests}, Restates: panel.Tests,
	Reason: "New branches that no test takes can break unnoticed.",
	Advice: "Add a test for each new branch, starting with those that handle failure.",
	whole: func(measured *facts.Change) []hit {
		const notable, severe = 4, 12
		subjects := untested(measured)
		decisions, lines := 0, 0
		for _, subject := range subjects {
			decisions, lines = decisions+subject.Decisions, lines+subject.Lines
		}
		// The glue that a large move needs is not new behaviour.
		moved, _ := measured.SetAside()
		if decisions < notable || subjects[0].Line < 0 || moved > 2*lines || isUntestedFix(measured) {
			return nil
		}
		h := mainEdit(subjects[0]).report(panel.Minor, facts.HoursToWrite(float64(lines))/2, "has new logic, and no matching test was written")
		h.message += fmt.Sprintf(" In all, %s come without tests, in %s.", text.Count(decisions, "new branch"), text.Count(len(subjects), "file"))
		if decisions >= severe {
			h.severity = panel.Major
		}
		return []hit{*h}
	},
}

// isUntestedFix asks for a change to some condition, so that a fixed label or constant is not held to it.
func isUntestedFix(measured *facts.Change) bool {
	subjects := untested(measured)
	return measured.Message.Intent == facts.Fix && len(subjects) > 0 && len(subjects) == len(measured.Tests.Subjects) && subjects[0].Line >= 0 &&
		slices.ContainsFunc(subjects[0].File.After.Changed, func(line int) bool {
			return subjects[0].File.After.Decisions[line] > 0 && subjects[0].File.After.FunctionAt(line) >= 0
		})
}

var fixWithoutTest = &Rule{
	ID: "fix-without-test", Reviewer: panel.SDET, Pillars: []panel.Metric{panel.Tests},
	Reason: "A bug that got past the tests once can do so again.",
	Advice: "Add a test that fails without this fix.",
	whole: func(measured *facts.Change) []hit {
		const severe = 12
		if !isUntestedFix(measured) {
			return nil
		}
		subject := untested(measured)[0]
		h := mainEdit(subject).report(panel.Minor, max(0.25, facts.HoursToWrite(float64(subject.Lines))/2), "is changed by a fix, and no regression test comes with it")
		if subject.Decisions >= severe {
			h.severity = panel.Major
		}
		return []hit{*h}
	},
}

var testWithoutAssertion = &Rule{
	ID: "test-without-assertion", Reviewer: panel.SDET, Pillars: []panel.Metric{panel.Tests, panel.Quality},
	Reason: "A test that checks nothing passes whatever the result is.",
	Advice: "Assert on the result. If not failing is the point, say so in the test's name or a comment.",
	whole: func(measured *facts.Change) []hit {
		var hits []hit
		for _, test := range measured.Tests.Cases {
			returnsValue := strings.HasPrefix(test.File.After.Code(test.After.End), "return ")
			if test.Before == nil && !test.Checks() && !returnsValue && !isSmokeTest(test) {
				hits = append(hits, hit{file: test.File, line: test.After.Start, severity: panel.Minor, hours: 0.25,
					message: fmt.Sprintf("The new test %s in %s asserts nothing.", text.Code(test.Name), text.FileName(test.File.Path))})
			}
		}
		return mergeByFile(hits)
	},
}

var smokeWording = re(`(?i)smoke|(?:not?|n.t|never|without)[ _]?(?:throw|raise|panic|crash|fail|error|exception|hang|block|deadlock)|race|compile|performance|bench|@ts-expect-error|\btype \w+ = |example|skip`)

func isSmokeTest(test facts.TestCase) bool {
	return smokeWording.MatchString(path.Base(test.File.Path)) || slices.ContainsFunc(test.File.After.Lines[max(0, test.After.Start-1):test.After.End+1], smokeWording.MatchString)
}

var untestedErrorPath = &Rule{
	ID: "untested-error-path", Reviewer: panel.SDET, Pillars: []panel.Metric{panel.Tests},
	Reason: "Failure handling runs rarely, so only a test shows that it works.",
	Advice: "Add a test that provokes the error and checks it.",
	whole: func(measured *facts.Change) []hit {
		const notable = 2
		for _, subject := range measured.Tests.Subjects {
			if paths := subject.ErrorPaths; subject.Match == facts.Direct && len(paths) >= notable && !measured.Tests.ChecksFailure && measured.Tests.AssertionsAdded > measured.Tests.AssertionsRemoved {
				l := newSite(subject.File, paths[0])
				return []hit{*l.report(panel.Minor, 0.25, "raises the first of %d new errors in the file, and no changed line of %s expects an error", len(paths), text.FileName(subject.TestedBy.Path))}
			}
		}
		return nil
	},
}

var deletedTest = &Rule{
	ID: "deleted-test", Reviewer: panel.SDET, Pillars: []panel.Metric{panel.Tests},
	Reason: "What a deleted test checked is no longer checked.",
	Advice: "Restore it, or say in the message what covers this now.",
	whole: func(measured *facts.Change) []hit {
		tests := measured.Tests
		written, removed := measured.Lines(facts.Source)
		replacements := lo.CountBy(tests.Cases, func(c facts.TestCase) bool { return c.Before == nil })
		// Tests rightly go with the code that they tested, and a rewrite keeps its assertions.
		if len(tests.Deleted) <= replacements || removed > written || tests.AssertionsAdded > 0 && tests.AssertionsAdded >= tests.AssertionsRemoved ||
			measured.Message.Intent == facts.Revert || accountsForTests(measured.Change.Commit.Subject()) {
			return nil
		}
		first := tests.Deleted[0]
		h := hit{file: first.File, line: first.Before.Start, old: true, severity: panel.Minor, hours: min(2, 0.25*float64(len(tests.Deleted)-replacements))}
		fate := "deleted"
		if first.After != nil {
			fate = "renamed so that it no longer runs"
		}
		h.message = fmt.Sprintf("The test %s in %s is %s, while the source does not shrink. The change loses %s in all.",
			text.Code(first.Before.Name), text.FileName(first.File.Path), fate, text.Count(len(tests.Deleted)-replacements, "test"))
		return []hit{h}
	},
}

// accountsForTests is true for a subject that owns up to the deletion, unless it was to hide a failure.
func accountsForTests(subject string) bool {
	return reorganises.MatchString(subject) || removesTests.MatchString(subject) && !hidesFailure.MatchString(subject)
}

var (
	removesTests = re(`(?i)\b(?:remov|delet|drop).*test`)
	hidesFailure = re(`(?i)fail|flak|broken`)
	reorganises  = re(`(?i)\b(?:mov(?:e|ing)|merg|de-?dup|duplicate|redundant|unused|obsolete|refactor|consolidat|combin|convert|parametri|split)`)
)

// testLineRule makes a line rule from a table that applies to test code.
func testLineRule(table []pattern, hours float64, excused func(*line) bool) func(*line) *hit {
	return func(l *line) *hit {
		if !l.inTests {
			return nil
		}
		row, match := l.firstMatch(table, l.code)
		if row == nil || excused != nil && excused(l) {
			return nil
		}
		return l.report(row.severity, hours, row.says, text.Code(strings.Trim(match, "( ")))
	}
}

const skips = "switches a test off with %s"

var skippedTest = &Rule{
	ID: "skipped-test", Reviewer: panel.SDET, Pillars: []panel.Metric{panel.Tests},
	Reason: "A test that never runs protects nothing, yet looks as if it did.",
	Advice: "Mend the test or delete it. A skip that depends on the platform is fine.",
	mended: "skipped test",
	line: testLineRule([]pattern{
		{scripts, "", re(`^(?:(?:it|test|describe)\.skip(?:\.each)?|xit|xtest|xdescribe)\(`), panel.Minor, skips},
		{in(syntax.Python), "skip", re(`^(?:@(?:pytest\.mark|unittest)\.skip\b|pytest\.skip\(|self\.skipTest\()`), panel.Minor, skips},
		{in(syntax.Go), ".Skip", re(`^t\.Skip(?:f|Now)?\(`), panel.Minor, skips},
		{jvm, "@", re(`^@(?:Disabled|Ignore)\b`), panel.Minor, skips},
		{in(syntax.CSharp), "[", re(`^\[Ignore\b|\bSkip = `), panel.Minor, skips},
		{in(syntax.Rust), "#[ignore", re(`^#\[ignore\b`), panel.Minor, skips},
		{in(syntax.Ruby), "", re(`^(?:xit|xdescribe|skip|pending)(?: |$)`), panel.Minor, skips},
		{in(syntax.PHP), "markTest", re(`markTest(?:Skipped|Incomplete)\(`), panel.Minor, skips},
		{in(syntax.Swift), "XCTSkip(", re(`XCTSkip\(`), panel.Minor, skips},
		{cFamily, "", re(`\bDISABLED_\w+|^GTEST_SKIP\(`), panel.Minor, skips},
	}, 0.5, isConditional),
}

// isConditional is true for a skip that depends on something, or that sits in a helper.
func isConditional(l *line) bool {
	function := l.side.FunctionAt(l.number)
	inHelper := function >= 0 && !l.side.Functions[function].Test && l.side.Language.Family != "JavaScript"
	return l.side.Depth[l.number] > 0 || l.side.Decisions[l.number] > 0 || inHelper
}

var focusedTest = &Rule{
	ID: "focused-test", Reviewer: panel.SDET, Pillars: []panel.Metric{panel.Tests},
	Reason: "One focused test silently switches off all the others.",
	Advice: "Remove the focus before committing.",
	mended: "focused test",
	line: testLineRule([]pattern{
		{scripts, "", re(`^(?:(?:it|test|describe)\.only(?:\.each)?|fit|fdescribe)\(`), panel.Major, "uses %s, so the tests beside it no longer run"},
		{in(syntax.Ruby), "f", re(`^(?:fit|fdescribe|fcontext) |\bfocus: true`), panel.Major, "uses %s, so the tests beside it no longer run"},
		{in(syntax.Go), "F", re(`^F(?:It|Describe|Context)\(`), panel.Major, "uses %s, so the tests beside it no longer run"},
	}, 0.25, nil),
}

const waits = "waits a fixed time with %s"

var sleepInTest = &Rule{
	ID: "sleep-in-test", Reviewer: panel.SDET, Pillars: []panel.Metric{panel.Quality},
	Reason: "A fixed wait is too long on a fast machine and too short on a busy one.",
	Advice: "Wait for the condition itself, or use a fake clock.",
	mended: "fixed wait",
	line: testLineRule([]pattern{
		{nil, "leep", re(`(?:^|\b(?:time|Thread|thread|asyncio|Task|this_thread|TimeUnit\.\w+)(?:\.|::))(?:[Ss]leep|usleep|sleep_for)\(`), panel.Minor, waits},
		{in(syntax.Ruby), "sleep ", re(`^sleep `), panel.Minor, waits},
		{in(syntax.CSharp), "Task.Delay", re(`Task\.Delay\(`), panel.Minor, waits},
		{scripts, "Timeout(", re(`waitForTimeout\(`), panel.Minor, waits},
		{scripts, "await new Promise", re(`setTimeout\(`), panel.Minor, waits},
	}, 0.25, isPolling),
}

var briefWait = re(`[(, ](?:0|1)\)+;?$`)

// isPolling is true for a wait in a loop, in a stand-in for something slow, or that only yields.
func isPolling(l *line) bool {
	function := l.side.FunctionAt(l.number)
	if function >= 0 && l.side.Functions[function].Start == l.number {
		function = l.side.Functions[function].Parent
	}
	yields := l.side.Language.Family == "JavaScript" && (briefWait.MatchString(l.code) || !strings.Contains(l.code, ","))
	return function < 0 || !l.side.Functions[function].Test || l.side.Depth[l.number] > 0 || yields
}

// testRules are the SDET's.
var testRules = []*Rule{untestedChange, fixWithoutTest, testWithoutAssertion, untestedErrorPath, deletedTest, skippedTest, focusedTest, sleepInTest}
