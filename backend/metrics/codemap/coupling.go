package codemap

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/metrics/digest"
)

// Coupled is a file that was in a Share of another's changes.
type Coupled struct {
	Path    string  `json:"path"`
	Share   float64 `json:"share"`
	Changes int     `json:"changes"`
}

func coupledWith(f *File) []Coupled {
	const fewestTogether, leastShare, listed = 3, 0.3, 5
	own := digest.Where(f.History, func(c *digest.Commit) bool { return !c.IsSweeping() })
	together := map[string]int{}
	for _, c := range own {
		for _, other := range c.Files {
			if other.Path != f.today && other.IsCode() && other.IsWork() && !other.Deleted {
				together[other.Path]++
			}
		}
	}
	coupled := []Coupled{}
	for path, count := range together {
		if share := float64(count) / float64(len(own)); count >= fewestTogether && share >= leastShare {
			coupled = append(coupled, Coupled{path, stats.Round(share, 2), count})
		}
	}
	slices.SortFunc(coupled, func(a, b Coupled) int { return cmp.Or(b.Changes-a.Changes, cmp.Compare(a.Path, b.Path)) })
	return lo.Slice(coupled, 0, listed)
}
