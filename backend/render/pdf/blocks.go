package pdf

import (
	"slices"
	"strconv"
	"strings"

	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

var (
	titleStyle   = style{bold, 18, chart.Text}
	sectionStyle = style{bold, 12, chart.Text}
	strongStyle  = style{bold, 9.2, chart.Text}
	bodyStyle    = style{regular, 9.2, chart.Text}
	smallStyle   = style{regular, 8, chart.Muted}
	codeStyle    = style{mono, 7.4, chart.Text}
)

const leading = 1.45

// column lays blocks out between two upright lines.
type column struct {
	*fontSet
	left, width float64
	// spacing is the gap between blocks.
	spacing float64
}

func (c column) inset(left, right float64) column {
	c.left, c.width = c.left+left, c.width-left-right
	return c
}

// nth is one of a number of equal columns, with a gutter between them.
func (c column) nth(i, count int, gutter float64) column {
	c.width = (c.width - gutter*float64(count-1)) / float64(count)
	c.left += float64(i) * (c.width + gutter)
	return c
}

// aligned wraps text into a strip for each line, as tall as the first span needs.
func (c column) aligned(anchor chart.Anchor, spans ...span) []strip {
	const shortParagraph = 45
	size := spans[0].size
	var strips []strip
	for _, l := range c.wrap(c.width, spans...) {
		s := strip{height: size + (leading-1)*min(size, bodyStyle.size)}
		s.put(l, c.left+float64(anchor)*c.width, s.height/2+0.36*size, anchor)
		strips = append(strips, s)
	}
	return together(strips, shortParagraph)
}

func (c column) text(spans ...span) []strip { return c.aligned(chart.Start, spans...) }

func (c column) rule(height float64) strip {
	return strip{height: height, paths: []chart.Path{chart.Box(c.left, height/2-0.3, c.width, 0.6, chart.Rule.Solid())}}
}

func (c column) blocks(blocks []doc.Block) (strips []strip) {
	for _, block := range blocks {
		laid := c.block(block)
		if len(laid) > 0 && len(strips) > 0 && !laid[0].pageBreak {
			between := gap(c.spacing)
			between.clings = strips[len(strips)-1].clings
			strips = append(strips, between)
		}
		strips = append(strips, laid...)
	}
	return strips
}

func (c column) block(block doc.Block) []strip {
	switch b := block.(type) {
	case doc.Section:
		return c.section(b)
	case doc.Heading:
		return c.heading(b)
	case doc.Paragraph:
		if b.Muted {
			return c.text(sentence(b.Text, smallStyle)...)
		}
		return c.text(sentence(b.Text, bodyStyle)...)
	case doc.Bullets:
		return c.bullets(b)
	case doc.Verbatim:
		return c.verbatim(string(b))
	case doc.Notice:
		return c.boxed(c.inset(9, 9).text(sentence(b.Text, bodyStyle)...), 5, b.Tone.Ink().Wash(0.08))
	case doc.Item:
		return c.item(b)
	case doc.Code:
		return c.code(b)
	case doc.Table:
		return c.table(b)
	case doc.Verdict:
		return []strip{c.verdict(b)}
	case doc.Gauges:
		return []strip{c.gauges(b)}
	case doc.Figures:
		return []strip{c.figures(b)}
	case doc.Charts:
		return c.charts(b)
	}
	return nil
}

func (c column) heading(heading doc.Heading) []strip {
	title := span{heading.Text + "   ", style{bold, 10, chart.Text}}
	lines := c.text(title, span{heading.Aside, smallStyle})
	if len(lines) > 1 {
		lines = append(c.text(title), c.caption(heading.Aside, smallStyle)...)
	}
	return keepWithNext(append([]strip{gap(4)}, lines...))
}

func (c column) section(section doc.Section) []strip {
	const shortSection = 170
	content := c.blocks(section.Blocks)
	if len(content) == 0 {
		return nil
	}
	if section.Chapter {
		head := c.text(span{section.Title, titleStyle})
		head[0].bookmark, head[0].pageBreak = section.Title, true
		for i := range content {
			content[i].bookmark = "" // the chapters are what a reader looks for
		}
		return append(keepWithNext(append(head, gap(4))), content...)
	}
	head := c.text(span{section.Title, sectionStyle})
	head[0].bookmark = section.Title
	return append(keepWithNext(slices.Concat([]strip{gap(11)}, head, []strip{c.rule(5), gap(4)})), together(content, shortSection)...)
}

func (c column) bullets(items doc.Bullets) (strips []strip) {
	for _, item := range items {
		lines := c.inset(11, 0).text(sentence(item, bodyStyle)...)
		lines[0].draw(0, 0, chart.Dot(chart.XY{X: c.left + 3, Y: lines[0].height/2 + 0.6}, 1.2, chart.Muted.Solid()))
		lines[len(lines)-1].height++
		strips = append(strips, lines...)
	}
	return strips
}

func (c column) verbatim(content string) (strips []strip) {
	for row := range strings.SplitSeq(content, "\n") {
		strips = append(strips, c.inset(7, 7).text(span{strings.TrimSuffix(row, "\r"), codeStyle})...)
	}
	return c.boxed(strips, 4, chart.Panel.Solid())
}

// boxed pads strips and tints the ground under them.
func (c column) boxed(content []strip, padding float64, colour chart.Colour) []strip {
	const shortBox = 110
	content = together(content, shortBox)
	content[len(content)-1].clings = true
	strips := slices.Concat([]strip{{height: padding, clings: true}}, content, []strip{{height: padding}})
	for i := range strips {
		strips[i].behind(c.left, c.width, colour)
	}
	return strips
}

func (c column) code(code doc.Code) (strips []strip) {
	const gutter = 36
	for _, source := range code.Lines {
		rows := c.inset(gutter, 6).text(span{source.Text, codeStyle})
		rows[0].stack(
			0,
			column{c.fontSet, c.left, gutter - 8, 0}.aligned(chart.End, span{strconv.Itoa(source.Number), codeStyle.in(chart.Muted)})[:1],
		)
		for i := range rows {
			if source.Number == code.Marked {
				rows[i].behind(c.left, c.width, code.Tone.Ink().Wash(0.14))
			}
		}
		strips = append(strips, rows...)
	}
	if len(strips) == 0 {
		return nil
	}
	return c.boxed(strips, 3, chart.Panel.Solid())
}

func (c column) item(item doc.Item) []strip {
	const shortItem = 190
	inner, head := c.inset(10, 0), []span{{"", bodyStyle}}
	inner.spacing = 3
	for _, part := range []span{{item.Tag, strongStyle.in(item.Tone.Ink())}, {item.Title, strongStyle}, {item.Place, bodyStyle.asCode()}, {item.Aside, smallStyle}} {
		if part.text != "" {
			head = append(head, part, span{"   ", bodyStyle})
		}
	}
	strips := inner.text(head...)
	if content := inner.blocks(item.Blocks); len(content) > 0 {
		strips = append(keepWithNext(append(strips, gap(1))), content...)
	}
	mark := item.Tone.Ink().Solid()
	if item.Tone == "" {
		mark = chart.Rule.Solid()
	}
	for i := range strips {
		strips[i].behind(c.left, 2, mark)
	}
	return append(together(strips, shortItem), gap(2))
}
