package pdf

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
)

// fontFiles matches the files of the three systems' usual fonts, the best first: for emoji, for scripts whose letters join
// or run from right to left, for Chinese, Japanese and Korean, and for a little of everything.
var fontFiles = []*regexp.Regexp{
	regexp.MustCompile(`^(noto(color)?emoji.*|apple color emoji|seguiemj)\.`),
	regexp.MustCompile(`^notosans(arabic|hebrew|devanagari|bengali|gujarati|gurmukhi|kannada|malayalam|oriya|sinhala|tamil|telugu|` +
		`thai|lao|khmer|myanmar|armenian|georgian|ethiopic)(-regular|\[.*|-vf)?\.`),
	regexp.MustCompile(`^(segoeui|nirmala|leelawui|geezapro|arialhb|kohinoor.*|.* sangam mn|thonburi|lohit-.*)\.`),
	regexp.MustCompile(`^(notosanscjk|sourcehansans)(jp|sc|tc|kr|hk)?(-regular|-vf.*)?\.`),
	regexp.MustCompile(
		`^(notosans(jp|sc|tc|kr)(-regular|\[.*|-vf)?|pingfang|hiragino sans gb|applesdgothicneo|yugothr|meiryo|msyh|msjh|malgun)\.`,
	),
	regexp.MustCompile(
		`^(droidsansfallback.*|wqy-.*|ipaexg|ipagp?|takaop?gothic|vl-p?gothic.*|nanumgothic|arial ?uni.*|msgothic|simsun|stheiti light)\.`,
	),
	regexp.MustCompile(`^(dejavusans|freesans|freeserif|symbola.*|uming|unifont)\.`),
}

// systemFonts are the machine's. It looks for them only when first asked, and opens no more than it must.
type systemFonts struct {
	folders []string
	// unopened is nil until the folders have been searched.
	unopened []string
	faces    []*font.Face
}

// faceFor is nil if no font has the character.
func (s *systemFonts) faceFor(char rune) *font.Face {
	for i := 0; i < len(s.faces) || s.openNext(); i++ {
		if _, has := s.faces[i].NominalGlyph(char); has {
			return s.faces[i]
		}
	}
	return nil
}

// ResolveFace is faceFor for the shaper, which needs a font even for a character that only joins others.
func (s *systemFonts) ResolveFace(char rune) *font.Face {
	if face := s.faceFor(char); face != nil {
		return face
	}
	return s.faces[0]
}

// openNext passes over files that cannot be read: a broken font only means more placeholders.
func (s *systemFonts) openNext() bool {
	if s.unopened == nil {
		s.unopened = findFonts(s.folders)
	}
	for len(s.unopened) > 0 {
		data, _ := os.ReadFile(s.unopened[0])
		s.unopened = s.unopened[1:]
		if face := firstFace(data); face != nil {
			s.faces = append(s.faces, face)
			return true
		}
	}
	return false
}

// firstFace leaves the rest of a collection unread.
func firstFace(data []byte) *font.Face {
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil || len(loaders) == 0 {
		return nil
	}
	parsed, err := font.NewFont(loaders[0])
	if err != nil {
		return nil
	}
	return font.NewFace(parsed)
}

func findFonts(folders []string) []string {
	byRank := make([][]string, len(fontFiles))
	for _, folder := range folders {
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			name := strings.ToLower(filepath.Base(path))
			rank := slices.IndexFunc(fontFiles, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) })
			if rank >= 0 && slices.Contains([]string{".ttf", ".ttc", ".otf", ".otc"}, filepath.Ext(name)) {
				byRank[rank] = append(byRank[rank], path)
			}
			return nil
		})
	}
	return append([]string{}, slices.Concat(byRank...)...)
}
