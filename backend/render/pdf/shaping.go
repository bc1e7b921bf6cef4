package pdf

import (
	"fmt"
	"slices"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"github.com/samber/lo"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// shaper sets what the bundled fonts lack in the machine's. Characters that are drawn as one, such as a syllable or an emoji
// with its skin tone, are a cluster: its first character gets the whole drawing, and the others nothing.
type shaper struct {
	system    systemFonts
	segmenter shaping.Segmenter
	harfbuzz  shaping.HarfbuzzShaper
	// lent has the outlines of each borrowed font. A character with several forms is in several, so that it can still be copied as text.
	lent []map[rune]outline
}

// shape gives each character its glyph, in the order of the text. A system font must have each one that is visible.
func (s *shaper) shape(chars []rune) []glyph {
	glyphs := make([]glyph, len(chars))
	whole := shaping.Input{Text: chars, RunEnd: len(chars), Direction: di.DirectionLTR, Size: fixed.I(em)}
	for _, input := range s.segmenter.Split(whole, &s.system) {
		clusters := lo.GroupBy(s.harfbuzz.Shape(input).Glyphs, func(g shaping.Glyph) int { return g.TextIndex() })
		for i := input.RunStart; i < input.RunEnd; i++ {
			drawn, picture := draw(input.Face, clusters[i])
			drawn.char = lo.Ternary(chars[i] < lastChar, chars[i], beyondTheMap)
			glyphs[i] = glyph{s.lend(drawn), drawn.char, drawn.advance / em, picture}
		}
	}
	return glyphs
}

// beyondTheMap stands in copied text for a character that a borrowed font cannot name, as most emoji.
const beyondTheMap = '\ufffc'

// draw joins a cluster's glyphs into one outline. An emoji's font may have a PNG in its place.
func draw(face *font.Face, cluster []shaping.Glyph) (drawn outline, picture string) {
	scale := float32(em) / float32(face.Upem())
	var pen fixed.Int26_6
	for _, g := range cluster {
		if bitmap, has := face.GlyphData(g.GlyphID).(font.GlyphBitmap); has && bitmap.Format == font.PNG {
			picture = string(bitmap.Data)
		}
		shape, _ := face.GlyphDataOutline(g.GlyphID)
		for _, segment := range shape.Segments {
			placed := sfnt.Segment{Op: sfnt.SegmentOp(segment.Op)}
			for i, point := range segment.ArgsSlice() {
				placed.Args[i] = fixed.Point26_6{
					X: pen + g.XOffset + fixed.Int26_6(64*scale*point.X), Y: -g.YOffset - fixed.Int26_6(64*scale*point.Y),
				}
			}
			drawn.segments = append(drawn.segments, placed)
		}
		pen += g.Advance
	}
	drawn.advance = float64(pen.Round())
	return drawn, picture
}

// lend finds the first borrowed font that has this form of the character, or room for it.
func (s *shaper) lend(drawn outline) face {
	at := slices.IndexFunc(s.lent, func(outlines map[rune]outline) bool {
		known, has := outlines[drawn.char]
		if !has {
			return len(outlines) < mostOutlines
		}
		return known.advance == drawn.advance && slices.Equal(known.segments, drawn.segments)
	})
	if at < 0 {
		at, s.lent = len(s.lent), append(s.lent, map[rune]outline{})
	}
	s.lent[at][drawn.char] = drawn
	return borrowedFace(at)
}

func borrowedFace(index int) face { return face(fmt.Sprint("System", index)) }

// fontFiles has every font that the document may use.
func (s *shaper) fontFiles() map[face][]byte {
	files := lo.Assign(bundledTTF)
	for i, outlines := range s.lent {
		files[borrowedFace(i)] = trueType(borrowedFace(i), lo.Values(outlines))
	}
	return files
}
