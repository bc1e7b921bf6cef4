package pdf

import (
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"quorum/backend/base/text"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

type style struct {
	face face
	size float64
	ink  chart.Ink
}

func (s style) in(ink chart.Ink) style {
	s.ink = ink
	return s
}

// asCode is a little smaller, since the monospaced font looks larger.
func (s style) asCode() style { return style{mono, 0.92 * s.size, s.ink} }

// span is text in one style.
type span struct {
	text string
	style
}

func sentence(s doc.Sentence, plain style) (spans []span) {
	for i, piece := range s.Pieces() {
		spans = append(spans, span{piece, []style{plain, plain.asCode()}[i%2]})
	}
	return spans
}

// run is a span in one font, at a place on its baseline.
type run struct {
	span
	at chart.XY
	// picture is a PNG to draw in a square at the run's start, or "".
	picture string
}

// line is runs from left to right, starting at 0.
type line struct {
	runs  []run
	width float64
}

// letter is a character with the glyph and style that it is set in.
type letter struct {
	char    rune
	width   float64
	style   style
	picture string
}

var spaces = strings.NewReplacer("\t", "    ", "\n", " ")

// letters also returns the text that they stand for, character by character.
func (t *fontSet) letters(spans []span) (letters []letter, source string) {
	var all strings.Builder
	for _, s := range spans {
		for _, g := range t.glyphs(s.face, norm.NFC.String(spaces.Replace(text.Printable(s.text)))) {
			letters = append(letters, letter{g.char, g.advance * s.size, style{g.face, s.size, s.ink}, g.picture})
			all.WriteRune(g.char)
		}
	}
	return letters, all.String()
}

// wrap breaks text into one line or more, at the places that Unicode allows, or anywhere in a word too long for a line.
func (t *fontSet) wrap(width float64, spans ...span) (lines []line) {
	letters, source := t.letters(spans)
	start, end, used := 0, 0, 0.0
	flush := func() { lines, start, used = append(lines, join(letters[start:end])), end, 0 }
	for state := -1; source != ""; {
		var word string
		word, source, _, state = uniseg.FirstLineSegmentInString(source, state)
		next := letters[end : end+len([]rune(word))]
		if needed := widthOf(trimmed(next)); end > start && used+needed > width && needed <= width {
			flush()
		}
		for _, l := range next {
			if end > start && l.char != ' ' && used+l.width > width {
				flush()
			}
			end, used = end+1, used+l.width
		}
	}
	flush()
	return lines
}

// clip sets text on one line, ending it with an ellipsis if it is too long.
func (t *fontSet) clip(width float64, s span) line {
	letters, _ := t.letters([]span{s})
	if widthOf(letters) > width {
		ellipsis, _ := t.letters([]span{{"…", s.style}})
		for len(letters) > 0 && widthOf(letters)+widthOf(ellipsis) > width {
			letters = letters[:len(letters)-1]
		}
		letters = append(letters, ellipsis...)
	}
	return join(letters)
}

func (t *fontSet) set(spans ...span) line {
	letters, _ := t.letters(spans)
	return join(letters)
}

func trimmed(letters []letter) []letter {
	for len(letters) > 0 && letters[len(letters)-1].char == ' ' {
		letters = letters[:len(letters)-1]
	}
	return letters
}

func widthOf(letters []letter) (width float64) {
	for _, l := range letters {
		width += l.width
	}
	return width
}

func join(letters []letter) (l line) {
	for _, next := range inVisualOrder(trimmed(letters)) {
		if len(l.runs) == 0 || l.runs[len(l.runs)-1].style != next.style || next.picture != "" {
			l.runs = append(l.runs, run{span{style: next.style}, chart.XY{X: l.width}, next.picture})
		}
		l.runs[len(l.runs)-1].text += string(next.char)
		l.width += next.width
	}
	return l
}
