package commitmsg

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/change"
)

// withoutFalseFriends blanks the "fixed" of "a fixed seed" and the "crash" of "crash reporter".
func withoutFalseFriends(words []string) []string {
	words = slices.Clone(words)
	for start := range words {
		end := falseFriends.endAt(words, start)
		for at := start; at < end; at++ {
			if fixes.endAt(words, at)+faults.endAt(words, at)+symptoms.endAt(words, at) > 0 {
				words[at] = quoted
			}
		}
	}
	return words
}

var versionNumber = regex.New(`^(?:[\w-]+-)?v?\d+\.\d`)

// namesAVersion is true of "v1.2.0", "Version 1.2" and "1.2.0 release".
func namesAVersion(words []string) bool {
	rest := lo.Without(words, "version", "release", "released", "prepare", "for", pause, reference)
	return len(rest) == 1 && versionNumber.MatchString(rest[0])
}

// complains is true of a subject that opens as a bug report does: "Dates were shown a day early".
func complains(words []string) bool {
	const latestStart, reach = 5, 4
	at := complaints.index(words)
	return at > 0 && at <= latestStart && !asides.in(words[:min(len(words), at+reach)])
}

// isCosmetic spares a real fault that a typo caused or a linter found.
func isCosmetic(words []string) bool {
	return cosmetics.in(words) && !faults.in(words) && !consequences.in(words)
}

func isTidying(object []string) bool {
	object = symptoms.without(object)
	return tidying.in(object) && len(fillers.without(tidying.without(object))) == 0
}

// objectOf gives the words up to the first preposition or pause.
func objectOf(words []string) []string {
	for len(words) > 0 && (words[0] == pause || words[0] == reference || words[0] == "for") {
		words = words[1:]
	}
	for at := range words {
		if endsClause(words, at) || preposition.endAt(words, at) > 0 {
			return words[:at]
		}
	}
	return words
}

func endsWith(words []string, wanted phrases) bool {
	const longestPhrase = 4
	for len(words) > 0 && (words[len(words)-1] == reference || words[len(words)-1] == pause) {
		words = words[:len(words)-1]
	}
	for at := max(0, len(words)-longestPhrase); at < len(words); at++ {
		if wanted.endAt(words, at) == len(words) {
			return true
		}
	}
	return false
}

// endsWithFix is for "Export button fix", and for the languages that put their verb last.
func endsWithFix(words []string) bool {
	for len(words) > 0 && isHiragana(words[len(words)-1]) && !endsWith(words, fixes) {
		words = words[:len(words)-1]
	}
	return endsWith(words, fixes) && !slices.Contains(words, "and")
}

func isHiragana(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.Is(unicode.Hiragana, first)
}

// verb is the word that says what was done, with its place among the words.
type verb struct {
	intent change.Intent
	at     int
}

func firstVerb(words []string) verb {
	for at := range words {
		for _, candidate := range verbs {
			if candidate.phrases.endAt(words, at) > 0 {
				return verb{candidate.intent, at}
			}
		}
	}
	return verb{intent: change.Unstated}
}
