package pdf

import (
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"quorum/backend/render/doc"
	"quorum/backend/render/pdf/pdftest"
)

var installedFonts = []string{"/usr/share/fonts", "/System/Library/Fonts"}

func render(t *testing.T, d doc.Document, paper string, fonts []string) []byte {
	t.Helper()
	data, err := Render(d, Papers[paper], fonts)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func saying(words string) doc.Document {
	return doc.Document{
		Title:  "Title",
		Blocks: []doc.Block{doc.Paragraph{Text: doc.Sentence(words)}, doc.Verbatim(words), doc.Heading{Text: words}},
	}
}

func TestLatinCyrillicAndGreekNeedNoSystemFont(t *testing.T) {
	const words = "Żółć Nguyễn İzmir Исправить ґанок Ελληνικά ώρα"
	data := render(t, saying(words), "a4", nil)
	if got := pdftest.Text(t, data); strings.Count(got, words) != 3 {
		t.Errorf("read back %q", got)
	}
	if fonts := pdftest.Run(t, data, "pdffonts", "-"); strings.Count(fonts, "yes yes yes") != 3 && strings.Count(fonts, "yes no  yes") != 3 {
		t.Errorf("the three fonts are not all embedded:\n%s", fonts)
	}
}

func TestCJKIsDrawnFromASystemFont(t *testing.T) {
	const words = "日本語のテスト 한국어 简体"
	data := render(t, saying(words), "a4", installedFonts)
	if got := pdftest.Text(t, data); strings.Count(got, words) != 3 {
		t.Fatalf("read back %q", got)
	}
	picture, err := png.Decode(strings.NewReader(pdftest.Run(t, data, "pdftoppm", "-png", "-r", "72", "-")))
	if err != nil {
		t.Fatal(err)
	}
	for _, word := range pdftest.Pages(t, data)[0].Words {
		if share := inked(picture, word); strings.Contains(words, word.Text) && (share < 0.05 || share > 0.7) {
			t.Errorf("%s is %.0f%% ink, so it is blank or a blot", word.Text, 100*share)
		}
	}
}

func TestJoinedScriptsAndEmojiAreShaped(t *testing.T) {
	names := []string{"محمد الأحمد", "שרה כהן", "श्रीनिवास", "தமிழ்", "বিক্রম"}
	data := render(t, saying("By "+strings.Join(names, " and ")+", 🐛 👩🏽‍💻 done"), "a4", installedFonts)
	if path := os.Getenv("QUORUM_KEEP_SCREENS"); path != "" {
		_ = os.WriteFile(filepath.Join(path, "scripts.pdf"), data, 0o600)
	}
	got := pdftest.Text(t, data)
	if strings.Contains(got, "□") || !strings.Contains(got, "שרה") || !strings.Contains(got, "محمد") {
		t.Errorf("read back %q", got)
	}
	if pictures := strings.Count(pdftest.Run(t, data, "pdfimages", "-list", "-"), " smask "); pictures != 2*3 {
		t.Errorf("two emoji, three times over, made %d pictures", pictures)
	}

	set := fontSet{shaper: &shaper{system: systemFonts{folders: installedFonts}}, found: map[glyph]glyph{}}
	set.bundled, _ = bundled()
	if meem := set.glyphs(regular, "ممم"); meem[0].face == meem[1].face || meem[1].face == meem[2].face {
		t.Errorf("an Arabic letter has one form at the start, middle and end of a word: %+v", meem)
	}
	if conjunct := set.glyphs(regular, "क्षि"); conjunct[0].advance == 0 || conjunct[2].advance+conjunct[3].advance != 0 {
		t.Errorf("a syllable is not drawn as one: %+v", conjunct)
	}
}

func TestRightToLeftTextIsTurnedRoundButItsNumbersAreNot(t *testing.T) {
	for logical, visual := range map[string]string{"a אב (12.5) גד, b": "a דג (12.5) בא, b", "אב": "בא", "x (אב) 1": "x (בא) 1"} {
		var letters []letter
		for _, char := range logical {
			letters = append(letters, letter{char: char})
		}
		if got := join(letters).runs[0].text; got != visual {
			t.Errorf("%q is set as %q, not %q", logical, got, visual)
		}
	}
}

func inked(picture image.Image, word pdftest.Word) float64 {
	ink, pixels := 0.0, 0.0
	for x := int(word.Left); x < int(word.Right); x++ {
		for y := int(word.Top); y < int(word.Bottom); y++ {
			red, _, _, _ := picture.At(x, y).RGBA()
			ink, pixels = ink+1-float64(red)/0xffff, pixels+1
		}
	}
	return ink / pixels
}

func TestWhatNoFontHasGetsAVisiblePlaceholder(t *testing.T) {
	broken := t.TempDir()
	if err := os.WriteFile(filepath.Join(broken, "NotoSansCJK-Regular.ttc"), []byte("not a font"), 0o600); err != nil {
		t.Fatal(err)
	}
	got := pdftest.Text(t, render(t, saying("a 日本 b 👍🏽 c שלום d \x1b e"), "a4", []string{broken}))
	if !strings.Contains(got, "a □□ b □ c □□□□ d □ e") {
		t.Errorf("read back %q", got)
	}
}

func TestPagesHaveTheirSizeHeaderNumberAndBookmarks(t *testing.T) {
	d := doc.Document{Kind: "Report card", Source: "shop", Title: "Café (draft)"}
	for i := range 3 {
		d.Add(doc.Section{Title: fmt.Sprint("Part ", i), Blocks: []doc.Block{doc.Verbatim(strings.Repeat("line\n", 50))}})
	}
	for paper, size := range map[string]string{"a4": "(A4)", "letter": "(letter)"} {
		data := render(t, d, paper, nil)
		text, info := pdftest.Text(t, data), pdftest.Run(t, data, "pdfinfo", "-")
		if strings.Count(text, "shop · Report card") != 3 || !strings.Contains(text, "Page 3 of 3") || !strings.Contains(info, size) ||
			!strings.Contains(info, d.Title) {
			t.Errorf("%s: %s\n%s", paper, info, text)
		}
		outline := pdftest.Run(t, data, "pdftohtml", "-xml", "-i", "-stdout", "-", filepath.Join(t.TempDir(), "out"))
		if !strings.Contains(outline, `<item page="1">Part 0</item>`) || !strings.Contains(outline, `<item page="2">Part 2</item>`) {
			t.Errorf("%s has no bookmark to each part:\n%s", paper, outline[max(0, len(outline)-400):])
		}
	}
}

// jumble makes a document of awkward blocks, in which every word starts with w and every heading with H.
func jumble(random *rand.Rand) (d doc.Document, letters int) {
	words := func(most int) string {
		var all []string
		for range 1 + random.IntN(most) {
			length := 1 + random.IntN([]int{8, 8, 8, 8, 8, 8, 8, 150}[random.IntN(8)])
			all, letters = append(all, strings.Repeat("w", length)), letters+length
		}
		return strings.Join(all, " ")
	}
	d.Title = "Title"
	for range 12 {
		table := doc.Table{Columns: []doc.Column{{Title: "A"}, {Title: "B"}, {Title: "C", Numeric: true}}}
		blocks := []doc.Block{doc.Heading{Text: "Heading"}}
		switch random.IntN(4) {
		case 0:
			blocks = append(blocks, doc.Paragraph{Text: doc.Sentence(words(500))})
		case 1:
			for range 1 + random.IntN(30) {
				table.Rows = append(table.Rows, doc.Cells(words(3), words(20), "1"))
			}
			blocks = append(blocks, table)
		case 2:
			blocks = append(blocks, doc.Item{Tag: "Heading", Blocks: []doc.Block{doc.Code{Lines: []doc.CodeLine{{Number: 1, Text: words(400)}}}}})
		default:
			blocks = append(blocks, doc.Bullets{doc.Sentence(words(30)), doc.Sentence(words(30))}, doc.Notice{Text: doc.Sentence(words(40))})
		}
		d.Add(doc.Section{Title: "Heading", Blocks: blocks})
	}
	return d, letters
}

func TestNoLineIsClippedAndNoHeadingEndsAPage(t *testing.T) {
	for seed := range uint64(12) {
		d, letters := jumble(rand.New(rand.NewPCG(seed, 4)))
		for number, page := range pdftest.Pages(t, render(t, d, []string{"a4", "letter"}[seed%2], nil)) {
			var last pdftest.Word
			for _, word := range page.Words {
				if word.Top < topMargin-12 || word.Top > page.Height-42 {
					continue // the running header and footer
				}
				if word.Left < margin-0.5 || word.Right > page.Width-margin+0.5 || word.Bottom > page.Height-bottomMargin+1 {
					t.Errorf("seed %d, page %d: %+v leaves the margins", seed, number+1, word)
				}
				letters -= strings.Count(word.Text, "w")
				if word.Bottom > last.Bottom {
					last = word
				}
			}
			if last.Text == "Heading" || last.Text == "A" || last.Text == "" {
				t.Errorf("seed %d: page %d ends with %q", seed, number+1, last.Text)
			}
		}
		if letters != 0 {
			t.Errorf("seed %d: %d letters were lost", seed, letters)
		}
	}
}
