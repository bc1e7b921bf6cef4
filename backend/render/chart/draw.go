package chart

import (
	"math"
	"unicode/utf8"

	"github.com/samber/lo"
)

// plot is a chart being drawn, with the rectangle that its values fill.
type plot struct {
	Chart
	Drawing
	left, right, top, bottom float64
	low, high                float64
}

// Height is the usual one for a box of some width, or else what a treemap needs.
func (c Chart) Height(width, usual float64) float64 {
	return lo.Ternary(c.Kind == Treemap, width/2, usual)
}

// Draw lays the chart out in a box of the given size, in points. The title and note are left to the caller.
func (c Chart) Draw(width, height float64) Drawing {
	if c.Kind == Treemap {
		return c.drawTiles(width, height)
	}
	p := &plot{Chart: c, right: width - 2, top: 11, bottom: height - 13}
	var step float64
	p.low, p.high, step = c.axis()
	p.left = 5 + max(textWidth(c.tick(p.low)), textWidth(c.tick(p.high)), textWidth(c.tick(p.high-step)))
	if c.Target != nil {
		p.right -= 4 + textWidth("Target "+c.tick(*c.Target))
	}
	if len(c.Series) > 1 {
		p.legend()
	}
	if c.Kind == Area {
		p.shade()
	}
	for value := p.low; value < p.high+step/2; value += step {
		p.level(value, Path{Colour: Rule.Solid(), Width: 0.5})
		p.label(p.left-4, p.y(value)+2.5, c.tick(value), End)
	}
	if c.Target != nil {
		p.level(*c.Target, Path{Colour: Muted.Solid(), Width: 0.6, Dashed: true})
		p.label(p.right+4, p.y(*c.Target)+2.5, "Target "+c.tick(*c.Target), Start)
	}
	p.categories(width)
	for i := range c.Series {
		if c.Kind == Bars {
			p.bars(i)
		} else {
			p.line(i)
		}
	}
	return p.Drawing
}

// textWidth is a generous guess, since an HTML file's font is the reader's.
func textWidth(text string) float64 { return 0.6 * LabelSize * float64(utf8.RuneCountInString(text)) }

func (p *plot) slot() float64 { return (p.right - p.left) / float64(max(1, len(p.Chart.Labels))) }

func (p *plot) x(category int) float64 { return p.left + p.slot()*(float64(category)+0.5) }

func (p *plot) y(value float64) float64 {
	return p.bottom - (p.bottom-p.top)*(value-p.low)/(p.high-p.low)
}

func (p *plot) label(x, y float64, text string, anchor Anchor) {
	p.Drawing.Labels = append(p.Drawing.Labels, Label{XY{x, y}, text, anchor})
}

func (p *plot) level(value float64, line Path) {
	line.Points = []XY{{p.left, p.y(value)}, {p.right, p.y(value)}}
	p.Paths = append(p.Paths, line)
}

func (p *plot) legend() {
	x := 0.0
	for i, series := range p.Series {
		key := Box(x+4, 2, 6, 6, p.ink(i).Solid())
		if p.Kind != Bars {
			key = Path{Points: []XY{{x, 5}, {x + 10, 5}}, Colour: key.Colour, Width: 1.3, Dashed: p.dashed(i)}
		}
		p.Paths = append(p.Paths, key)
		p.label(x+13, 7.5, series.Name, Start)
		x += 20 + textWidth(series.Name)
	}
	p.top += 12
}

// categories writes as many labels as fit, counting back from the latest.
func (p *plot) categories(width float64) {
	widest := 0.0
	for _, label := range p.Chart.Labels {
		widest = max(widest, textWidth(label))
	}
	if p.Kind != Bars {
		widest += 12 // room for the last label to move in from the edge
	}
	for i := len(p.Chart.Labels) - 1; i >= 0; i -= max(1, int(math.Ceil(widest/p.slot()))) {
		half := textWidth(p.Chart.Labels[i]) / 2
		p.label(max(half, min(width-half, p.x(i))), p.bottom+10, p.Chart.Labels[i], Middle)
	}
}

func (p *plot) bars(series int) {
	count := float64(len(p.Series))
	width := min(22, 0.76*p.slot()/count)
	for i, point := range p.Series[series].Points {
		if point.Value == nil {
			continue
		}
		x, y := p.x(i)+width*(float64(series)-count/2), p.y(*point.Value)
		p.Paths = append(p.Paths, Box(x+0.5, y, width-1, p.y(max(0, p.low))-y, p.ink(series).Solid()))
		if p.labelsBars() {
			room := textWidth(point.Text) * 0.9 // cleared of the lines behind it
			p.Paths = append(p.Paths, Box(x+(width-room)/2, y-LabelSize-1.5, room, LabelSize, Text.Wash(0)))
			p.label(x+width/2, y-2.5, point.Text, Middle)
		}
	}
}

func (p *plot) places(series int) (places []XY) {
	for i, point := range p.Series[series].Points {
		if point.Value != nil {
			places = append(places, XY{p.x(i), p.y(*point.Value)})
		}
	}
	return places
}

func (p *plot) line(series int) {
	places, colour := p.places(series), p.ink(series).Solid()
	if len(places) > 1 {
		p.Paths = append(p.Paths, Path{Points: places, Colour: colour, Width: 1.3, Dashed: p.dashed(series)})
	}
	for _, place := range places {
		p.Paths = append(p.Paths, Dot(place, 1.6, colour))
	}
}

func (p *plot) shade() {
	if places := p.places(0); len(places) > 1 {
		zero := p.y(max(0, p.low))
		p.Paths = append(
			p.Paths,
			Path{Points: append(places, XY{places[len(places)-1].X, zero}, XY{places[0].X, zero}), Colour: p.ink(0).Wash(0.12)},
		)
	}
}
