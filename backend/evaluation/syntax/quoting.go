package syntax

import "strings"

// quoting describes a string between two equal marks.
type quoting struct {
	mark string
	// raw strings have no escapes; multiline ones may hold newlines.
	raw, multiline bool
	// interpolation opens embedded code, which may hold strings of its own.
	interpolation string
}

// The most that is read of the code embedded in a string, and the deepest that strings nest.
const (
	maxEmbeddedBytes = 16000
	maxEmbeddedDepth = 8
)

func (q quoting) literal() literal {
	plain := q
	plain.interpolation = ""
	return literal{q.mark[0], false, func(src string, at int) extent {
		if !strings.HasPrefix(src[at:], q.mark) {
			return extent{}
		}
		end, closed := q.scan(src, at+len(q.mark), 0)
		if closed {
			return extent{start: at, end: end}
		}
		searched := end
		if q.interpolation != "" {
			end, closed = plain.scan(src, at+len(q.mark), 0)
		}
		if closed || q.multiline {
			return extent{at, end, searched}
		}
		// A one-line string left open was an apostrophe in markup, or a stray mark.
		return extent{searched: max(searched, end)}
	}}
}

// scan reads to the end of a string, or to where it is plain that there is none. It never goes back.
func (q quoting) scan(src string, from, depth int) (end int, closed bool) {
	for i := from; i < len(src); i++ {
		switch c := src[i]; {
		case c == q.mark[0] && strings.HasPrefix(src[i:], q.mark):
			return i + len(q.mark), true
		case c == '\n' && !q.multiline:
			return i, false
		case q.interpolation != "" && c == q.interpolation[0] && strings.HasPrefix(src[i:], q.interpolation):
			end, closed = q.scanEmbeddedCode(src[:min(len(src), i+maxEmbeddedBytes)], i+len(q.interpolation), depth+1)
			if !closed {
				return end, false
			}
			i = end - 1
		case c == '\\' && !q.raw:
			i++
			if strings.HasPrefix(src[min(i, len(src)):], "\r\n") {
				i++
			}
		}
	}
	return len(src), false
}

func (q quoting) scanEmbeddedCode(src string, from, depth int) (end int, closed bool) {
	if depth > maxEmbeddedDepth {
		return from, false
	}
	// Up to strayUntil, a quote has been seen to open nothing: it is in a comment or a pattern.
	open := 1
	var strayUntil ['\'' + 1]int
	for i := from; i < len(src); i++ {
		switch c := src[i]; {
		case c == '\\':
			i++
		case c == '{' || c == '(':
			open++
		case c == '}' || c == ')':
			open--
			if open == 0 {
				return i + 1, true
			}
		case c == q.mark[0] && len(q.mark) == 1:
			end, closed = q.scan(src, i+1, depth)
			if !closed {
				return end, false
			}
			i = end - 1
		case (c == '"' || c == '\'') && i >= strayUntil[c]:
			end, closed = quoting{mark: src[i : i+1]}.scan(src, i+1, depth)
			if closed {
				i = end - 1
			} else {
				strayUntil[c] = end
			}
		}
	}
	return len(src), false
}
