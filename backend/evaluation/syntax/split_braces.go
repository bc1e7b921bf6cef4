package syntax

// bracedBlock reads the statements among the tokens [from, to).
func (s *splitter) bracedBlock(from, to, parent int) {
	s.depth++
	for i := from; i < to; {
		if kind := s.tokens[i].kind; kind == ';' || kind == ',' || s.closesBracket(i) {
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
		if s.kind(next-1) == ')' && int(s.tokens[next-1].match) > first {
			s.blocksWithin(int(s.tokens[next-1].match), statement)
		}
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

// progress is what has been seen so far of a statement.
type progress struct {
	first int
	// isArm is set after the arrow of an arm of a match, which a comma ends. angles counts the open type arguments since.
	isArm  bool
	angles int
	// openIfs counts the conditional expressions that an "else" may yet continue.
	openIfs int
}

// restOfStatement reads up to a statement's end, with the blocks inside it, and returns the token after it.
func (s *splitter) restOfStatement(first, limit, statement int) int {
	seen, i := progress{first: first}, first
	for ; i < limit; i = s.after(i) {
		if t := &s.tokens[i]; t.role == 0 && !t.first && (t.kind == word || t.kind == '.') {
			continue
		}
		if i > first && s.endsBefore(i, &seen) {
			break
		}
		if s.language == Scala && s.depth < maxBlockDepth && s.opensIndented(i) {
			if end := min(s.endOfIndented(first, i)+1, limit); end > i+1 {
				s.endHead(statement, i)
				s.bracedBlock(i+1, end, statement)
				return end
			}
		}
		if int(s.tokens[i].match) < i {
			continue
		}
		next := s.after(i)
		if !s.isBlock(i, first) {
			s.blocksWithin(i, statement)
			if s.tokens[i].role&roleFields != 0 {
				i = next
				break
			}
			continue
		}
		s.bracedBlock(i+1, next-1, statement)
		if next >= limit || !s.goesOnAfterBlock(first, next) {
			s.endHead(statement, max(first, i-1))
			return next
		}
	}
	s.endHead(statement, i-1)
	return i
}

// endsBefore reports whether token i is past the statement's end.
func (s *splitter) endsBefore(i int, seen *progress) bool {
	t := &s.tokens[i]
	switch t.kind {
	case ';':
		// Go's "if a := f(); a {" has a semicolon before its block.
		return s.language != Go || s.tokens[seen.first].role&roleBlock == 0
	case fatArrow:
		seen.isArm = s.language.has(semicolonsEndIt)
	case '<':
		if s.joined(i) {
			seen.angles++
		}
	case '>':
		seen.angles = max(0, seen.angles-1)
	case ',':
		return seen.isArm && seen.angles == 0
	case word:
		if t.role&roleBlock != 0 && s.text(i) == "else" {
			return s.endsBeforeElse(seen)
		}
	}
	if t.first && s.kind(i-1) != ';' && !s.continuesLine(i) && (seen.openIfs == 0 || !s.followsCondition(i)) && s.text(i-1) != "else" {
		return true
	}
	if t.role&roleBlock != 0 && s.text(i) == "if" {
		seen.openIfs++
	}
	return false
}

// endsBeforeElse tells the "else" of a statement above from that of a conditional expression, a guard or Rust's let-else.
func (s *splitter) endsBeforeElse(seen *progress) bool {
	seen.openIfs--
	return seen.openIfs < 0 && !s.language.has(bareConditions) && s.text(seen.first) != "if"
}
