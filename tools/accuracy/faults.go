package main

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// The first four spoil what the author wrote. The rest add a statement to a function that the author wrote.
var faults = []fault{
	{"A handler emptied", []string{"swallowed-error"}, emptyHandler},
	{"The tests left out", []string{"untested-change", "fix-without-test"}, leaveOutTests},
	{"A new test's assertions removed", []string{"test-without-assertion"}, removeAssertions},
	{"A new function pasted twice", []string{"copied-block"}, pasteFunction},
	{"A value joined into a wrapped query", []string{"dangerous-call"}, insert(map[string]string{
		"":     "db.execute(\n\"SELECT id FROM accounts WHERE owner = '\" +\nowner + \"'\");",
		"Rust": "db.execute(&format!(\n\"SELECT id FROM accounts WHERE owner = '{}'\",\nowner));",
	})},
	{"A provider's key", []string{"secret"}, insert(map[string]string{"": `connect("ghp_` + `R8kd2LmQ7xVb4NwZc9Ty3HsJp6Fa1GeU5oKi");`})},
	{"A debugging print", []string{"debug-leftover"}, insert(map[string]string{
		"Go":         `fmt.Println("DEBUG here")`,
		"Python":     "breakpoint()",
		"JavaScript": "console.log(state)",
		"JVM":        `System.out.println("DEBUG here");`,
		"Rust":       "dbg!(&state);",
		"Ruby":       "binding.pry",
	})},
}

func isProduct(file *facts.File) bool { return file.IsSourceCode() && file.Role == "" }

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// insert puts some code, chosen by the language's family, before the first simple statement written in a function.
func insert(byFamily map[string]string) func(*facts.Change) []*change.File {
	return func(measured *facts.Change) []*change.File {
		for _, file := range measured.Select(isProduct) {
			code := cmp.Or(byFamily[file.After.Language.Family], byFamily[""])
			for _, s := range file.After.Statements {
				standsAlone := s.Size() == 0 && strings.HasPrefix(file.After.Code(s.Line), s.Keyword()) && !strings.Contains(s.Code, "=>")
				if code != "" && s.Function() >= 0 && standsAlone && strings.Contains(s.Code, "=") && !file.IsTestLine(file.After, s.Line) {
					return withLines(measured, file, s.Line, s.Line, indentOf(file.New.Lines[s.Line])+code+"\n")
				}
			}
		}
		return nil
	}
}

var broadHandler = regexp.MustCompile(`^(?:catch\(|except(?: Exception.*)?$|rescue\b|if (?:.*;)?err!=nil$)`)

func emptyHandler(measured *facts.Change) []*change.File {
	for _, file := range measured.Select(isProduct) {
		for _, s := range file.After.Statements {
			body := s.Body()
			if !broadHandler.MatchString(s.Code) || len(body) == 0 || body[0].Line == s.LastLine {
				continue
			}
			nothing := ""
			if file.After.Language.IndentationMatters() {
				nothing = indentOf(file.New.Lines[body[0].Line]) + "pass\n"
			}
			return withLines(measured, file, s.LastLine+1, body[len(body)-1].EndLine()+1, nothing)
		}
	}
	return nil
}

func leaveOutTests(measured *facts.Change) []*change.File {
	const manyBranches = 5
	hasInlineTests := slices.ContainsFunc(measured.Tests.Cases, func(test facts.TestCase) bool { return test.File.Kind != facts.Test })
	if measured.Tests.NewBranches() < manyBranches || len(measured.Tests.Cases) == 0 || hasInlineTests {
		return nil
	}
	var files []*change.File
	for _, file := range measured.Files {
		if file.Kind != facts.Test && file.Role != facts.Snapshot {
			files = append(files, file.File)
		}
	}
	return files
}

var plainAssertion = regexp.MustCompile(`^(?:self\.assert|assert|expect\(|require\.)|\.must_`)

// removeAssertions takes a short new test that is a row of steps and assertions, and keeps the steps.
func removeAssertions(measured *facts.Change) []*change.File {
	for _, test := range measured.Tests.Cases {
		if test.Before != nil {
			continue
		}
		body := slices.Collect(test.File.After.StatementsIn(test.After.HeaderEnd+1, test.After.End))
		assertions, steps := lo.FilterReject(body, func(s *syntax.Statement, _ int) bool { return plainAssertion.MatchString(s.Code) })
		isFlat := !slices.ContainsFunc(body, func(s *syntax.Statement) bool { return s.Size() > 0 })
		if !isFlat || len(assertions) == 0 || len(steps) == 0 {
			continue
		}
		var kept []string
		for _, step := range steps {
			kept = append(kept, test.File.New.Lines[step.Line:step.LastLine+1]...)
		}
		return withLines(measured, test.File, body[0].Line, body[len(body)-1].LastLine+1, kept...)
	}
	return nil
}

func pasteFunction(measured *facts.Change) []*change.File {
	const longEnough = 15
	for _, fn := range measured.ProductFunctions() {
		if fn.Before != nil || fn.After.Parent >= 0 || fn.After.Name == "" || !isProduct(fn.File) || fn.Shape.Statements < longEnough {
			continue
		}
		lines := slices.Clone(fn.File.New.Lines[fn.After.Start : fn.After.End+1])
		lines[0] = strings.Replace(lines[0], fn.After.Name, fn.After.Name+"Again", 1)
		return withLines(measured, fn.File, fn.After.End+1, fn.After.End+1, lines...)
	}
	return nil
}
