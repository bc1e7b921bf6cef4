package facts

import (
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// Subject is a source file in which something testable changed.
type Subject struct {
	File *File
	// Lines counts the changed lines of logic, and Line is the first written, or -1.
	Lines, Line int
	// Decisions is the net number of branch points added.
	Decisions int
	// Choices is Decisions without the routine ones, such as passing an error on.
	// Conditions are the written statements that decide something anew.
	// Change.MatchedSubjects sets both, for a subject that no test matches.
	Choices    int
	Conditions []*syntax.Statement
	Match      Match
	// TestedBy is the test file or snapshot of the best match.
	TestedBy *File
}

func findSubjects(worked []*File, renames bool) []Subject {
	var subjects []Subject
	for _, file := range worked {
		if file.Kind != Source || file.Role != "" || !file.After.Language.Structural() || isTestSupport(file) {
			continue
		}
		subject := readSubject(file, renames)
		if subject.Lines > 0 {
			subjects = append(subjects, subject)
		}
	}
	return subjects
}

// readSubject counts logic only: declarations, imports, comments and reworded strings need no test.
// Nor does a line in which only names changed, when the message says that it renames.
func readSubject(file *File, renames bool) Subject {
	subject := Subject{File: file, Line: -1}
	outlines := set{}
	for _, line := range file.Before.Changed {
		if !isLogic(file, file.Before, line) {
			continue
		}
		subject.Decisions -= int(file.Before.Decisions[line])
		if renames {
			outlines[outline(file.Before.Code(line))] = true
		}
	}
	reworded := rewordedLines(file)
	for _, line := range file.After.Changed {
		if !isLogic(file, file.After, line) {
			continue
		}
		subject.Decisions += int(file.After.Decisions[line])
		if reworded[line] || renames && outlines[outline(file.After.Code(line))] {
			continue
		}
		if subject.Line < 0 {
			subject.Line = line
		}
		subject.Lines++
	}
	trimmed := 0
	for _, fn := range file.Functions {
		if !fn.InTests && fn.After != nil && fn.Written == 0 {
			trimmed += fn.Removed
		}
	}
	subject.Lines += (trimmed + 1) / 2
	return subject
}

func isLogic(file *File, side Side, line int) bool {
	if side.Kinds[line] != syntax.Code || file.InTestCode(side, line) {
		return false
	}
	decides := side.Decisions[line] > 0 && !strings.Contains(side.Lines[line], "TYPE_CHECKING")
	return decides || side.FunctionAt(line) >= 0 || side.Known != nil && side.Lines[line][0] <= ' '
}

// rewordedLines marks the lines of the statements in which only a message changed.
func rewordedLines(file *File) map[int]bool {
	if len(file.Before.Statements) == 0 {
		return nil
	}
	removed := set{}
	for _, statement := range file.Before.Statements {
		if slices.ContainsFunc(statement.Strings(), func(literal string) bool { return strings.Contains(literal, " ") }) {
			removed[wording(statement)] = true
		}
	}
	lines := map[int]bool{}
	for _, statement := range file.After.Statements {
		if conditionKeywords[statement.Keyword()] || statement.Size() > 0 || !slices.ContainsFunc(statement.Strings(), isProse) ||
			!removed[wording(statement)] {
			continue
		}
		for line := statement.Line; line <= statement.LastLine; line++ {
			lines[line] = true
		}
	}
	return lines
}

// wording is a statement's code, with a message in several pieces as one.
func wording(statement *syntax.Statement) string {
	return messagePieces.ReplaceAllString(statement.Code, `""`)
}

var messagePieces = regex.New(`f?""(?:\+?f?"")*`)

// outline is a line of code without its identifiers and its strings' contents. Its numbers and operators stay.
func outline(code string) string {
	code = strings.ReplaceAll(code, string(rune(syntax.StringByte)), "")
	var out strings.Builder
	at := 0
	for word, rest := range syntax.Words(code) {
		if end := len(code) - len(rest); word[0] > '9' {
			out.WriteString(code[at:end-len(word)] + "_")
			at = end
		}
	}
	return out.String() + code[at:]
}

// isProse reports whether a string has several words, as a message does and a key does not. A query is no message.
func isProse(literal string) bool {
	return strings.Count(literal, " ") >= 2 && !strings.Contains(literal, "WHERE ") && !strings.Contains(literal, "SELECT ")
}

// FunctionOf indexes the named function that holds a line of a file, or is -1. A closure belongs to what is around it.
func FunctionOf(file *syntax.File, line int) int {
	function := file.FunctionAt(line)
	for function >= 0 && !isIdentifier(strings.TrimRight(file.Functions[function].Name, "?!=")) {
		function = file.Functions[function].Parent
	}
	return function
}

func isConstructor(name string) bool {
	return name == "__init__" || name == "constructor" || name == "initialize" || name == "__construct"
}

// waysIn lists the names through which a test can reach some functions of a file: their own, then their callers' in that file.
func waysIn(file *syntax.File, functions []int) (ways []syntax.Function, complete bool) {
	const mostWays, mostUses = 16, 30
	queue := slices.Clone(functions)
	complete = true
	for at := 0; at < len(queue); at++ {
		if at == mostWays {
			return ways, false
		}
		fn := file.Functions[queue[at]]
		ways = append(ways, fn)
		if isConstructor(fn.Name) {
			continue // the name says nothing of whose it is
		}
		for _, line := range linesOfWord(file.Content, fn.Name, mostUses) {
			caller := FunctionOf(file, line)
			if line >= file.TestsFrom || !syntax.HasWord(file.Code(line), fn.Name) || TestAround(file, line) >= 0 {
				continue
			}
			if caller < 0 {
				complete = complete && strings.Contains(file.Code(line), "export")
			} else if !slices.Contains(queue, caller) {
				queue = append(queue, caller)
			}
		}
	}
	return ways, complete
}
