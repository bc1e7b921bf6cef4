package syntax

import "strings"

// importStatement reads the import that starts at token i and returns the token after it,
// or returns i if the word is used in another sense.
func (p *parser) importStatement(i int) int {
	next := p.kind(i + 1)
	if !p.startsLine(i) || next == '.' || next == '=' || next == ':' || next == '(' && p.language != Go ||
		p.language != Python && (p.top().function >= 0 || p.top().owner != "") {
		return i
	}
	end := i + 1
	for end < len(p.tokens) && !p.startsLine(end) && p.kind(end) != ';' {
		if p.kind(end) == '{' && p.text(i) == "namespace" {
			return i
		}
		end = p.after(end)
	}
	for line := p.line(i); line <= p.line(end-1); line++ {
		if p.file.Kinds[line] == Code {
			p.file.Kinds[line] = Import
		}
	}
	if keyword := p.text(i); keyword != "package" && keyword != "namespace" {
		p.noteModules(i+1, end)
	}
	return end
}

// noteModules takes each string in an import as a module, or else the dotted name that it starts with.
func (p *parser) noteModules(from, to int) {
	known := len(p.file.Imports)
	for i := from; i < to; i++ {
		if p.kind(i) == quoted {
			p.addImport(strings.Trim(p.text(i), "\"'`"), p.line(i))
		}
	}
	if p.text(from) == "static" {
		from++
	}
	if len(p.file.Imports) > known || from >= to {
		return
	}
	last := from
	for last+1 < to && p.tokens[last+1].start == p.tokens[last].end && p.kind(last+1) != '{' && p.kind(last+1) != ',' {
		last++
	}
	module := strings.TrimRight(p.file.Text[p.tokens[from].start:p.tokens[last].end], ":")
	p.addImport(module, p.line(from))
}

func (p *parser) noteInclude(line int, code string) {
	if strings.HasPrefix(strings.TrimLeft(code, "# \t"), "include") {
		p.file.Kinds[line] = Import
		if parts := strings.FieldsFunc(p.file.Line(line), func(r rune) bool { return r == '<' || r == '>' || r == '"' }); len(parts) > 1 {
			p.addImport(parts[1], line)
		}
	}
}

func (p *parser) addImport(module string, line int) {
	p.file.Imports = append(p.file.Imports, Dependency{strings.Clone(module), line})
}
