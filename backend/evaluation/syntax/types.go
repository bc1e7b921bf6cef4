package syntax

import "strings"

// typeDeclaration opens the scope of a class or the like, and returns the last token of its header.
// It asks to skip a TypeScript type whole, since its arrows and conditions are not code that runs.
func (p *parser) typeDeclaration(i int) (last int, skip bool) {
	name, keyword := i+1, p.text(i)
	if keyword == "impl" {
		return p.implBlock(i), false
	}
	if keyword == "extension" && p.text(name) == "on" { // Dart's, with no name of its own
		name++
	}
	if p.kind(name) != word || p.startsLine(name) || p.tokens[name].role != 0 || strings.ContainsRune("<,(", rune(p.kind(i-1))) {
		return i - 1, false
	}
	if keyword == "type" {
		end := p.endOfExpression(name, false)
		p.enterType(end, name, true)
		return end, true
	}
	if p.language == Scala {
		if colon := p.indentedType(i); colon > i {
			return colon, false
		}
	}
	body := p.findBody(name + 1)
	if p.kind(body) != '{' || p.language.Family == "C" && p.kind(body-1) == ')' || p.language.Family == "C" && p.kind(body-1) == '=' {
		return i - 1, false
	}
	end := int(p.tokens[body].match)
	p.enterType(end, name, keyword != "extension")
	if keyword == "interface" && p.language.has(arrowFunctions) {
		return end, true
	}
	p.tokens[body].role |= roleTypeBody
	if p.language == Rust && keyword != "trait" {
		p.tokens[body].role |= roleFields
	}
	return body - 1, false
}

// implBlock names a Rust impl block after the type that it is for.
func (p *parser) implBlock(i int) int {
	body := p.findBody(i + 1)
	if !p.startsLine(i) && p.text(i-1) != "unsafe" || p.kind(body) != '{' {
		return i - 1
	}
	name, angles := i, 0
	for at := i + 1; at < body && p.text(at) != "where"; at++ {
		if kind := p.kind(at); kind == '<' {
			angles++
		} else if kind == '>' {
			angles--
		} else if kind == word && angles == 0 {
			name = at
		}
	}
	p.enterType(int(p.tokens[body].match), name, false)
	p.tokens[body].role |= roleTypeBody
	return body - 1
}
