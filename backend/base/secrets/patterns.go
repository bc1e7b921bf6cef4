package secrets

import (
	"regexp"
	"sync"
)

// lazily compiles a pattern when it is first needed. Most never are, and the program should start fast.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// appendMatches adds each place where a pattern's secret stands.
func appendMatches(matches []Match, pattern *regexp.Regexp, line string) []Match {
	for _, at := range pattern.FindAllStringSubmatchIndex(line, -1) {
		start, end := firstGroup(at)
		matches = append(matches, Match{Start: start, End: end})
	}
	return matches
}

// firstGroup is the first group of a match that holds something, or else the whole match.
func firstGroup(at []int) (start, end int) {
	for i := 2; i < len(at); i += 2 {
		if at[i] < at[i+1] {
			return at[i], at[i+1]
		}
	}
	return at[0], at[1]
}

// byteSet tells in one step whether a byte is among some.
type byteSet [256]bool

const (
	digits        = "0123456789"
	alphanumerics = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ" + digits
)

func newByteSet(members string) *byteSet {
	var set byteSet
	for i := range len(members) {
		set[members[i]] = true
	}
	return &set
}

// endOfRun is the first offset from the given one whose byte is not in the set.
func (s *byteSet) endOfRun(text string, from int) int {
	for from < len(text) && s[text[from]] {
		from++
	}
	return from
}

// startOfRun is where the run of the set's bytes begins that ends at the given offset.
func (s *byteSet) startOfRun(text string, to int) int {
	for to > 0 && s[text[to-1]] {
		to--
	}
	return to
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isUpper(c) || isLower(c) }
