package syntax

import (
	"slices"
	"strings"
	"sync"
)

// parser holds what the three ways of marking blocks share: tokens, and the stack of open scopes.
type parser struct {
	file     *File
	language *Language
	tokens   []token
	open     []int32
	scopes   []openScope
	spans    []span
}

// openScope is a function, type or block that has begun. It inherits from the scope around it.
type openScope struct {
	// until is the closing token in a braced language, and the header's indentation in Python.
	until int
	// function indexes the function that the scope is in, or is -1; defines is set on the function's own scope.
	function int
	defines  bool
	// declares indexes the type whose own scope this is, counted from 1.
	declares int
	depth    int
	// owner is the type that the scope is directly in. hidden is set where members are not public.
	owner           string
	hidden, private bool
}

var parsers = sync.Pool{New: func() any { return &parser{} }}

func parse(f *File, hereDocuments []int) {
	p := parsers.Get().(*parser)
	*p = parser{file: f, language: f.Language, tokens: p.tokens[:0], open: p.open[:0], spans: p.spans, scopes: append(p.scopes[:0], openScope{until: -1, function: -1})}
	p.tokenize(hereDocuments)
	switch f.Language.structure {
	case byIndentation:
		p.indented()
	case byKeyword:
		p.keywordBlocks()
	case byCommand:
		p.commands()
	default:
		p.braces()
	}
	for len(p.scopes) > 1 {
		p.leave(p.lastLine(len(p.tokens) - 1))
	}
	p.splitStatements()
	p.file = nil
	parsers.Put(p)
}

func (p *parser) top() *openScope { return &p.scopes[len(p.scopes)-1] }

func (p *parser) leave(lastLine int) {
	top := p.top()
	if top.defines {
		fn := &p.file.Functions[top.function]
		fn.End = max(lastLine, fn.HeaderEnd)
	}
	if top.declares > 0 {
		declared := &p.file.Types[top.declares-1]
		declared.End = max(lastLine, declared.Line)
	}
	p.scopes = p.scopes[:len(p.scopes)-1]
}

// enterBlock opens a scope that, if it nests, is one level of control flow deeper.
func (p *parser) enterBlock(until, line int, nests bool) {
	block := *p.top()
	block.until, block.defines, block.declares = until, false, 0
	if nests {
		block.depth++
		if block.function >= 0 {
			if fn := &p.file.Functions[block.function]; block.depth > fn.Nesting {
				fn.Nesting, fn.Deepest = block.depth, line
			}
		}
	}
	p.scopes = append(p.scopes, block)
}

func (p *parser) enterType(until, nameToken int, declares bool) {
	d := p.describe(nameToken)
	d.owner = ""
	outer := p.top()
	public := !declares || outer.function < 0 && !outer.hidden && p.language.public(d)
	inner := openScope{until: until, function: outer.function, depth: outer.depth, owner: d.name, hidden: !public}
	if declares {
		p.file.Types = append(p.file.Types, Type{Name: d.name, Line: d.line, Public: public})
		inner.declares = len(p.file.Types)
	}
	p.scopes = append(p.scopes, inner)
}

func (p *parser) enterFunction(until int, d declaration) {
	outer := p.top()
	named := d.name != "" && d.callee == "" && outer.function < 0
	p.file.Functions = append(p.file.Functions, Function{
		Name: d.name, Owner: d.owner, Start: d.line, HeaderEnd: max(d.line, d.headerEnd), Parent: outer.function, Complexity: 1,
		Params: d.params, Required: d.required,
		Public: named && !outer.hidden && p.language.public(d),
		Test:   (named || d.callee != "") && p.language.test(d),
	})
	p.scopes = append(p.scopes, openScope{until: until, function: len(p.file.Functions) - 1, defines: true})
}

// visit records what token i adds to the current scope.
func (p *parser) visit(i int) {
	t, top := &p.tokens[i], p.top()
	if p.startsLine(i) {
		p.file.Depth[t.line] = uint8(min(top.depth, 255))
	}
	if t.role&roleBranch != 0 || t.kind == logical && p.followsValue(i) || t.kind == '?' && p.isTernary(i) {
		p.countBranch(i)
	}
}

func (p *parser) countBranch(i int) {
	if count := &p.file.Decisions[p.line(i)]; *count < 255 {
		*count++
	}
	if function := p.top().function; function >= 0 {
		p.file.Functions[function].Complexity++
	}
}

// followsValue tells "a || b" from a Rust closure's "||".
func (p *parser) followsValue(i int) bool {
	previous := p.kind(i - 1)
	return previous != '(' && previous != ',' && previous != '=' && p.text(i-1) != "move"
}

func (p *parser) isTernary(i int) bool {
	if !p.language.has(ternary) || strings.ContainsRune(":),=>;", rune(p.kind(i+1))) || strings.ContainsRune("<,(:", rune(p.kind(i-1))) {
		return false
	}
	spaced := i > 0 && i+1 < len(p.tokens) && p.tokens[i-1].end < p.tokens[i].start && p.tokens[i].end < p.tokens[i+1].start
	return spaced || !p.language.has(nullableTypes)
}

// declaration is what a language's rules for "public" and "test" may look at.
type declaration struct {
	file *File
	// headerEnd is the line on which the body begins, if that is below line.
	line, headerEnd int
	// header is the code on the declaration's line before its name.
	name, owner, header string
	// callee is the function that a closure is handed to after a title, as in it("adds", ...).
	callee           string
	params, required int
	// hidden is set after Ruby's bare "private".
	hidden bool
}

func (p *parser) describe(nameToken int) declaration {
	const longestHeader = 200
	t := p.tokens[nameToken]
	return declaration{
		file: p.file, line: int(t.line), name: strings.Trim(p.text(nameToken), "`\"'"), owner: p.top().owner, hidden: p.top().private,
		header: p.file.masked[max(p.file.offsets[t.line], t.start-longestHeader):t.start],
	}
}

func (d declaration) says(modifiers ...string) bool {
	return slices.ContainsFunc(modifiers, func(modifier string) bool { return HasWord(d.header, modifier) })
}

func (d declaration) startsWith(prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(d.name, prefix) })
}

func (d declaration) annotations() string { return d.file.Annotations(d.line) }

// Annotations returns the decorators or attributes that stand directly above a line.
func (f *File) Annotations(line int) string {
	const reach = 12
	first := line
	for above := line - 1; above >= max(0, line-reach) && f.Kinds[above] == Code; above-- {
		code := f.Code(above)
		if strings.IndexAny(code, "@#[") == 0 {
			first = above
		} else if strings.HasSuffix(code, ";") || strings.HasSuffix(code, "}") {
			break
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
	end := int(p.tokens[paren].match)
	for i := paren + 1; i < end; i++ {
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
		receiver := last == "self" && i-first <= 4 || i-first == 1 && (last == "cls" || last == "void" || p.kind(first) != word && p.kind(first) != '{')
		if !receiver {
			d.params++
			if !optional {
				d.required++
			}
		}
	}
}
