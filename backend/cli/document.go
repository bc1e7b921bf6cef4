package cli

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/rivo/uniseg"

	"quorum/backend/base/text"
	"quorum/backend/render/doc"
)

// blocks prints a document's blocks, less its charts.
func (p *printer) blocks(indent string, blocks ...doc.Block) {
	for _, block := range blocks {
		switch b := block.(type) {
		case doc.Section:
			p.heading(b.Title)
			p.blocks("  ", b.Blocks...)
		case doc.Heading:
			p.line()
			p.line(indent, p.paint(bold, b.Text), "  ", p.paint(dim, b.Aside))
		case doc.Paragraph:
			p.paragraph(lo.Ternary(b.Muted, dim, plain), indent, string(b.Text))
		case doc.Notice:
			p.paragraph(toneStyles[b.Tone], indent, string(b.Text))
		case doc.Bullets:
			for _, item := range b {
				p.paragraph(plain, indent+"- ", string(item))
			}
		case doc.Verbatim:
			for row := range strings.Lines(string(b)) {
				p.line(indent, p.paint(plain, row))
			}
		case doc.Item:
			p.paragraph(toneStyles[b.Tone], indent+"* ", strings.Join([]string{b.Tag, b.Title, b.Place, b.Aside}, " "))
			p.blocks(indent+"    ", b.Blocks...)
		case doc.Code:
			for _, line := range b.Lines {
				p.codeLine(indent, line.Number, line.Text, line.Number == b.Marked)
			}
		case doc.Table:
			p.table(indent, b)
		}
	}
}

func (p *printer) codeLine(indent string, number int, code string, marked bool) {
	marker, s := " ", dim
	if marked {
		marker, s = ">", plain
	}
	p.line(p.paint(s, text.Clip(fmt.Sprintf("%s%s %4d  %s", indent, marker, number, strings.ReplaceAll(code, "\t", "    ")), p.width)))
}

func (p *printer) table(indent string, table doc.Table) {
	const widestCell = 90
	if len(table.Rows) == 0 {
		return
	}
	rows, widths := append([][]doc.Cell{nil}, table.Rows...), make([]int, len(table.Columns))
	for _, column := range table.Columns {
		rows[0] = append(rows[0], doc.Cell{Text: column.Title})
	}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(text.Clip(cell.Text, widestCell)))
		}
	}
	for number, row := range rows {
		parts := []string{indent}
		for i, cell := range row {
			content, s := text.Clip(cell.Text, widestCell), toneStyles[cell.Tone]
			if number == 0 {
				s = dim
			}
			if padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(content)); table.Columns[i].Numeric {
				parts = append(parts, padding, p.paint(s, content), "  ")
			} else {
				parts = append(parts, p.paint(s, content), padding, "  ")
			}
		}
		p.line(parts...)
	}
}
