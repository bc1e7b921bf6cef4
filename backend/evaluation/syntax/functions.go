package syntax

import (
	"slices"
	"strings"
)

// functionDeclaration opens the function, if any, that token i starts in a braced language.
// It returns the last token of the header, or i-1.
func (p *parser) functionDeclaration(i int) int {
	t := &p.tokens[i]
	switch {
	case t.role&roleFunction != 0 && p.language == Scala:
		return p.scalaMethod(i)
	case t.role&roleFunction != 0:
		return p.afterKeyword(i)
	case t.kind == fatArrow && p.kind(i-1) == word && p.language.has(arrowFunctions):
		d := p.nameByContext(i - 1)
		d.params, d.required = 1, 1
		return p.openFunction(d, i)
	case (t.kind == '{' || t.kind == fatArrow) && p.language != Go && !p.language.has(arrowFunctions):
		return p.memberWithoutParameters(i)
	case t.kind == '!' && p.language == Rust && p.top().function < 0:
		return p.macroWithClosure(i)
	case t.kind != '(' || t.match < 0:
		return i - 1
	case (p.language == Scala || p.language == Dart) && p.titledArguments(i):
		return i
	case p.language == Kotlin && p.top().function < 0:
		return p.accessor(i)
	case p.language == Dart && p.startsClosure(i):
		d := p.nameByContext(i)
		p.countParams(&d, i)
		return p.openFunction(d, p.findBody(p.after(i)))
	}
	if p.language.has(arrowFunctions) {
		if arrow := p.arrowAfter(i); arrow > 0 {
			d := p.nameByContext(p.skipTypeParameters(i))
			p.countParams(&d, i)
			return p.openFunction(d, arrow)
		}
	}
	amongStatements := p.enclosing()&(roleControlBody|roleFunctionBody) != 0
	if p.language.has(namedByShape) && (!amongStatements || p.language == Dart && p.kind(i-2) == word) {
		return p.byShape(i)
	}
	return i - 1
}

// openFunction starts a function whose body is the brace, or follows the arrow or equals sign, at body.
func (p *parser) openFunction(d declaration, body int) int {
	if p.kind(body) != '{' && p.closed(body+1, '{') && p.language != Dart {
		body++
	}
	d.headerEnd = p.line(body)
	if p.kind(body) != '{' {
		// In a => b => c, both end together.
		end := p.top().until
		if p.top().expressionDepth != len(p.open)+1 {
			end = p.endOfExpression(body+1, true)
		}
		p.enterFunction(end, d)
		p.top().expressionDepth = len(p.open) + 1
		return body
	}
	p.tokens[body].role |= roleFunctionBody
	p.enterFunction(int(p.tokens[body].match), d)
	return body
}

// afterKeyword reads a function that a word such as "func" introduces.
func (p *parser) afterKeyword(keyword int) int {
	at, owner := keyword+1, ""
	if p.language.has(receivers) && p.closed(at, '(') && p.startsLine(keyword) && len(p.open) == 0 {
		owner, at = p.receiverType(at), p.after(at)
	}
	operatorEnd := p.endOfOperatorName(keyword)
	name, paren := p.nameAndParameters(max(at, operatorEnd))
	switch {
	case p.text(keyword) == "init" || p.text(keyword) == "subscript":
		name = keyword
	case operatorEnd > keyword+1:
		name = keyword + 1
	}
	isType := name < 0 && (p.language == Rust || p.kind(keyword-1) == ']')
	if !p.closed(paren, '(') || isType {
		return keyword - 1
	}
	body := p.findBody(p.after(paren))
	if p.kind(body) != '{' && (p.kind(body) != '=' || !p.language.has(equalsBodies)) {
		return keyword - 1
	}
	var d declaration
	if name < 0 {
		d = p.nameByContext(keyword)
	} else {
		d = p.describe(name)
	}
	if operatorEnd > keyword+1 {
		d.name = p.spelled(name, operatorEnd)
	}
	if owner != "" {
		d.owner = owner
	}
	p.countParams(&d, paren)
	return p.openFunction(d, body)
}

// endOfOperatorName returns the token after the == of Swift's "func ==", or else the one after the keyword.
func (p *parser) endOfOperatorName(keyword int) int {
	const longest = 4
	at := keyword + 1
	if p.language != Swift || p.text(keyword) != "func" || p.kind(at) == word || p.kind(at) == '(' || p.kind(at) == none {
		return at
	}
	at++
	for at <= keyword+longest && p.kind(at) != '(' && p.joined(at) {
		at++
	}
	return at
}

// nameAndParameters finds the parenthesis that opens a function's parameters, and the last word before it. Either can be -1.
func (p *parser) nameAndParameters(from int) (name, paren int) {
	const reach = 60
	name, angles := -1, 0
	for at := from; at < min(len(p.tokens), from+reach); at = p.after(at) {
		p.cross(at)
		switch kind := p.kind(at); {
		case kind == '<':
			angles++
		case kind == '>':
			angles--
		case angles > 0:
		case kind == '(':
			return name, at
		case kind == word || kind == quoted:
			name = at
		case strings.ContainsRune(";,{}:)", rune(kind)):
			return -1, -1
		}
	}
	return -1, -1
}

func (p *parser) receiverType(paren int) (name string) {
	for at := paren + 1; at < int(p.tokens[paren].match); at = p.after(at) {
		if p.kind(at) == word {
			name = p.text(at)
		}
	}
	return name
}

// arrowAfter returns the arrow that makes the parentheses at i a function's parameters, or 0.
func (p *parser) arrowAfter(paren int) int {
	arrow := p.after(paren)
	previous := p.kind(paren - 1)
	isCalled := previous == word && p.text(paren-1) != "async" && p.text(paren-1) != "return"
	if p.kind(arrow) == ':' && previous != '?' && !isCalled {
		arrow = p.findBody(arrow)
	}
	if p.kind(arrow) != fatArrow {
		return 0
	}
	// "callback: (a: A) => void" is a type.
	result := p.text(arrow + 1)
	namesType := slices.Contains([]string{"void", "string", "number", "boolean", "any", "unknown", "never"}, result) ||
		exported(result) && p.kind(arrow+2) != '(' && p.kind(arrow+2) != '.'
	if namesType && p.kind(paren-1) != '=' && p.kind(paren-1) != ',' {
		return 0
	}
	return arrow
}

// startsClosure reports whether the parentheses at a token are the parameters of a Dart closure.
func (p *parser) startsClosure(paren int) bool {
	previous, next := p.kind(paren-1), p.after(paren)
	if previous == word && p.text(paren-1) != "return" || previous == '>' || previous == operator {
		return false
	}
	if p.enclosing()&roleControlBody != 0 && previous != '=' { // a pattern in a switch
		return false
	}
	if p.kind(next) == word && p.tokens[next].role&roleQualifier != 0 {
		return p.findBody(next) > 0
	}
	return p.closed(next, '{') || p.kind(next) == fatArrow
}
