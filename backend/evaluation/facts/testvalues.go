package facts

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/evaluation/syntax"
)

// deletedTestParts is what a deleted test consisted of.
type deletedTestParts struct {
	file *File
	// words has its names, and those inside its strings. calls has the names that it calls, other than assertions.
	words, calls []string
	// values has its strings and numbers, and checks its assertions.
	values, checks []string
}

func partsOf(test TestCase) deletedTestParts {
	r := deletedTestParts{file: test.File}
	side := test.File.Before
	for statement := range bodyOf(side.File, test.Before.Function) {
		if statement.Line == test.Before.Start && statement.Size() > 0 || statement.Code == `""` {
			continue
		}
		for word := range syntax.Words(statement.Text) {
			r.words = append(r.words, word)
		}
		for _, called := range statement.Calls() {
			if !isPartOfAssertion(called) && !builtinCalls[called.Name] {
				r.calls = append(r.calls, called.Name)
			}
		}
		if !hasAnyPrefix(statement.Code, []string{"t.Fatal", "t.Error", "fail("}) {
			r.values = append(r.values, valuesIn(statement)...)
		}
		if kind, _ := readAssertion(statement, side.Language); kind >= namedAssertion {
			r.checks = append(r.checks, statement.Text)
		}
	}
	for _, list := range []*[]string{&r.words, &r.calls, &r.values} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	return r
}

// isPartOfAssertion is true for assertEqual, t.Fatal and Assert.True. A table that takes a test's place often asserts another way.
func isPartOfAssertion(called syntax.Call) bool {
	receiver := strings.TrimSuffix(called.Callee, "."+called.Name)
	isMatcher := hasAnyPrefix(receiver, []string{"expect()", "assertThat()"}) || receiver == "Assert" || receiver == "assert"
	return assertionBy(called.Name, "(") != noAssertion || handles[receiver] || isMatcher
}

func valuesIn(statement *syntax.Statement) []string {
	var values []string
	for _, literal := range statement.Strings() {
		values = append(values, strings.Trim(literal, "\"'`"))
	}
	for word := range syntax.Words(statement.Code) {
		if word[0] <= '9' && word[0] >= '0' {
			values = append(values, word)
		}
	}
	return values
}

// cellsIn splits the rows that a statement holds as text, as @CsvSource and Jest's each do.
func cellsIn(statement *syntax.Statement) []string {
	if !strings.HasPrefix(statement.Code, "@") && !strings.Contains(statement.Code, `.each""`) {
		return nil
	}
	cells := strings.FieldsFunc(strings.Join(statement.Strings(), ","), func(r rune) bool { return r == ',' || r == '|' || r == '\n' })
	return lo.Map(cells, func(cell string, _ int) string { return strings.Trim(cell, `"' ${}`) })
}

// writtenValues gives the line of each value and statement that the edit wrote or carried over.
func (e *testEdit) writtenValues() map[string]int {
	if e.values != nil {
		return e.values
	}
	e.values = map[string]int{}
	after := e.file.After
	for _, edit := range e.file.Edits {
		if edit.NewEnd == edit.NewStart {
			continue
		}
		statements := slices.Collect(after.StatementsIn(edit.NewStart, edit.NewEnd-1))
		if around := after.StatementAround(edit.NewStart); around >= 0 {
			statements = append(statements, after.Statement(around))
		}
		// Lines that the diff happens to keep belong to the test that took them over.
		if test := TestAround(after.File, edit.NewStart); test >= 0 && edit.OldEnd > edit.OldStart {
			statements = slices.AppendSeq(statements, after.StatementsIn(edit.NewEnd, min(after.Functions[test].End, edit.NewEnd+20)))
		}
		for _, statement := range statements {
			for _, value := range append(valuesIn(statement), statement.Text) {
				e.values[value] = statement.Line
			}
			for _, cell := range cellsIn(statement) {
				e.values[cell] = statement.Line
			}
		}
		for line := edit.NewStart; line < edit.NewEnd && e.file.Role == TestData; line++ {
			for word := range syntax.Words(after.Lines[line]) {
				e.values[word] = line
			}
		}
	}
	return e.values
}
