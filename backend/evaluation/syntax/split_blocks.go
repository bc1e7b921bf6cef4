package syntax

import "strings"

// isBlock tells a brace that holds statements from one that holds data. first is the statement's first token, or -1 between brackets.
func (s *splitter) isBlock(brace, first int) bool {
	if !s.closed(brace, '{') || s.depth >= maxBlockDepth {
		return false
	}
	role := s.tokens[brace].role
	if brace == first || role&(roleControlBody|roleFunctionBody) != 0 {
		return true
	}
	previous, name := s.kind(brace-1), s.text(brace-1)
	switch {
	case s.language.has(bracesAreBlocks):
		return previous != '.' // import a.{b, c}
	case s.language == Go:
		return false
	case s.language == Rust:
		return s.isRustBlock(brace, first)
	case s.language.has(arrowFunctions):
		isClass := role&roleTypeBody != 0 || name == "class"
		return isClass || name == "try" || name == "finally" || name == "static" || first >= 0 && s.opensScriptBlock(first, brace)
	case role&roleTypeBody != 0 || previous == fatArrow && s.language == CSharp || previous == thinArrow:
		return true
	}
	return !s.isInitializer(brace, first >= 0)
}

// isInitializer knows the data in "new Cart { Size = 1 };" and its kin, in the languages whose statements end with semicolons.
func (s *splitter) isInitializer(brace int, outsideBrackets bool) bool {
	closing := int(s.tokens[brace].match)
	last := s.kind(closing - 1)
	if last == ';' {
		return false
	}
	statementGoesOn := !outsideBrackets || strings.ContainsRune(";,).", rune(s.kind(closing+1)))
	if statementGoesOn && s.language != Java && (last != '}' || s.language == CSharp) {
		return true
	}
	previous, name := s.kind(brace-1), s.text(brace-1)
	if strings.ContainsRune("=],({:<", rune(previous)) || name == "return" || name == "const" {
		return true
	}
	return !outsideBrackets && (previous == word || previous == '>')
}

func (s *splitter) isRustBlock(brace, first int) bool {
	previous := s.kind(brace - 1)
	switch {
	case s.tokens[brace].role&roleFields != 0 || s.text(brace-1) == "use":
		return false
	case s.tokens[brace].role&roleTypeBody != 0:
		return true
	case previous == '!':
		// A macro that stands as an item, such as proptest! { ... }, holds items.
		return first >= 0 && s.startOfPath(brace-1) == first
	}
	return !exported(s.text(brace-1)) && previous != scope || s.kind(brace-2) == thinArrow
}

// opensScriptBlock reports whether a JavaScript statement is a class or a namespace, up to the given brace.
func (s *splitter) opensScriptBlock(first, brace int) bool {
	const modifiers = 4
	for i := first; i < min(brace, first+modifiers); i++ {
		switch s.text(i) {
		case "class":
			return s.text(i+1) == "extends"
		case "namespace", "module":
			return s.kind(i+1) == word || s.kind(i+1) == quoted
		}
	}
	return false
}

// blocksWithin reads the bodies of the closures between a pair of brackets.
func (s *splitter) blocksWithin(open, statement int) {
	tokens := s.tokens[:s.tokens[open].match]
	for i := open + 1; i < len(tokens); i++ {
		if tokens[i].kind == '{' && s.isBlock(i, -1) {
			s.bracedBlock(i+1, int(s.tokens[i].match), statement)
			i = int(s.tokens[i].match)
		}
	}
}

// goesOnAfterBlock tells "run { a }.first" and "func() {}()" from a block that ends its statement.
func (s *splitter) goesOnAfterBlock(first, next int) bool {
	kind := s.kind(next)
	switch {
	case s.tokens[first].role&roleBlock != 0 && (s.startsLine(next) || kind == '('):
		return false
	case kind == '(' && s.language == Rust: // the next arm's pattern
		return false
	case kind == '.':
		return s.kind(next+1) != '.'
	case s.startsLine(next):
		return kind == logical && s.language != Rust || s.text(next) == "?." || kind == '?' && s.kind(next+1) == ':'
	}
	return kind == '(' || kind == '?' || kind == '=' || kind >= logical && kind != scope
}
