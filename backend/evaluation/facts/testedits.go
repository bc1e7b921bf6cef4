package facts

import (
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// testEdit is what a change did to the tests in one file.
type testEdit struct {
	file *File
	stem string
	// uses has the words of the tests that were touched, and of the helpers that they call in the same file.
	// A name that is only imported, or checked to exist, is not among them.
	uses set
	// calls has the names that they call, other than assertions, builtins and those helpers.
	calls set
	// opaque is set when the edit runs code in a way that names cannot show: data, rows, set-up or a property.
	opaque bool
	// values is filled by writtenValues, if a test was deleted.
	values map[string]int
}

// readEdit counts a file's changed checks. It returns nil unless test code or test data was written.
func (t *Tests) readEdit(file *File) *testEdit {
	edit := &testEdit{file: file, uses: set{}, calls: set{}}
	switch {
	case file.Role == TestData:
		edit.opaque = true
	case file.Kind == Source || file.Kind == Test:
		doctests := countDoctests(file.After) - countDoctests(file.Before)
		t.Rows += max(0, doctests)
		written := holdsTests(file) && t.readChecks(file)
		if !written && doctests <= 0 {
			return nil
		}
		edit.opaque = doctests > 0
	default:
		return nil
	}
	edit.stem = stemOf(file.Path)
	return edit
}

// countDoctests counts the changed examples in documentation that a test runner checks.
func countDoctests(side Side) (count int) {
	for _, line := range side.Changed {
		text := strings.TrimSpace(side.Lines[line])
		switch side.Language {
		case syntax.Python:
			count += oneIf(strings.HasPrefix(text, ">>> ") && strings.Contains(text, "("))
		case syntax.Rust:
			isDocumentation := strings.HasPrefix(text, "///") || strings.HasPrefix(text, "//!")
			count += oneIf(isDocumentation && strings.Contains(text, " assert") && strings.Contains(text, "!("))
		case syntax.Go:
			count += oneIf(strings.HasPrefix(text, "// Output:"))
		}
	}
	return count
}

// readChecks counts the assertions and rows of both sides, and reports whether any test code was written.
func (t *Tests) readChecks(file *File) (written bool) {
	const valuesPerRow = 3
	count := func(side Side) (assertions int) {
		for _, statement := range side.Statements {
			if !file.InTestCode(side, statement.Line) || isHeader(side, statement) {
				continue
			}
			kind, _ := readAssertion(statement, side.Language)
			assertions += oneIf(kind >= namedAssertion || isGeneratedTest(side, statement))
		}
		return assertions
	}
	t.AssertionsRemoved += count(file.Before)
	t.AssertionsAdded += count(file.After)
	t.Rows += (max(0, tableValues(file, file.After)-tableValues(file, file.Before)) + valuesPerRow - 1) / valuesPerRow
	for _, line := range file.After.Changed {
		if file.After.Kinds[line] == syntax.Code && file.InTestCode(file.After, line) {
			written = true
			t.ChecksFailure = t.ChecksFailure || expectsFailure(strings.ReplaceAll(file.After.Code(line), " == ", "=="))
		}
	}
	return written
}

func isHeader(side Side, statement *syntax.Statement) bool {
	function := statement.Function()
	if function < 0 {
		return statement.Keyword() == "class"
	}
	fn := side.Functions[function]
	return statement.Size() > 0 && fn.Start == statement.Line && fn.Name != "" && strings.Contains(statement.Code, fn.Name)
}

var generatingCall = regex.New(`^(?:[\w:]+![({]\w|it_behaves_like|include_examples|it_should_behave_like|@test )`)

// isGeneratedTest is true for a macro or a shared example that stands where a test would.
func isGeneratedTest(side Side, statement *syntax.Statement) bool {
	return statement.Function() < 0 && !strings.HasPrefix(statement.Code, "macro_rules") &&
		generatingCall.MatchString(statement.Code) && side.Language != syntax.Go
}

var tableStart = regex.New(`(?i)^(?:@|#?\[)[\w.:]*(?:parametri|parameteri|case|source|inlinedata|datarow|data\b)|` +
	`\.each\b|^for\b.*[\[{(]|` +
	`^(?:\w+ )*\w*(?:tests|cases|table|rows|examples|scenarios|specs|vectors|data|tcs|tt)\b[^(]*=.*[\[{(]|\[\]struct\{|\]struct\{|` +
	`^(?:return|yield)\W*[\[(]|Arguments\.of|^Entry\(`)

// tableValues counts the strings and numbers on the changed lines of tables of cases.
func tableValues(file *File, side Side) (values int) {
	const headBytes = 120
	last, isTable := -1, false
	for _, line := range side.Changed {
		if side.Kinds[line] != syntax.Code || !file.InTestCode(side, line) {
			continue
		}
		inLine := countValues(side.Code(line))
		if inLine == 0 {
			continue
		}
		index := side.StatementAround(line)
		if index != last && index >= 0 {
			code := side.Statement(index).Code
			last = index
			isTable = mayBeTable(code) && tableStart.MatchString(code[:min(len(code), headBytes)])
		}
		if isTable && index >= 0 {
			values += inLine
		}
	}
	return values
}

func mayBeTable(code string) bool {
	return strings.Count(code, ",") >= 2 && strings.ContainsAny(code, "[{") || strings.IndexAny(code, "@#[") == 0 ||
		strings.HasPrefix(code, "Entry(")
}

func countValues(code string) int {
	values := strings.Count(code, `"`) / 2
	for word := range syntax.Words(code) {
		values += oneIf(word[0] <= '9' && word[0] >= '0' || word == "true" || word == "false" || word == "True" || word == "False")
	}
	return values
}
