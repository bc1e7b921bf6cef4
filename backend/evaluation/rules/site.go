package rules

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// site is a place in one version of a changed file. Its number is a line, counted from 0.
type site struct {
	file    *facts.File
	side    facts.Side
	number  int
	inTests bool
}

// line is a changed line, for the rules on comments and on files that are not programs.
type line struct {
	site
	// code has no comments and no strings' contents. It and comment are empty outside programs.
	raw, code, comment string
}

// statement is a changed statement, for the rules on code.
type statement struct {
	site
	*syntax.Statement
}

// newSite is a line of a file's new version.
func newSite(file *facts.File, number int) site {
	return site{file: file, side: file.After, number: number, inTests: number >= 0 && file.IsTestLine(file.After, number)}
}

// inProduct is false for tests, examples and helper scripts, where printing or cutting corners does no harm.
func (s site) inProduct() bool {
	return s.file.Kind == facts.Source && s.file.Role != facts.Example && !s.inTests
}

// subject starts a sentence: "`parse` in `cart.py`", or the file alone outside a function.
func (s site) subject() string {
	function := s.side.FunctionAt(s.number)
	if function < 0 || s.side.FullName(function) == syntax.Anonymous {
		return text.FileName(s.file.Path)
	}
	return text.Code(s.side.FullName(function)) + " in " + text.FileName(s.file.Path)
}

// report makes a hit whose message starts with the site's subject.
func (s site) report(severity card.Severity, hours float64, format string, args ...any) *hit {
	message := s.subject() + " " + fmt.Sprintf(format, args...) + "."
	return &hit{file: s.file, line: s.number, severity: severity, hours: hours, kind: format, message: message}
}

// pattern is one row of a rule's table.
type pattern struct {
	// languages is nil for all. hint is text without which the expression cannot match, and spares most code the search.
	languages  []*syntax.Language
	hint       string
	expression *regex.Regex
	severity   card.Severity
	says       string
}

func in(languages ...*syntax.Language) []*syntax.Language { return languages }

var (
	scripts = in(syntax.JavaScript, syntax.TypeScript)
	jvm     = in(syntax.Java, syntax.Kotlin)
	cFamily = in(syntax.C, syntax.CPP)
	re      = regex.New
)

// firstMatch returns the first row for the site's language that matches some text, and what it matched.
func (s site) firstMatch(table []pattern, text string) (*pattern, string) {
	for i := range table {
		row := &table[i]
		if row.languages != nil && !slices.Contains(row.languages, s.side.Language) || !strings.Contains(text, row.hint) {
			continue
		}
		if match := row.expression.FindString(text); match != "" {
			return row, match
		}
	}
	return nil, ""
}

// explains reports whether a comment has enough words to be a reason, and is not a note to come back.
func explains(comment string) bool {
	const enough = 3
	words := 0
	for range syntax.Words(comment) {
		words++
	}
	return words >= enough && !strings.Contains(comment, "TODO") && !strings.Contains(comment, "FIXME")
}
