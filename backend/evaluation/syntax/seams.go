package syntax

import (
	"hash/maphash"
	"strings"
)

// seam is a line that comes after a function, type or block and before another statement. What lies between two seams of one body reads the same
// whatever stands round it, for as long as the parser meets it in the same state. Revise relies on that.
type seam struct {
	line int32
	// body is the line on which the innermost bracket or statement round it begins, or -1.
	body int32
	// state is a hash of a seamState.
	state uint64
}

// seamState is all that the code after a seam inherits from the code before it.
type seamState struct {
	scopes, brackets, depth     int
	owner, holder               string
	hidden, private, inFunction bool
	inTests                     bool
	enclosing                   role
	// Python's blocks go by the two indentations, and the others' by the last symbol.
	indent, headerIndent int
	last                 symbol
}

var seamSeed = maphash.MakeSeed()

// possibleSeam becomes a seam if a statement turns out to begin with the next token.
type possibleSeam struct {
	seam
	next int
}

// noteSeam is called for the first token of a line, once the scopes that end before it have been left.
func (p *parser) noteSeam(i int) {
	followsScope := p.leftScope
	p.leftScope = false
	if !followsScope || !p.canPartAt(i) {
		return
	}
	t, top := &p.tokens[i], p.top()
	state := seamState{
		scopes: len(p.scopes), brackets: len(p.open), depth: top.depth, owner: top.owner, holder: p.qualified(""), enclosing: p.enclosing(),
		hidden: top.hidden, private: top.private, inFunction: top.function >= 0, inTests: p.file.TestsFrom < len(p.file.Lines),
	}
	if p.language.IndentationMatters() {
		state.indent, state.headerIndent = int(t.start-p.file.offsets[t.line]), top.until
	} else {
		state.last = p.kind(i - 1)
	}
	found := seam{line: int32(p.lastLine(i-1) + 1), body: p.bracketLines[t.line], state: maphash.Comparable(seamSeed, state)}
	p.seams = append(p.seams, possibleSeam{found, i})
}

// canPartAt is false where one side of token i might be read differently for what is on the other.
func (p *parser) canPartAt(i int) bool {
	if function := p.top().function; function >= 0 {
		// Such as a group of tests. Any other's measures would depend on what is skipped.
		if outer := &p.file.Functions[function]; outer.Complexity > 1 || outer.Nesting > 0 {
			return false
		}
	}
	next, lastLine := p.kind(i), p.lastLine(i-1)
	if next != word && next != '@' && next != '#' || p.language == Scala {
		return false
	}
	if comment := p.file.Comment(lastLine); comment != "" && !strings.HasPrefix(comment, "//") && comment[0] != '#' {
		return false // it may go on below
	}
	switch p.language.structure {
	case byIndentation:
		isWhole := p.tokens[i-1].role == 0 && strings.ContainsRune(`a")]}:`, rune(p.kind(i-1)))
		return isWhole && p.file.Annotations(lastLine+1) == ""
	case byKeyword:
		return p.text(i-1) == "end" && p.tokens[i].role&(roleBlock|roleBranch) == 0
	}
	return strings.ContainsRune("});", rune(p.kind(i-1))) && p.tokens[i].role&roleBlock == 0 && !joiningWords[p.text(i)]
}

// cross rules out a seam before token i. In unfinished code, a search can run on through whole functions.
func (p *parser) cross(i int) { p.tokens[i].isCrossed = true }

// keepSeams gives the file those that lie between two statements.
func (p *parser) keepSeams() {
	spans, at := p.file.spans, 0
	p.file.seams = make([]seam, 0, len(p.seams))
	for _, possible := range p.seams {
		next := &p.tokens[possible.next]
		for at < len(spans) && spans[at].from < next.start {
			at++
		}
		if next.isCrossed || next.role&roleCloses != 0 || at == len(spans) || spans[at].from != next.start || int(spans[at].parent) == at-1 {
			continue
		}
		if parent := spans[at].parent; parent >= 0 {
			possible.body = max(possible.body, spans[parent].line)
		}
		p.file.seams = append(p.file.seams, possible.seam)
	}
}
