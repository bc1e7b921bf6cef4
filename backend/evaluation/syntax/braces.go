package syntax

import "strings"

// headerReach bounds each look ahead for a body, so that odd input cannot make a scan quadratic.
const headerReach = 120

// significant has the symbols that can open a scope or add a branch. Most tokens do neither.
var significant = [256]bool{
	'(': true, '[': true, '{': true, '?': true, '!': true, '#': true, logical: true, fatArrow: true, thinArrow: true,
}

// braces reads the languages whose blocks stand between braces.
func (p *parser) braces() {
	headerEnd := -1
	for i := 0; i < len(p.tokens); i++ {
		t := &p.tokens[i]
		if t.role == 0 && !t.first && !significant[t.kind] {
			continue
		}
		for len(p.scopes) > 1 && p.top().until < i {
			p.leave(p.top().until)
		}
		for len(p.open) > 0 && int(p.tokens[p.open[len(p.open)-1]].match) <= i {
			p.open = p.open[:len(p.open)-1]
		}
		if t.first && i > headerEnd {
			p.noteSeam(i)
		}
		if t.role&roleImport != 0 {
			if end := p.importStatement(i); end > i {
				i = end - 1
				continue
			}
		}
		if t.role&roleType != 0 && i > headerEnd {
			var skip bool
			headerEnd, skip = p.typeDeclaration(i)
			if skip {
				i = headerEnd
				continue
			}
		} else if i > headerEnd {
			headerEnd = p.functionDeclaration(i)
		}
		if i > headerEnd {
			p.visitBraced(i)
		}
		if int(t.match) > i {
			p.open = append(p.open, int32(i))
		}
	}
	for len(p.scopes) > 1 {
		p.leave(p.top().until)
	}
}

func (p *parser) visitBraced(i int) {
	p.visit(i)
	switch t := &p.tokens[i]; {
	case p.language == Scala && t.kind == word && p.opensIndented(i):
		p.enterBlock(p.endOfIndented(i, i), int(t.line), p.text(i) != "try" && p.text(i) != "finally")
	case t.role&roleBlock != 0:
		if body := p.controlBody(i); body > 0 {
			p.tokens[body].role |= roleControlBody
		}
	case t.role&roleControlBody != 0:
		p.enterBlock(int(t.match), int(t.line), true)
	case p.language.has(matchArms) && p.isMatchArm(i):
		p.countBranch(i)
	case t.kind == '#' && p.language == Rust && p.opensTestModule(i):
		p.file.TestsFrom = min(p.file.TestsFrom, int(t.line))
	}
}

// opensTestModule reports whether the attribute at i is #[cfg(test)] or #[cfg(all(test, ...))], on a module with a body.
func (p *parser) opensTestModule(i int) bool {
	if !p.closed(i+1, '[') || p.text(i+2) != "cfg" || p.text(i+4) != "test" && (p.text(i+4) != "all" || p.text(i+6) != "test") {
		return false
	}
	item := p.after(i + 1)
	return p.text(item) == "mod" && p.kind(item+2) == '{'
}

// isMatchArm counts the arms of a Rust match or a Kotlin when, less the catch-all.
func (p *parser) isMatchArm(i int) bool {
	arrow := fatArrow
	if p.language == Kotlin {
		arrow = thinArrow
	}
	return p.kind(i) == arrow && p.enclosing()&roleControlBody != 0 && p.text(i-1) != "_" && p.text(i-1) != "else"
}

// enclosing is the role of the innermost open bracket.
func (p *parser) enclosing() role {
	if len(p.open) == 0 {
		return 0
	}
	return p.tokens[p.open[len(p.open)-1]].role
}

// controlBody finds the brace that opens the block of the keyword at i, or returns 0.
func (p *parser) controlBody(i int) int {
	at := i + 1
	if !p.language.has(bareConditions) || p.text(i) == "else" {
		if modifier := p.text(at); modifier == "await" || modifier == "constexpr" {
			at++
		}
		if p.closed(at, '(') {
			at = p.after(at)
		}
		if p.closed(at, '{') {
			return at
		}
		return 0
	}
	for steps := 0; at < len(p.tokens) && p.kind(at) != '}' && steps < headerReach; at, steps = p.after(at), steps+1 {
		p.cross(at)
		// A literal or a pattern in the condition has more of the condition after it.
		if next := p.after(at); p.closed(at, '{') && (p.startsLine(next) || !strings.ContainsRune("{=.", rune(p.kind(next)))) {
			return at
		}
	}
	return 0
}

// findBody skips a return type and qualifiers. It returns the token that starts the body, a paired
// brace or an arrow or equals sign, or -1 if the declaration has none.
func (p *parser) findBody(at int) int {
	angles := 0
	for steps := 0; at < len(p.tokens) && steps < headerReach; at, steps = p.after(at), steps+1 {
		if angles == 0 && p.startsLine(at) && !p.continuesHeader(at) {
			break
		}
		p.cross(at)
		switch p.kind(at) {
		case '<':
			angles++
		case '>':
			angles = max(0, angles-1)
		case '{':
			if !p.closed(at, '{') {
				return -1
			}
			if angles == 0 && !p.isTypeLiteral(at) || p.language == Go && !p.isTypeLiteral(at) {
				return at
			}
		case fatArrow, '=':
			if angles == 0 {
				return at
			}
		case ',':
			if p.language == Go {
				return -1
			}
		case ';', '}', ')', ']':
			return -1
		}
	}
	return -1
}

func (p *parser) continuesHeader(at int) bool {
	if p.language.has(semicolonsEndIt) {
		return true
	}
	next := p.text(at)
	return p.language != Go && (p.kind(at) != word || strings.ContainsRune(",:&|", rune(p.kind(at-1))) ||
		next == "extends" || next == "implements" || next == "with" || next == "where" || next == "throws") && p.kind(at) != '@'
}

func (p *parser) isTypeLiteral(brace int) bool {
	if p.language == Go {
		return p.text(brace-1) == "interface" || p.text(brace-1) == "struct"
	}
	return p.language.has(arrowFunctions) && (strings.ContainsRune(":|&?", rune(p.kind(brace-1))) || p.text(brace-1) == "is")
}

// endOfExpression returns the last token of the expression that starts at the given one.
func (p *parser) endOfExpression(at int, commaEnds bool) int {
	const reach = 500
	last, angles := at, 0
	for steps := 0; at < len(p.tokens) && steps < reach; at, steps = p.after(at), steps+1 {
		kind := p.kind(at)
		if kind == '<' && at > 0 && p.tokens[at-1].end == p.tokens[at].start {
			angles++
		} else if kind == '>' {
			angles = max(0, angles-1)
		}
		endsValue := p.kind(last) == word || strings.ContainsRune(`)]}">`, rune(p.kind(last)))
		if strings.ContainsRune(";)]}", rune(kind)) || commaEnds && kind == ',' && angles == 0 ||
			steps > 0 && p.startsLine(at) && endsValue && (kind == word || kind == '@' || kind == '#') && !p.continuesConditional(at) {
			break
		}
		last = p.after(at) - 1
	}
	return min(last, len(p.tokens)-1)
}

// continuesConditional reports whether token i is an "else", or comes straight after one or after "if (a)".
func (p *parser) continuesConditional(i int) bool {
	return p.text(i) == "else" || p.text(i-1) == "else" || p.followsCondition(i)
}

func (p *parser) followsCondition(i int) bool {
	return p.kind(i-1) == ')' && p.text(int(p.tokens[i-1].match)-1) == "if"
}
