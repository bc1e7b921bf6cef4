package syntax

import (
	"quorum/backend/base/text"
	"slices"
	"strings"
)

// declaration is what a language's rules for "public" and "test" may look at.
type declaration struct {
	file *File
	// headerEnd is the line on which the body begins, if that is below line.
	line, headerEnd int
	// header is the code before the declaration's name.
	name, owner, header string
	// callee is the function that a closure is handed to after a title, as in it("adds", ...).
	callee           string
	params, required int
	// from is the offset at which it starts.
	from int32
	// label is what a reader is shown, where the name is not enough.
	label string
	// isKey is set for the value of a key or a named argument, and isMember for an accessor or initializer.
	isKey, isMember bool
	// internal is set where the name is that of a value which the function only helps to make.
	internal bool
	// hidden is set after Ruby's bare "private".
	hidden bool
}

func (p *parser) describe(nameToken int) declaration {
	const longestHeader = 200
	t, first := p.tokens[nameToken], nameToken
	// Where semicolons end declarations, the modifiers and the type can be on a line above.
	for p.language.has(semicolonsEndIt) && first > 0 && t.start-p.tokens[first].start < longestHeader {
		if strings.ContainsRune(";{}():", rune(p.kind(first-1))) {
			break
		}
		first--
	}
	return declaration{
		file: p.file, line: int(t.line), from: t.start, name: strings.Trim(p.text(nameToken), "`\"'"),
		owner: p.top().owner, hidden: p.top().private,
		header: p.file.masked[max(p.file.offsets[p.line(first)], t.start-longestHeader):t.start],
	}
}

var tightBrackets = strings.NewReplacer("( ", "(", " )", ")")

// unwrapped is some code on one line, with single spaces.
func unwrapped(code string) string {
	return tightBrackets.Replace(text.OneLine(code))
}

func (d declaration) says(modifiers ...string) bool {
	return slices.ContainsFunc(modifiers, func(modifier string) bool { return HasWord(d.header, modifier) })
}

func (d declaration) startsWith(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(d.name, prefix) })
}

func (d declaration) annotations() string { return d.file.Annotations(d.line) }

// isDocumentedAs reports whether the comment above the declaration has a tag.
func (d declaration) isDocumentedAs(tag string) bool {
	const longestComment, longestLine = 30, 1000
	for above := d.line - 1; above >= max(0, d.line-longestComment) && d.file.Kinds[above] == Comment; above-- {
		if line := d.file.Lines[above]; len(line) < longestLine && strings.Contains(line, tag) && slices.Contains(strings.Fields(line), tag) {
			return true
		}
	}
	return false
}

// Annotations returns the decorators or attributes that stand directly above a line.
func (f *File) Annotations(line int) string {
	const reach, longestLine = 60, 1000
	// unopened counts the brackets that the lines passed so far close, and do not open.
	first, unopened := line, 0
	for above := line - 1; above >= max(0, line-reach) && len(f.Lines[above]) < longestLine; above-- {
		if f.Kinds[above] == Blank || f.Kinds[above] == Comment {
			continue
		}
		code := f.Code(above)
		if unopened == 0 && strings.ContainsRune(";{}:", rune(code[len(code)-1])) {
			break
		}
		unopened += strings.Count(code, ")") + strings.Count(code, "]") - strings.Count(code, "(") - strings.Count(code, "[")
		if unopened > 0 {
			continue
		}
		if unopened == 0 && strings.IndexAny(code, "@#[") == 0 {
			first = above
		} else if first < line || strings.ContainsAny(code, "(=") {
			break // only modifiers and a type may stand between
		}
	}
	return f.masked[f.offsets[first]:f.offsets[line]]
}

// CalledByFramework reports whether a decorator registers the function on a line as a command or a route.
// The framework then supplies its arguments, and no other code calls it by name.
func (f *File) CalledByFramework(line int) bool {
	marks := f.Annotations(line)
	return strings.Contains(marks, "click.") || strings.Contains(marks, ".command(") || strings.Contains(marks, ".route(")
}

// countParams counts the parameters between a pair of parentheses. A receiver is not one.
func (p *parser) countParams(d *declaration, paren int) {
	p.countParamsIn(d, paren+1, int(p.tokens[paren].match))
}

// countParamsIn reads a list of parameters from the tokens [from, end).
func (p *parser) countParamsIn(d *declaration, from, end int) {
	for i := from; i < end; i++ {
		first, optional, angles := i, false, 0
		for ; i < end && (p.kind(i) != ',' || angles > 0); i = p.after(i) {
			switch kind := p.kind(i); {
			case kind == '<':
				angles++
			case kind == '>':
				angles--
			case kind == '=', kind == '?' && p.kind(i+1) == ':', kind == '.' && p.kind(i+1) == '.', kind == '*' && i == first:
				optional = true
			}
		}
		last := p.text(i - 1)
		isMarker := last == "cls" || last == "void" || p.kind(first) != word && p.kind(first) != '{'
		isTypedReceiver := first == from && (p.text(first) == "self" || p.text(first) == "cls") && p.kind(first+1) == ':'
		receiver := last == "self" && i-first <= 4 || i-first == 1 && isMarker || isTypedReceiver
		if !receiver {
			d.params++
			if !optional {
				d.required++
			}
		}
	}
}
