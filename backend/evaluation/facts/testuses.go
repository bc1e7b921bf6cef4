package facts

import (
	"strings"

	"quorum/backend/evaluation/syntax"
)

var builtinCalls = setOf(`it test describe len str int float list dict set tuple sum sorted range print type isinstance
		callable hasattr repr abs min max upper lower String Number Boolean Run Parallel Helper func
		function async await if for while return not in and or typeof testing Errorf Sprintf`)

// readUses reads the whole of each touched test, since one new expectation is about the calls above it.
func (e *testEdit) readUses(cases []TestCase) {
	const mostFunctions = 60
	side := e.file.After
	var queue []syntax.Function
	for _, test := range cases {
		if test.File == e.file {
			queue = append(queue, test.After.Function)
		}
	}
	for _, statement := range side.Statements {
		if e.file.InTestCode(side, statement.Line) && TestAround(side.File, statement.Line) < 0 && !isScaffolding(statement) {
			e.opaque = true
			e.note(statement)
		}
	}
	e.opaque = e.opaque || len(queue) == 0 || len(queue) > mostFunctions
	for at := 0; at < min(len(queue), mostFunctions); at++ {
		fn := queue[at]
		e.opaque = e.opaque || fn.Params > 0 && side.Language != syntax.Go
		for statement := range bodyOf(side.File, fn) {
			e.note(statement)
		}
	}
	for _, fn := range side.Functions {
		if e.calls[fn.Name] && !fn.Test && e.file.InTestCode(side, fn.Start) {
			delete(e.calls, fn.Name)
			// A test's own function hides the product's of that name.
			e.uses[fn.Name] = e.uses[fn.Name] && fn.Owner != ""
			for statement := range bodyOf(side.File, fn) {
				e.note(statement)
			}
		}
	}
}

// isScaffolding is true for what stands round tests and runs nothing: a class's header, a plain annotation, a require.
func isScaffolding(statement *syntax.Statement) bool {
	code := statement.Code
	isMark := strings.IndexAny(code, "@#[") == 0 && !strings.Contains(code, ",")
	isGroup := statement.Size() > 0 && (strings.Contains(code, "class ") || strings.Contains(code, "describe"))
	isImport := strings.Contains(code, "require") || strings.HasPrefix(code, "mod ")
	return isMark || isGroup || isImport || code == `""`
}

func (e *testEdit) note(statement *syntax.Statement) {
	if onlyNames(statement.Code) {
		return
	}
	language := e.file.After.Language
	before := ""
	for word, rest := range syntax.Words(statement.Code) {
		e.uses[word] = true
		isMatcher := assertionBy(word, rest) != noAssertion || handles[before] || before == "assert" && rest != "" && language == syntax.Go ||
			before == "Assert" || language.Family == "JavaScript" && strings.HasPrefix(word, "to") || word == "isEqualTo"
		before = ""
		if strings.HasPrefix(rest, ".") {
			before = word
		}
		switch {
		case isMatcher || builtinCalls[word] || word[0] <= '9':
		case strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "!") && !strings.HasPrefix(rest, "!="):
			e.calls[word] = true
		case before != "" && !handles[word] && word != "self" && word != "Assert" && !isCallOfMember(rest), strings.HasPrefix(rest, "/>"):
			e.opaque = true // a property may run code
		}
	}
	// Shell and Ruby call without parentheses, and markup calls its components.
	callsBare := language == syntax.Shell || language == syntax.Ruby && statement.Size() == 0
	e.opaque = e.opaque || callsBare || strings.Contains(statement.Code, "</")
}

// isCallOfMember reports whether some code starts as ".name(" does.
func isCallOfMember(code string) bool {
	for _, rest := range syntax.Words(code) {
		return strings.HasPrefix(rest, "(")
	}
	return false
}
