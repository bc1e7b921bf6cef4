package pdf

import (
	"cmp"
	_ "embed"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// face names a font inside the PDF.
type face string

const (
	regular face = "Inter"
	bold    face = "Inter-SemiBold"
	mono    face = "JetBrainsMono"
)

// The bundled fonts are cut down to Latin, Greek, Cyrillic and common signs.
var (
	//go:embed fonts/Inter-Regular.ttf
	regularTTF []byte
	//go:embed fonts/Inter-SemiBold.ttf
	boldTTF []byte
	//go:embed fonts/JetBrainsMono-Regular.ttf
	monoTTF []byte

	bundledTTF = map[face][]byte{regular: regularTTF, bold: boldTTF, mono: monoTTF}
)

var bundled = sync.OnceValues(func() (fonts map[face]*sfnt.Font, err error) {
	fonts = map[face]*sfnt.Font{}
	for name, data := range bundledTTF {
		fonts[name], err = sfnt.Parse(data)
		if err != nil {
			return nil, err
		}
	}
	return fonts, nil
})

// placeholder stands for a character that no font has.
const placeholder = '□'

// em is the size at which glyphs are measured and outlined.
const em = 1000

// glyph is what is drawn for a character. Its advance is a share of the font's size. Picture is a PNG, or "".
type glyph struct {
	face    face
	char    rune
	advance float64
	picture string
}

// fontSet finds the glyphs for one document.
type fontSet struct {
	bundled map[face]*sfnt.Font
	shaper  *shaper
	found   map[glyph]glyph
	buffer  sfnt.Buffer
}

// glyphs sets text in the wanted font, as far as that goes.
func (t *fontSet) glyphs(wanted face, text string) (glyphs []glyph) {
	var foreign []rune
	flush := func() {
		if len(foreign) > 0 {
			glyphs, foreign = append(glyphs, t.shaper.shape(foreign)...), nil
		}
	}
	for _, char := range text {
		own := t.bundledGlyph(wanted, char)
		switch {
		case invisible(char) && len(foreign) == 0:
		case invisible(char) || own.face == "" && t.shaper.system.faceFor(char) != nil:
			foreign = append(foreign, char)
		default:
			flush()
			glyphs = append(glyphs, cmp.Or(own, t.bundledGlyph(wanted, placeholder)))
		}
	}
	flush()
	return glyphs
}

// bundledGlyph has no face if no bundled font has the character.
func (t *fontSet) bundledGlyph(wanted face, char rune) glyph {
	key := glyph{face: wanted, char: char}
	found, known := t.found[key]
	if known {
		return found
	}
	for _, name := range []face{wanted, regular, mono} {
		if advance, has := lookUp(t.bundled[name], &t.buffer, char); has {
			found = glyph{face: name, char: char, advance: advance / em}
			break
		}
	}
	t.found[key] = found
	return found
}

func lookUp(f *sfnt.Font, buffer *sfnt.Buffer, char rune) (advance float64, has bool) {
	index, err := f.GlyphIndex(buffer, char)
	if err != nil || index == 0 {
		return 0, false
	}
	width, err := f.GlyphAdvance(buffer, index, fixed.I(em), font.HintingNone)
	return float64(width.Round()), err == nil
}

// invisible reports whether a character only shapes its neighbours, as those that join or tint emoji do.
func invisible(char rune) bool {
	const firstSkinTone, lastSkinTone = 0x1f3fb, 0x1f3ff
	return unicode.In(char, unicode.Variation_Selector, unicode.Join_Control) || char >= firstSkinTone && char <= lastSkinTone
}
