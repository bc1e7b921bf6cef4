package chart

import "math"

// Ink names a colour. The names are those of the window's theme.
type Ink string

// The inks.
const (
	Text   Ink = "text"
	Muted  Ink = "muted"
	Rule   Ink = "border"
	Panel  Ink = "panel"
	Pale   Ink = "series-1"
	Strong Ink = "series-2"
	Deep   Ink = "series-3"
	Good   Ink = "good"
	Fair   Ink = "fair"
	Poor   Ink = "poor"
)

// Colour is red, green and blue.
type Colour [3]uint8

// Palette is each ink's colour on paper.
var Palette = map[Ink]Colour{
	Text: {0x1b, 0x1d, 0x24}, Muted: {0x58, 0x5d, 0x6b}, Rule: {0xdf, 0xe1, 0xe7}, Panel: {0xf5, 0xf5, 0xf8},
	Pale: {0x9a, 0xa4, 0xec}, Strong: {0x4f, 0x5f, 0xd6}, Deep: {0x25, 0x2f, 0x85},
	Good: {0x13, 0x6c, 0x3a}, Fair: {0x85, 0x54, 0x00}, Poor: {0xb4, 0x23, 0x23},
}

// Solid is the ink's colour.
func (i Ink) Solid() Colour { return Palette[i] }

// Wash is the ink thinned on white paper, strength running from 0 to 1.
func (i Ink) Wash(strength float64) (washed Colour) {
	for channel, value := range Palette[i] {
		washed[channel] = uint8(math.Round(255 - strength*float64(255-value)))
	}
	return washed
}

// XY is a place in points, from the top left.
type XY struct{ X, Y float64 }

// Path is a filled polygon, or a line of the given width.
type Path struct {
	Points []XY
	Colour Colour
	Width  float64
	Dashed bool
}

// Anchor says which part of a text stands at its place: 0 is its start, and 1 its end.
type Anchor float64

// The anchors.
const (
	Start  Anchor = 0
	Middle Anchor = 0.5
	End    Anchor = 1
)

// Label is small muted text on a baseline.
type Label struct {
	At     XY
	Text   string
	Anchor Anchor
}

// LabelSize is the size of every Label, in points.
const LabelSize = 7

// Drawing is paths in the order of painting, with labels over them.
type Drawing struct {
	Paths  []Path
	Labels []Label
}

// Box is a filled rectangle.
func Box(x, y, width, height float64, colour Colour) Path {
	return Path{Points: []XY{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}, Colour: colour}
}

// RoundedBox is a filled rectangle with round corners.
func RoundedBox(x, y, width, height, radius float64, colour Colour) Path {
	box := Path{Colour: colour}
	left, right, top, bottom := x+radius, x+width-radius, y+radius, y+height-radius
	for quarter, corner := range []XY{{right, top}, {right, bottom}, {left, bottom}, {left, top}} {
		box.Points = append(box.Points, arc(corner, radius, float64(quarter)/4, float64(quarter+1)/4)...)
	}
	return box
}

// Dot is a filled circle.
func Dot(centre XY, radius float64, colour Colour) Path {
	return Path{Points: arc(centre, radius, 0, 1), Colour: colour}
}

// Ring is a gauge, filled clockwise from the top by a share from 0 to 1.
func Ring(centre XY, radius, fill float64, ink Ink) []Path {
	half := radius / 13
	middle := radius - half
	band := func(to float64, colour Colour) Path {
		return Path{Points: append(arc(centre, radius, 0, to), arc(centre, middle-half, to, 0)...), Colour: colour}
	}
	paths := []Path{band(1, ink.Wash(0.15))}
	if fill > 0 {
		paths = append(
			paths,
			band(fill, ink.Solid()),
			Dot(onCircle(centre, middle, 0), half, ink.Solid()),
			Dot(onCircle(centre, middle, fill), half, ink.Solid()),
		)
	}
	return paths
}

// arc runs between two angles, given in turns clockwise from the top.
func arc(centre XY, radius, from, to float64) []XY {
	steps := 2 + int(math.Abs(to-from)*14*math.Sqrt(radius))
	points := make([]XY, steps+1)
	for i := range points {
		points[i] = onCircle(centre, radius, from+(to-from)*float64(i)/float64(steps))
	}
	return points
}

func onCircle(centre XY, radius, turn float64) XY {
	sin, cos := math.Sincos(2 * math.Pi * turn)
	return XY{centre.X + radius*sin, centre.Y - radius*cos}
}
