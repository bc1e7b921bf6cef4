package pdf

import "quorum/backend/render/chart"

// strip is a slice across the page that is never cut: a line of text, a row of gauges, a chart.
// Since all is made of strips, a page can end only between two of them, and nothing is clipped.
type strip struct {
	height float64
	// paths and runs are placed from the left edge of the page and the top of the strip.
	paths []chart.Path
	runs  []run
	// clings keeps the strip on the same page as the next.
	clings bool
	// gap is dropped at the top of a page.
	gap       bool
	pageBreak bool
	bookmark  string
	// header is repeated above the strip if that starts a page.
	header []strip
}

func gap(height float64) strip { return strip{height: height, gap: true} }

// put writes a line with its anchor at a place.
func (s *strip) put(l line, x, baseline float64, anchor chart.Anchor) {
	for _, r := range l.runs {
		r.at = chart.XY{X: r.at.X + x - float64(anchor)*l.width, Y: baseline}
		s.runs = append(s.runs, r)
	}
}

// draw adds paths, moved by an offset.
func (s *strip) draw(x, y float64, paths ...chart.Path) {
	for _, path := range paths {
		moved := make([]chart.XY, len(path.Points))
		for i, point := range path.Points {
			moved[i] = chart.XY{X: point.X + x, Y: point.Y + y}
		}
		path.Points = moved
		s.paths = append(s.paths, path)
	}
}

// behind paints a band under all else in the strip. It overlaps the next, or readers would show a seam.
func (s *strip) behind(x, width float64, colour chart.Colour) {
	const overlap = 0.3
	s.paths = append([]chart.Path{chart.Box(x, 0, width, s.height+overlap, colour)}, s.paths...)
}

// stack lays strips into s from a height down.
func (s *strip) stack(top float64, strips []strip) {
	for _, part := range strips {
		s.draw(0, top, part.paths...)
		for _, r := range part.runs {
			r.at.Y += top
			s.runs = append(s.runs, r)
		}
		top += part.height
	}
	s.height = max(s.height, top)
}

func heightOf(strips []strip) (height float64) {
	for _, s := range strips {
		height += s.height
	}
	return height
}

// keepWithNext keeps strips together, and with what follows them.
func keepWithNext(strips []strip) []strip {
	for i := range strips {
		strips[i].clings = true
	}
	return strips
}

// together keeps strips on one page if they are short. Of longer ones, it keeps the first and last few.
func together(strips []strip, short float64) []strip {
	const few = 2
	if len(strips) < 2 {
		return strips
	}
	if but := strips[:len(strips)-1]; heightOf(strips) <= short || len(strips) < 2*few {
		keepWithNext(but)
	} else {
		keepWithNext(but[:few-1])
		keepWithNext(but[len(but)-few+1:])
	}
	return strips
}

// paginate fills pages of a given height. Strips that cling together but exceed a page are parted where it ends.
func paginate(strips []strip, height float64) [][]strip {
	pages, used := [][]strip{nil}, 0.0
	turn := func() { pages, used = append(pages, nil), 0 }
	for len(strips) > 0 {
		count := 1
		for count < len(strips) && strips[count-1].clings {
			count++
		}
		group := strips[:count]
		strips = strips[count:]
		if needed := heightOf(group); used > 0 && (group[0].pageBreak || used+needed > height && needed <= height) {
			turn()
		}
		for _, s := range group {
			if used > 0 && used+s.height > height {
				turn()
			}
			page := &pages[len(pages)-1]
			if used == 0 && s.gap {
				continue
			}
			if used == 0 {
				*page, used = append(*page, s.header...), heightOf(s.header)
			}
			*page, used = append(*page, s), used+s.height
		}
	}
	if last := len(pages) - 1; last > 0 && len(pages[last]) == 0 {
		return pages[:last]
	}
	return pages
}
