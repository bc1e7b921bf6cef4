package syntax

// indented reads Python, whose blocks end where a statement is indented no deeper than their header.
func (p *parser) indented() {
	statementEnd := -1
	for i := 0; i < len(p.tokens); i++ {
		if i > statementEnd && p.startsLine(i) && p.kind(i-1) != '\\' {
			indent := int(p.tokens[i].start - p.file.offsets[p.line(i)])
			for len(p.scopes) > 1 && p.top().until >= indent {
				p.leave(i - 1)
			}
			p.noteSeam(i)
			if p.tokens[i].role&roleImport != 0 {
				if end := p.importStatement(i); end > i {
					i = end - 1
					continue
				}
			}
			if p.text(i) == "async" && i+1 < len(p.tokens) {
				i++
			}
			p.visit(i)
			p.openSuite(i, indent)
		} else if t := &p.tokens[i]; t.first || t.role != 0 {
			p.visit(i)
		}
		statementEnd = max(statementEnd, int(p.tokens[i].match))
	}
}

func (p *parser) openSuite(i, indent int) {
	switch role := p.tokens[i].role; {
	case role&roleFunction != 0 && p.kind(i+1) == word:
		d, paren := p.describe(i+1), i+2
		if p.closed(paren, '[') {
			paren = p.after(paren)
		}
		if p.closed(paren, '(') {
			p.countParams(&d, paren)
			d.headerEnd = p.line(p.after(paren) - 1)
		}
		p.enterFunction(indent, d)
	case role&roleType != 0 && p.kind(i+1) == word:
		p.enterType(indent, i+1, true)
	case role&roleBlock != 0 && p.kind(i+1) != '=' && p.kind(i+1) != '.':
		p.enterBlock(indent, p.line(i), true)
	case p.text(i) == "case" && p.top().depth > 0 && p.text(i+1) != "_" && p.kind(i+1) != '=' && p.kind(i+1) != '.':
		p.countBranch(i)
	}
}
