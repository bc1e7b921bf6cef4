package syntax

import "strings"

// tokenize reads the lines that hold code, and pairs their brackets.
func (p *parser) tokenize(skipped []run) {
	inDirective, at := false, int32(0)
	for line := range p.file.linesOutside(skipped) {
		if p.file.Kinds[line] != Code {
			continue
		}
		if p.language.has(preprocessor) {
			if code := p.file.Code(line); inDirective || strings.HasPrefix(code, "#") {
				inDirective = strings.HasSuffix(code, `\`)
				p.noteInclude(line, code)
				continue
			}
		}
		if p.language == Swift && isSwiftDirective(p.file.maskedLine(line)) {
			continue
		}
		p.bracketLines[line] = -1
		if innermost := p.opener(0); innermost >= 0 {
			p.bracketLines[line] = p.tokens[innermost].line
		}
		at = p.tokenizeLine(int32(line), at)
	}
	if len(p.open) > 0 {
		p.file.isIrregular = true
	}
	p.open = p.open[:0]
}

// isSwiftDirective tells #if and its kin from a macro such as #expect.
func isSwiftDirective(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return strings.HasPrefix(line, "#if") || strings.HasPrefix(line, "#else") || strings.HasPrefix(line, "#endif")
}

// tokenizeLine reads a line, from its start or from the end of a string that began above. It returns where it stopped.
func (p *parser) tokenizeLine(line, from int32) int32 {
	start := p.file.offsets[line]
	src := p.file.masked[:p.file.offsets[line+1]]
	at, first := int(max(from, start)), from <= start
	for at < len(src) {
		c := src[at]
		if c <= ' ' {
			at++
			continue
		}
		// The token is filled in where it lies, since copying it was the costliest step of a scan.
		p.tokens = append(p.tokens, token{})
		t := &p.tokens[len(p.tokens)-1]
		t.start, t.line, t.match, t.kind, t.first = int32(at), line, -1, symbol(c), first
		first = false
		at++
		switch {
		case wordBytes[c]:
			for at < len(src) && wordBytes[src[at]] {
				at++
			}
			t.kind = word
			if p.language.roleLengths[c]>>min(at-int(t.start), 31)&1 == 1 {
				t.role = p.roleOf(src[t.start:at])
			}
		case c == '(' || c == '[' || c == '{':
			p.open = append(p.open, int32(len(p.tokens)-1))
		case c == ')' || c == ']' || c == '}':
			p.pair(t)
		case c == '"':
			at = max(at, int(p.file.endOfString(t.start)))
			// A here-document belongs to the statement above it.
			for len(p.hereDocuments) > 0 && p.hereDocuments[0] <= int(t.start) {
				t.first, p.hereDocuments = false, p.hereDocuments[1:]
			}
		case c != '.' && c != ',' && at < len(src):
			if pair := pairSymbol(c, src[at]); pair != none {
				t.kind = pair
				at++
			}
		}
		t.end = int32(at)
	}
	return int32(at)
}

// roleOf is the role of the newest token. It ignores a keyword used as a member's name, as in promise.catch or Foo.class.
func (p *parser) roleOf(text string) role {
	var found role
	for _, keyword := range p.language.keywords[text[0]] {
		if keyword.text == text {
			found |= keyword.role
		}
	}
	if found == 0 {
		return 0
	}
	last := len(p.tokens) - 2
	previous := p.kind(last)
	isMember := previous == '.' && p.kind(last-1) != '.' || previous == scope || previous == '@' ||
		previous == operator && p.text(last) == "?." || previous == thinArrow && p.language == PHP
	if isMember {
		return 0
	}
	return found
}

func pairSymbol(first, second byte) symbol {
	switch {
	case first == second && (first == '&' || first == '|' || first == '?'):
		return logical
	case first == ':' && second == ':':
		return scope
	case first == '=' && second == '>':
		return fatArrow
	case first == '-' && second == '>':
		return thinArrow
	case first == ':' && second == '=':
		return assign
	case first == '?' && second == '.', second == '=' && (first == '=' || first == '!' || first == '<'):
		return operator
	}
	return none
}

// pair matches the newest token, a closing bracket. A closing brace also ends any parentheses left open, so that one slip spoils little.
func (p *parser) pair(t *token) {
	for last := len(p.open) - 1; last >= 0; last-- {
		opener := &p.tokens[p.open[last]]
		if opener.kind == '(' && t.kind == ')' || opener.kind+2 == t.kind {
			opener.match, t.match, p.open = int32(len(p.tokens)-1), p.open[last], p.open[:last]
			return
		}
		if t.kind != '}' {
			break
		}
		p.open, p.file.isIrregular = p.open[:last], true
	}
	p.file.isIrregular = true
}
