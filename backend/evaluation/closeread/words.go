package closeread

import (
	"iter"
	"strings"
)

// words yields the lower-cased words of some code, with names cut at underscores and capitals: "InsecureTLS_ok" has three.
// A word is valid only until the next one.
func words(code string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var buffer [32]byte
		word := buffer[:0]
		for at := 0; at <= len(code); at++ {
			var c byte
			if at < len(code) {
				c = code[at]
			}
			inWord := isLower(c) || isUpper(c) || isDigit(c)
			if len(word) > 0 && (!inWord || startsHump(code, at)) {
				if !yield(word) {
					return
				}
				word = word[:0]
			}
			if inWord && len(word) < len(buffer) {
				word = append(word, c|0x20)
			}
		}
	}
}

func startsHump(code string, at int) bool {
	return isUpper(code[at]) && (!isUpper(code[at-1]) || at+1 < len(code) && isLower(code[at+1]))
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// phrase spells code as its words with a space between them, so that one pattern knows is_admin, isAdmin and IsAdmin.
func phrase(code string) string {
	var spelled strings.Builder
	for word := range words(code) {
		if spelled.Len() > 0 {
			spelled.WriteByte(' ')
		}
		spelled.Write(word)
	}
	return spelled.String()
}

type set map[string]bool

func setOf(list string) set {
	s := set{}
	for word := range strings.FieldsSeq(list) {
		s[word] = true
	}
	return s
}

// occursIn reports whether one of the set is among the words of some code.
func (s set) occursIn(code string) bool {
	for word := range words(code) {
		if s[string(word)] {
			return true
		}
	}
	return false
}
