package syntax

import (
	"slices"
	"strings"
)

// memberWithoutParameters opens a function whose body starts at token i, a brace or an arrow, and which no keyword or list of
// parameters has announced: an accessor, a computed property, an initializer, an assigned block or a test.
// It returns the last token of the header, or i-1.
func (p *parser) memberWithoutParameters(i int) int {
	if p.tokens[i].role != 0 || p.kind(i) == '{' && p.tokens[i].match < 0 {
		return i - 1
	}
	d, found := declaration{}, false
	if p.language.has(bracesAreBlocks) {
		d, found = p.titledBlock(i)
	}
	if !found && p.top().function < 0 {
		d, found = p.member(i)
	}
	if !found {
		return i - 1
	}
	return p.openFunction(d, i)
}

func (p *parser) member(body int) (d declaration, found bool) {
	last := body - 1
	name := p.text(last)
	isAccessor := name == "get" || name == "set" || name == "init" || name == "add" || name == "remove"
	switch {
	case p.language == Java && name == "static", p.language == Kotlin && name == "init", p.language == Swift && name == "deinit":
		return p.labelled(last, name), true
	case p.language == Dart && p.text(last-1) == "get":
		return p.labelled(last, name), true
	case p.language == Dart && name == "async" && p.text(last-2) == "get":
		return p.labelled(last-1, p.text(last-1)), true
	case p.language == CSharp && isAccessor && p.kind(p.opener(0)-1) == word:
		return p.labelled(last, p.text(p.opener(0)-1)+"."+name), true
	case p.language == CSharp && p.kind(body) == fatArrow && p.enclosing()&roleTypeBody != 0 && p.kind(last-1) != '=' && p.kind(last) == word:
		return p.labelled(last, name), true
	case p.kind(body) != '{' || !p.language.has(bracesAreBlocks):
		return d, false
	}
	property := p.propertyBefore(body)
	// A protocol's { get set } has no code.
	if property < 0 || (p.text(body+1) == "get" || p.text(body+1) == "set") && p.after(body)-body <= 5 && p.kind(body+2) != '{' {
		return d, false
	}
	return p.labelled(property, p.text(property)), true
}

// labelled describes a member that nothing calls by name.
func (p *parser) labelled(first int, label string) declaration {
	if owner := p.top().owner; owner != "" {
		label = owner + "." + label
	}
	d := p.unnamed(first, label)
	d.isMember = true
	return d
}

// propertyBefore indexes the name in "var name: Type {", "val name = {" or "val name by lazy {", or is -1.
func (p *parser) propertyBefore(brace int) int {
	for at, steps := brace-1, 0; at >= 0 && steps < headerReach; at, steps = at-1, steps+1 {
		switch kind := p.kind(at); {
		case kind == word && slices.Contains([]string{"var", "val", "let"}, p.text(at)) && p.kind(at+1) == word:
			return at + 1
		case strings.ContainsRune(";{}([", rune(kind)) || p.tokens[at].role != 0:
			return -1
		case p.tokens[at].match >= 0:
			at = int(p.tokens[at].match)
		}
		if p.startsLine(at) && p.kind(at-1) != '=' {
			break
		}
	}
	return -1
}

// accessor opens the function of Kotlin's get() and set(value), and of a secondary constructor.
// It returns the last token of the header, or paren-1.
func (p *parser) accessor(paren int) int {
	const reach = 200
	name := p.text(paren - 1)
	isAccessor := name == "get" || name == "set" || name == "constructor"
	if !isAccessor || p.kind(paren-2) == '.' || p.kind(paren-2) == '=' || p.kind(paren+1) == quoted {
		return paren - 1
	}
	body := p.findBody(p.after(paren))
	if p.kind(body) != '{' && p.kind(body) != '=' {
		return paren - 1
	}
	for at := paren - 2; name != "constructor" && at >= max(0, paren-reach); at-- {
		p.cross(at + 1)
		if keyword := p.text(at); keyword == "val" || keyword == "var" {
			name = p.text(at+1) + "." + name
			break
		}
		if p.kind(at) == '}' && p.tokens[at].match >= 0 {
			at = int(p.tokens[at].match)
		}
	}
	return p.openFunction(p.labelled(paren-1, name), body)
}
