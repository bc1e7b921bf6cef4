package facts

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// Tests is the evidence of testing in a change.
type Tests struct {
	// Cases are the tests written or edited; Deleted are those that are gone.
	Cases, Deleted []TestCase
	// AssertionsAdded and AssertionsRemoved count changed lines that check something.
	AssertionsAdded, AssertionsRemoved int
	// ChecksFailure is set when a written line of test code is about an error.
	ChecksFailure bool
	// Subjects are the source files whose logic changed.
	Subjects []Subject
}

// NewBranches is the net number of branch points that the change adds to the subjects.
func (t Tests) NewBranches() (count int) {
	for _, subject := range t.Subjects {
		count += subject.Decisions
	}
	return count
}

// LogicLines is the number of changed lines of logic in the subjects.
func (t Tests) LogicLines() (count int) {
	for _, subject := range t.Subjects {
		count += subject.Lines
	}
	return count
}

// TestCase is one test function.
type TestCase struct {
	FunctionChange
	Assertions int
	// Delegates is set when it hands the checking to a helper.
	Delegates bool
}

// Checks reports whether the test can fail for a wrong result.
func (t TestCase) Checks() bool { return t.Assertions > 0 || t.Delegates }

func readTests(worked, edited []*File, message Message) Tests {
	var tests Tests
	var testFiles []*File
	for _, file := range worked {
		if file.Role == TestData || slices.ContainsFunc(file.After.Changed, func(line int) bool {
			return file.IsTestLine(file.After, line) && file.After.Kinds[line] == syntax.Code
		}) {
			testFiles = append(testFiles, file)
		}
		if file.Role != TestData && (file.Kind == Test || file.After.TestsFrom < len(file.After.Lines)) {
			tests.read(file, edited)
		}
	}
	tests.Subjects = findSubjects(worked, testFiles, tests.Cases, message.Renames)
	return tests
}

func (t *Tests) read(file *File, edited []*File) {
	for _, line := range file.Before.Changed {
		if file.IsTestLine(file.Before, line) && file.Before.Kinds[line] == syntax.Code && asserts(file.Before.Code(line)) {
			t.AssertionsRemoved++
		}
	}
	for _, line := range file.After.Changed {
		if file.IsTestLine(file.After, line) && file.After.Kinds[line] == syntax.Code {
			code := file.After.Code(line)
			if asserts(code) {
				t.AssertionsAdded++
			}
			t.ChecksFailure = t.ChecksFailure || expectsFailure(code)
		}
	}
	seen := map[int]bool{}
	for _, fn := range file.Functions {
		if fn.After == nil {
			if fn.Before.Test && !definedElsewhere(fn.Before.Name, edited) {
				t.Deleted = append(t.Deleted, TestCase{FunctionChange: fn})
			}
			continue
		}
		if fn.Before != nil && fn.Before.Test && !fn.After.Test && !file.After.Mentions(fn.Before.Name) && strings.Count(file.After.Text, fn.After.Name) == 1 {
			t.Deleted = append(t.Deleted, TestCase{FunctionChange: fn}) // renamed so that nothing runs it
			continue
		}
		// An edit inside a closure is an edit to the test around it.
		if !fn.After.Test {
			outer := fn.After.Parent
			for outer >= 0 && !file.After.Functions[outer].Test {
				outer = file.After.Functions[outer].Parent
			}
			if outer < 0 {
				continue
			}
			around := measure(file.After, outer)
			fn = FunctionChange{File: file, Name: file.After.FullName(outer), Before: around, After: around, Written: fn.Written, Line: fn.Line, InTests: true}
		}
		if fn.InTests && !seen[fn.After.Start] {
			seen[fn.After.Start] = true
			t.Cases = append(t.Cases, readCase(file, fn))
		}
	}
}

func definedElsewhere(name string, edited []*File) bool {
	return slices.ContainsFunc(edited, func(file *File) bool {
		return file.Kind == Test && slices.ContainsFunc(file.After.Functions, func(fn syntax.Function) bool { return fn.Name == name })
	})
}

func readCase(file *File, fn FunctionChange) TestCase {
	test := TestCase{FunctionChange: fn, Assertions: countAssertions(file.After, fn.After.Function)}
	if test.Assertions == 0 {
		test.Delegates = strings.Contains(file.After.Code(fn.After.Start), "(expected") || asserts(strings.TrimSpace(file.After.Annotations(fn.After.Start))) || callsChecker(file.After, fn.After.Function)
	}
	return test
}

func countAssertions(side Side, fn syntax.Function) int {
	count := 0
	for line := fn.Start; line <= fn.End; line++ {
		code := side.Code(line)
		if line == fn.Start {
			_, code, _ = strings.Cut(code, "(") // the test's own name may say "assert"
		}
		if asserts(code) {
			count++
		}
	}
	return count
}

var checkerPrefixes = []string{"check", "Check", "verify", "Verify", "validate", "ensure", "expect", "test", "Test", "doTest", "runTest", "compare", "must", "Must", "require", "done"}

// callsChecker looks for a call that may do the checking: one named so, one given Go's test handle,
// or one to a function of the same file that asserts.
func callsChecker(side Side, fn syntax.Function) bool {
	for line := fn.Start + 1; line <= fn.End; line++ {
		for word, rest := range syntax.Words(side.Code(line)) {
			if !strings.HasPrefix(rest, "(") {
				continue
			}
			handsOver := side.Language == syntax.Go && (strings.HasPrefix(rest, "(t,") || strings.HasPrefix(rest, "(t)") || strings.Contains(rest, " t,") || word == "Run" && !strings.Contains(rest, "func("))
			if handsOver || hasAnyPrefix(strings.TrimLeft(word, "_"), checkerPrefixes) && word != "test_client" ||
				slices.ContainsFunc(side.Functions, func(helper syntax.Function) bool { return helper.Name == word && countAssertions(side, helper) > 0 }) {
				return true
			}
		}
	}
	return false
}
