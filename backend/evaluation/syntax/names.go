package syntax

import (
	"slices"
	"strings"
)

// nameByContext describes the closure that starts at a token by what takes it: a variable, a key or a call.
func (p *parser) nameByContext(first int) declaration {
	if modifier := p.text(first - 1); modifier == "async" || modifier == "static" {
		first--
	}
	if d, assigned := p.nameByAssignment(first); assigned {
		return d
	}
	d := p.unnamed(first, "")
	switch previous := p.kind(first - 1); {
	case p.text(first-1) == "default":
		d.label = "default export"
	case previous == '{' && p.kind(first-2) == '=' && p.kind(first-3) == word && p.joined(first-2):
		d.label = p.qualified(p.text(first - 3)) // a JSX attribute
	case (previous == '(' || previous == ',') && p.kind(p.opener(0)) == '(':
		return p.nameByCall(first)
	}
	if d.label == "" && p.top().function < 0 {
		d.label = p.nameOfSurroundings()
	}
	return d
}

func (p *parser) unnamed(first int, label string) declaration {
	return declaration{file: p.file, line: p.line(first), from: p.tokens[first].start, label: label}
}

// opener indexes an open bracket, counted from the innermost, or is -1.
func (p *parser) opener(outward int) int {
	if outward >= len(p.open) {
		return -1
	}
	return int(p.open[len(p.open)-1-outward])
}

// nameByAssignment names the value that starts at a token after its variable, field or key.
func (p *parser) nameByAssignment(value int) (d declaration, assigned bool) {
	name := p.assignedTo(value)
	if name < 0 {
		return d, false
	}
	d = p.describe(name)
	switch {
	case p.kind(value-1) == ':' || p.kind(value-1) == fatArrow:
		d.label, d.isKey = p.qualified(d.name), true
	case p.text(name-2) == "prototype":
		d.owner = p.text(name - 4)
	case d.name == "exports" && p.text(name-2) == "module":
		d.label = "module.exports"
	case p.kind(name-1) == '.' && p.kind(name-2) == word && !slices.Contains([]string{"this", "self", "exports"}, p.text(name-2)):
		d.label = p.text(name-2) + "." + d.name
	}
	return d, true
}

// assignedTo indexes the name that takes the value at a token, or is -1.
func (p *parser) assignedTo(value int) int {
	name := value - 2
	switch sign := p.kind(value - 1); {
	case sign == ':' || sign == fatArrow && p.language == PHP:
		// What stands before the colon of "a ? b : c" is no key.
		if !strings.ContainsRune("{,([", rune(p.kind(name-1))) {
			return -1
		}
	case sign == '=':
		name = p.beforeType(value - 1)
	case sign != assign:
		return -1
	}
	if p.kind(name) == ']' && p.kind(name-1) == quoted {
		name--
	}
	if p.kind(name) != word && p.kind(name) != quoted {
		return -1
	}
	return name
}

// beforeType steps back from a sign or a brace over the type in "name: Type" or "var name Type", if there is one.
func (p *parser) beforeType(sign int) int {
	angles := 0
	for at, steps := sign-1, 0; at > 0 && steps < headerReach; at, steps = at-1, steps+1 {
		p.cross(at + 1)
		switch kind := p.kind(at); {
		case kind == ':' && angles == 0 && p.text(at-2) != "case":
			if p.kind(at-1) == '?' || p.kind(at-1) == '!' {
				return at - 2
			}
			return at - 1
		case p.language == Go && p.text(at-1) == "var":
			return at
		case kind == '>':
			angles++
		case kind == '<':
			angles--
		case kind == '}' && angles == 0 && p.kind(int(p.tokens[at].match)-1) != ':':
			return sign - 1
		case p.tokens[at].match >= 0 && int(p.tokens[at].match) < at:
			at = int(p.tokens[at].match)
		case strings.ContainsRune(";({[", rune(kind)), angles == 0 && (kind == ',' || kind == '='):
			return sign - 1
		}
		if angles == 0 && p.startsLine(at) {
			break
		}
	}
	return sign - 1
}

// qualified puts before a key the name of the function or variable that holds it, since one file has many a "handler".
func (p *parser) qualified(key string) string {
	holder := p.holder()
	for at := p.top().function; at >= 0 && holder == ""; at = p.file.Functions[at].Parent {
		holder = p.file.Functions[at].Name
	}
	if holder == "" || strings.ContainsAny(holder, "( ") {
		return key
	}
	return holder + "." + key
}

// holder names the variable of the file or class whose value is being read, or is "".
func (p *parser) holder() string {
	const deepest = 6
	if p.top().function >= 0 {
		return ""
	}
	for outward := range min(len(p.open), deepest) {
		value := p.startOfPath(p.opener(outward))
		if p.kind(value-1) == '&' || p.text(value-1) == "new" || p.text(value-1) == "await" {
			value--
		}
		if name := p.assignedTo(value); name >= 0 && p.kind(value-1) != ':' {
			return p.text(name)
		}
	}
	return ""
}

// nameOfSurroundings labels a closure outside all functions that nothing names directly.
func (p *parser) nameOfSurroundings() string {
	if holder := p.holder(); holder != "" {
		return holder + closureSuffix
	}
	if owner := p.top().owner; owner != "" {
		return owner + closureSuffix
	}
	return ""
}

// startOfPath steps back from a bracket to the "a" of a.b(c).d<T>(.
func (p *parser) startOfPath(bracket int) int {
	const longest = 24
	at := p.skipTypeParameters(bracket)
	for range longest {
		switch previous := p.kind(at - 1); {
		case previous == '.' || previous == scope || previous == thinArrow && p.language == PHP:
			at--
		case p.kind(at) == word || p.startsLine(at) && p.kind(at) != '.':
			return at
		case previous == word && p.tokens[at-1].role == 0 && p.text(at-1) != "return", previous == quoted:
			at--
		case (previous == ')' || previous == ']') && p.tokens[at-1].match >= 0:
			at = p.skipTypeParameters(int(p.tokens[at-1].match))
		default:
			return at
		}
	}
	return at
}

// spelled joins the tokens [from, to) as a name has them: with no layout, and with nothing between brackets.
func (p *parser) spelled(from, to int) string {
	const longest = 200
	var name strings.Builder
	for at := from; at < to && name.Len() < longest; at = p.after(at) {
		if p.kind(at) == word && p.kind(at-1) == word && at > from {
			name.WriteByte(' ')
		}
		name.WriteString(p.text(at))
		if last := p.after(at) - 1; last > at {
			name.WriteString(p.text(last))
		}
	}
	return name.String()
}
