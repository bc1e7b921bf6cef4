package pdf

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// cjkFiles matches the files of the usual fonts for Chinese, Japanese and Korean, the best first.
var cjkFiles = []*regexp.Regexp{
	regexp.MustCompile(`^(notosanscjk|sourcehansans)(jp|sc|tc|kr|hk)?(-regular|-vf.*)?\.`),
	regexp.MustCompile(
		`^(notosans(jp|sc|tc|kr)(-regular|\[.*|-vf)?|pingfang|hiragino sans gb|applesdgothicneo|yugothr|meiryo|msyh|msjh|malgun)\.`,
	),
	regexp.MustCompile(
		`^(droidsansfallback.*|wqy-.*|ipaexg|ipagp?|takaop?gothic|vl-p?gothic.*|nanumgothic|arial ?uni.*|msgothic|simsun|stheiti light)\.`,
	),
	regexp.MustCompile(`cjk|sourcehan|^uming|^unifont\.`),
}

// systemFonts lends glyphs from the machine's fonts. It looks for them only when first asked.
type systemFonts struct {
	folders []string
	// unopened is nil until the folders have been searched.
	unopened []string
	files    []*os.File
	fonts    []*sfnt.Font
	buffer   sfnt.Buffer
	lent     []outline
}

// borrow takes a copy of a character's outline. Scripts whose letters join, or run from right to left,
// are refused: without shaping they would read wrongly, which is worse than a placeholder.
func (s *systemFonts) borrow(char rune) (advance float64, has bool) {
	if char >= lastChar || len(s.lent) == mostOutlines ||
		!unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo, unicode.Common) {
		return 0, false
	}
	if at := slices.IndexFunc(s.lent, func(o outline) bool { return o.char == char }); at >= 0 {
		return s.lent[at].advance, true
	}
	for i := 0; i < len(s.fonts) || s.openNext(); i++ {
		if index, advance, has := lookUp(s.fonts[i], &s.buffer, char); has {
			if segments, err := s.fonts[i].LoadGlyph(&s.buffer, index, fixed.I(em), nil); err == nil {
				s.lent = append(s.lent, outline{char, advance, slices.Clone(segments)})
				return advance, true
			}
		}
	}
	return 0, false
}

// openNext passes over files that cannot be read: a broken font only means more placeholders.
func (s *systemFonts) openNext() bool {
	if s.unopened == nil {
		s.unopened = findFonts(s.folders)
	}
	for len(s.unopened) > 0 {
		file, err := os.Open(s.unopened[0])
		s.unopened = s.unopened[1:]
		if err != nil {
			continue
		}
		s.files = append(s.files, file)
		if collection, err := sfnt.ParseCollectionReaderAt(file); err == nil {
			if font, err := collection.Font(0); err == nil {
				s.fonts = append(s.fonts, font)
				return true
			}
		}
	}
	return false
}

func (s *systemFonts) close() {
	for _, file := range s.files {
		_ = file.Close() // it was only read
	}
}

func findFonts(folders []string) []string {
	byRank := make([][]string, len(cjkFiles))
	for _, folder := range folders {
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			name := strings.ToLower(filepath.Base(path))
			rank := slices.IndexFunc(cjkFiles, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) })
			if rank >= 0 && slices.Contains([]string{".ttf", ".ttc", ".otf", ".otc"}, filepath.Ext(name)) {
				byRank[rank] = append(byRank[rank], path)
			}
			return nil
		})
	}
	return append([]string{}, slices.Concat(byRank...)...)
}
