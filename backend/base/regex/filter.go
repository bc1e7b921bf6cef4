package regex

import (
	"regexp/syntax"
	"strings"

	"github.com/samber/lo"
)

// filter passes the texts that hold the plain words that an expression needs.
type filter struct {
	need need
	// ignoresCase is set if any part of the expression does. All words are then looked for in lower case.
	ignoresCase bool
}

// need is met by a text that holds its literal, meets all of all, and meets one of any if there are some.
type need struct {
	literal  string
	all, any []need
}

func newFilter(expression string) filter {
	parsed := lo.Must(syntax.Parse(expression, syntax.Perl))
	f := filter{ignoresCase: ignoresCase(parsed)}
	f.need = f.needOf(parsed)
	return f
}

func ignoresCase(part *syntax.Regexp) bool {
	return part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase != 0 || lo.SomeBy(part.Sub, ignoresCase)
}

func (f filter) needOf(part *syntax.Regexp) need {
	inner := lo.Map(part.Sub, func(sub *syntax.Regexp, _ int) need { return f.needOf(sub) })
	needed := lo.Reject(inner, func(n need, _ int) bool { return n.isNothing() })
	switch part.Op {
	case syntax.OpLiteral:
		return need{literal: f.fold(string(part.Rune))}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		if len(needed) == 1 {
			return needed[0]
		}
		return need{all: needed}
	case syntax.OpAlternate:
		if len(needed) == len(inner) {
			return need{any: needed}
		}
	}
	return need{}
}

func (f filter) fold(s string) string {
	if f.ignoresCase {
		return strings.ToLower(s)
	}
	return s
}

func (f filter) passes(s string) bool { return f.need.isNothing() || f.need.isMetBy(f.fold(s)) }

func (n *need) isNothing() bool { return n.literal == "" && len(n.all) == 0 && len(n.any) == 0 }

func (n *need) isMetBy(s string) bool {
	for i := range n.all {
		if !n.all[i].isMetBy(s) {
			return false
		}
	}
	for i := range n.any {
		if n.any[i].isMetBy(s) {
			return true
		}
	}
	return len(n.any) == 0 && strings.Contains(s, n.literal)
}
