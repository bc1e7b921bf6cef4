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
	if p.language.has(namedByShape) && (p.enclosing()&(roleControlBody|roleFunctionBody) == 0 || p.language == Dart && p.kind(i-2) == word) {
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

func (p *parser) afterKeyword(keyword int) int {
	const nameReach = 60
	at, name, owner := keyword+1, -1, ""
	if p.language.has(receivers) && p.closed(at, '(') && p.startsLine(keyword) && len(p.open) == 0 {
		owner, at = p.receiverType(at), p.after(at)
	}
	isOperator := p.language == Swift && p.text(keyword) == "func" && p.kind(at) != word
	for ; isOperator && at < keyword+5 && p.kind(at) != '(' && (at == keyword+1 || p.joined(at)); at++ {
		name = keyword + 1
	}
	operatorEnd := at
	for angles := 0; at < min(len(p.tokens), keyword+nameReach) && (p.kind(at) != '(' || angles > 0); at = p.after(at) {
		switch kind := p.kind(at); {
		case kind == '<':
			angles++
		case kind == '>':
			angles--
		case angles == 0 && (kind == word || kind == quoted) && !isOperator:
			name = at
		case angles == 0 && strings.ContainsRune(";,{}:)", rune(kind)):
			return keyword - 1
		}
	}
	if p.text(keyword) == "init" || p.text(keyword) == "subscript" {
		name = keyword
	}
	isType := name < 0 && (p.language == Rust || p.kind(keyword-1) == ']')
	if !p.closed(at, '(') || isType {
		return keyword - 1
	}
	body := p.findBody(p.after(at))
	if p.kind(body) != '{' && (p.kind(body) != '=' || !p.language.has(equalsBodies)) {
		return keyword - 1
	}
	var d declaration
	if name < 0 {
		d = p.nameByContext(keyword)
	} else {
		d = p.describe(name)
	}
	if isOperator && name >= 0 {
		d.name = p.spelled(name, operatorEnd)
	}
	if owner != "" {
		d.owner = owner
	}
	p.countParams(&d, at)
	return p.openFunction(d, body)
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
	if previous := p.kind(paren - 1); p.kind(arrow) == ':' && previous != '?' && (previous != word || p.text(paren-1) == "async" || p.text(paren-1) == "return") {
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
	if previous == word && p.text(paren-1) != "return" || previous == '>' || previous == operator || p.enclosing()&roleControlBody != 0 && previous != '=' {
		return false
	}
	if p.kind(next) == word && p.tokens[next].role&roleQualifier != 0 {
		return p.findBody(next) > 0
	}
	return p.closed(next, '{') || p.kind(next) == fatArrow
}

var notFunctionNames = []string{"return", "sizeof", "typeof", "await", "try", "using", "lock", "fixed", "synchronized", "decltype"}

// byShape reads "name(parameters) qualifiers {" outside any block of statements.
func (p *parser) byShape(paren int) int {
	next := p.after(paren)
	switch kind := p.kind(next); {
	case kind == '{', kind == ':', kind == thinArrow && p.language.Family == "C", kind == fatArrow && p.language.has(arrowBodies):
	case kind == word && p.tokens[next].role&roleQualifier != 0:
	default:
		return paren - 1
	}
	name := p.skipTypeParameters(paren) - 1
	for reach := 1; reach <= 3 && p.language.Family == "C"; reach++ {
		if p.text(paren-reach) == "operator" {
			name = paren - reach
		}
	}
	last := name
	switch {
	case p.language == Dart && p.kind(name-1) == '.' && p.text(name-2) == p.top().owner: // a named constructor
	case p.language == Dart && p.text(name-1) == "operator":
		name--
	case p.language.has(arrowFunctions) && p.kind(name) == ']' && p.tokens[name].match > 0 && (p.kind(next) == '{' || p.enclosing()&roleTypeBody != 0): // [Symbol.iterator]()
		name = int(p.tokens[name].match)
	case p.kind(name) == quoted && p.language.has(arrowFunctions):
	case p.kind(name) != word || p.tokens[name].role&(roleBlock|roleBranch) != 0 || slices.Contains(notFunctionNames, p.text(name)) || p.isCall(name):
		return paren - 1
	}
	body := p.findBody(next)
	// A member initialised with braces is followed by another, or by the body.
	for p.language.Family == "C" && p.kind(next) == ':' && p.kind(body) == '{' && p.kind(body-1) == word {
		body = p.findBody(p.after(body))
	}
	if p.kind(body) == fatArrow && p.language.has(arrowFunctions) { // in the result's type
		body = p.findBody(body + 1)
	}
	// Each of the fields that a Dart constructor sets has an equals sign.
	for range headerReach {
		if p.language != Dart || p.kind(body) != '=' {
			break
		}
		body = p.findBody(body + 1)
	}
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

// isCall reports whether what comes before a name makes it part of an expression.
func (p *parser) isCall(name int) bool {
	previous := p.kind(name - 1)
	if strings.ContainsRune(".@=(", rune(previous)) || previous == '?' && !p.language.has(nullableTypes) || previous == ':' && !p.startsLine(name) {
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
		if p.kind(at) == '>' {
			angles++
		} else if p.kind(at) == '<' {
			if angles--; angles == 0 {
				return at
			}
		}
	}
	return paren
}
