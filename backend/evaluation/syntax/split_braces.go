package syntax

import "strings"

// bracedBlock reads the statements among the tokens [from, to).
func (s *splitter) bracedBlock(from, to, parent int) {
	s.depth++
	for i := from; i < to; {
		if strings.ContainsRune(";,)]}", rune(s.kind(i))) {
			i++
		} else {
			i = s.bracedStatement(i, to, parent)
		}
	}
	s.depth--
}

// bracedStatement reads one statement with its body, and returns the token after it.
func (s *splitter) bracedStatement(first, limit, parent int) int {
	statement := s.begin(first, parent)
	next := s.endOfLabel(first, limit)
	hasBareBody := false
	if next == first {
		next, hasBareBody = s.endOfBareHeader(first, limit)
	}
	if next > first {
		s.endHead(statement, next-1)
	} else {
		next = s.restOfStatement(first, limit, statement)
	}
	if hasBareBody {
		s.depth++
		next = s.bracedStatement(next, limit, statement)
		s.depth--
	}
	s.finish(statement, next-1)
	return next
}

// endOfLabel returns the token after an annotation or a case's label, which are statements of their own, or else first.
func (s *splitter) endOfLabel(first, limit int) int {
	switch kind, keyword := s.kind(first), s.text(first); {
	case kind == '@' && s.kind(first+1) == word && s.text(first+1) != "interface" && s.language != PHP:
		at := first + 2
		for s.kind(at) == '.' && s.kind(at+1) == word {
			at += 2
		}
		if s.closed(at, '(') {
			at = s.after(at)
		}
		return min(at, limit)
	case kind == '#' && s.closed(first+1, '['):
		return s.after(first + 1)
	case kind == '#' && s.kind(first+1) == '!' && s.closed(first+2, '['):
		return s.after(first + 2)
	case s.language == CSharp && s.closed(first, '['):
		return s.after(first)
	case kind == word && (keyword == "case" || keyword == "default" && s.kind(first+1) == ':'):
		at := first + 1
		for steps := 0; at < limit && steps < headerReach && !strings.ContainsRune(":;{", rune(s.kind(at))) && s.kind(at) != fatArrow; steps++ {
			at = s.after(at)
		}
		if at < limit && s.kind(at) == ':' {
			return at + 1
		}
	}
	return first
}

// endOfBareHeader returns the token after "if (a)" or "else" when the body has no braces, or else first.
func (s *splitter) endOfBareHeader(first, limit int) (next int, found bool) {
	if s.tokens[first].role&roleBlock == 0 || s.language.has(bareConditions) || s.depth >= maxBlockDepth {
		return first, false
	}
	next = first + 1
	isElse := s.text(first) == "else"
	if isElse && s.text(next) == "if" {
		next++
		isElse = false
	}
	if !isElse {
		if !s.closed(next, '(') {
			return first, false
		}
		next = s.after(next)
	}
	if next >= limit || s.kind(next) != word && !strings.ContainsRune("(*+-[", rune(s.kind(next))) || s.text(next) == "when" {
		return first, false
	}
	return next, true
}

// restOfStatement reads up to a statement's end, with the blocks inside it, and returns the token after it.
func (s *splitter) restOfStatement(first, limit, statement int) int {
	// Go's "if a := f(); a {" has a semicolon before its block.
	inHeader := s.language == Go && s.tokens[first].role&roleBlock != 0
	inArms := s.spans[statement].parent >= 0 && s.language == Rust
	isArm, i := false, first
	for ; i < limit; i = s.after(i) {
		kind := s.kind(i)
		isArm = isArm || inArms && kind == fatArrow
		if i > first && (kind == ';' && !inHeader || kind == ',' && isArm || s.startsLine(i) && !s.continuesLine(i) && s.kind(i-1) != ';') {
			break
		}
		if int(s.tokens[i].match) < i {
			continue
		}
		if !s.isBlock(i, first) {
			s.blocksWithin(i, statement)
			continue
		}
		s.bracedBlock(i+1, int(s.tokens[i].match), statement)
		if next := s.after(i); next >= limit || !s.goesOnAfterBlock(first, next) {
			s.endHead(statement, max(first, i-1))
			return next
		}
	}
	s.endHead(statement, i-1)
	return i
}

// goesOnAfterBlock tells "run { a }.first" and "func() {}()" from a block that ends its statement.
func (s *splitter) goesOnAfterBlock(first, next int) bool {
	kind := s.kind(next)
	if s.startsLine(next) {
		return kind == '.' && s.tokens[first].role&roleBlock == 0 && s.kind(next+1) != '.'
	}
	return kind == '.' || kind == '(' || kind == '?' || kind >= logical
}

// blocksWithin reads the bodies of the closures between a pair of brackets.
func (s *splitter) blocksWithin(open, statement int) {
	for i := open + 1; i < int(s.tokens[open].match); i++ {
		if s.isBlock(i, -1) {
			s.bracedBlock(i+1, int(s.tokens[i].match), statement)
			i = int(s.tokens[i].match)
		}
	}
}

// isBlock tells a brace that holds statements from one that holds data. first is the statement's first token.
func (s *splitter) isBlock(brace, first int) bool {
	if !s.closed(brace, '{') || s.depth >= maxBlockDepth {
		return false
	}
	if brace == first || s.tokens[brace].role&(roleControlBody|roleFunctionBody) != 0 {
		return true
	}
	previous, name := s.kind(brace-1), s.text(brace-1)
	switch {
	case s.language.has(bracesAreBlocks):
		return true
	case s.language == Go:
		return false
	case s.language == Rust:
		declares := first >= 0 && (s.text(first) == "impl" || s.text(first) == "trait" || s.text(first+1) == "trait")
		return declares || !exported(name) && previous != scope && previous != '!'
	case s.language.has(arrowFunctions):
		return name == "try" || name == "finally" || first >= 0 && s.opensScriptBlock(first, brace)
	}
	return !strings.ContainsRune("=],({:<", rune(previous)) && name != "return" && name != "const" && (first >= 0 || previous != word && previous != '>')
}

// opensScriptBlock reports whether a JavaScript statement is a class or a namespace, up to the given brace.
func (s *splitter) opensScriptBlock(first, brace int) bool {
	const modifiers = 4
	for i := first; i < min(brace, first+modifiers); i++ {
		if keyword := s.text(i); keyword == "class" || keyword == "namespace" && s.kind(i+1) == word {
			return true
		}
	}
	return false
}
