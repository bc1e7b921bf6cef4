package syntax

import (
	"slices"
	"strings"
)

// keywordBlocks reads Ruby, whose blocks run from a keyword to "end".
func (p *parser) keywordBlocks() {
	lineStart, loopLine := 0, -1
	for i := 0; i < len(p.tokens); i++ {
		t := &p.tokens[i]
		if p.startsLine(i) {
			lineStart = i
		}
		if t.kind == word && p.isNameOnly(i) {
			continue
		}
		p.visit(i)
		text, keyword, depth := p.text(i), i, len(p.scopes)
		switch {
		case t.role&roleImport != 0:
			i = max(i, p.importStatement(i)-1)
		case t.role&roleFunction != 0 && i+1 < len(p.tokens):
			i = p.method(i)
		case t.role&roleType != 0 && p.kind(i+1) == word:
			p.enterType(0, i+1, true)
		case t.role&roleBlock != 0 && p.startsStatement(i):
			if p.enterBlock(0, p.line(i), true); text == "while" || text == "until" || text == "for" {
				loopLine = p.line(i)
			}
		case text == "do" && p.line(i) != loopLine:
			p.doBlock(lineStart, i)
		case text == "begin" || t.role&roleType != 0:
			p.enterBlock(0, p.line(i), false)
		case text == "end" && len(p.scopes) > 1:
			p.leave(p.line(i))
		case (text == "private" || text == "protected" || text == "public") && p.startsLine(i) && p.startsLine(i+1):
			p.top().private = text != "public"
		}
		p.markBodyWord(keyword, len(p.scopes)-depth)
	}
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
	for !p.startsLine(last+1) && p.kind(last+1) != '(' && p.kind(last+1) != ';' && p.tokens[last+1].start == p.tokens[last].end {
		last++
		d.name += p.text(last)
	}
	next := last + 1
	if p.closed(next, '(') {
		p.countParams(&d, next)
		next = p.after(next)
		d.headerEnd = p.line(next - 1)
	}
	if p.enterFunction(0, d); p.kind(next) == '=' {
		p.leave(p.line(next)) // an endless method
	}
	return last
}

// doBlock treats an example such as `it "adds" do` as a test, and any other block inside a method as nesting.
func (p *parser) doBlock(lineStart, do int) {
	callee := p.text(lineStart)
	if !slices.Contains([]string{"it", "specify", "test", "scenario"}, callee) || p.top().function >= 0 {
		p.enterBlock(0, p.line(do), p.top().function >= 0)
		return
	}
	d := p.describe(lineStart)
	d.name, d.owner = strings.TrimSpace(p.file.Text[p.tokens[lineStart].start:p.tokens[do].start]), ""
	p.enterFunction(0, d)
	fn := &p.file.Functions[p.top().function]
	fn.Public, fn.Test = false, true
}

// markBodyWord tells the splitter of a word that opened or closed a scope, or that parts two bodies of one.
func (p *parser) markBodyWord(i, opened int) {
	switch text := p.text(i); {
	case opened > 0:
		p.tokens[i].role |= roleOpens
	case opened < 0:
		p.tokens[i].role |= roleCloses
	case p.startsStatement(i) && (text == "else" || text == "elsif" || text == "when" || text == "rescue" || text == "ensure"):
		p.tokens[i].role |= roleOpens | roleCloses
	}
}
