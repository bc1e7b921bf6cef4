package commitmsg

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// phrases finds any of some phrases in a list of words. It looks them up by their first letters, which is many times
// faster than a regular expression of the same size.
type phrases map[string][]phrase

// phrase lists, for each place in it, the words that may stand there.
type phrase [][]string

const (
	keyLength  = 3
	longestGap = 6
)

// compile reads phrases that are parted by commas or lines. In a phrase, "a|b" is either word, "stem*" is any word that starts so,
// "..." is a few words of the same clause or none, and "$" is the end of a clause. A "^" in front ties it to the start of a clause.
func compile(lists ...string) phrases {
	compiled := phrases{}
	for _, list := range lists {
		for written := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '\n' }) {
			compiled.add(strings.Fields(written))
		}
	}
	return compiled
}

func (p phrases) add(places []string) {
	var parsed phrase
	for _, place := range places {
		first, _ := utf8.DecodeRuneInString(place)
		if !isSyllable(first) {
			parsed = append(parsed, strings.Split(fold(place), "|"))
			continue
		}
		for _, syllable := range place {
			parsed = append(parsed, []string{string(syllable)})
		}
	}
	if len(parsed) == 0 {
		return
	}
	var anchor phrase
	if parsed[0][0] == "^" {
		anchor, parsed = parsed[:1], parsed[1:]
	}
	for _, word := range parsed[0] {
		p[key(word)] = append(p[key(word)], slices.Concat(anchor, phrase{{word}}, parsed[1:]))
	}
}

func key(word string) string { return word[:min(len(word), keyLength)] }

// in reports whether any of the phrases occurs.
func (p phrases) in(words []string) bool { return p.index(words) >= 0 }

// index gives the place of the first phrase that occurs, or -1.
func (p phrases) index(words []string) int {
	for at := range words {
		if p.endAt(words, at) > 0 {
			return at
		}
	}
	return -1
}

// endAt gives the end of the longest phrase that starts at a word, or 0 if none does.
func (p phrases) endAt(words []string, at int) int {
	end := 0
	for _, candidate := range p[key(words[at])] {
		end = max(end, candidate.match(words, at))
	}
	return end
}

// without leaves out every phrase that occurs.
func (p phrases) without(words []string) []string {
	kept := make([]string, 0, len(words))
	for at := 0; at < len(words); {
		end := p.endAt(words, at)
		if end == 0 {
			kept = append(kept, words[at])
		}
		at = max(end, at+1)
	}
	return kept
}

// match gives the end of the phrase if it starts at a word, or else 0.
func (p phrase) match(words []string, at int) int {
	for i, place := range p {
		switch place[0] {
		case "...":
			return p[i+1:].matchAfterGap(words, at)
		case "^":
			if at > 0 && !endsClause(words, at-1) {
				return 0
			}
		case "$":
			if !endsClause(words, at) {
				return 0
			}
		default:
			if at == len(words) || !fits(place, words[at]) {
				return 0
			}
			at++
		}
	}
	return at
}

func (p phrase) matchAfterGap(words []string, from int) int {
	for at := from; at <= from+longestGap; at++ {
		end := p.match(words, at)
		if end > 0 || at == len(words) || words[at] == pause {
			return end
		}
	}
	return 0
}

func endsClause(words []string, at int) bool {
	return at == len(words) || words[at] == pause || words[at] == reference || words[at] == "and" || words[at] == "also"
}

func fits(place []string, word string) bool {
	return slices.ContainsFunc(place, func(wanted string) bool {
		stem, open := strings.CutSuffix(wanted, "*")
		return word == wanted || open && strings.HasPrefix(word, stem)
	})
}
