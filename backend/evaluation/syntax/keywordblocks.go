package syntax

import "strings"

// rubyPlace is where the reading of Ruby stands.
type rubyPlace struct {
	// lineStart is the first token of the line, of which a call's wrapped arguments, up to argumentsEnd, are a part.
	lineStart, argumentsEnd int
	// loopLine is the line of the latest loop, whose "do" opens no block of its own.
	loopLine int
}

// keywordBlocks reads Ruby, whose blocks run from a keyword to "end".
func (p *parser) keywordBlocks() {
	place := rubyPlace{argumentsEnd: -1, loopLine: -1}
	for i := 0; i < len(p.tokens); i++ {
		t := &p.tokens[i]
		if t.first && i > place.argumentsEnd && p.kind(i-1) != ',' {
			place.lineStart = i
			p.noteSeam(i)
		}
		if t.kind == word && p.isNameOnly(i) {
			continue
		}
		p.visit(i)
		switch {
		case t.kind == word:
			keyword, depth := i, len(p.scopes)
			i = p.rubyWord(i, &place)
			p.markBodyWord(keyword, len(p.scopes)-depth)
		case t.kind == '(':
			place.argumentsEnd = max(place.argumentsEnd, int(t.match))
		case p.closed(i, '{') && p.text(place.lineStart) == "it" && i > place.argumentsEnd && p.takesBlock(i-1) && p.top().function < 0:
			p.enterExample(int(t.match), place.lineStart, i)
		case t.kind == '}' && p.top().until == i:
			p.leave(i)
		}
	}
}

// rubyWord opens or closes the scope, if any, that the word at i stands for. It returns the last token that it has read.
func (p *parser) rubyWord(i int, place *rubyPlace) int {
	switch role, text := p.tokens[i].role, p.text(i); {
	case role&roleImport != 0:
		return max(i, p.importStatement(i)-1)
	case role&roleFunction != 0 && i+1 < len(p.tokens):
		return p.method(i)
	case role&roleType != 0 && p.kind(i+1) == word:
		p.enterType(0, i+1, true)
	case role&roleBlock != 0 && p.startsStatement(i):
		p.enterBlock(0, p.line(i), true)
		if text == "while" || text == "until" || text == "for" {
			place.loopLine = p.line(i)
		}
	case text == "do" && p.line(i) != place.loopLine:
		p.doBlock(place.lineStart, i)
	case text == "begin" || role&roleType != 0:
		p.enterBlock(0, p.line(i), false)
	case text == "end" && len(p.scopes) > 1:
		p.leave(i)
	case (text == "private" || text == "protected" || text == "public") && p.startsLine(i) && p.startsLine(i+1):
		p.top().private = text != "public"
	}
	return i
}

// isNameOnly reports whether a word is a symbol, a key or a member, and so no keyword.
func (p *parser) isNameOnly(i int) bool {
	t := p.tokens[i]
	return p.kind(i-1) == '.' && p.kind(i-2) != '.' || p.kind(i-1) == ':' && p.tokens[i-1].end == t.start ||
		(p.kind(i+1) == ':' || p.kind(i+1) == '?') && p.tokens[i+1].start == t.end
}

// startsStatement tells "if a" from the modifier in "b if a".
func (p *parser) startsStatement(i int) bool {
	return p.startsLine(i) && p.kind(i-1) != '\\' || strings.ContainsRune("=(;,", rune(p.kind(i-1))) || p.kind(i-1) == logical
}

// method opens a def and returns the last token of its name.
func (p *parser) method(keyword int) int {
	name := keyword + 1
	if p.kind(name+1) == '.' && name+2 < len(p.tokens) {
		name += 2
	}
	d, last := p.describe(name), name
	for last < name+3 && p.joined(last+1) && p.kind(last+1) != '(' && p.kind(last+1) != ';' {
		last++
		d.name += p.text(last)
	}
	next := last + 1
	if p.closed(next, '(') {
		p.countParams(&d, next)
		next = p.after(next)
		d.headerEnd = p.line(next - 1)
	} else if p.kind(next) != '=' {
		p.countParamsIn(&d, next, p.endOfBareParams(next))
	}
	p.enterFunction(0, d)
	if p.kind(next) == '=' {
		p.leave(p.endOfExpression(next, false)) // an endless method
	}
	return last
}

// endOfBareParams is the token after a list of parameters that has no parentheses, as in "def add a, b".
func (p *parser) endOfBareParams(at int) int {
	const reach = 200
	for first := at; at < min(len(p.tokens), first+reach); at = p.after(at) {
		if p.kind(at) == ';' || p.startsLine(at) && p.kind(at-1) != ',' {
			break
		}
	}
	return min(at, len(p.tokens))
}

var (
	exampleWords = wordSet("it specify test scenario")
	routeWords   = wordSet("get post put patch delete task")
)

// doBlock treats an example such as `it "adds" do`, a route and a task as functions, and any other block inside a method as nesting.
func (p *parser) doBlock(lineStart, do int) {
	callee := p.text(lineStart)
	if p.top().function < 0 && (exampleWords[callee] || routeWords[callee] && do > lineStart+1) {
		p.enterExample(0, lineStart, do)
	} else {
		p.enterBlock(0, p.line(do), p.top().function >= 0)
	}
}

// enterExample names a block after the words before it. One with no title is named after what it says.
func (p *parser) enterExample(until, first, body int) {
	const longest = 200
	end := p.tokens[body].start
	if until > 0 && body == first+1 {
		end = p.tokens[until].end
	}
	d := p.describe(first)
	d.callee, d.owner = d.name, ""
	d.name = unwrapped(p.file.Text[d.from:min(end, d.from+longest)])
	p.enterFunction(until, d)
}

// markBodyWord tells the splitter of a word that opened or closed a scope, or that parts two bodies of one.
func (p *parser) markBodyWord(i, opened int) {
	t, text := &p.tokens[i], p.text(i)
	switch {
	case opened > 0:
		t.role |= roleOpens
		if text == "do" {
			p.tokens[p.endOfBlockParameters(i)].role |= roleEndsLabel
		}
	case opened < 0:
		t.role |= roleCloses
	case text == "then":
		t.role |= rolePunctuates
	case text == "else" || text == "ensure":
		t.role |= roleOpens | roleCloses | roleEndsLabel
	case text == "elsif" || text == "when" || p.startsStatement(i) && (text == "rescue" || text == "in"):
		t.role |= roleOpens | roleCloses
	}
}

// endOfBlockParameters returns the bar that ends the |a, b| after a token, or that token.
func (p *parser) endOfBlockParameters(opener int) int {
	if p.kind(opener+1) != '|' {
		return opener
	}
	for at := opener + 2; at < min(len(p.tokens), opener+headerReach) && !p.closesBracket(at); at = p.after(at) {
		p.cross(at)
		if p.kind(at) == '|' {
			return at
		}
	}
	return opener
}
