package measures

import (
	"cmp"
	"maps"
	"slices"

	"quorum/backend/base/stats"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/metrics/digest"

	"github.com/samber/lo"
)

// Profile is what a person's commits in a period show. Its JSON keys may be added to, and never renamed.
type Profile struct {
	digest.Count
	// Enough is false when there are too few commits to claim anything.
	Enough bool `json:"enough"`
	// Metrics has the value of each measure, but for the rates of findings.
	Metrics     map[string]*float64 `json:"metrics"`
	Comparisons []Comparison        `json:"comparisons"`
	Patterns    []Pattern           `json:"patterns"`
	Kinds       []Part              `json:"kinds"`
	Areas       []Part              `json:"areas"`
}

// Comparison sets a measure beside the person's previous period and the team's median.
type Comparison struct {
	Metric   string      `json:"metric"`
	Now      Measurement `json:"now"`
	Previous Measurement `json:"previous"`
	Team     TeamMedian  `json:"team"`
	// Change is "higher", "lower" or "same", which is any difference within chance. It is "" if a side has too few commits.
	Change string `json:"change"`
}

// Part is a kind of work or an area of the code, with the commits in it.
type Part struct {
	Name string `json:"name"`
	digest.Count
}

// Compared are the score and the seven pillars, in the order in which they are shown.
var Compared = []*Measure{Score, Quality, Tests, Complexity, NetDebt, Impact, IdealTime, ActualTime}

// Profile adds the subject up.
func (s Subject) Profile() Profile {
	const areasListed = 8
	p := Profile{Count: digest.CountOf(s.Now), Enough: len(s.Now) >= Fewest, Metrics: map[string]*float64{}, Patterns: s.Patterns()}
	for _, m := range Measures {
		if m.Rule() == "" {
			p.Metrics[m.ID] = m.middle(m.Values(s.Now))
		}
	}
	for _, m := range Compared {
		p.Comparisons = append(p.Comparisons, s.compare(m))
	}
	kinds := countBy(s.Now, func(c *digest.Commit) []string { return lo.Compact([]string{string(c.Intent)}) })
	p.Kinds, p.Areas = parts(kinds, len(kinds)), parts(countBy(s.Now, digest.Areas), areasListed)
	return p
}

// countBy counts each change once under each of its names.
func countBy(changes []*digest.Commit, namesOf func(*digest.Commit) []string) map[string]digest.Count {
	counts := map[string]digest.Count{}
	for _, c := range changes {
		for _, name := range lo.Uniq(namesOf(c)) {
			count := counts[name]
			count.Add(c)
			counts[name] = count
		}
	}
	return counts
}

func (s Subject) compare(m *Measure) Comparison {
	const alpha = 0.05
	c := Comparison{Metric: m.ID, Now: m.Read(s.Now), Previous: m.Read(s.Before), Team: s.Team.Median(m)}
	if !c.Now.Firm() || !c.Previous.Firm() {
		return c
	}
	moved := *c.Now.Value - *c.Previous.Value
	test, possible := stats.Compare(m.Values(s.Now), m.Values(s.Before))
	uncertain := possible && test.P >= alpha
	if m.Median {
		uncertain = *c.Now.Low <= *c.Previous.High && *c.Previous.Low <= *c.Now.High
	}
	switch {
	case uncertain || max(moved, -moved) < m.Step:
		c.Change = "same"
	case moved > 0:
		c.Change = "higher"
	default:
		c.Change = "lower"
	}
	return c
}

func parts(counts map[string]digest.Count, most int) []Part {
	all := []Part{}
	for _, name := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b].Changes-counts[a].Changes, cmp.Compare(a, b)) }) {
		all = append(all, Part{name, counts[name]})
	}
	return all[:min(most, len(all))]
}

// Hotspot is the file, or else the area, in which two or more of the commits show a measure. It is "" if they are scattered.
func (m *Measure) Hotspot(commits []*digest.Commit) Part {
	files := countBy(commits, m.filesShowing)
	areas := countBy(commits, func(c *digest.Commit) []string {
		return lo.Map(m.filesShowing(c), func(path string, _ int) string { return digest.Area(path) })
	})
	delete(areas, digest.Area(""))
	for _, counts := range []map[string]digest.Count{files, areas} {
		if top := parts(counts, 1); len(top) > 0 && top[0].Changes >= max(2, len(commits)/5) {
			return top[0]
		}
	}
	return Part{}
}

func (m *Measure) filesShowing(c *digest.Commit) []string {
	if m.Rule() != "" {
		return lo.FilterMap(c.Findings, func(f digest.Finding, _ int) (string, bool) { return f.File, f.Rule == m.Rule() && f.File != "" })
	}
	return lo.FilterMap(c.Files, func(f digest.File, _ int) (string, bool) { return f.Path, f.Kind == facts.Source && !f.Deleted })
}

// Best lists up to a number of commits worth praising: sound, of some substance, and those that matter most first.
func Best(commits []*digest.Commit, most int) []*digest.Commit {
	const sound, slight = 7, 10
	merit := func(c *digest.Commit) float64 {
		impact, _ := Impact.of(c)
		score, _ := Score.of(c)
		return impact + max(score, sound) + float64(min(c.Lines, 100))/100
	}
	best := digest.Where(commits, func(c *digest.Commit) bool {
		return c.Lines >= slight && worstFinding(c) < card.Major.Rank() && !c.NeedsAttention() && (!scored(c) || *c.Metrics.CommitScore >= sound)
	})
	slices.SortStableFunc(best, func(a, b *digest.Commit) int { return cmp.Compare(merit(b), merit(a)) })
	return best[:min(most, len(best))]
}
