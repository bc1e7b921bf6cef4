package grade

import (
	"slices"
	"strings"
)

// weigh counts the names, values and operators that a reader of a statement must hold at once.
// A list, or a chain of calls, is read an item at a time, so only its heaviest few items count, and of a literal in braces only one.
func weigh(code string) int {
	weight, _ := weighUntilClosed(code, 0, heldItems, 0)
	return weight
}

const (
	heldItems = 3
	// deepestBrackets bounds the recursion.
	deepestBrackets = 32
)

// weighUntilClosed reads from an offset to the bracket that closes the current one, and returns the offset after that.
func weighUntilClosed(code string, at, held, depth int) (weight, next int) {
	var heaviest [heldItems]int
	item := 0
	endItem := func() {
		lightest := slices.Index(heaviest[:held], slices.Min(heaviest[:held]))
		heaviest[lightest], item = max(heaviest[lightest], item), 0
	}
	for at < len(code) {
		c := code[at]
		at++
		switch {
		case c == ')' || c == ']' || c == '}':
			endItem()
			return heaviest[0] + heaviest[1] + heaviest[2], at
		case (c == '(' || c == '[' || c == '{') && depth < deepestBrackets:
			inner, heldInside := 0, heldItems
			if c == '{' {
				heldInside = 1
			}
			inner, at = weighUntilClosed(code, at, heldInside, depth+1)
			item += 1 + inner
			if strings.HasPrefix(code[at:], ".") {
				endItem()
			}
		case c == ',' || c == ';':
			endItem()
		case isWordByte(c):
			at = skip(code, at, isWordByte)
			item++
		case isOperatorByte(c):
			at = skip(code, at, isOperatorByte)
			item++
		}
	}
	endItem()
	return heaviest[0] + heaviest[1] + heaviest[2], at
}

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
