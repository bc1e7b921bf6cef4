package syntax

// span is where a statement lies in the text. The spans of a file are in reading order, each before those inside it.
type span struct {
	// from and to are byte offsets. The statement's own words end at headEnd, and only its body lies beyond.
	from, headEnd, to int32
	// line and lastLine are those of its own words.
	line, lastLine int32
	// parent indexes the statement that holds it, or is -1. end indexes the first span that is not inside it.
	parent, end int32
}

// maxBlockDepth bounds the recursion. What lies deeper is read as part of the statement around it.
const maxBlockDepth = 64

// splitter cuts a file's tokens into statements, once the parser has marked the bodies of functions and blocks.
type splitter struct {
	*parser
	depth int
}

func (p *parser) splitStatements() {
	s := splitter{parser: p}
	p.spans = p.spans[:0]
	switch p.language.structure {
	case byIndentation:
		s.indentedBlock(0, -1, -1)
	case byKeyword, byCommand:
		s.keywordStatements(0, len(p.tokens), -1)
	default:
		s.bracedBlock(0, len(p.tokens), -1)
	}
	p.file.spans = append([]span(nil), p.spans...)
}

// begin starts a statement at a token, and returns its index.
func (s *splitter) begin(first, parent int) int {
	t := s.tokens[first]
	s.spans = append(s.spans, span{from: t.start, line: t.line, parent: int32(parent)})
	return len(s.spans) - 1
}

// endHead says which token is the last of a statement's own words.
func (s *splitter) endHead(statement, last int) {
	s.spans[statement].headEnd = s.tokens[last].end
	s.spans[statement].lastLine = int32(s.lastLine(last))
}

// finish says which token is the last of a statement's body.
func (s *splitter) finish(statement, last int) {
	s.spans[statement].to = s.tokens[last].end
	s.spans[statement].end = int32(len(s.spans))
}

// indentedBlock reads Python's statements from a token on, while they are indented deeper than outer. It returns the token after them.
func (s *splitter) indentedBlock(i, outer, parent int) int {
	for i < len(s.tokens) {
		indent := int(s.tokens[i].start - s.file.offsets[s.line(i)])
		if s.startsLine(i) && indent <= outer {
			break
		}
		if s.kind(i) == ';' {
			i++
			continue
		}
		statement := s.begin(i, parent)
		last := s.endOfSimpleStatement(i)
		i = last + 1
		if s.kind(last) == ':' && s.depth < maxBlockDepth && last > 0 && s.tokens[last].start > s.spans[statement].from {
			s.endHead(statement, last-1)
			s.depth++
			i = s.indentedBlock(i, indent, statement)
			s.depth--
		} else {
			s.endHead(statement, last)
		}
		s.finish(statement, i-1)
	}
	return i
}

// endOfSimpleStatement returns the last token of a line of Python, or the colon that ends its header.
func (s *splitter) endOfSimpleStatement(first int) int {
	keyword := s.text(first)
	hasBody := s.tokens[first].role&(roleBlock|roleType|roleFunction) != 0 ||
		keyword == "try" || keyword == "finally" || keyword == "with" || keyword == "async" || keyword == "case"
	if next := s.kind(first + 1); (keyword == "match" || keyword == "case") && (next == ':' || next == '=' || next == '.') {
		hasBody = false // a variable of that name
	}
	i := first
	for {
		if hasBody && s.kind(i) == ':' {
			return i
		}
		i = s.after(i)
		if i >= len(s.tokens) || s.kind(i) == ';' || s.startsLine(i) && !s.continuesLine(i) {
			return i - 1
		}
	}
}
