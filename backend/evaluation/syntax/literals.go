package syntax

import (
	"strings"
	"unicode/utf8"
)

func lineComment(marker string) literal {
	return literal{marker[0], true, func(src string, at int) extent {
		if !strings.HasPrefix(src[at:], marker) {
			return extent{}
		}
		return extent{start: at, end: endOfLine(src, at)}
	}}
}

// spacedComment is a line comment that must follow white space, as in shell scripts and YAML.
func spacedComment(marker string) literal {
	return lineComment(marker).when(func(src string, at int) bool { return at == 0 || src[at-1] <= ' ' })
}

func blockComment(opener, closer string) literal {
	return literal{opener[0], true, func(src string, at int) extent {
		if !strings.HasPrefix(src[at:], opener) {
			return extent{}
		}
		return extent{start: at, end: past(src, at+len(opener), closer)}
	}}
}

var nestedComment = literal{'/', true, func(src string, at int) extent {
	if !strings.HasPrefix(src[at:], "/*") {
		return extent{}
	}
	depth := 0
	for i := at; i+1 < len(src); i++ {
		if pair := src[i : i+2]; pair == "/*" {
			depth, i = depth+1, i+1
		} else if pair == "*/" {
			depth, i = depth-1, i+1
			if depth == 0 {
				return extent{start: at, end: i + 1}
			}
		}
	}
	return extent{start: at, end: len(src)}
}}

func (l literal) when(applies func(src string, at int) bool) literal {
	return literal{l.first, l.comment, func(src string, at int) extent {
		if !applies(src, at) {
			return extent{}
		}
		return l.match(src, at)
	}}
}

// character leaves alone a quote that is a Rust lifetime or a C++ digit separator.
var character = literal{'\'', false, func(src string, at int) extent {
	const longestEscape = 12
	if strings.HasPrefix(src[at:], `'\`) {
		end, closed := quoting{mark: "'"}.scan(src[:min(len(src), at+longestEscape)], at+1, 0)
		if !closed {
			return extent{}
		}
		return extent{start: at, end: end}
	}
	if _, size := utf8.DecodeRuneInString(src[at+1:]); strings.HasPrefix(src[at+1+size:], "'") {
		return extent{start: at, end: at + size + 2}
	}
	return extent{}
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

var rustRawString = literal{'"', false, func(src string, at int) extent {
	prefix := strings.TrimRight(src[:at], "#")
	if !strings.HasSuffix(prefix, "r") {
		return extent{}
	}
	return extent{start: len(prefix), end: past(src, at+1, `"`+src[len(prefix):at])}
}}

var cppRawString = literal{'"', false, func(src string, at int) extent {
	const longestTag = 17
	tag, _, found := strings.Cut(src[at+1:min(len(src), at+1+longestTag)], "(")
	if !found || !strings.HasSuffix(src[:at], "R") {
		return extent{}
	}
	return extent{start: at, end: past(src, at+1, ")"+tag+`"`)}
}}

var verbatimString = literal{'"', false, func(src string, at int) extent {
	if !strings.HasSuffix(src[:at], "@") && !strings.HasSuffix(src[:at], "@$") {
		return extent{}
	}
	end := past(src, at+1, `"`)
	for strings.HasPrefix(src[end:], `"`) {
		end = past(src, end+1, `"`)
	}
	return extent{start: at, end: end}
}}

// regexLiteral tells a pattern from a division, and from a closing tag, by what comes before it.
var regexLiteral = literal{'/', false, func(src string, at int) extent {
	before := strings.TrimRight(src[:at], " \t\r\n")
	if !strings.ContainsRune("(,=:[!&|?{;~\x00", rune(lastSignificant(src, at))) &&
		!strings.HasSuffix(before, "return") && !strings.HasSuffix(before, "=>") && !strings.HasSuffix(before, "when") {
		return extent{}
	}
	const reach = 2000
	inClass := false
	i := at + 1
	for ; i < min(len(src), at+reach) && src[i] != '\n'; i++ {
		switch c := src[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return extent{start: at, end: i + 1}
		}
	}
	return extent{searched: i}
}}

// phpTag opens some PHP, and phpMarkup lies between two stretches of it. Neither is part of a statement.
var (
	phpTag = literal{'<', true, func(src string, at int) extent {
		for _, tag := range []string{"<?php", "<?=", "<?"} {
			if strings.HasPrefix(src[at:], tag) {
				return extent{start: at, end: at + len(tag)}
			}
		}
		return extent{}
	}}
	phpMarkup = literal{'?', true, func(src string, at int) extent {
		if !strings.HasPrefix(src[at:], "?>") {
			return extent{}
		}
		return extent{start: at, end: before(src, at+len("?>"), "<?")}
	}}
)

// rubyData is what follows __END__, which is not run.
var rubyData = literal{'_', true, func(src string, at int) extent {
	if !atLineStart(src, at) || !strings.HasPrefix(src[at:], "__END__") {
		return extent{}
	}
	return extent{start: at, end: len(src)}
}}

// percentLiteral is Ruby's %w[...], %q(...) and their kin.
var percentLiteral = literal{'%', false, func(src string, at int) extent {
	if at+3 >= len(src) || !strings.ContainsRune("qQwWiIr", rune(src[at+1])) {
		return extent{}
	}
	kind := strings.IndexByte("([{<|/", src[at+2])
	if kind < 0 {
		return extent{}
	}
	open := 1
	for i := at + 3; i < len(src); i++ {
		switch src[i] {
		case '\\':
			i++
		case ")]}>|/"[kind]:
			open--
			if open == 0 {
				return extent{start: at, end: i + 1}
			}
		case src[at+2]:
			open++
		}
	}
	return extent{start: at, end: len(src)}
}}

// notEscaped is false for a mark after a backslash, which a shell takes as it stands.
func notEscaped(src string, at int) bool {
	return (at-len(strings.TrimRight(src[:at], `\`)))%2 == 0
}

// after accepts a mark that directly follows a prefix, as in r"raw".
func after(prefix string) func(src string, at int) bool {
	return func(src string, at int) bool { return strings.HasSuffix(src[:at], prefix) }
}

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
