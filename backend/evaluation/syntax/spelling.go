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
	file       *File
	code, text []byte
	literals   []placedLiteral
	// gap is set when white space or a comment has been passed over since the last byte written.
	gap bool
}

var spellers = sync.Pool{New: func() any { return &speller{} }}

// spell writes a statement's own words, and passes over the statements inside them.
func (f *File) spell(index int) Expression {
	own := f.spans[index]
	s := spellers.Get().(*speller)
	*s = speller{file: f, code: s.code[:0], text: s.text[:0], literals: s.literals[:0]}
	at := own.from
	for child := index + 1; child < int(own.end) && f.spans[child].from < own.headEnd; child = int(f.spans[child].end) {
		s.write(at, f.spans[child].from)
		at = f.spans[child].to
	}
	s.write(at, own.headEnd)
	if last := len(s.code) - 1; last > 0 && s.code[last] == ',' && !f.Language.has(spacedWords) {
		s.code, s.text = s.code[:last], s.text[:len(s.text)-1]
	}
	spelled := Expression{Code: string(s.code)}
	spelled.Text = spelled.Code
	if len(s.literals) > 0 {
		spelled.Text, spelled.literals = string(s.text), slices.Clone(s.literals)
	}
	s.file = nil
	spellers.Put(s)
	return spelled
}

func (s *speller) write(from, to int32) {
	masked := s.file.masked
	for at := from; at < to && len(s.text) < maxSpelledBytes; at++ {
		switch c := masked[at]; {
		case wordBytes[c]:
			end := at + 1
			for end < min(to, at+maxSpelledBytes) && wordBytes[masked[end]] {
				end++
			}
			s.writeByte(c)
			s.code, s.text = append(s.code, masked[at+1:end]...), append(s.text, masked[at+1:end]...)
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

func (s *speller) writeString(literal string) {
	if s.file.Language.has(spacedWords) {
		s.writeSpace()
	}
	s.literals = append(s.literals, placedLiteral{len(s.code), len(literal) - 2})
	s.code, s.text, s.gap = append(s.code, `""`...), append(s.text, literal...), false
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
		s.code, s.text = s.code[:len(s.code)-1], s.text[:len(s.text)-1]
	case wordBytes[last] && wordBytes[c]:
		s.writeSpace()
	}
	s.code, s.text, s.gap = append(s.code, c), append(s.text, c), false
}

// writeSpace writes one space in place of any that was passed over.
func (s *speller) writeSpace() {
	if s.gap && len(s.code) > 0 {
		s.code, s.text = append(s.code, ' '), append(s.text, ' ')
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
