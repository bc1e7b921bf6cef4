package syntax

import (
	"slices"
	"strings"
)

// endOfLabel returns the token after an annotation, a label or a block's parameters, which are statements of their own, or else first.
func (s *splitter) endOfLabel(first, limit int) int {
	kind := s.kind(first)
	if s.kind(first-1) == '{' && s.language.has(bracesAreBlocks) && s.tokens[first-1].role&roleControlBody == 0 {
		if next := s.endOfLambdaParameters(first, limit); next > first {
			return next
		}
	}
	if next := s.endOfAnnotation(first); next > first {
		return min(next, limit)
	}
	switch keyword := s.text(first); {
	case kind == '\'' && s.kind(first+2) == ':' && first+3 < limit: // Rust's 'outer:
		return first + 3
	case kind == word && (keyword == "case" || keyword == "default" && (s.kind(first+1) == ':' || s.kind(first+1) == thinArrow)):
		return s.endOfCase(first, limit)
	case kind == word && s.kind(first+1) == ':' && first+2 < limit:
		isLoop := slices.Contains([]string{"for", "while", "do", "switch", "repeat"}, s.text(first+2))
		if isLoop || s.language == Go || s.language.Family == "C" {
			return first + 2
		}
	}
	return first
}

// endOfAnnotation returns the token after @Name(...), #[...] or C#'s [...], or else first.
func (s *splitter) endOfAnnotation(first int) int {
	switch kind := s.kind(first); {
	case kind == '@' && s.kind(first+1) == word && s.text(first+1) != "interface" && s.language != PHP:
		at := first + 2
		for (s.kind(at) == '.' || s.kind(at) == ':') && s.kind(at+1) == word && s.joined(at) {
			at += 2
		}
		if s.closed(at, '(') {
			return s.after(at)
		}
		return at
	case kind == '#' && s.closed(first+1, '['):
		return s.after(first + 1)
	case kind == '#' && s.kind(first+1) == '!' && s.closed(first+2, '['):
		return s.after(first + 2)
	case s.language == CSharp && s.closed(first, '['):
		return s.after(first)
	}
	return first
}

func (s *splitter) endOfCase(first, limit int) int {
	for at, steps := first+1, 0; at < limit && steps < headerReach; at, steps = s.after(at), steps+1 {
		kind := s.kind(at)
		switch {
		case s.language == Scala && kind == fatArrow, s.language == Java && kind == thinArrow, s.language != Scala && kind == ':':
			return at + 1
		case kind == ';' || s.tokens[at].role&roleType != 0 && at == first+1 || s.startsLine(at) && !s.continuesLine(at):
			return first
		}
	}
	return first
}

// endOfLambdaParameters returns the token after Kotlin's "a, b ->", Scala's "a =>" or Swift's "a, b in", or else first.
func (s *splitter) endOfLambdaParameters(first, limit int) int {
	const longest = 16
	for at, steps := first, 0; at < limit && steps < longest; at, steps = s.after(at), steps+1 {
		kind := s.kind(at)
		switch {
		case s.language == Kotlin && kind == thinArrow, s.language == Scala && kind == fatArrow, s.language == Swift && s.text(at) == "in":
			return at + 1
		case s.tokens[at].role != 0 || !strings.ContainsRune("a,:([<>?", rune(kind)) && kind != thinArrow:
			return first
		case at > first && s.startsLine(at) && !s.continuesLine(at), s.text(at) == "val" || s.text(at) == "var":
			return first
		}
	}
	return first
}

// endOfBareHeader returns the token after "if (a)" or "else" when the body has no braces, or else first.
func (s *splitter) endOfBareHeader(first, limit int) (next int, found bool) {
	if s.tokens[first].role&roleBlock == 0 || s.language.has(bareConditions) || s.depth >= maxBlockDepth || s.opensIndented(first) {
		return first, false
	}
	next = first + 1
	isElse := s.text(first) == "else"
	if isElse && s.text(next) == "if" {
		next++
		isElse = false
	}
	if !isElse {
		if !s.closed(next, '(') {
			return first, false
		}
		next = s.after(next)
	}
	if next >= limit || !strings.ContainsRune(`a"(*+-[!\`, rune(s.kind(next))) {
		return first, false
	}
	if s.text(next) == "when" && s.language == CSharp || s.opensIndented(next) {
		return first, false
	}
	// The "while (a)" that ends a do-while has no body, whether or not a semicolon follows.
	if s.text(first) == "while" && s.kind(first-1) == '}' && s.text(int(s.tokens[first-1].match)-1) == "do" {
		return first, false
	}
	return next, true
}
