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
	// AssertionsAdded and AssertionsRemoved count changed statements that check something.
	AssertionsAdded, AssertionsRemoved int
	// Rows is roughly how many cases the change adds to tables, as doctests and through macros.
	Rows int
	// ChecksFailure is set when written test code is about an error.
	ChecksFailure bool
	// Subjects are the source files whose logic changed, matched to the changed test code. See also Change.MatchedSubjects.
	Subjects []Subject

	edits   []*testEdit
	lookups *lookups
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

// ChecksGained is the net number of assertions and rows added.
func (t Tests) ChecksGained() int { return t.AssertionsAdded - t.AssertionsRemoved + t.Rows }

// TestCase is one test function.
type TestCase struct {
	FunctionChange
	Assertions int
	// Check is what its own file shows of how it checks. Change.FollowHelpers looks further.
	Check Check
	// LostItsChecks is set for an old test that asserted, and no longer does.
	LostItsChecks bool
}

// Checks reports whether the test can fail for a wrong result, as far as its own file shows.
func (t TestCase) Checks() bool { return t.Check.Strength >= PresumedCheck }

func readTests(worked, edited []*File, message Message) Tests {
	const mostEdits = 200
	tests := Tests{lookups: &lookups{}}
	for _, file := range worked {
		if file.Role != TestData && holdsTests(file) {
			tests.readCases(file, edited)
		}
		edit := tests.readEdit(file)
		if edit != nil && len(tests.edits) < mostEdits {
			tests.edits = append(tests.edits, edit)
		}
	}
	tests.Subjects = findSubjects(worked, message.Renames)
	if len(tests.Subjects)+len(tests.Deleted) == 0 {
		return tests
	}
	for _, edit := range tests.edits {
		if edit.file.Role != TestData {
			edit.readUses(tests.Cases)
		}
	}
	for i := range tests.Subjects {
		tests.Subjects[i].matchTo(tests.edits, worked)
	}
	return tests
}

func holdsTests(file *File) bool {
	return file.Kind == Test || file.Kind == Source && (file.After.Language == syntax.Rust || importsTesting(file.After.File))
}

// InTestCode is IsTestLine, and also knows a Rust test that stands alone among the source, and a shared suite in Go.
func (f *File) InTestCode(side Side, line int) bool {
	return f.IsTestLine(side, line) || importsTesting(side.File)
}

// TestAround indexes the test function that holds a line, or is -1.
func TestAround(file *syntax.File, line int) int {
	function := file.FunctionAt(line)
	for function >= 0 && !file.Functions[function].Test {
		function = file.Functions[function].Parent
	}
	return function
}

func (t *Tests) readCases(file *File, edited []*File) {
	seen := map[int]bool{}
	for _, fn := range file.Functions {
		if isDeletedTest(fn, edited) {
			t.Deleted = append(t.Deleted, TestCase{FunctionChange: fn})
			continue
		}
		if fn.After == nil {
			continue
		}
		// An edit inside a closure is an edit to the test around it.
		if !fn.After.Test {
			outer := TestAround(file.After.File, fn.After.Start)
			if outer < 0 {
				continue
			}
			around := measure(file.After, outer)
			fn.Name, fn.Before, fn.After = file.After.FullName(outer), around, around
		}
		if !seen[fn.After.Start] && isRun(file.After.File, fn.After.Function) {
			seen[fn.After.Start] = true
			t.Cases = append(t.Cases, readCase(fn))
		}
	}
}

// isRun is false for a function that is named like a test and serves the tests: a factory, or a handler defined inside one.
func isRun(file *syntax.File, fn syntax.Function) bool {
	if file.Language == syntax.Python && fn.Parent >= 0 {
		return false
	}
	if file.Language == syntax.Ruby && fn.Params > 0 && strings.HasPrefix(fn.Name, "test") {
		return false
	}
	header := file.Code(fn.Start)
	return file.Language != syntax.Java || strings.Contains(header, "void") || !strings.Contains(header, " "+fn.Name)
}

func isDeletedTest(fn FunctionChange, edited []*File) bool {
	if fn.Before == nil || !fn.Before.Test || fn.After != nil && fn.After.Test || !isRun(fn.File.Before.File, fn.Before.Function) {
		return false
	}
	if fn.After == nil {
		return !isNewlyDefined(fn, edited)
	}
	// A test that is renamed, or loses its annotation, so that nothing runs it.
	after := fn.File.After
	isCalled := strings.Count(after.Text, fn.After.Name) > 1
	return !fn.After.Test && fn.After.Name != "" && !isCalled && TestAround(after.File, fn.After.Start) < 0 &&
		!strings.Contains(fn.After.Name, "(")
}

// isNewlyDefined reports whether a removed test's name turns up in another place of the change.
func isNewlyDefined(test FunctionChange, edited []*File) bool {
	count := func(side Side) (count int) {
		for _, fn := range side.Functions {
			if fn.Name == test.Before.Name {
				count++
			}
		}
		return count
	}
	return slices.ContainsFunc(edited, func(file *File) bool {
		if file == test.File {
			return count(file.After) >= count(file.Before)
		}
		return holdsTests(file) && count(file.After) > count(file.Before)
	})
}

func readCase(fn FunctionChange) TestCase {
	test := TestCase{FunctionChange: fn}
	file := Neighbour{fn.File.Path, fn.File.After.File}
	for statement := range bodyOf(file.File, fn.After.Function) {
		kind, _ := readAssertion(statement, file.Language)
		if kind >= namedAssertion {
			test.Assertions++
		}
		if kind == libraryAssertion && test.Check.Strength < SureCheck {
			test.Check = Check{Strength: SureCheck, File: file, Line: statement.Line}
		}
	}
	if test.Check.Strength < SureCheck {
		test.Check = newFollower(nil).checkOfTest(file, fn.After.Function)
	}
	if !test.Checks() && fn.Before != nil && fn.Before != fn.After && fn.Before.Test && fn.Removed > 0 {
		before := newFollower(nil).checkOfTest(Neighbour{fn.File.Path, fn.File.Before.File}, fn.Before.Function)
		// A test outlives the deprecation whose warning it expected.
		test.LostItsChecks = before.Strength == SureCheck && !expectsWarning(before.File.Code(before.Line))
	}
	return test
}
