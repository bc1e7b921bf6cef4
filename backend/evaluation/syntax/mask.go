package syntax

import (
	"bytes"
	"strings"
	"sync"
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
	// match looks for the literal whose first byte is src[at].
	match func(src string, at int) extent
}

// extent is where a literal lies. Its end is 0 if there is none.
type extent struct {
	start, end int
	// searched is how far the text was read, if that is beyond the end.
	searched int
}

// maxLiterals is the most kinds of literal that a language can have.
const maxLiterals = 16

// masker blanks out comments and strings, and keeps each byte and newline in its place.
type masker struct {
	language *Language
	text     string
	out      []byte
	// hereDocuments lists where each one's body starts.
	hereDocuments []int
	// lookedFar is set if a literal ran past the part to be masked, or if lines were searched in vain for the end of one.
	lookedFar bool
}

var maskers = sync.Pool{New: func() any { return &masker{} }}

func newMasker(f *File) *masker {
	m := maskers.Get().(*masker)
	*m = masker{language: f.Language, text: f.Text, out: append(m.out[:0], f.Text...)}
	return m
}

func (m *masker) release() {
	m.text = ""
	maskers.Put(m)
}

// maskProgram masks the text from one offset to another, as if there were no more of it.
func (m *masker) maskProgram(from, to int) { m.mask(m.text[from:to], from, 0, to-from) }

// maskPart masks the text from one offset to another, where no literal is open.
func (m *masker) maskPart(from, to int) { m.mask(m.text, 0, from, to) }

// mask masks the literals that open in src[from:to]. src begins at an offset of the text.
func (m *masker) mask(src string, offset, from, to int) {
	// A search that is read again afterwards is charged to a budget. Once that is spent, its kind of literal is not
	// looked for in the same stretch again, so that a file of unclosed quotes takes linear time.
	const rereadsPerByte = 16
	budget := rereadsPerByte * len(src)
	var pausedUntil [maxLiterals]int
	body := extent{start: len(src)}
	opensLiteral := &m.language.opensLiteral
	for at := skipPlain(src[:to], from, opensLiteral); at < to; at = skipPlain(src[:to], at+1, opensLiteral) {
		if at >= body.start {
			at, body = max(at, body.end)-1, extent{start: len(src)}
			continue
		}
		for i := range m.language.literals {
			candidate := &m.language.literals[i]
			if candidate.first != src[at] || at < pausedUntil[i] {
				continue
			}
			found := candidate.match(src, at)
			budget -= max(0, found.searched-at)
			if budget < 0 {
				pausedUntil[i] = found.searched
			}
			searchedInVain := src[max(at, found.end):min(len(src), max(at, found.end, found.searched))]
			if budget < 0 || found.end > to || strings.Contains(strings.TrimSuffix(searchedInVain, "\n"), "\n") {
				m.lookedFar = true
			}
			if found.end == 0 {
				continue
			}
			blank(m.out[offset+found.start:offset+found.end], candidate.comment)
			if found.start > at {
				body = found
				m.hereDocuments = append(m.hereDocuments, offset+found.start)
			} else {
				at = found.end - 1
			}
			break
		}
	}
}

// skipPlain returns the first offset from at on whose byte may open a literal, or one past the text.
func skipPlain(src string, at int, opensLiteral *[256]bool) int {
	for at < len(src) && !opensLiteral[src[at]] {
		at++
	}
	return at
}

// maskHunks masks the parts of a file that a diff showed.
func (m *masker) maskHunks(f *File) {
	for _, span := range f.Known {
		// A hunk may open in the middle of a block comment.
		for ; m.language.blockComments && span.Start < span.End && continuesComment(f.Lines[span.Start]); span.Start++ {
			fill(m.out[f.offsets[span.Start]:f.offsets[span.Start+1]], commentByte)
		}
		m.maskProgram(int(f.offsets[span.Start]), int(f.offsets[span.End]))
	}
}

func continuesComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "*" || line == "*/" || strings.HasPrefix(line, "* ")
}

// blank overwrites a literal. A string gets double quotes on its first and last bytes that are not newlines.
func blank(span []byte, isComment bool) {
	if isComment {
		fill(span, commentByte)
		return
	}
	span = bytes.Trim(span, "\n")
	if len(span) >= 2 {
		fill(span, StringByte)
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
