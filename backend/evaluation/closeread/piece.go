package closeread

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// piece is a statement of code or SQL, or a line of settings, without its comments.
type piece struct {
	*version
	text           string
	line, lastLine int
	// statement is nil outside code.
	statement *syntax.Statement
}

// replacements lists what the same edit wrote in a piece's place. It is empty for an edit too large to pair up.
func (p *piece) replacements() []*piece {
	const largestEdit = 30
	at := p.editAt(p.line)
	if at == len(p.file.Edits) {
		return nil
	}
	start, end := p.other().extent(p.file.Edits[at])
	if end-start > largestEdit {
		return nil
	}
	// A chain of calls that loses its last link ends before the edit.
	if there, kept := p.across(p.line); kept && start == end && p.statement != nil {
		start = min(start, there)
	}
	return p.other().piecesIn(start, end)
}

// piecesIn lists the pieces that reach into the lines [start, end), or across that place if there are none.
func (v *version) piecesIn(start, end int) []*piece {
	first, _ := slices.BinarySearchFunc(v.pieces, start, func(p *piece, line int) int { return p.line - line })
	last, _ := slices.BinarySearchFunc(v.pieces, end, func(p *piece, line int) int { return p.line - line })
	if first > 0 && v.pieces[first-1].lastLine >= start {
		first--
	}
	return v.pieces[first:last]
}

// functionText is the function around a piece, or its line.
func (p *piece) functionText() string {
	function := p.FunctionAt(p.line)
	if function < 0 {
		return p.Line(p.line)
	}
	return strings.Join(p.Lines[p.Functions[function].Start:p.Functions[function].End+1], "")
}

func (p *piece) spot(message string) spot {
	return spot{file: p.file.File, line: p.line, old: p.old, message: message}
}

// lineWith is the first changed line of the piece that has one of some words.
func (p *piece) lineWith(wanted set) int {
	for _, line := range p.ChangedIn(p.line, p.lastLine) {
		if wanted.occursIn(p.Line(line)) {
			return line
		}
	}
	return p.line
}

// onlyMentions reports whether some of a statement's text lies wholly inside one of its strings.
func (p *piece) onlyMentions(part string) bool {
	return p.statement != nil &&
		slices.ContainsFunc(p.statement.Strings(), func(literal string) bool { return strings.Contains(literal, part) })
}

// quote shows a part of the piece with the spacing that its author gave it.
func (p *piece) quote(part string) string {
	const mostLines = 40
	var source strings.Builder
	for line := p.line; line <= min(p.lastLine, p.line+mostLines); line++ {
		source.WriteString(p.Uncommented(line) + " ")
	}
	var packed []byte
	var offsets []int
	for at, c := range []byte(source.String()) {
		if c > ' ' {
			packed, offsets = append(packed, c), append(offsets, at)
		}
	}
	wanted := strings.Join(strings.Fields(part), "")
	at := strings.Index(string(packed), wanted)
	if at < 0 || wanted == "" {
		return quote(part)
	}
	return quote(source.String()[offsets[at] : offsets[at+len(wanted)-1]+1])
}
