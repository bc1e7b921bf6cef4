package pdf

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math/bits"
	"slices"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// gopdf embeds only single TrueType files, while most CJK fonts are collections or have PostScript outlines.
// So the glyphs that a document borrows are written into small TrueType fonts of their own.

// A character map of format 4 holds only these characters, and so many of them.
const lastChar, mostOutlines = 0xffff, 8000

// outline is a glyph at the size of an em.
type outline struct {
	char     rune
	advance  float64
	segments sfnt.Segments
}

// table is big-endian data under construction.
type table struct{ data []byte }

func (t *table) raw(data []byte) *table {
	t.data = append(t.data, data...)
	return t
}

// words appends 16-bit values, signed or not.
func (t *table) words(values ...int) *table {
	for _, value := range values {
		t.data = binary.BigEndian.AppendUint16(t.data, uint16(value))
	}
	return t
}

func (t *table) long(value int) *table { return t.words(value>>16, value) }

func (t *table) zeros(count int) *table { return t.raw(make([]byte, count)) }

func (t *table) align() *table { return t.zeros(-len(t.data) & 3) }

func trueType(fontName face, outlines []outline) []byte {
	const ascent, descent, mostPoints, mostContours = 880, -120, 8192, 512
	slices.SortFunc(outlines, func(a, b outline) int { return cmp.Compare(a.char, b.char) })
	count := len(outlines) + 1 // glyph 0, the missing one, is empty
	glyphs, offsets, metrics := &table{}, new(table).long(0).long(0), new(table).words(em, 0)
	for _, o := range outlines {
		left := writeGlyph(glyphs, o.segments)
		offsets.long(len(glyphs.align().data))
		metrics.words(int(o.advance), left)
	}
	name := new(table).words(0, 1, 18, 1, 0, 0, 6, len(fontName), 0).raw([]byte(fontName))
	return assemble(map[string]*table{
		"head": new(table).long(0x10000).long(0x10000).long(0).long(0x5f0f3cf5).words(0, em).zeros(16).words(-em, -em, 2*em, 2*em, 0, 8, 2, 1, 0),
		"hhea": new(table).long(0x10000).words(ascent, descent, 0, 2*em, 0, 0, 2*em, 1).zeros(14).words(count),
		"maxp": new(table).long(0x10000).words(count, mostPoints, mostContours, 0, 0, 1).zeros(16),
		"OS/2": new(table).words(1, em, 400, 5).zeros(60).words(ascent, descent, 0, ascent, -descent).zeros(8),
		"post": new(table).long(0x30000).zeros(28),
		"cmap": characterMap(outlines), "glyf": glyphs, "loca": offsets, "hmtx": metrics, "name": name,
	})
}

// characterMap gives each character a segment of its own.
func characterMap(outlines []outline) *table {
	chars, deltas := make([]int, len(outlines)), make([]int, len(outlines))
	for i, o := range outlines {
		chars[i], deltas[i] = int(o.char), i+1-int(o.char)
	}
	segments := len(outlines) + 1
	return new(table).words(0, 1, 3, 1).long(12).words(4, 16+8*segments, 0, 2*segments).words(searchHints(segments, 2)...).
		words(chars...).words(lastChar, 0).words(chars...).words(lastChar).words(deltas...).words(1).zeros(2 * segments)
}

// searchHints are the figures that precede a sorted list, for a binary search of it.
func searchHints(count, size int) []int {
	power := bits.Len(uint(count)) - 1
	return []int{size << power, power, size*count - size<<power}
}

// writeGlyph returns the glyph's left edge.
func writeGlyph(out *table, segments sfnt.Segments) (left int) {
	var points []fixed.Point26_6
	var onCurve []byte
	var ends []int
	add := func(point fixed.Point26_6, on byte) { points, onCurve = append(points, point), append(onCurve, on) }
	for _, segment := range segments {
		args := segment.Args
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			ends = append(ends, 0)
			add(args[0], 1)
		case sfnt.SegmentOpLineTo:
			add(args[0], 1)
		case sfnt.SegmentOpQuadTo:
			add(args[0], 0)
			add(args[1], 1)
		case sfnt.SegmentOpCubeTo:
			// Two quadratic curves, whose controls lie three quarters of the way to the cubic's, are close enough.
			threeQuarters := fixed.I(3) / 4
			from, to := points[len(points)-1], args[2]
			add(from.Add(args[0].Sub(from).Mul(threeQuarters)), 0)
			add(to.Add(args[1].Sub(to).Mul(threeQuarters)), 0)
			add(to, 1)
		}
		ends[len(ends)-1] = len(points) - 1
	}
	if len(points) == 0 {
		return 0
	}
	// sfnt's y runs down, and TrueType's up.
	bounds := segments.Bounds()
	out.words(len(ends), bounds.Min.X.Round(), -bounds.Max.Y.Round(), bounds.Max.X.Round(), -bounds.Min.Y.Round()).
		words(ends...).
		words(0).
		raw(onCurve)
	for _, coordinate := range []func(fixed.Point26_6) int{
		func(p fixed.Point26_6) int { return p.X.Round() }, func(p fixed.Point26_6) int { return -p.Y.Round() },
	} {
		previous := 0
		for _, point := range points {
			out.words(coordinate(point) - previous)
			previous = coordinate(point)
		}
	}
	return bounds.Min.X.Round()
}

func assemble(tables map[string]*table) []byte {
	head := new(table).long(0x10000).words(len(tables)).words(searchHints(len(tables), 16)...)
	body := &table{}
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		length, checksum := len(tables[tag].data), uint32(0)
		for word := range slices.Chunk(tables[tag].align().data, 4) {
			checksum += binary.BigEndian.Uint32(word)
		}
		head.raw([]byte(tag)).long(int(checksum)).long(12 + 16*len(tables) + len(body.data)).long(length)
		body.raw(tables[tag].data)
	}
	return append(head.data, body.data...)
}
