package chart

import (
	"math"

	"github.com/samber/lo"

	"quorum/backend/base/text"
)

// Rect is a box, from its top left.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Divide shares a box among some sizes, given largest first, in pieces as near to square as rows allow.
// This is the squarified treemap of Bruls, Huizing and van Wijk.
func (r Rect) Divide(sizes []float64) (pieces []Rect) {
	for len(sizes) > 0 {
		area, side := r.Width*r.Height/lo.Sum(sizes), min(r.Width, r.Height)
		stretch := func(count int) float64 {
			depth := lo.Sum(sizes[:count]) * area / side
			return max(sizes[0]*area/depth/depth, depth*depth/(sizes[count-1]*area))
		}
		count := 1
		for count < len(sizes) && stretch(count+1) <= stretch(count) {
			count++
		}
		pieces = append(pieces, r.cutRow(sizes[:count], lo.Sum(sizes[:count])/lo.Sum(sizes))...)
		sizes = sizes[count:]
	}
	return pieces
}

// cutRow takes a share of the box off along its shorter side, and divides that.
func (r *Rect) cutRow(sizes []float64, share float64) (row []Rect) {
	isUpright, total, done := r.Width >= r.Height, lo.Sum(sizes), 0.0
	for _, size := range sizes {
		if isUpright {
			row = append(row, Rect{r.X, r.Y + r.Height*done/total, r.Width * share, r.Height * size / total})
		} else {
			row = append(row, Rect{r.X + r.Width*done/total, r.Y, r.Width * size / total, r.Height * share})
		}
		done += size
	}
	if isUpright {
		r.X, r.Width = r.X+r.Width*share, r.Width*(1-share)
	} else {
		r.Y, r.Height = r.Y+r.Height*share, r.Height*(1-share)
	}
	return row
}

// Tile is a piece of a treemap, placed in shares of the whole. Strength, from 0 to 1, is that of its ink.
type Tile struct {
	Rect
	Label    string
	Ink      Ink
	Strength float64
}

func (c Chart) drawTiles(width, height float64) (d Drawing) {
	const seam, inset = 0.8, 2.5
	for _, tile := range c.Tiles {
		x, y, w, h := tile.X*width, tile.Y*height, tile.Width*width, tile.Height*height
		d.Paths = append(d.Paths, Box(x, y, max(0, w-seam), max(0, h-seam), tile.Ink.Wash(tile.Strength)))
		fitting := int(math.Floor((w - 2*inset) / textWidth("m")))
		if fitting >= 6 && h > LabelSize+inset {
			d.Labels = append(d.Labels, Label{XY{x + inset, y + LabelSize + 1}, text.Clip(tile.Label, fitting), Start})
		}
	}
	return d
}
