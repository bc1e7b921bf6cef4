package trends

import (
	"cmp"
	"slices"

	"quorum/backend/base/stats"
	"quorum/backend/metrics/digest"
)

// Hotspots lists the places where debt, and where low scores, gather.
type Hotspots struct {
	ByDebt  []Hotspot `json:"byDebt"`
	ByScore []Hotspot `json:"byScore"`
}

// Hotspot is a file or a folder, with the commits that changed code in it.
type Hotspot struct {
	Path string `json:"path"`
	digest.Count
	Scored int `json:"scored"`
	// MeanScore weighs each commit by the share of its changed code that is here, so that a sweep over
	// a hundred files says little about any one of them.
	MeanScore *float64 `json:"meanScore"`
	NetDebt   float64  `json:"netDebtHours"`
}

// Counts reports whether a file of a commit bears on the place that it is in.
func Counts(file digest.File) bool {
	return !file.Deleted && (file.IsCode() && file.Lines > 0 || file.Debt != 0)
}

type placeTally struct {
	Hotspot
	last             *digest.Commit
	weighted, weight float64
}

func hotspots(commits []*digest.Commit, placeOf func(file string) string, overall *float64) Hotspots {
	const listed, fewestScored, leastWeight, leastDebt = 8, 3, 1, 0.25
	tallies := map[string]*placeTally{}
	for _, c := range commits {
		tallyPlaces(tallies, c, placeOf)
	}
	spots := Hotspots{ByDebt: []Hotspot{}, ByScore: []Hotspot{}}
	for _, t := range tallies {
		t.NetDebt = stats.Round(t.NetDebt, 2)
		if t.weight > 0 {
			t.MeanScore = new(stats.Round(t.weighted/t.weight, 2))
		}
		if t.NetDebt >= leastDebt {
			spots.ByDebt = append(spots.ByDebt, t.Hotspot)
		}
		if t.Scored >= fewestScored && t.weight >= leastWeight && stats.Round(*t.MeanScore, 1) < stats.Round(*overall, 1) {
			spots.ByScore = append(spots.ByScore, t.Hotspot)
		}
	}
	slices.SortFunc(spots.ByDebt, func(a, b Hotspot) int { return cmp.Or(cmp.Compare(b.NetDebt, a.NetDebt), cmp.Compare(a.Path, b.Path)) })
	slices.SortFunc(spots.ByScore, func(a, b Hotspot) int {
		return cmp.Or(cmp.Compare(*a.MeanScore, *b.MeanScore), cmp.Compare(a.Path, b.Path))
	})
	return Hotspots{spots.ByDebt[:min(listed, len(spots.ByDebt))], spots.ByScore[:min(listed, len(spots.ByScore))]}
}

func tallyPlaces(tallies map[string]*placeTally, c *digest.Commit, placeOf func(string) string) {
	lines, score := 0, c.Metrics.CommitScore
	for _, file := range c.Files {
		if file.IsCode() {
			lines += file.Lines
		}
	}
	for _, file := range c.Files {
		if !Counts(file) {
			continue
		}
		path := placeOf(file.Path)
		t := tallies[path]
		if t == nil {
			t = &placeTally{Hotspot: Hotspot{Path: path}}
			tallies[path] = t
		}
		t.NetDebt += file.Debt
		if t.last != c {
			t.last = c
			t.Add(c)
			if score != nil {
				t.Scored++
			}
		}
		if score != nil && file.IsCode() && lines > 0 {
			share := float64(file.Lines) / float64(lines)
			t.weighted, t.weight = t.weighted+share**score, t.weight+share
		}
	}
}
