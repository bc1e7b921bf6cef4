package syntax

// keywordStatements reads the languages whose blocks end with a word, which the parser has marked.
func (s *splitter) keywordStatements() {
	// open lists the statements whose bodies have begun and not ended.
	var open []int
	top := func() int {
		if len(open) == 0 {
			return -1
		}
		return open[len(open)-1]
	}
	closeTop := func(last int) {
		if len(open) > 0 {
			s.finish(top(), last)
			open = open[:len(open)-1]
		}
	}
	for i := 0; i < len(s.tokens); {
		role := s.tokens[i].role
		if role&roleCloses != 0 && role&roleOpens == 0 {
			closeTop(i)
		}
		if role&(roleCloses|roleOpens) == roleCloses || s.kind(i) == ';' || role&(rolePunctuates|roleOpens) == rolePunctuates {
			i++
			continue
		}
		if role&roleCloses != 0 && i > 0 {
			closeTop(i - 1) // "else" ends one body and begins another
		}
		statement := s.begin(i, top())
		last, opens := s.endOfKeywordStatement(i)
		s.endHead(statement, last)
		if opens && len(open) < maxBlockDepth {
			open = append(open, statement)
		} else {
			s.finish(statement, last)
		}
		i = last + 1
	}
	for len(open) > 0 {
		closeTop(len(s.tokens) - 1)
	}
}

// endOfKeywordStatement returns a statement's last token, and whether a body follows it.
func (s *splitter) endOfKeywordStatement(first int) (last int, opens bool) {
	for i := first; ; {
		opens = opens || s.tokens[i].role&roleOpens != 0
		if s.tokens[i].role&(roleEndsLabel|rolePunctuates) != 0 {
			return i, opens
		}
		i = s.after(i)
		if i >= len(s.tokens) || s.kind(i) == ';' || s.startsLine(i) && !s.continuesLine(i) {
			return i - 1, opens
		}
		if role := s.tokens[i].role; role&roleCloses != 0 || role&(rolePunctuates|roleOpens) == rolePunctuates {
			return i - 1, opens
		}
	}
}
