package syntax

import (
	"iter"
	"strings"
)

// Mentions reports whether word occurs as a whole identifier in the file's code.
func (f *File) Mentions(word string) bool { return HasWord(f.masked, word) }

// HasWord reports whether word occurs in code with no letter, digit or underscore beside it.
func HasWord(code, word string) bool {
	for from := 0; word != ""; {
		at := strings.Index(code[from:], word)
		if at < 0 {
			break
		}
		at += from
		from = at + len(word)
		if (at == 0 || !wordBytes[code[at-1]]) && (from == len(code) || !wordBytes[code[from]]) {
			return true
		}
	}
	return false
}

// Words yields each identifier in a line of code, with the text that follows it.
func Words(code string) iter.Seq2[string, string] {
	return func(yield func(word, rest string) bool) {
		for at := 0; at < len(code); at++ {
			start := at
			for at < len(code) && wordBytes[code[at]] {
				at++
			}
			if at > start && !yield(code[start:at], code[at:]) {
				return
			}
		}
	}
}

// AppendEssence appends what a formatter would not change in line i: it leaves out white space,
// commas and semicolons outside strings, and writes every quote alike.
func (f *File) AppendEssence(to []byte, i int) []byte {
	masked := f.maskedLine(i)
	for at, c := range []byte(f.Lines[i]) {
		switch {
		case c == '\'' || c == '"':
			to = append(to, '"')
		case c > ' ' && c != ',' && c != ';', masked[at] == StringByte && c >= ' ':
			to = append(to, c)
		}
	}
	return to
}

// WidenToLiterals extends the lines [from, to) until they cut no comment or string in two.
func (f *File) WidenToLiterals(from, to int) (int, int) {
	const reach = 400
	inLiteral := func(line int) bool {
		masked := f.maskedLine(line)
		return f.Kinds[line] <= Comment || masked[0] == StringByte || strings.HasSuffix(masked, "\x02\n")
	}
	for limit := max(0, from-reach); from > limit && inLiteral(from-1); {
		from--
	}
	for limit := min(len(f.Lines), to+reach); to < limit && inLiteral(to-1); {
		to++
	}
	return from, to
}
