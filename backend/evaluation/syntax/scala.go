package syntax

import "slices"

// scalaMethod opens a def, which may have any number of parameter lists and a body that only indentation marks.
// It returns the last token of the header, or keyword-1.
func (p *parser) scalaMethod(keyword int) int {
	name := keyword + 1
	if name >= len(p.tokens) {
		return keyword - 1
	}
	at := name + 1
	// An operator's name is several tokens.
	for p.kind(name) != word && at < name+4 && p.joined(at) && p.kind(at) != '(' && p.kind(at) != '[' {
		at++
	}
	d := p.describe(name)
	d.name = p.spelled(name, at)
	for ; p.closed(at, '(') || p.closed(at, '['); at = p.after(at) {
		if given := p.text(at + 1); p.kind(at) == '(' && given != "implicit" && given != "using" {
			p.countParams(&d, at)
		}
	}
	body := p.findBody(at)
	if p.kind(body) == fatArrow { // in the result's type
		body = p.findBody(body + 1)
	}
	if p.kind(body) != '=' && p.kind(body) != '{' {
		return keyword - 1
	}
	end := p.endOfIndented(keyword, body)
	if end == body || p.kind(body) == '{' {
		return p.openFunction(d, body)
	}
	d.headerEnd = p.line(body)
	p.tokens[body].role |= roleFunctionBody
	p.enterFunction(end, d)
	return body
}

// endOfIndented returns the last token of the lines after last that are indented deeper than the line of first.
// It returns last itself if that does not end its line, or if no such line follows.
func (p *parser) endOfIndented(first, last int) int {
	if !p.startsLine(last+1) || p.kind(last+1) == '{' || len(p.scopes) > maxBlockDepth {
		return last
	}
	outer := p.indentation(first)
	at := last + 1
	for at < len(p.tokens) && (!p.startsLine(at) || p.indentation(at) > outer) && !p.closesBracket(at) {
		at = p.after(at)
	}
	return at - 1
}

// indentation measures the line that token i is on.
func (p *parser) indentation(i int) int {
	const deepest = 200
	line, width := p.file.maskedLine(p.line(i)), 0
	for width < min(len(line), deepest) && (line[width] == ' ' || line[width] == '\t') {
		width++
	}
	return width
}

func (p *parser) closesBracket(i int) bool {
	kind := p.kind(i)
	return kind == ')' || kind == ']' || kind == '}'
}

// opensIndented reports whether token i is one after which Scala 3 takes an indented block.
func (p *parser) opensIndented(i int) bool {
	if p.language != Scala || !p.startsLine(i+1) {
		return false
	}
	if p.kind(i) != word {
		return p.tokens[i].role&(roleFunctionBody|roleTypeBody) != 0 && p.kind(i) != '{'
	}
	return slices.Contains([]string{"else", "match", "catch"}, p.text(i)) || p.tokens[i].role&roleQualifier != 0
}

// indentedType opens the scope of a class whose header ends with a colon. It returns that colon, or keyword-1.
func (p *parser) indentedType(keyword int) int {
	last := keyword + 1
	for steps := 0; steps < headerReach && !p.startsLine(p.after(last)); steps++ {
		last = p.after(last)
	}
	if p.kind(last) != ':' {
		return keyword - 1
	}
	p.tokens[last].role |= roleTypeBody
	p.enterType(p.endOfIndented(keyword, last), keyword+1, true)
	return last
}
