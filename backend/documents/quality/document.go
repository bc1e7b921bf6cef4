// Package quality scores documents against patterns, and measures their tokens and whether feedback helps. It does no I/O.
package quality

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"

	"quorum/backend/base/text"
)

// Document is a Markdown text with its structure.
type Document struct {
	Path, Text string
	// prose is Text in lower case, with code and comments blanked and every line still in its place.
	prose func() string
	// opening is the words of its start, which is all that finding the type needs of it.
	opening string
	// title and labels are reduced to their words.
	title  label
	labels []label
	// matter is the length of the front matter, and declared the type that it gives.
	matter   int
	declared string
	// row and cell are the place in an HTML table while it is read, from 1.
	row, cell int
	outline

	// rows are Text's lines, and contents what stands under the labels that have been asked for.
	rows     func() []string
	contents map[int]content
	// test is what the rule in hand asks of a section. It is nil where a label alone will do.
	test contentTest
}

// label names a section: as a heading, in bold, before a colon, in a table or in the front matter.
type label struct {
	words   string
	line    int
	heading bool
	// level is a heading's.
	level int
}

var (
	// Only blocks matter here, and parsing what is inside them would take most of the time.
	blocks      = parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	frontMatter = regexp.MustCompile(`(?s)\A\s*(?:---\n.*?\n---|\+\+\+\n.*?\n\+\+\+)[ \t]*(?:\n|\z)`)
	newlines    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// Read takes a text with any kind of line ending.
func Read(path, content string) *Document {
	if strings.Contains(content, "\r") {
		content = newlines.Replace(content)
	}
	d := newDocument(path, content)
	// Pasted text has no-break spaces. Two plain ones take as many bytes, so offsets hold.
	source, prose := []byte(strings.ReplaceAll(content, "\u00a0", "  ")), []byte(content)
	d.matter = d.readFrontMatter()
	blank(source[:d.matter])
	line, counted, inSection := 1, 0, false
	_ = ast.Walk(
		blocks.Parse(mdtext.NewReader(source)),
		func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
			for i := 0; entering && node.Type() == ast.TypeBlock && i < node.Lines().Len(); i++ {
				at := node.Lines().At(i)
				if at.Start > counted {
					line, counted = line+strings.Count(content[counted:at.Start], "\n"), at.Start
				}
				switch row := content[at.Start:at.Stop]; node := node.(type) {
				case *ast.Heading:
					d.addHeading(label{wordsOf(row), line, true, node.Level})
					d.noteRow(row, line)
					inSection = inSection || d.title.line != line
				case *ast.Paragraph, *ast.TextBlock:
					d.addLabels(strings.TrimSpace(row), line, i == 0)
					if isTop := node.Parent().Kind() == ast.KindDocument; i == 0 && isTop && !inSection && d.lead == 0 {
						d.noteParagraph(content[at.Start:node.Lines().At(node.Lines().Len()-1).Stop], line)
					} else if i == 0 && !isTop || strings.HasPrefix(row, "|") {
						d.noteRow(row, line)
					}
				case *ast.HTMLBlock:
					if node.HTMLBlockType == ast.HTMLBlockType2 {
						blank(prose[at.Start:at.Stop])
					} else {
						d.addHTML(row, line)
					}
				default:
					d.noteCode(row, line)
					blank(prose[at.Start:at.Stop])
				}
			}
			return ast.WalkContinue, nil
		},
	)
	d.prose = sync.OnceValue(func() string { return inLowerCase(prose) })
	const openingBytes = 600
	start := inLowerCase(prose[:min(len(prose), 4*openingBytes)]) // lower case can take fewer bytes
	d.opening = wordsOf(start[:min(len(start), openingBytes)])
	return d
}

func inLowerCase(prose []byte) string {
	return strings.ReplaceAll(strings.ToLower(string(prose)), "\u00a0", " ")
}

func newDocument(path, whole string) *Document {
	rows := sync.OnceValue(func() []string { return strings.Split(whole, "\n") })
	return &Document{Path: path, Text: whole, rows: rows, contents: map[int]content{}}
}

func blank(content []byte) {
	for i, c := range content {
		if c != '\n' {
			content[i] = ' '
		}
	}
}

func opensWithMatter(content string) bool {
	start := strings.TrimSpace(content)
	return strings.HasPrefix(start, "---") || strings.HasPrefix(start, "+++")
}

// readFrontMatter returns its length.
func (d *Document) readFrontMatter() int {
	if !opensWithMatter(d.Text) {
		return 0
	}
	matter := frontMatter.FindString(d.Text)
	for i, row := range strings.Split(matter, "\n") {
		at := strings.IndexAny(row, ":=")
		if at < 0 || strings.HasPrefix(row, "#") {
			continue
		}
		key, value := wordsOf(row[:at]), wordsOf(row[at+1:])
		d.labels = append(d.labels, label{words: key, line: i + 1})
		switch key {
		case " title ":
			d.title = label{value, i + 1, true, 1}
		case " type ":
			d.declared = value
		}
	}
	return len(matter)
}

// addHeading keeps the title out of the labels, since "Add a status field" is no Status section.
func (d *Document) addHeading(heading label) {
	if d.title.line == 0 && heading.level == 1 || heading.words == d.title.words {
		d.title = heading
	} else {
		d.labels = append(d.labels, heading)
	}
}

// mostWords is the most that a label has, if it is not a heading.
const mostWords = 5

// addHTML reads the headings and labels that are written as HTML. As in Markdown, a table's labels are its first row and column.
func (d *Document) addHTML(row string, line int) {
	for _, match := range htmlLabel.FindAllStringSubmatch(row, -1) {
		tag, words := strings.ToLower(match[1]), wordsOf(match[2])
		d.cell++
		switch count := len(strings.Fields(words)); {
		case tag == "table":
			d.row = 0
		case tag == "tr":
			d.row, d.cell = d.row+1, 0
		case count == 0:
		case tag[0] == 'h':
			d.addHeading(label{words, line, true, int(tag[1] - '0')})
		case count <= mostWords && (tag != "td" || d.row == 1 || d.cell == 1):
			d.labels = append(d.labels, label{words: words, line: line})
		}
	}
}

func (d *Document) addLabels(row string, line int, opensBlock bool) {
	names := []string{}
	switch before, _, hasColon := strings.Cut(row, ":"); {
	case strings.HasPrefix(row, "|"):
		names = strings.Split(row[1:], "|")
		if !opensBlock {
			names = names[:1]
		}
	case strings.HasPrefix(row, "**"), strings.HasPrefix(row, "__"):
		name, _, _ := strings.Cut(row[2:], row[:2])
		names = append(names, name)
	case hasColon:
		names = append(names, before)
	}
	for _, name := range names {
		if strings.Count(strings.TrimSpace(name), " ") < mostWords {
			d.labels = append(d.labels, label{words: wordsOf(name), line: line})
		}
	}
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordsOf gives a text's words in lower case with a space on both sides of each, so that a phrase is found only whole.
func wordsOf(content string) string {
	return " " + strings.Join(text.Words(strings.ToLower(content)), " ") + " "
}

func lineAt(content string, offset int) int { return 1 + strings.Count(content[:offset], "\n") }
