package commitmsg

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"quorum/backend/base/regex"
)

// These stand in a list of words for what is not a word.
const (
	pause     = ","
	reference = "#"
	quoted    = "`"
)

var ticket = regex.New(`^[A-Z][A-Z0-9]+-\d+$`)

// split gives a text's words in lower case, without accents or apostrophes. Paths, names in code and hyphenated
// words stay whole, so that "fixed-size" and "crash.go" are not taken for "fixed" and "crash".
func split(text string) []string {
	words := make([]string, 0, len(text)/5+1)
	for text != "" {
		var word string
		word, text = cutWord(text)
		repeatsPause := word == pause && (len(words) == 0 || words[len(words)-1] == pause)
		if word != "" && !repeatsPause {
			words = append(words, word)
		}
	}
	if len(words) > 0 && words[len(words)-1] == pause {
		return words[:len(words)-1]
	}
	return words
}

// cutWord takes a word, or else one character, off the front of a text.
func cutWord(text string) (word, rest string) {
	first, size := utf8.DecodeRuneInString(text)
	switch {
	case isSyllable(first):
		return text[:size], text[size:]
	case first == '`':
		_, after, closed := strings.Cut(text[size:], "`")
		if closed {
			return quoted, after
		}
	case first == '#' && len(text) > 1 && unicode.IsDigit(rune(text[1])):
		return reference, strings.TrimLeft(text[1:], "0123456789")
	case strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://"):
		_, after, _ := strings.Cut(text, " ")
		return reference, after
	case isWordRune(first):
		end := wordEnd(text)
		if text[end-1] <= '9' && ticket.MatchString(text[:end]) && !standardName.MatchString(text[:end]) {
			return reference, text[end:]
		}
		return fold(text[:end]), text[end:]
	case strings.ContainsRune(",;:.!?-+&，。；：、", first):
		return pause, text[size:]
	}
	return "", text[size:]
}

func wordEnd(text string) int {
	for at, r := range text {
		if isWordRune(r) {
			continue
		}
		if !strings.ContainsRune("./-'’", r) {
			return at
		}
		next, _ := utf8.DecodeRuneInString(text[at+utf8.RuneLen(r):])
		if !isWordRune(next) {
			return at
		}
	}
	return len(text)
}

func isWordRune(r rune) bool {
	return r == '_' || unicode.IsDigit(r) || (unicode.IsLetter(r) || unicode.IsMark(r) && r < 0xFE00) && !isSyllable(r)
}

// isSyllable reports whether a character is of a script that does not part its words, or their endings, with spaces.
// Each such character counts as a word.
func isSyllable(r rune) bool {
	return r >= utf8.RuneSelf && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// fold lets "düzelt" match "duzelt", since people type both.
func fold(word string) string {
	return strings.Map(func(r rune) rune {
		r = unicode.ToLower(r)
		switch {
		case r == '\'' || r == '’' || r >= utf8.RuneSelf && unicode.IsMark(r):
			return -1
		case r == 'ı':
			return 'i'
		case r == 'ł':
			return 'l'
		case r >= utf8.RuneSelf && (r == 'ё' || unicode.Is(unicode.Latin, r)):
			base, _ := utf8.DecodeRuneInString(norm.NFD.String(string(r)))
			return base
		}
		return r
	}, word)
}

// length counts words, with two syllables to a word.
func length(words []string) int {
	halves := 0
	for _, word := range words {
		first, _ := utf8.DecodeRuneInString(word)
		if isSyllable(first) {
			halves++
		} else if word != pause && word != reference {
			halves += 2
		}
	}
	return halves / 2
}
