package syntax

import "strings"

// symbol is a token's kind: the byte itself for single punctuation, or one of the constants.
type symbol byte

const (
	none   symbol = 0
	word   symbol = 'a'
	quoted symbol = '"'

	logical   symbol = 128 + iota // && || ??
	fatArrow                      // =>
	thinArrow                     // ->
	scope                         // ::
	assign                        // :=
	operator                      // comparisons and ?.
)

// role is what a word means in its language.
type role uint16

const (
	roleBranch role = 1 << iota
	roleBlock
	roleType
	roleImport
	roleFunction
	roleQualifier
	// These mark an opening brace once its owner is known. roleFields is for a Rust struct or enum.
	roleControlBody
	roleFunctionBody
	roleTypeBody
	roleFields
	// These two mark the words that begin and end a body where no brace does. "else" has both.
	roleOpens
	roleCloses
	// rolePunctuates marks a word that belongs to no statement, such as a shell's "then".
	rolePunctuates
	// roleEndsLabel marks the parenthesis after a pattern of a shell's "case".
	roleEndsLabel
)

type token struct {
	start, end, line int32
	// match indexes a bracket's partner, or is -1.
	match int32
	kind  symbol
	role  role
	// first is set if no other token begins or ends before it on its line.
	first bool
}

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

// tokenize reads the lines that hold code, and pairs their brackets.
func (p *parser) tokenize(hereDocuments []int) {
	src, language := p.file.masked, p.language
	continued, at := false, int32(0)
	for line, kind := range p.file.Kinds {
		end := p.file.offsets[line+1]
		if kind != Code {
			continue
		}
		if language.has(preprocessor) {
			if code := p.file.Code(line); continued || strings.HasPrefix(code, "#") {
				continued = strings.HasSuffix(code, `\`)
				p.noteInclude(line, code)
				continue
			}
		}
		first := at <= p.file.offsets[line]
		for at = max(at, p.file.offsets[line]); at < end; {
			c := src[at]
			if c <= ' ' {
				at++
				continue
			}
			t := token{start: at, line: int32(line), match: -1, kind: symbol(c), first: first}
			first = false
			switch at++; {
			case wordBytes[c]:
				for at < end && wordBytes[src[at]] {
					at++
				}
				t.kind = word
				if language.roleLengths[c]>>min(at-t.start, 31)&1 == 1 {
					t.role = p.roleOf(src[t.start:at], t.first)
				}
			case c == '"' && at < int32(len(src)) && (src[at] == StringByte || src[at] == '"' || src[at] == '\n'):
				at += int32(strings.IndexByte(src[at:], '"')) + 1
				// A here-document belongs to the statement above it.
				for len(hereDocuments) > 0 && hereDocuments[0] <= int(t.start) {
					t.first, hereDocuments = false, hereDocuments[1:]
				}
			case at < end:
				if pair := pairSymbol(c, src[at]); pair != none {
					t.kind = pair
					at++
				}
			}
			t.end = at
			p.push(t)
		}
	}
}

// roleOf ignores a keyword used as a member's name, as in promise.catch or Foo.class.
func (p *parser) roleOf(text string, startsLine bool) role {
	last := len(p.tokens) - 1
	previous := p.kind(last)
	isMember := previous == '.' && p.kind(last-1) != '.' || previous == scope || previous == '@' && !startsLine ||
		previous == operator && p.text(last) == "?." || previous == thinArrow && p.language == PHP
	if isMember {
		return 0
	}
	return p.language.roles[text]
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

// push adds a token. A closing brace also ends any parentheses left open, so that one slip spoils little.
func (p *parser) push(t token) {
	index := int32(len(p.tokens))
	switch t.kind {
	case '(', '[', '{':
		p.open = append(p.open, index)
	case ')', ']', '}':
		for last := len(p.open) - 1; last >= 0; last-- {
			opener := &p.tokens[p.open[last]]
			if opener.kind == '(' && t.kind == ')' || opener.kind+2 == t.kind {
				opener.match, t.match, p.open = index, p.open[last], p.open[:last]
				break
			} else if t.kind != '}' {
				break
			}
			p.open = p.open[:last]
		}
	}
	p.tokens = append(p.tokens, t)
}

func (p *parser) kind(i int) symbol {
	if i < 0 || i >= len(p.tokens) {
		return none
	}
	return p.tokens[i].kind
}

// text is token i as it was written, or "".
func (p *parser) text(i int) string {
	if i < 0 || i >= len(p.tokens) {
		return ""
	}
	return p.file.Text[p.tokens[i].start:p.tokens[i].end]
}

func (p *parser) line(i int) int { return int(p.tokens[i].line) }

// lastLine is the line on which token i ends. Only a string can span lines.
func (p *parser) lastLine(i int) int {
	t := &p.tokens[i]
	line := int(t.line)
	for t.kind == quoted && p.file.offsets[line+1] < t.end {
		line++
	}
	return line
}

// joined reports whether token i follows the one before with no space between.
func (p *parser) joined(i int) bool {
	return i > 0 && i < len(p.tokens) && p.tokens[i-1].end == p.tokens[i].start
}

func (p *parser) startsLine(i int) bool {
	return i <= 0 || i >= len(p.tokens) || p.tokens[i].first
}

// after indexes the token that follows i and, if i opens brackets, all that they hold.
func (p *parser) after(i int) int {
	return max(i, int(p.tokens[i].match)) + 1
}

// closed reports whether token i is the given opening bracket and has a partner.
func (p *parser) closed(i int, bracket symbol) bool {
	return p.kind(i) == bracket && p.tokens[i].match > 0
}
