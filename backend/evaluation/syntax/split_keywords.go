package syntax

// keywordStatements reads the tokens [from, to) of a language whose blocks end with a word, which the parser has marked.
func (s *splitter) keywordStatements(from, to, parent int) {
	// open lists the statements whose bodies have begun and not ended, after the parent of them all.
	open := []int{parent}
	// tooDeep counts the bodies that began past the limit.
	tooDeep := 0
	closeTop := func(last int) {
		if tooDeep > 0 {
			tooDeep--
		} else if len(open) > 1 {
			s.finish(open[len(open)-1], last)
			open = open[:len(open)-1]
			s.depth--
		}
	}
	for i := from; i < to; {
		role := s.tokens[i].role
		if role&(roleCloses|roleOpens) == roleCloses {
			closeTop(i)
		}
		if role&roleOpens == 0 && role&(roleCloses|rolePunctuates) != 0 || s.kind(i) == ';' {
			i++
			continue
		}
		if role&roleCloses != 0 && i > 0 {
			closeTop(i - 1) // "else" ends one body and begins another
		}
		statement := s.begin(i, open[len(open)-1])
		last, opens := s.restOfKeywordStatement(i, to, statement)
		s.endHead(statement, last)
		s.finish(statement, last)
		for range opens {
			if s.depth < maxBlockDepth {
				open = append(open, statement)
				s.depth++
			} else {
				tooDeep++
			}
		}
		i = last + 1
	}
	for len(open) > 1 {
		closeTop(to - 1)
	}
}

// restOfKeywordStatement reads the blocks between braces in a statement. It returns the last token, and how many bodies it opens.
func (s *splitter) restOfKeywordStatement(first, limit, statement int) (last, opens int) {
	for i := first; ; {
		role := s.tokens[i].role
		if role&roleOpens != 0 {
			opens++
		}
		if role&(roleEndsLabel|rolePunctuates) != 0 {
			return i, opens
		}
		next := s.after(i)
		if s.language == Ruby {
			s.rubyBlocksWithin(i, next, statement)
		}
		if next >= limit || s.kind(next) == ';' || s.startsLine(next) && !s.continuesLine(next) {
			return next - 1, opens
		}
		if role := s.tokens[next].role; role&roleCloses != 0 || role&(rolePunctuates|roleOpens) == rolePunctuates {
			return next - 1, opens
		}
		i = next
	}
}

// rubyBlocksWithin reads the blocks among the tokens [from, to) that do not end their statement: those between braces, and those in
// an argument. Their parameters stay with the statement.
func (s *splitter) rubyBlocksWithin(from, to, statement int) {
	for i := from; i < to && s.depth < maxBlockDepth; i++ {
		end := 0
		if s.closed(i, '{') && s.takesBlock(i-1) && !s.startsLine(i) {
			end = int(s.tokens[i].match)
		} else if i > from && s.tokens[i].role&roleOpens != 0 && s.text(i) == "do" {
			end = s.endOfDoBlock(i, to-1)
		}
		if end > i {
			s.depth++
			s.keywordStatements(s.endOfBlockParameters(i)+1, end, statement)
			s.depth--
			i = end
		}
	}
}

// takesBlock reports whether a brace after token i opens a block, and not a hash.
func (p *parser) takesBlock(i int) bool {
	switch p.kind(i) {
	case ')', thinArrow:
		return true
	case '?', '!':
		return p.joined(i)
	case word:
		return p.tokens[i].role == 0 && p.text(i) != "return" && p.text(i) != "in"
	}
	return false
}

// endOfDoBlock finds the "end" of a block, or returns the limit.
func (s *splitter) endOfDoBlock(do, limit int) int {
	open := 0
	for at := do; at < limit; at = s.after(at) {
		switch s.tokens[at].role & (roleOpens | roleCloses) {
		case roleOpens:
			open++
		case roleCloses:
			open--
		}
		if open == 0 {
			return at
		}
	}
	return limit
}
