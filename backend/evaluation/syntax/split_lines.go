package syntax

import "strings"

// joiningWords stand between two parts of a statement, so a line that ends or begins with one is not a whole statement.
var joiningWords = wordSet("as extends implements instanceof satisfies with where throws and or by")

// continuesLine reports whether token i, the first on its line, goes on with the statement above.
func (s *splitter) continuesLine(i int) bool {
	switch previous := s.kind(i - 1); {
	case previous == '\\':
		return true
	case previous == ';' || s.language.IndentationMatters():
		return false
	case s.language.structure == byCommand:
		return previous == logical || previous == '|'
	case s.language.has(semicolonsEndIt):
		// A macro such as Q_OBJECT stands alone, with no semicolon.
		return s.tokens[i].role&(roleBlock|roleType) == 0 || previous != ')' || s.language.Family != "C"
	}
	return s.endsOpen(i-1) || s.startsJoined(i)
}

// endsOpen reports whether token i, the last on its line, needs more after it.
func (s *splitter) endsOpen(i int) bool {
	switch last := s.kind(i); {
	case last == '+' || last == '-':
		return s.kind(i-1) != last && s.kind(i-1) != ':'
	case last == '*':
		return s.kind(i-1) != '.' && s.language != Go || !s.joined(i)
	case last == '?' || last == '>' && s.language != Go: // not the end of a type
		return !s.joined(i) && !s.startsLine(i)
	case last == '|':
		return s.language != Ruby
	case last == '.':
		return s.kind(i-1) != '.' // not a range with no end
	case last != word:
		return last >= logical || strings.ContainsRune(",=/%&:<>^", rune(last))
	case s.language == Go:
		return false
	case s.language == Ruby:
		return s.text(i) == "and" || s.text(i) == "or"
	}
	return s.tokens[i].role&roleFunction != 0 || s.joinsParts(i) && s.kind(i-1) != '.'
}

// startsJoined reports whether token i, the first on its line, cannot begin a statement.
func (s *splitter) startsJoined(i int) bool {
	switch next := s.kind(i); {
	case s.language == Go:
		return false
	case s.language == Ruby:
		return next == '.' || next == '&'
	case next == word:
		return s.joinsParts(i)
	case strings.ContainsRune("+-*/%", rune(next)):
		return !s.joined(i + 1)
	default:
		return next >= logical || strings.ContainsRune(".?:|=<>{,", rune(next))
	}
}

// joinsParts tells such a word from a name that is spelled the same, as in with(a) and "by = 1".
func (s *splitter) joinsParts(i int) bool {
	return s.kind(i) == word && s.kind(i+1) == word && s.kind(i-1) != '=' && s.text(i-1) != "return" && joiningWords[s.text(i)]
}
