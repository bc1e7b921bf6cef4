package codemap

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/change"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

// Tile is a file or a folder of the treemap, placed in shares of the whole.
type Tile struct {
	chart.Rect
	Path  string `json:"path"`
	Label string `json:"label"`
	// A folder's tile lies under those of its files.
	IsFolder  bool     `json:"isFolder"`
	IsHotspot bool     `json:"isHotspot"`
	Tone      doc.Tone `json:"tone"`
	// Heat runs from 0, for no change, to 1 for the busiest file.
	Heat float64 `json:"heat"`
	Tip  string  `json:"tip"`
}

func commonFolder(files []*File) string {
	return change.CommonFolder(lo.Map(files, func(f *File, _ int) string { return f.Path }))
}

// tiles lays files out in a box of some shape: its width over its height. Each folder at the top has a heading of some height.
func tiles(files []*File, shape, heading float64) []Tile {
	const mostFiles = 600
	all := []Tile{}
	if len(files) == 0 {
		return all
	}
	// Past this the tiles are specks. The busiest stay, and then the largest.
	files = lo.Slice(slices.SortedStableFunc(slices.Values(files), func(a, b *File) int {
		return cmp.Or(min(1, b.Changes)-min(1, a.Changes), b.Lines-a.Lines)
	}), 0, mostFiles)
	root := commonFolder(files)
	busiest := lo.MaxBy(files, func(a, b *File) bool { return a.Changes > b.Changes }).Changes
	groups := lo.PartitionBy(files, func(f *File) string { return root + strings.SplitAfter(f.Path[len(root):], "/")[0] })
	size := func(group []*File) float64 {
		return lo.SumBy(group, func(f *File) float64 { return float64(max(1, f.Lines)) })
	}
	slices.SortStableFunc(groups, func(a, b []*File) int { return cmp.Compare(size(b), size(a)) })
	for i, box := range (chart.Rect{Width: shape, Height: 1}).Divide(lo.Map(groups, func(g []*File, _ int) float64 { return size(g) })) {
		group := slices.SortedStableFunc(slices.Values(groups[i]), func(a, b *File) int { return b.Lines - a.Lines })
		if folder := commonFolder(group); folder != root {
			all = append(all, Tile{Rect: box, Path: folder, Label: folder[len(root):], IsFolder: true, Tone: doc.Neutral, Tip: folder})
			if box.Height > 2*heading {
				box.Y, box.Height = box.Y+heading, box.Height-heading
			}
		}
		for j, piece := range box.Divide(lo.Map(group, func(_ *File, j int) float64 { return size(group[j : j+1]) })) {
			f := group[j]
			all = append(all, Tile{
				Rect: piece, Path: f.Path, Label: path.Base(f.Path), IsHotspot: f.IsHotspot, Tone: f.tone(),
				Heat: math.Sqrt(float64(f.Changes) / float64(max(1, busiest))), Tip: f.Path + "\n" + f.Facts(),
			})
		}
	}
	for i := range all {
		all[i].X, all[i].Width = all[i].X/shape, all[i].Width/shape
	}
	return all
}

// Chart is the treemap for paper.
func (m Map) Chart() chart.Chart {
	const shape, heading = 2, 0.04
	c := chart.Chart{Kind: chart.Treemap, Title: "The source, file by file", Note: Legend}
	for _, tile := range tiles(m.Files, shape, heading) {
		strength := 0.08 + 0.24*tile.Heat
		if tile.IsFolder {
			strength, tile.Label = 0, lo.Ternary(tile.Height > 2*heading, tile.Label, "")
		}
		c.Tiles = append(c.Tiles, chart.Tile{Rect: tile.Rect, Label: tile.Label, Ink: tile.Tone.Ink(), Strength: strength})
	}
	return c
}
