package syntax

import (
	"slices"
	"strings"
	"sync"
)

// maxSpelledBytes is where a statement's spelling is cut off. A longer one is data.
const maxSpelledBytes = 4000

// speller writes a statement in the one form that all its layouts share.
type speller struct {
	file *File
	// code has "" for each string. literals says where, and written has each as it stands in the file.
	code     []byte
	literals []placedLiteral
	written  []string
	// room is how long code may grow, given the strings so far.
	room int
	// gap is set when white space or a comment has been passed over since the last byte written.
	gap bool
}

var spellers = sync.Pool{New: func() any { return &speller{} }}

// spell writes a statement's own words, and passes over the statements inside them.
func (f *File) spell(index int) Expression {
	own := f.spans[index]
	s := spellers.Get().(*speller)
	*s = speller{file: f, code: s.code[:0], literals: s.literals[:0], written: s.written[:0], room: maxSpelledBytes}
	at := own.from
	for child := index + 1; child < int(own.end) && f.spans[child].from < own.headEnd; child = int(f.spans[child].end) {
		s.write(at, f.spans[child].from)
		at = f.spans[child].to
	}
	s.write(at, own.headEnd)
	if last := len(s.code) - 1; last > 0 && s.code[last] == ',' && !f.Language.has(spacedWords) {
		s.code = s.code[:last]
	}
	spelled := s.expression()
	s.file = nil
	clear(s.written)
	spellers.Put(s)
	return spelled
}

// expression keeps Code and Text in one string.
func (s *speller) expression() Expression {
	length, at := len(s.code), 0
	if len(s.literals) == 0 {
		code := string(s.code)
		return Expression{Code: code, Text: code}
	}
	for i, literal := range s.literals {
		s.code = append(append(s.code, s.code[at:literal.at]...), s.written[i]...)
		at = literal.at + len(`""`)
	}
	s.code = append(s.code, s.code[at:length]...)
	both := string(s.code)
	return Expression{Code: both[:length], Text: both[length:], literals: slices.Clone(s.literals)}
}

// plainBytes are written as they are, wherever they follow another of their kind.
var plainBytes = func() [256]bool {
	table := wordBytes
	for _, c := range "([.:=<>+-*/!&|" {
		table[c] = true
	}
	return table
}()

func (s *speller) write(from, to int32) {
	masked := s.file.masked
	for at := from; at < to && len(s.code) < s.room; at++ {
		switch c := masked[at]; {
		case plainBytes[c]:
			s.writeByte(c)
			end := s.endOfPlain(at, to)
			s.code = append(s.code, masked[at+1:end]...)
			at = end - 1
		case c <= ' ' || c == '\\' && int(at)+1 < len(masked) && masked[at+1] < ' ':
			s.gap = true
		case c == '"' && s.file.endOfString(at) > at+1:
			end := s.file.endOfString(at)
			s.writeString(s.file.Text[at:min(end, at+maxSpelledBytes)])
			at = end - 1
		default:
			s.writeByte(c)
		}
	}
}

// endOfPlain stops where the room ends, but finishes a word.
func (s *speller) endOfPlain(at, to int32) int32 {
	masked, end := s.file.masked[:to], int(at)+1
	for limit := min(len(masked), end+s.room-len(s.code)); end < limit && plainBytes[masked[end]]; {
		end++
	}
	for end < min(len(masked), int(at)+maxSpelledBytes) && wordBytes[masked[end-1]] && wordBytes[masked[end]] {
		end++
	}
	return int32(end)
}

func (s *speller) writeString(literal string) {
	if s.file.Language.has(spacedWords) {
		s.writeSpace()
	}
	extra := len(literal) - len(`""`)
	s.literals, s.written = append(s.literals, placedLiteral{len(s.code), extra}), append(s.written, literal)
	s.code, s.room, s.gap = append(s.code, `""`...), s.room-extra, false
}

func (s *speller) writeByte(c byte) {
	var last byte
	if len(s.code) > 0 {
		last = s.code[len(s.code)-1]
	}
	switch {
	case s.file.Language.has(spacedWords):
		s.writeSpace()
	case last == '{' && (c == ';' || c == ','):
		return // left of a closure's statements
	case last == ',' && (c == ')' || c == ']' || c == '}'):
		s.code = s.code[:len(s.code)-1]
	case wordBytes[last] && wordBytes[c]:
		s.writeSpace()
	}
	s.code, s.gap = append(s.code, c), false
}

// writeSpace writes one space in place of any that was passed over.
func (s *speller) writeSpace() {
	if s.gap && len(s.code) > 0 {
		s.code = append(s.code, ' ')
	}
}

// endOfString returns the offset after the string that starts at an offset, or 0 if none starts there.
func (f *File) endOfString(at int32) int32 {
	masked := f.masked
	if masked[at] != '"' || int(at)+1 >= len(masked) || masked[at+1] != StringByte && masked[at+1] != '"' && masked[at+1] != '\n' {
		return 0
	}
	return at + 2 + int32(strings.IndexByte(masked[at+1:], '"'))
}
