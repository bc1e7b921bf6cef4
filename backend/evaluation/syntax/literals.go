package syntax

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

func lineComment(marker string) literal {
	return literal{marker[0], true, func(src string, at int) (int, int) {
		if !strings.HasPrefix(src[at:], marker) {
			return 0, 0
		}
		return at, endOfLine(src, at)
	}}
}

// spacedComment is a line comment that must follow white space, as in shell scripts and YAML.
func spacedComment(marker string) literal {
	return lineComment(marker).when(func(src string, at int) bool { return at == 0 || src[at-1] <= ' ' })
}

func blockComment(opener, closer string) literal {
	return literal{opener[0], true, func(src string, at int) (int, int) {
		if !strings.HasPrefix(src[at:], opener) {
			return 0, 0
		}
		return at, past(src, at+len(opener), closer)
	}}
}

var nestedComment = literal{'/', true, func(src string, at int) (int, int) {
	if !strings.HasPrefix(src[at:], "/*") {
		return 0, 0
	}
	depth := 0
	for i := at; i+1 < len(src); i++ {
		if pair := src[i : i+2]; pair == "/*" {
			depth, i = depth+1, i+1
		} else if pair == "*/" {
			if depth, i = depth-1, i+1; depth == 0 {
				return at, i + 1
			}
		}
	}
	return at, len(src)
}}

// quoting describes a string between two equal marks.
type quoting struct {
	mark string
	// raw strings have no escapes; multiline ones may hold newlines.
	raw, multiline bool
	// interpolation opens embedded code, which may hold strings of its own.
	interpolation string
}

func (q quoting) literal() literal {
	return literal{q.mark[0], false, func(src string, at int) (int, int) {
		if !strings.HasPrefix(src[at:], q.mark) {
			return 0, 0
		}
		return at, q.end(src, at+len(q.mark), 0)
	}}
}

// end is 0 for a one-line string left open: that was an apostrophe in markup or a stray mark.
func (q quoting) end(src string, from, depth int) int {
	const maxDepth = 8
	for i := from; i < len(src); i++ {
		switch c := src[i]; {
		case c == q.mark[0] && strings.HasPrefix(src[i:], q.mark):
			return i + len(q.mark)
		case c == '\n' && !q.multiline:
			return 0
		case q.interpolation != "" && c == q.interpolation[0] && depth < maxDepth && strings.HasPrefix(src[i:], q.interpolation):
			i = q.endOfEmbeddedCode(src, i+len(q.interpolation), depth+1) - 1
		case c == '\\' && !q.raw:
			if i++; strings.HasPrefix(src[min(i, len(src)):], "\r\n") {
				i++
			}
		}
	}
	if q.multiline {
		return len(src)
	}
	return 0
}

func (q quoting) endOfEmbeddedCode(src string, from, depth int) int {
	const reach = 4000
	open := 1
	for i := from; i < min(len(src), from+reach); i++ {
		switch c := src[i]; c {
		case '{', '(':
			open++
		case '}', ')':
			if open--; open == 0 {
				return i + 1
			}
		case '"', '\'', '`':
			inner := quoting{mark: string(c)}
			if inner.mark == q.mark {
				inner = q
			}
			i = max(i, inner.end(src[:min(len(src), from+reach)], i+1, depth)-1)
		}
	}
	return from
}

func (l literal) when(applies func(src string, at int) bool) literal {
	return literal{l.first, l.comment, func(src string, at int) (int, int) {
		if !applies(src, at) {
			return 0, 0
		}
		return l.match(src, at)
	}}
}

