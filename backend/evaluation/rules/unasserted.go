package rules

import (
	"fmt"
	"path"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var testWithoutAssertion = &Rule{
	ID: "test-without-assertion", Reviewer: card.SDET, Pillars: []card.Metric{card.Tests, card.Quality},
	Reason: "A test that checks nothing passes whatever the result is.",
	Advice: "Assert on the result. If not failing is the point, say so in the test's name or a comment.",
	whole:  findUnasserted, examine: examineUnasserted, merges: true,
}

func findUnasserted(measured *facts.Change) []hit {
	const mostFollowed = 60
	var hits []hit
	followed := 0
	for _, test := range measured.Tests.Cases {
		if test.Check.Strength == facts.SureCheck || !shouldAssert(test) {
			continue
		}
		followed++
		if followed > mostFollowed {
			break
		}
		// Tests that the examination will clear make a finding of their own, so that none names a sound test along with an empty one.
		check := measured.FollowHelpers(test)
		if test.Checks() && check.Strength != facts.NoCheck {
			continue
		}
		hits = append(hits, hit{
			file: test.File, line: test.After.Start, severity: card.Minor, hours: 0.25,
			kind: fmt.Sprint(check.Strength, failsImplicitly(test) == ""), message: describeUnasserted(test, check),
		})
	}
	return hits
}

func describeUnasserted(test facts.TestCase, check facts.Check) string {
	name := quoteTested(test.Name) + " in " + text.FileName(test.File.Path)
	switch {
	case test.Before != nil:
		return fmt.Sprintf("The test %s loses its last assertion.", name)
	case check.Strength == facts.NoCheck && check.Helper != "":
		return fmt.Sprintf("The new test %s asserts nothing, and nor does its helper %s.", name, text.Code(check.Helper))
	}
	return fmt.Sprintf("The new test %s asserts nothing.", name)
}

func shouldAssert(test facts.TestCase) bool {
	isNewOrEmptied := test.Before == nil || test.LostItsChecks
	return isNewOrEmptied && !returnsItsResult(test) && !saysItOnlyRuns(test) && !isSample(test.File)
}

// isSample is true for a file that no test runner would collect, such as a program that the tests load, or Go's exported helpers.
func isSample(file *facts.File) bool {
	if file.After.Language == syntax.Go {
		return !strings.HasSuffix(file.Path, "_test.go")
	}
	return file.After.Language == syntax.Python && !strings.Contains(path.Base(file.Path), "test") &&
		!strings.Contains(file.After.Text, "TestCase")
}

// returnsItsResult is true for a test that hands a promise or a value to its framework.
func returnsItsResult(test facts.TestCase) bool {
	for statement := range test.File.After.StatementsIn(test.After.Start, test.After.End) {
		if statement.Keyword() == "return" && statement.Code != "return" &&
			statement.Function() == test.File.After.FunctionAt(test.After.Start) {
			return true
		}
	}
	return false
}

var (
	onlyRunsWording = re(`\b(?:smoke|races?|racy|compiles?|compilation|type ?checks?|bench(?:marks?)?|performance|fuzz|no ?op|` +
		`(?:not?|\w+n.?t|never|without)(?: \w+){0,2} (?:throw|rais|panic|crash|fail|error|exception|hang|block|deadlock|leak|` +
		`segfault|overflow|warn|blow|explod)\w*)\b`)
	onlyRunsFile = re(`\b(?:smoke|bench(?:marks?)?|performance|fuzz|typing|type ?check|examples?)\b|\.test-d\.`)
	switchedOff  = re(`(?i)\b(?:skip|skipTest|ignore|disabled|pending|todo|markTest\w+)\b`)
)

// saysItOnlyRuns is true for a test whose name, comments or file say that not failing is its point, and for one that does not run.
func saysItOnlyRuns(test facts.TestCase) bool {
	side, fn := test.File.After, test.After
	said := fn.Name + " " + commentsIn(side.File, fn.Start, fn.End)
	for statement := range side.StatementsIn(fn.Start, fn.End) {
		if statement.Code == `""` {
			said += " " + statement.Text // a docstring
		}
		if row, _ := newSite(test.File, statement.Line).firstMatch(skipPatterns, statement.Code); row != nil {
			return true
		}
	}
	return onlyRunsWording.MatchString(spokenWords(said)) || onlyRunsFile.MatchString(spokenWords(path.Base(test.File.Path))) ||
		switchedOff.MatchString(side.Annotations(fn.Start))
}

var (
	unwraps       = re(`(?:\.unwrap\(\)|\.expect\(""\)|\?)\)?$`)
	acceptsInName = re(`\b(?:valid|accept(?:s|ed)?|handles|importable|tolerates?|is (?:send|sync)|idempotent|twice)\b`)
)

// failsImplicitly says how a test with no assertion can still fail for the right reason, or is "".
func failsImplicitly(test facts.TestCase) string {
	var last *syntax.Statement
	for statement := range test.File.After.StatementsIn(test.After.Start+1, test.After.End) {
		if statement.Code != "Ok(())" {
			last = statement
		}
	}
	// A result that is kept and never looked at is a check that was left out.
	if last == nil || bindsResult.MatchString(last.Code) {
		return ""
	}
	switch {
	case test.File.After.Language == syntax.Rust && unwraps.MatchString(last.Code):
		return "it ends by unwrapping a result, so it fails if that is an error"
	case strings.Contains(last.Code, "getBy") || strings.Contains(last.Code, "findBy"):
		return "it ends with a query that throws if the element is missing"
	case acceptsInName.MatchString(spokenWords(test.After.Name)):
		return "its name says that the code should cope, and it ends with a call that fails it by throwing"
	}
	return ""
}

var bindsResult = re(`^[\w ,:<>$()\[\]]+?:?=[^=>]`)

var triesNothing = re(`\b(?:nil|null|none|undefined|zero|no|not|closed)\b`)

var crashes = re(`(?i)\b(?:panic|crash|segfault|exception|overflow|deadlock|hang|out of (?:range|bounds))`)

// isWitnessOfCrash is true for a new test in the fix of a crash.
func isWitnessOfCrash(measured *facts.Change, test facts.TestCase) bool {
	return test.Before == nil && measured.Message.Intent == change.Fix && crashes.MatchString(measured.Change.Commit.Message)
}

// followsItsFile is true for a new test among several old ones in which no assertion is known either.
func followsItsFile(measured *facts.Change, test facts.TestCase) bool {
	const mostRead = 100
	side, alike := test.File.After, 0
	older := lo.Filter(side.Functions, func(fn syntax.Function, _ int) bool { return fn.Test && !side.Has(fn.Start) })
	for _, fn := range older[:min(len(older), mostRead)] {
		other := facts.TestCase{FunctionChange: facts.FunctionChange{File: test.File, After: &facts.Measured{Function: fn}}}
		if measured.FollowHelpers(other).Strength == facts.NoCheck {
			alike++
		}
	}
	return test.Before == nil && alike >= enoughForConvention-1
}

func examineUnasserted(measured *facts.Change, h hit) ruling {
	test, _ := lo.Find(measured.Tests.Cases, func(c facts.TestCase) bool { return c.File == h.file && c.After.Start == h.line })
	check, name := measured.FollowHelpers(test), quoteTested(test.After.Name)
	switch {
	case check.Strength == facts.SureCheck:
		return withdraw("I followed %s into %s, which asserts at %s.", name, text.Code(check.Helper), text.Place(check.File.Path, check.Line)).
			citing(check.File.Path, check.File.Content, check.Line)
	case check.Strength == facts.PresumedCheck:
		return withdraw("I followed %s into %s, which hands the result to a check that is defined outside the repository's tests.",
			name, text.Code(check.Helper))
	case check.Helper != "":
		return uphold("I read %s in %s. Despite its name, nothing in it or in what it calls can fail the test.",
			text.Code(check.Helper), text.FileName(check.File.Path)).
			citing(check.File.Path, check.File.Content, check.Line)
	case failsImplicitly(test) != "":
		return lower("I found no helper that asserts for %s, but %s.", name, failsImplicitly(test))
	case triesNothing.MatchString(spokenWords(test.After.Name)):
		return lower(
			"I found no helper that asserts for %s. But by its name it tries something that is missing, where not crashing may be the point.",
			name,
		)
	case isWitnessOfCrash(measured, test):
		return lower("I found no helper that asserts for %s. But it comes with a fix, and may show that the code no longer crashes.", name)
	case followsItsFile(measured, test):
		return lower(
			"I found no helper that asserts for %s. But older tests in its file look the same, so they may check in a way that I do not know.",
			name,
		)
	case !measured.SeesRepository():
		return uphold("I have only the change to look at, and nothing in it asserts for %s.", name)
	}
	return uphold("I followed the calls of %s through its file and the helpers, base classes and fixtures that it can see. "+
		"None of them asserts.", name)
}
