package syntax

import "strings"

var notFunctionNames = wordSet("return sizeof typeof await try using lock fixed synchronized decltype")

// byShape reads "name(parameters) qualifiers {" outside any block of statements.
func (p *parser) byShape(paren int) int {
	next := p.after(paren)
	if !p.canFollowParameters(next) {
		return paren - 1
	}
	name, last, found := p.nameBefore(paren)
	if !found {
		return paren - 1
	}
	body := p.bodyAfterParameters(next)
	if p.kind(body) != '{' && (p.kind(body) != fatArrow || !p.language.has(arrowBodies)) {
		return paren - 1
	}
	d := p.describe(name)
	if last > name {
		d.name = p.file.Text[p.tokens[name].start:p.tokens[last].end]
	}
	if p.kind(name-1) == scope {
		d.owner = p.text(name - 2)
	}
	p.countParams(&d, paren)
	if p.language.Family == "C" && d.name == strings.ToUpper(d.name) && p.language.test(d) {
		d.name, d.params = unwrapped(p.file.Text[p.tokens[name].start:p.tokens[next-1].end]), 0
	}
	return p.openFunction(d, body)
}

func (p *parser) canFollowParameters(i int) bool {
	switch p.kind(i) {
	case '{', ':':
		return true
	case thinArrow:
		return p.language.Family == "C"
	case fatArrow:
		return p.language.has(arrowBodies)
	case word:
		return p.tokens[i].role&roleQualifier != 0
	}
	return false
}

// nameBefore finds the first and last tokens of the name that a list of parameters belongs to.
func (p *parser) nameBefore(paren int) (first, last int, found bool) {
	last = p.skipTypeParameters(paren) - 1
	for reach := 1; reach <= 3 && p.language.Family == "C"; reach++ {
		if p.text(paren-reach) == "operator" {
			last = paren - reach
		}
	}
	isScript := p.language.has(arrowFunctions)
	switch kind := p.kind(last); {
	case p.language == Dart && p.kind(last-1) == '.' && p.text(last-2) == p.top().owner: // a named constructor
		return last, last, true
	case p.language == Dart && p.text(last-1) == "operator":
		return last - 1, last, true
	case isScript && kind == ']' && p.tokens[last].match > 0: // [Symbol.iterator]()
		return int(p.tokens[last].match), last, p.kind(p.after(paren)) == '{' || p.enclosing()&roleTypeBody != 0
	case kind != word:
		return last, last, isScript && kind == quoted
	}
	return last, last, p.tokens[last].role&(roleBlock|roleBranch) == 0 && !notFunctionNames[p.text(last)] && !p.isCall(last)
}

// bodyAfterParameters is findBody, but passes over what only looks like a body.
func (p *parser) bodyAfterParameters(next int) int {
	body := p.findBody(next)
	for range headerReach {
		switch kind := p.kind(body); {
		case kind == '{' && p.language.Family == "C" && p.kind(next) == ':' && p.kind(body-1) == word: // a member that braces initialise
		case kind == fatArrow && p.language.has(arrowFunctions): // in the result's type
		case kind == '=' && p.language == Dart: // a field that a constructor sets
		default:
			return body
		}
		body = p.findBody(p.after(body))
	}
	return -1
}

// isCall reports whether what comes before a name makes it part of an expression.
func (p *parser) isCall(name int) bool {
	previous := p.kind(name - 1)
	if strings.ContainsRune(".@=(", rune(previous)) || previous == '?' && !p.language.has(nullableTypes) ||
		previous == ':' && !p.startsLine(name) {
		return true
	}
	return p.text(name-1) == "new" || p.text(name-1) == "case"
}

// skipTypeParameters steps back from a parenthesis to the start of any <...> before it.
func (p *parser) skipTypeParameters(paren int) int {
	if p.kind(paren-1) != '>' {
		return paren
	}
	angles := 0
	for at := paren - 1; at >= max(0, paren-headerReach); at-- {
		p.cross(at + 1)
		if p.kind(at) == '>' {
			angles++
		} else if p.kind(at) == '<' {
			angles--
			if angles == 0 {
				return at
			}
		}
	}
	return paren
}
