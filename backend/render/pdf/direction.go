package pdf

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

func (l letter) is(classes ...bidi.Class) bool {
	properties, _ := bidi.LookupRune(l.char)
	return slices.Contains(classes, properties.Class())
}

// inVisualOrder turns round each stretch of Arabic or Hebrew, in a line that runs from left to right.
func inVisualOrder(letters []letter) []letter {
	for start := 0; start < len(letters); start++ {
		if !letters[start].is(bidi.R, bidi.AL) {
			continue
		}
		end := start
		for i := start; i < len(letters) && !letters[i].is(bidi.L); i++ {
			// A number belongs to the stretch if it follows it directly, or lies within it.
			followsOn := letters[i].is(bidi.NSM, bidi.EN, bidi.AN) && (i == end || i == end+1 && letters[end].is(bidi.WS, bidi.CS))
			if letters[i].is(bidi.R, bidi.AL) || followsOn {
				end = i + 1
			}
		}
		letters = slices.Concat(letters[:start], turnedRound(letters[start:end]), letters[end:])
		start = end - 1
	}
	return letters
}

// turnedRound mirrors brackets, and leaves each number reading from the left.
func turnedRound(letters []letter) (turned []letter) {
	isDigit := func(i int) bool { return i < len(letters) && letters[i].is(bidi.EN, bidi.AN) }
	for start := 0; start < len(letters); {
		end := start + 1
		for isDigit(start) && (isDigit(end) || isDigit(end+1) && letters[end].is(bidi.CS, bidi.ES)) {
			end++
		}
		piece := slices.Clone(letters[start:end])
		if piece[0].char < unicode.MaxASCII {
			piece[0].char, _ = utf8.DecodeRuneInString(bidi.ReverseString(string(piece[0].char)))
		}
		turned, start = append(piece, turned...), end
	}
	return turned
}
