package syntax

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
	// isCrossed is set if a search for a header's other parts went between it and the token before.
	isCrossed bool
}

var wordBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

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
