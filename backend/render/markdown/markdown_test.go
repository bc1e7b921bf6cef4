package markdown

import (
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	rawhtml "github.com/yuin/goldmark/renderer/html"

	"quorum/backend/render/doc"
)

var tag = regexp.MustCompile(`<[^>]*>`)

// shown renders the words in every place that a document has for them, as GitHub would.
func shown(t *testing.T, words string) (tags []string, text string) {
	sentence := doc.Sentence(strings.ReplaceAll(words, "`", "'") + " `" + strings.ReplaceAll(words, "`", "'") + "`")
	d := doc.Document{Title: words, Byline: words, Blocks: []doc.Block{doc.Section{Title: words, Blocks: []doc.Block{
		doc.Heading{Text: words}, doc.Paragraph{Text: sentence}, doc.Bullets{sentence}, doc.Notice{Text: sentence}, doc.Verbatim(words),
		doc.Item{Place: words, Aside: words, Blocks: []doc.Block{doc.Code{Lines: []doc.CodeLine{{Text: words}}}}},
		doc.Table{Columns: []doc.Column{{Title: words}, {Title: "b"}}, Rows: [][]doc.Cell{doc.Cells(words, words)}},
	}}}}
	var out strings.Builder
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(rawhtml.WithUnsafe())).
		Convert([]byte(Render(d, 2)), &out); err != nil {
		t.Fatal(err)
	}
	return tag.FindAllString(out.String(), -1), strings.ReplaceAll(html.UnescapeString(tag.ReplaceAllString(out.String(), "")), "\u2060", "")
}

func TestMarkupStaysText(t *testing.T) {
	hostile := []string{
		"<script>alert(1)</script>",
		"![x](http://example.com/x.png)",
		"[x]: http://example.com",
		"# Heading #",
		"- item",
		"1. item",
		"---",
		"+ x",
		"> quote",
		"**bold** _it_ ~~gone~~",
		"a | b",
		"```",
		"`code`",
		"www.example.com",
		"me@example.com",
		"&amp;",
		`ends in \`,
		"</details>",
		"[ ] task",
		"===",
	}
	random, pieces := rand.New(rand.NewPCG(1, 2)), strings.Split("x,#,*,_,`,<b>,[,],(,),!,|,-,1.,\\,&,~,>,=,+, ,http://a.bc", ",")
	for range 300 {
		var words strings.Builder
		for range 1 + random.IntN(6) {
			words.WriteString(pieces[random.IntN(len(pieces))])
		}
		if tidy := strings.Join(strings.Fields(words.String()), " "); tidy != "" {
			hostile = append(hostile, tidy)
		}
	}
	harmless, _ := shown(t, "plain")
	for _, words := range hostile {
		if tags, text := shown(t, words); !slices.Equal(tags, harmless) || strings.Count(text, words) < 11 {
			t.Errorf("%q became markup, or was changed:\n%v\n%s", words, tags, text)
		}
	}
}

func TestANewlineCannotStartABlockNorAMentionNotify(t *testing.T) {
	harmless, _ := shown(t, "plain")
	if tags, _ := shown(t, "a\n\n# b\n```\n<i>"); !slices.Equal(tags, harmless) {
		t.Errorf("tags = %v", tags)
	}
	if got := Render(doc.Document{Title: "Thanks @someone \x1b[2J"}, 2); strings.Contains(got, "@someone") || strings.Contains(got, "\x1b") {
		t.Errorf("wrote %q", got)
	}
}
