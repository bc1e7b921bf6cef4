package syntax

import (
	"bytes"
	"strings"
)

const (
	commentByte = 0x01
	// StringByte stands for each byte inside a string literal.
	StringByte = 0x02
)

// literal is one way in which a language writes a comment or a string.
type literal struct {
	first   byte
	comment bool
	// match returns the extent of the literal whose first byte is src[at], or an end of 0.
	// Only a here-document starts after at.
	match func(src string, at int) (start, end int)
}

// mask returns the text with comments and strings blanked out, each byte and newline in its place.
func (f *File) mask() string {
	out := []byte(f.Text)
	if f.Known == nil {
		f.Language.maskInto(out, f.Text)
		return string(out)
	}
	for _, span := range f.Known {
		// A hunk may open in the middle of a block comment.
		for ; f.Language.blockComments && span.Start < span.End && continuesComment(f.Lines[span.Start]); span.Start++ {
			fill(out[f.offsets[span.Start]:f.offsets[span.Start+1]], commentByte)
		}
		from, to := f.offsets[span.Start], f.offsets[span.End]
		f.Language.maskInto(out[from:to], f.Text[from:to])
	}
	return string(out)
}

func continuesComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "*" || line == "*/" || strings.HasPrefix(line, "* ")
}

func (l *Language) maskInto(out []byte, src string) {
	skipFrom, skipTo := len(src), len(src)
	for at := 0; at < len(src); at++ {
		if !l.opensLiteral[src[at]] {
			continue
		}
		if at >= skipFrom {
			at, skipFrom = max(at, skipTo)-1, len(src)
			continue
		}
		for _, candidate := range l.literals {
			if candidate.first != src[at] {
				continue
			}
			start, end := candidate.match(src, at)
			if end == 0 {
				continue
			}
			if candidate.comment {
				fill(out[start:end], commentByte)
			} else if end-start >= 2 {
				fill(out[start:end], StringByte)
				quote(out[start:end])
			}
			if start > at {
				skipFrom, skipTo = start, end
			} else {
				at = end - 1
			}
			break
		}
	}
}

// quote puts double quotes on the first and last bytes that are not newlines.
func quote(span []byte) {
	if span = bytes.Trim(span, "\n"); len(span) >= 2 {
		span[0], span[len(span)-1] = '"', '"'
	}
}

func fill(span []byte, with byte) {
	for i, c := range span {
		if c != '\n' {
			span[i] = with
		}
	}
}
