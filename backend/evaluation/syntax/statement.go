package syntax

import (
	"iter"
	"sort"
	"strings"
)

// Statement is a simple statement, or the header of one that has a body. However it is wrapped, spaced or commented, it reads the same:
//
//	if err := fetch(            if err:=fetch(m,"");err!=nil
//		m, "a",
//	); err != nil {
//
// "else", "catch", a case's label and an annotation are statements of their own. A closure's body reads as {}.
type Statement struct {
	Expression
	// Line and LastLine are those of its own words, without its body.
	Line, LastLine int

	file  *File
	index int
}

// Expression is some code with no comments, no trailing commas, and a space only between two words.
type Expression struct {
	// Code has "" for each string, so that no pattern matches what a string merely mentions. Text has the strings as they were written.
	Code, Text string
	// literals says where in Code each string stands, and how much longer it is in Text.
	literals []placedLiteral
}

type placedLiteral struct{ at, extra int }

// Slice is the part of the expression between two offsets of its Code, without outer space.
func (e Expression) Slice(from, to int) Expression {
	to = min(to, len(e.Code))
	for from < to && e.Code[from] == ' ' {
		from++
	}
	from = min(from, to)
	var part Expression
	textFrom, textTo := from, to
	for _, literal := range e.literals {
		switch {
		case literal.at < from:
			textFrom += literal.extra
			textTo += literal.extra
		case literal.at+1 < to:
			textTo += literal.extra
			part.literals = append(part.literals, placedLiteral{literal.at - from, literal.extra})
		}
	}
	part.Code, part.Text = e.Code[from:to], e.Text[textFrom:textTo]
	return part
}

// Statement returns the statement with an index, or nil if there is none. They are in reading order, each before those in its body.
func (f *File) Statement(index int) *Statement {
	if index < 0 || index >= len(f.spans) {
		return nil
	}
	own := f.spans[index]
	return &Statement{Expression: f.spell(index), Line: int(own.line), LastLine: int(own.lastLine), file: f, index: index}
}

// StatementRange gives the indexes [first, end) of the statements that start on the lines from first to last.
func (f *File) StatementRange(firstLine, lastLine int) (first, end int) {
	first = sort.Search(len(f.spans), func(i int) bool { return int(f.spans[i].line) >= firstLine })
	end = sort.Search(len(f.spans), func(i int) bool { return int(f.spans[i].line) > lastLine })
	return first, max(first, end)
}

// StatementsIn yields the statements that start on the lines from first to last.
func (f *File) StatementsIn(firstLine, lastLine int) iter.Seq[*Statement] {
	return func(yield func(*Statement) bool) {
		first, end := f.StatementRange(firstLine, lastLine)
		for i := first; i < end; i++ {
			if !yield(f.Statement(i)) {
				return
			}
		}
	}
}

// StatementAround indexes the innermost statement whose words or body hold the start of a line, or is -1.
// Brackets that only close something at the line's start are passed over.
func (f *File) StatementAround(line int) int {
	text := f.maskedLine(line)
	rest := strings.TrimLeft(text, " \t)]};,\x01")
	if strings.TrimSpace(rest) == "" {
		rest = strings.TrimLeft(text, " \t\x01")
	}
	offset := f.offsets[line] + int32(len(text)-len(rest))
	at := sort.Search(len(f.spans), func(i int) bool { return f.spans[i].from > offset }) - 1
	for at >= 0 && f.spans[at].to <= offset {
		at = int(f.spans[at].parent)
	}
	return at
}

// Index is the statement's place in its file.
func (s *Statement) Index() int { return s.index }

// EndLine is the last line of the statement with its body.
func (s *Statement) EndLine() int {
	offsets, to := s.file.offsets, s.file.spans[s.index].to
	return sort.Search(len(offsets), func(i int) bool { return offsets[i] >= to }) - 1
}

// Function indexes the innermost function around the statement, or is -1. A function's header belongs to that function.
// A statement that only hands over a closure does not belong to it, even on the same line.
func (s *Statement) Function() int {
	functions, own := s.file.Functions, s.file.spans[s.index]
	next := sort.Search(len(functions), func(i int) bool { return functions[i].from > own.from })
	around := next - 1
	for around >= 0 && functions[around].to <= own.from {
		around = functions[around].Parent
	}
	if next < len(functions) && functions[next].hasHeader && functions[next].from < own.headEnd && functions[next].Parent == around {
		if s.Size() == 0 || s.file.spans[s.index+1].from > functions[next].from {
			return next
		}
	}
	return around
}

// Parent is the statement whose body holds this one, or nil.
func (s *Statement) Parent() *Statement { return s.file.Statement(int(s.file.spans[s.index].parent)) }

// Size counts the statements in the body, at any depth.
func (s *Statement) Size() int { return int(s.file.spans[s.index].end) - s.index - 1 }

// Body lists the statements directly inside this one, those of its closures included.
func (s *Statement) Body() []*Statement {
	var body []*Statement
	spans := s.file.spans
	for i := s.index + 1; i < int(spans[s.index].end); i = int(spans[i].end) {
		body = append(body, s.file.Statement(i))
	}
	return body
}

// Next is the following statement of the same body, or nil.
func (s *Statement) Next() *Statement {
	spans := s.file.spans
	next := int(spans[s.index].end)
	if next >= len(spans) || spans[next].parent != spans[s.index].parent {
		return nil
	}
	return s.file.Statement(next)
}

// Previous is the statement before this one in the same body, or nil.
func (s *Statement) Previous() *Statement {
	spans := s.file.spans
	parent, at := spans[s.index].parent, int32(s.index-1)
	for at > parent && spans[at].parent != parent {
		at = spans[at].parent
	}
	if at <= parent {
		return nil
	}
	return s.file.Statement(int(at))
}

// Keyword is the statement's first word, such as "if" or "return", or "".
func (s *Statement) Keyword() string {
	end := 0
	for end < len(s.Code) && wordBytes[s.Code[end]] {
		end++
	}
	return s.Code[:end]
}

// Operand is what follows the keyword, without parentheses round the whole: the condition of an "if", the value of a "return".
// For "else if" it is the condition too.
func (s *Statement) Operand() Expression {
	skip := len(s.Keyword())
	if strings.HasPrefix(s.Code, "else if") {
		skip = len("else if")
	}
	return s.Slice(skip, len(s.Code)).Unwrapped()
}

// Comments joins the comments that stand directly above the statement, beside it and inside its body.
func (s *Statement) Comments() string {
	const longestBody, longestLine = 20, 2000
	first := s.Line
	for first > 0 && s.file.Kinds[first-1] == Comment && s.Line-first < longestBody {
		first--
	}
	var comments []string
	for line := first; line <= min(s.EndLine(), s.Line+longestBody); line++ {
		if len(s.file.Lines[line]) > longestLine {
			continue
		}
		if comment := s.file.Comment(line); comment != "" {
			comments = append(comments, comment)
		}
	}
	return strings.Join(comments, " ")
}
