package grade

import (
	"strings"
)

// weigh counts the names, values, calls and operators that a reader of a statement must hold at once. A path such as a.b.c is one name,
// and an argument's label is none. A list or a chain of calls is read an item at a time, so only its two heaviest items count,
// and of a literal in braces only one.
func weigh(code string) int {
	weight, _ := weighUntilClosed(code, 0, 0, 0)
	return weight
}

// deepestBrackets bounds the recursion.
const deepestBrackets = 32

// weighUntilClosed reads from an offset to the end of the bracket that was opened, and returns the offset after that.
func weighUntilClosed(code string, at int, opened byte, depth int) (weight, next int) {
	var item, heaviest, second int
	endItem := func() {
		heaviest, second, item = max(heaviest, item), max(second, min(heaviest, item)), 0
	}
	for at < len(code) && code[at] != ')' && code[at] != ']' && code[at] != '}' {
		c := code[at]
		at++
		switch {
		case (c == '(' || c == '[' || c == '{') && depth < deepestBrackets:
			var inner int
			inner, at = weighUntilClosed(code, at, c, depth+1)
			item += max(1, inner)
			if strings.HasPrefix(code[at:], ".") {
				endItem()
			}
		case c == ',' || c == ';':
			endItem()
		case isWordByte(c):
			at = skip(code, at, isPathByte)
			if depth > 0 && item == 0 && startsWithLabelSign(code[at:]) {
				at++
			} else {
				item++
			}
		case isOperatorByte(c):
			at = skip(code, at, isOperatorByte)
			item++
		}
	}
	endItem()
	if opened == '{' {
		second = 0
	}
	return heaviest + second, min(len(code), at+1)
}

// startsWithLabelSign knows the sign in "name: value" and "name=value".
func startsWithLabelSign(code string) bool {
	return len(code) > 1 && (code[0] == ':' || code[0] == '=') && !strings.ContainsAny(code[1:2], ":=>")
}

func isPathByte(c byte) bool { return isWordByte(c) || c == '.' }

func skip(code string, at int, accepts func(byte) bool) int {
	for at < len(code) && accepts(code[at]) {
		at++
	}
	return at
}

func isWordByte(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c == '$' || c == '"' || c >= 0x80
}

func isOperatorByte(c byte) bool { return strings.IndexByte("+-*/%=<>!&|^~?", c) >= 0 }

// isMarkup reports whether a statement holds JSX, which is read as a tree and not as one expression.
func isMarkup(code string) bool { return strings.Contains(code, "</") || strings.Contains(code, "/>") }