// character leaves alone a quote that is a Rust lifetime or a C++ digit separator.
var character = literal{'\'', false, func(src string, at int) (int, int) {
	const longestEscape = 12
	if strings.HasPrefix(src[at:], `'\`) {
		return at, quoting{mark: "'"}.end(src[:min(len(src), at+longestEscape)], at+1, 0)
	}
	if _, size := utf8.DecodeRuneInString(src[at+1:]); strings.HasPrefix(src[at+1+size:], "'") {
		return at, at + size + 2
	}
	return 0, 0
}}

// docstring is a Python string that stands as a statement, and so is a comment.
func docstring(mark string) literal {
	asString := quoting{mark: mark, multiline: true}.literal().when(func(src string, at int) bool {
		before := strings.TrimRight(strings.TrimRight(src[:at], "ru"), " \t")
		previous := lastSignificant(src, len(before))
		return (before == "" || before[len(before)-1] == '\n') && !strings.ContainsRune("(,=[+\\%", rune(previous))
	})
	asString.comment = true
	return asString
}

var rustRawString = literal{'"', false, func(src string, at int) (int, int) {
	prefix := strings.TrimRight(src[:at], "#")
	if !strings.HasSuffix(prefix, "r") {
		return 0, 0
	}
	return len(prefix), past(src, at+1, `"`+src[len(prefix):at])
}}

var cppRawString = literal{'"', false, func(src string, at int) (int, int) {
	const longestTag = 17
	tag, _, found := strings.Cut(src[at+1:min(len(src), at+1+longestTag)], "(")
	if !found || !strings.HasSuffix(src[:at], "R") {
		return 0, 0
	}
	return at, past(src, at+1, ")"+tag+`"`)
}}

var verbatimString = literal{'"', false, func(src string, at int) (int, int) {
	if !strings.HasSuffix(src[:at], "@") && !strings.HasSuffix(src[:at], "@$") {
		return 0, 0
	}
	end := past(src, at+1, `"`)
	for strings.HasPrefix(src[end:], `"`) {
		end = past(src, end+1, `"`)
	}
	return at, end
}}

// regexLiteral tells a pattern from a division, and from a closing tag, by what comes before it.
var regexLiteral = literal{'/', false, func(src string, at int) (int, int) {
	before := strings.TrimRight(src[:at], " \t\r\n")
	if !strings.ContainsRune("(,=:[!&|?{;~\x00", rune(lastSignificant(src, at))) &&
		!strings.HasSuffix(before, "return") && !strings.HasSuffix(before, "=>") && !strings.HasSuffix(before, "when") {
		return 0, 0
	}
	const reach = 2000
	inClass := false
	for i := at + 1; i < min(len(src), at+reach) && src[i] != '\n'; i++ {
		switch c := src[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return at, i + 1
		}
	}
	return 0, 0
}}

var hereDocumentOpener = regexp.MustCompile(`^<<(?:<\s*['"]?([A-Za-z_]\w*)|[~-]['"]?([A-Za-z_]\w*)|['"]?([A-Z][A-Z_]+)\b)`)

var hereDocument = literal{'<', false, func(src string, at int) (int, int) {
	const reach = 80
	if !strings.HasPrefix(src[at:], "<<") {
		return 0, 0
	}
	match := hereDocumentOpener.FindStringSubmatch(src[at:min(len(src), at+reach)])
	if match == nil {
		return 0, 0
	}
	tag, start := match[1]+match[2]+match[3], min(len(src), endOfLine(src, at)+1)
	end := start
	for line := range strings.Lines(src[start:]) {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t"), tag); ok && (rest == "" || !wordBytes[rest[0]]) {
			return start, end + len(line) - len(rest)
		}
		end += len(line)
	}
	return 0, 0
}}

// percentLiteral is Ruby's %w[...], %q(...) and their kin.
var percentLiteral = literal{'%', false, func(src string, at int) (int, int) {
	if at+3 >= len(src) || !strings.ContainsRune("qQwWiIr", rune(src[at+1])) {
		return 0, 0
	}
	kind := strings.IndexByte("([{<|/", src[at+2])
	if kind < 0 {
		return 0, 0
	}
	open := 1
	for i := at + 3; i < len(src); i++ {
		switch src[i] {
		case '\\':
			i++
		case ")]}>|/"[kind]:
			if open--; open == 0 {
				return at, i + 1
			}
		case src[at+2]:
			open++
		}
	}
	return at, len(src)
}}

func atLineStart(src string, at int) bool { return at == 0 || src[at-1] == '\n' }

func endOfLine(src string, at int) int {
	if length := strings.IndexByte(src[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(src)
}

// past is the offset after the next closer, or the end of the text.
func past(src string, from int, closer string) int {
	if length := strings.Index(src[from:], closer); length >= 0 {
		return from + length + len(closer)
	}
	return len(src)
}

func lastSignificant(src string, before int) byte {
	for i := before - 1; i >= 0; i-- {
		if src[i] > ' ' {
			return src[i]
		}
	}
	return 0
}
