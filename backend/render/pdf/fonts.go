package pdf

import (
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
	regular  face = "Inter"
	bold     face = "Inter-SemiBold"
	mono     face = "JetBrainsMono"
	borrowed face = "System"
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

// glyph is what is drawn for a character. Its advance is a share of the font's size.
type glyph struct {
	face    face
	char    rune
	advance float64
}

// fontSet finds the glyphs for one document.
type fontSet struct {
	bundled map[face]*sfnt.Font
	system  *systemFonts
	found   map[glyph]glyph
	buffer  sfnt.Buffer
}

func (t *fontSet) glyph(wanted face, char rune) glyph {
	key := glyph{face: wanted, char: char}
	found, known := t.found[key]
	if !known {
		found = t.find(wanted, char)
		t.found[key] = found
	}
	return found
}

func (t *fontSet) find(wanted face, char rune) glyph {
	for _, name := range []face{wanted, regular, mono} {
		if _, advance, has := lookUp(t.bundled[name], &t.buffer, char); has {
			return glyph{name, char, advance / em}
		}
	}
	if advance, has := t.system.borrow(char); has {
		return glyph{borrowed, char, advance / em}
	}
	return t.glyph(wanted, placeholder)
}

func lookUp(f *sfnt.Font, buffer *sfnt.Buffer, char rune) (index sfnt.GlyphIndex, advance float64, has bool) {
	index, err := f.GlyphIndex(buffer, char)
	if err != nil || index == 0 {
		return 0, 0, false
	}
	width, err := f.GlyphAdvance(buffer, index, fixed.I(em), font.HintingNone)
	return index, float64(width.Round()), err == nil
}

// invisible reports whether a character only shapes its neighbours, as those that join or tint emoji do.
func invisible(char rune) bool {
	const firstSkinTone, lastSkinTone = 0x1f3fb, 0x1f3ff
	return unicode.In(char, unicode.Variation_Selector, unicode.Join_Control) || char >= firstSkinTone && char <= lastSkinTone
}
