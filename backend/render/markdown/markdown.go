// Package markdown writes a document as GitHub-flavoured Markdown, in which users' text stays text.
package markdown

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/render/doc"
)

// Render writes the document under a heading of the given level. Charts and diffs are left out.
func Render(d doc.Document, level int) string {
	return text.Printable(paragraphs(heading(level, d.Title), plain(d.Byline), blocks(d.Blocks, level+1))) + "\n"
}

func paragraphs(parts ...string) string { return joined("\n\n", parts...) }

func joined(between string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, between)
}

func blocks(all []doc.Block, level int) string {
	parts := make([]string, len(all))
	for i, b := range all {
		parts[i] = block(b, level)
	}
	return paragraphs(parts...)
}

func block(block doc.Block, level int) string {
	switch b := block.(type) {
	case doc.Section:
		return section(b, level)
	case doc.Heading:
		return heading(level, joined(", ", b.Text, b.Aside))
	case doc.Paragraph:
		return sentence(b.Text)
	case doc.Bullets:
		items := make([]string, len(b))
		for i, item := range b {
			items[i] = "- " + sentence(item)
		}
		return joined("\n", items...)
	case doc.Verbatim:
		return fenced(string(b))
	case doc.Notice:
		return "> " + sentence(b.Text)
	case doc.Verdict:
		return paragraphs(joined(" ", strong(strings.TrimSuffix(b.Label+": "+b.Value, ": –")+"."), sentence(b.Because)), plain(b.Note))
	case doc.Gauges:
		return row(b)
	case doc.Figures:
		return row(b)
	case doc.Table:
		return table(b)
	case doc.Item:
		return paragraphs(joined(" · ", strong(b.Tag), strong(b.Title), code(b.Place), plain(b.Aside)), blocks(b.Blocks, level))
	case doc.Code:
		rows := make([]string, len(b.Lines))
		for i, line := range b.Lines {
			rows[i] = fmt.Sprintf("%s %4d  %s", lo.Ternary(line.Number == b.Marked, ">", " "), line.Number, line.Text)
		}
		return fenced(joined("\n", rows...))
	}
	return ""
}

func heading(level int, title string) string {
	// A heading's closing hashes would be dropped.
	line := plain(title)
	if before, found := strings.CutSuffix(line, "#"); found && before != `\` {
		line = before + `\#`
	}
	return strings.Repeat("#", min(level, 6)) + " " + line
}

func section(s doc.Section, level int) string {
	content := blocks(s.Blocks, level+1)
	switch {
	case content == "":
		return ""
	case s.Secondary:
		return paragraphs("<details><summary>"+html.EscapeString(text.OneLine(s.Title))+"</summary>", content, "</details>")
	}
	return paragraphs(heading(level, s.Title), content)
}

func row(gauges []doc.Gauge) string {
	t := doc.Table{Rows: make([][]doc.Cell, 2)}
	for _, g := range gauges {
		t.Columns = append(t.Columns, doc.Column{Title: g.Label})
		t.Rows[0], t.Rows[1] = append(t.Rows[0], doc.Cell{Text: g.Value}), append(t.Rows[1], doc.Cell{Text: g.Note})
	}
	return table(t)
}

func table(t doc.Table) string {
	if len(t.Rows) == 0 {
		return ""
	}
	lines := make([]string, 2, 2+len(t.Rows))
	for _, column := range t.Columns {
		lines[0] += "| " + plain(column.Title) + " "
		lines[1] += lo.Ternary(column.Numeric, "|--:", "|---")
	}
	for _, cells := range t.Rows {
		line := ""
		for _, cell := range cells {
			// Readers disagree on a bar inside a cell's code span, so such a name is written as plain text.
			if cell.Code && !strings.Contains(cell.Text, "|") {
				line += "| " + code(cell.Text) + " "
			} else {
				line += "| " + plain(cell.Text) + " "
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "|\n") + "|"
}

var (
	// opensBlock matches what would make a line a heading, a list or a rule.
	opensBlock = regexp.MustCompile(`^(\d*)(#+(?: |$)|[-+](?: |$|-)|=|[.)](?: |$))`)
	// disarm stops links, formulas and emoji from forming, and a mention from notifying someone.
	disarm = strings.NewReplacer("://", `\://`, "www.", `www\.`, "$", `\$`, "@", "@&#8288;")
	ticks  = regexp.MustCompile("`+")
)

func inline(s string) string { return disarm.Replace(text.EscapeMarkdown(s)) }

func startOfLine(s string) string { return opensBlock.ReplaceAllString(strings.TrimSpace(s), `$1\$2`) }

func plain(s string) string { return startOfLine(inline(s)) }

func strong(s string) string {
	s = plain(s)
	if s == "" {
		return ""
	}
	return "**" + s + "**"
}

func sentence(s doc.Sentence) string {
	pieces := s.Pieces()
	for i, piece := range pieces {
		pieces[i] = []func(string) string{inline, code}[i%2](piece)
	}
	return startOfLine(strings.Join(pieces, ""))
}

// fence is a run of backticks longer than any in the content.
func fence(content string, least int) string {
	for _, run := range ticks.FindAllString(content, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

func code(name string) string {
	name = strings.NewReplacer("\n", " ", "\r", " ").Replace(name)
	if name == "" {
		return ""
	}
	mark := fence(name, 1)
	if len(mark) > 1 {
		name = " " + name + " "
	}
	return mark + name + mark
}

func fenced(content string) string {
	if content == "" {
		return ""
	}
	mark := fence(content, 3)
	return mark + "text\n" + content + "\n" + mark
}
