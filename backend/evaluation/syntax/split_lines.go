package syntax

import "strings"

// joiningWords stand between two parts of a statement, so a line that ends or begins with one is not a whole statement.
var joiningWords = wordSet("as extends implements instanceof satisfies with where throws and or by")

// continuesLine reports whether token i, the first on its line, goes on with the statement above.
func (s *splitter) continuesLine(i int) bool {
	previous, next := s.kind(i-1), s.kind(i)
	switch {
	case previous == '\\':
		return true
	case previous == ';' || s.language.IndentationMatters():
		return false
	case s.language.structure == byCommand:
		return previous == logical || previous == '|'
	case s.language.has(semicolonsEndIt):
		// A macro such as Q_OBJECT stands alone, with no semicolon.
		return s.tokens[i].role&(roleBlock|roleType) == 0 || previous != ')' || s.language.Family != "C"
	case previous == '+' || previous == '-':
		return s.kind(i-2) != previous && s.kind(i-2) != ':'
	case previous == '*':
		return s.kind(i-2) != '.' && s.language != Go || !s.joined(i-1)
	case previous == '?' || previous == '>' && s.language != Go:
		if !s.joined(i-1) && !s.startsLine(i-1) {
			return true
		}
	case previous == '|' && s.language.structure == byKeyword:
		return next == '.'
	case previous == '.' && s.kind(i-2) == '.':
		return false // a range with no end
	case previous >= logical || strings.ContainsRune(",.=/%|&:<>^", rune(previous)):
		return true
	}
	switch {
	case s.language == Go:
		return false
	case s.language.structure == byKeyword:
		return next == '.' || next == '&' || s.text(i-1) == "and" || s.text(i-1) == "or"
	case s.tokens[i-1].role&roleFunction != 0:
		return true
	case next == word:
		return s.joinsParts(i) || s.joinsParts(i-1) && s.kind(i-2) != '.'
	case next == '+' || next == '-' || next == '*' || next == '/' || next == '%':
		return !s.joined(i + 1)
	}
	return next >= logical || strings.ContainsRune(".?:|=<>{,", rune(next))
}

// joinsParts tells such a word from a name that is spelled the same, as in with(a) and "by = 1".
func (s *splitter) joinsParts(i int) bool {
	return s.kind(i) == word && s.kind(i+1) == word && s.kind(i-1) != '=' && s.text(i-1) != "return" && joiningWords[s.text(i)]
}
