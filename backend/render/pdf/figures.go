package pdf

import (
	"slices"

	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

// ring draws a gauge, shrinking its value until that fits inside.
func (c column) ring(s *strip, g doc.Gauge, centre chart.XY, radius float64) {
	s.draw(0, 0, chart.Ring(centre, radius, g.Fill, g.Tone.Ink())...)
	value := span{g.Value, style{bold, 0.58 * radius, chart.Text}}
	value.size *= min(1, 1.42*radius/max(1, c.set(value).width))
	s.put(c.set(value), centre.X, centre.Y+0.36*value.size, chart.Middle)
}

func (c column) verdict(verdict doc.Verdict) (s strip) {
	const radius, padding = 28, 13
	ink, beside := verdict.Tone.Ink(), c.inset(2*radius+2.3*padding, padding)
	words := slices.Concat(beside.text(span{verdict.Label, style{bold, 15, ink}}), beside.text(sentence(verdict.Because, bodyStyle)...))
	if verdict.Note != "" {
		words = append(append(words, gap(2)), beside.text(span{verdict.Note, smallStyle})...)
	}
	s.height = max(2*radius, heightOf(words)) + 2*padding
	s.draw(
		0,
		0,
		chart.RoundedBox(c.left, 0, c.width, s.height, 7, ink.Wash(0.25)),
		chart.RoundedBox(c.left+0.7, 0.7, c.width-1.4, s.height-1.4, 6.3, ink.Wash(0.05)),
	)
	c.ring(&s, verdict.Gauge, chart.XY{X: c.left + padding + radius, Y: s.height / 2}, radius)
	s.stack((s.height-heightOf(words))/2, words)
	return s
}

func (c column) gauges(gauges doc.Gauges) (s strip) {
	const radius = 22
	for i, g := range gauges {
		own := c.nth(i, len(gauges), 3)
		c.ring(&s, g, chart.XY{X: own.left + own.width/2, Y: 3 + radius}, radius)
		s.stack(
			7+2*radius,
			slices.Concat(
				own.aligned(chart.Middle, span{g.Label, style{bold, 8.6, chart.Text}}),
				own.aligned(chart.Middle, span{g.Note, style{regular, 7.2, chart.Muted}}),
			),
		)
	}
	return s
}

func (c column) figures(figures doc.Figures) (s strip) {
	const padding = 8
	var cells [][]strip
	for i, figure := range figures {
		own := c.nth(i, len(figures), 6).inset(padding, padding)
		cells = append(
			cells,
			slices.Concat(
				own.text(span{figure.Label, smallStyle}),
				own.text(span{figure.Value, style{bold, 15, chart.Text}}),
				own.text(span{figure.Note, style{regular, 7.2, chart.Muted}}),
			),
		)
		s.height = max(s.height, heightOf(cells[i])+2*padding)
	}
	for i, cell := range cells {
		own := c.nth(i, len(figures), 6)
		s.draw(0, 0, chart.RoundedBox(own.left, 0, own.width, s.height, 5, chart.Panel.Solid()))
		s.stack(padding, cell)
	}
	return s
}

func (c column) charts(charts doc.Charts) (strips []strip) {
	for row := range slices.Chunk(charts.Charts, charts.PerRow) {
		height := row[0].Height(c.width, []float64{135, 115, 88}[min(charts.PerRow, 3)-1])
		var s strip
		for i, figure := range row {
			own := c.nth(i, charts.PerRow, 16)
			s.stack(0, slices.Concat(own.caption(figure.Title, strongStyle), own.caption(figure.Note, style{regular, 7.2, chart.Muted})))
		}
		top := s.height + 2
		for i, figure := range row {
			own := c.nth(i, charts.PerRow, 16)
			drawing := figure.Draw(own.width, height)
			s.draw(own.left, top, drawing.Paths...)
			for _, label := range drawing.Labels {
				s.put(c.set(span{label.Text, style{regular, chart.LabelSize, chart.Muted}}), own.left+label.At.X, top+label.At.Y, label.Anchor)
			}
		}
		s.height = top + height
		strips = append(strips, s, gap(8))
	}
	return strips
}

func (c column) caption(text string, in style) []strip {
	if text == "" {
		return nil
	}
	return c.text(span{text, in})
}
