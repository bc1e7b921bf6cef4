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
	// hereDocuments lists where the bodies start that have yet to be tokenized.
	hereDocuments []int

	seams []possibleSeam
	// leftScope is set if one has ended since the first token of a line.
	leftScope bool
	// bracketLines has, for each line, that on which the innermost bracket round it opens, or -1.
	bracketLines []int32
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
	// expressionDepth is set for a function whose body has no braces: one more than the number of brackets open round it.
	expressionDepth int
	// owner is the type that the scope is directly in. hidden is set where members are not public.
	owner           string
	hidden, private bool
}

var parsers = sync.Pool{New: func() any { return &parser{} }}

func parse(f *File, hereDocuments []int, skipped []run) {
	p := parsers.Get().(*parser)
	*p = parser{
		file: f, language: f.Language, hereDocuments: hereDocuments,
		tokens: p.tokens[:0], open: p.open[:0], spans: p.spans, scopes: append(p.scopes[:0], openScope{until: -1, function: -1}),
		seams: p.seams[:0], bracketLines: slices.Grow(p.bracketLines[:0], len(f.Lines))[:len(f.Lines)],
	}
	p.tokenize(skipped)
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
		p.leave(len(p.tokens) - 1)
	}
	p.splitStatements()
	p.keepSeams()
	p.file = nil
	parsers.Put(p)
}

func (p *parser) top() *openScope { return &p.scopes[len(p.scopes)-1] }

// leave ends the innermost scope with a token.
func (p *parser) leave(last int) {
	lastLine := p.lastLine(last)
	top := p.top()
	if top.defines {
		fn := &p.file.Functions[top.function]
		fn.End, fn.to = max(lastLine, fn.HeaderEnd), p.tokens[last].end
	}
	if top.declares > 0 {
		declared := &p.file.Types[top.declares-1]
		declared.End = max(lastLine, declared.Line)
	}
	p.scopes, p.leftScope = p.scopes[:len(p.scopes)-1], true
}

// enterBlock opens a scope that, if it nests, is one level of control flow deeper.
func (p *parser) enterBlock(until, line int, nests bool) {
	block := *p.top()
	block.until, block.defines, block.declares, block.expressionDepth = until, false, 0, 0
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
	d.name, d.owner = strings.Clone(d.name), ""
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
	if len(p.scopes) > maxBlockDepth {
		p.enterBlock(until, d.line, false)
		return
	}
	// A name can lie before an earlier closure, and the functions must stay in order.
	if count := len(p.file.Functions); count > 0 && d.from <= p.file.Functions[count-1].from {
		previous := &p.file.Functions[count-1]
		d.line, d.from = previous.Start, previous.from+1
	}
	named := d.name != "" && d.callee == "" && outer.function < 0 && !d.internal && (!d.isKey || p.language.has(arrowFunctions))
	// Names are cloned, since other versions of the file copy them and would keep this one's whole text in memory.
	p.file.Functions = append(p.file.Functions, Function{
		Name:       strings.Clone(d.name),
		Owner:      strings.Clone(d.owner),
		Start:      d.line,
		HeaderEnd:  max(d.line, d.headerEnd),
		Parent:     outer.function,
		Complexity: 1,
		Params:     d.params,
		Required:   d.required,
		Public:     named && !outer.hidden && p.language.public(d),
		Test:       (named || d.callee != "") && p.language.test(d),
		label:      strings.Clone(d.label),
		from:       d.from,
		hasHeader:  d.name != "" && !d.isKey || d.isMember,
	})
	p.scopes = append(p.scopes, openScope{until: until, function: len(p.file.Functions) - 1, defines: true})
}

// visit records what token i adds to the current scope.
func (p *parser) visit(i int) {
	t, top := &p.tokens[i], p.top()
	if t.first {
		p.file.Depth[t.line] = uint8(min(top.depth, 255))
	}
	if t.role&roleBranch != 0 && !p.isIdleCase(i) || t.kind == logical && p.followsValue(i) || t.kind == '?' && p.isTernary(i) {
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

// isIdleCase is true for a "case" that adds no path: in an enum, a case class, Swift's "if case" and Scala's catch-all.
func (p *parser) isIdleCase(i int) bool {
	if p.language != Swift && p.language != Scala && p.language != PHP || p.text(i) != "case" {
		return false
	}
	return p.enclosing()&roleTypeBody != 0 || p.text(i+1) == "class" || p.text(i+1) == "object" ||
		p.text(i+1) == "_" && p.kind(i+2) == fatArrow || p.language == Swift && !p.startsLine(i) && p.kind(i-1) == word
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
