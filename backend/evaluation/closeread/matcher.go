package closeread

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"
)

// matcher is a regular expression that first looks for the plain text that any match must hold, which is many times quicker.
// It is compiled when that text first turns up, so that the tables do not slow the program's start.
type matcher struct {
	needs    need
	compiled func() *regexp.Regexp
}

// need is met by a text that holds its literal, meets all of all, and meets one of any if there are some.
type need struct {
	literal  string
	all, any []need
}

var (
	unwrapped = strings.NewReplacer("\n", "", "\t", "")
	shorthand = strings.NewReplacer(" ", `\s*`, "≔", `["'\]]*\s*(?:=>|[=:>])\s*[\[(]?\s*["']?`)
)

// loose compiles a pattern that ignores letter case, and in which a space stands for any white space or none.
// "≔" stands for what comes between a key and its value in any format: = or : or => or >, with quotes and an opening bracket.
// A line break and its indentation stand for nothing.
func loose(pattern string) *matcher {
	return newMatcher("(?i)" + shorthand.Replace(unwrapped.Replace(pattern)))
}

// anyPhrase compiles a list of phrases, parted by "|", that match whole words of what phrase returns.
func anyPhrase(list string) *matcher {
	return newMatcher(`\b(?:` + unwrapped.Replace(list) + `)\b`)
}

func newMatcher(pattern string) *matcher {
	parsed := lo.Must(syntax.Parse(pattern, syntax.Perl))
	return &matcher{needOf(parsed), sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })}
}

func needOf(pattern *syntax.Regexp) need {
	var parts []need
	for _, sub := range pattern.Sub {
		parts = append(parts, needOf(sub))
	}
	switch pattern.Op {
	case syntax.OpLiteral:
		return need{literal: strings.ToLower(string(pattern.Rune))}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return need{all: parts}
	case syntax.OpAlternate:
		return need{any: parts}
	}
	return need{}
}

func (n need) isMetBy(lower string) bool {
	for _, part := range n.all {
		if !part.isMetBy(lower) {
			return false
		}
	}
	return strings.Contains(lower, n.literal) &&
		(n.any == nil || slices.ContainsFunc(n.any, func(part need) bool { return part.isMetBy(lower) }))
}

func (m *matcher) mayMatch(s string) bool { return m.needs.isMetBy(strings.ToLower(s)) }

// MatchString reports whether s holds a match.
func (m *matcher) MatchString(s string) bool { return m.mayMatch(s) && m.compiled().MatchString(s) }

// all lists each match with its groups.
func (m *matcher) all(s string) [][]string {
	if !m.mayMatch(s) {
		return nil
	}
	return m.compiled().FindAllStringSubmatch(s, -1)
}

// first is the first match with its groups, or nil.
func (m *matcher) first(s string) []string { return lo.FirstOrEmpty(m.all(s)) }

func (m *matcher) without(s string) string { return m.compiled().ReplaceAllString(s, "") }
