// Package regex is package regexp for the hundreds of expressions that read each commit. Most texts lack the plain words
// that a match must hold, and looking for those first is many times quicker.
package regex

import (
	"regexp"
	"sync"
	"testing"
)

// Regex gives the same answers as a regexp.Regexp. It is compiled on first use, so that tables do not slow the program's start.
type Regex struct {
	compiled func() *regexp.Regexp
	filter   func() filter
}

// New takes an expression that is known to be valid. Tests compile each at once, so that a bad one fails them all.
func New(expression string) *Regex {
	r := &Regex{
		compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) }),
		filter:   sync.OnceValue(func() filter { return newFilter(expression) }),
	}
	if testing.Testing() {
		r.compiled()
	}
	return r
}

// Compiled is the plain expression, for what Regex has no method for.
func (r *Regex) Compiled() *regexp.Regexp { return r.compiled() }

// MayMatch is false only if s holds no match.
func (r *Regex) MayMatch(s string) bool { return r.filter().passes(s) }

// MatchString reports whether s holds a match.
func (r *Regex) MatchString(s string) bool { return r.MayMatch(s) && r.compiled().MatchString(s) }

// FindString is the first match, or "".
func (r *Regex) FindString(s string) string {
	if !r.MayMatch(s) {
		return ""
	}
	return r.compiled().FindString(s)
}

// FindStringSubmatch is the first match with its groups, or nil.
func (r *Regex) FindStringSubmatch(s string) []string {
	if !r.MayMatch(s) {
		return nil
	}
	return r.compiled().FindStringSubmatch(s)
}

// FindAllString lists up to most matches, or all for -1.
func (r *Regex) FindAllString(s string, most int) []string {
	if !r.MayMatch(s) {
		return nil
	}
	return r.compiled().FindAllString(s, most)
}

// FindAllStringSubmatch is FindAllString with each match's groups.
func (r *Regex) FindAllStringSubmatch(s string, most int) [][]string {
	if !r.MayMatch(s) {
		return nil
	}
	return r.compiled().FindAllStringSubmatch(s, most)
}

// FindAllStringSubmatchIndex is FindAllStringSubmatch in offsets.
func (r *Regex) FindAllStringSubmatchIndex(s string, most int) [][]int {
	if !r.MayMatch(s) {
		return nil
	}
	return r.compiled().FindAllStringSubmatchIndex(s, most)
}

// ReplaceAllString replaces each match. In the replacement, $1 stands for a group.
func (r *Regex) ReplaceAllString(s, replacement string) string {
	if !r.MayMatch(s) {
		return s
	}
	return r.compiled().ReplaceAllString(s, replacement)
}
