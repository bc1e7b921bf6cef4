package okr

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/growth/measures"
	"quorum/backend/metrics/digest"
)

// A plan has so many objectives, and each so many key results.
const fewest, most = 3, 5

// Draft makes objectives from a person's patterns, the most pressing first. Where fewer than three things
// need improving, the rest are strengths to keep. With too few commits there are none.
func Draft(commits []*digest.Commit, patterns []measures.Pattern) []Objective {
	d := drafter{commits: commits, objectives: []Objective{}, used: map[*measures.Measure]bool{}, taken: map[int]bool{}}
	if len(commits) < measures.Fewest {
		return d.objectives
	}
	for _, p := range patterns {
		d.used[p.Measure] = !p.Strength || d.used[p.Measure] // kept for the objective that the pattern raises
	}
	for _, p := range patterns {
		if !p.Strength && len(d.objectives) < most {
			d.add(themeOf(p), Improve, patterns)
		}
	}
	for _, p := range patterns {
		if p.Strength && len(d.objectives) < fewest {
			d.add(themeOf(p), Keep, patterns)
		}
	}
	for _, at := range d.soundestThemes() {
		if len(d.objectives) < fewest {
			d.add(at, Keep, patterns)
		}
	}
	return d.objectives
}

type drafter struct {
	commits    []*digest.Commit
	objectives []Objective
	used       map[*measures.Measure]bool
	taken      map[int]bool
}

// themeOf is an index in themes, or -1.
func themeOf(p measures.Pattern) int {
	return slices.IndexFunc(themes, func(t theme) bool {
		return slices.Contains(t.raisedBy, p.Measure) || slices.Contains(t.rules, p.Measure.Rule())
	})
}

// margin is how many steps a measure is past good. It is -Inf where it rests on too few commits.
func (d *drafter) margin(m *measures.Measure) float64 {
	if reading := m.Read(d.commits); reading.Firm() {
		return m.Lead(*reading.Value, m.Good) / m.Step
	}
	return math.Inf(-1)
}

func (d *drafter) soundestThemes() (order []int) {
	for at, t := range themes {
		if t.raisedBy == nil || t.raisedBy[0] != measures.Score { // there are gains to hold only if a pattern says so
			order = append(order, at)
		}
	}
	// Past one step the margins say little, and the order of the themes, by worth, decides.
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(min(0, d.margin(themes[b].measures[0])), min(0, d.margin(themes[a].measures[0])))
	})
	return order
}

func (d *drafter) add(at int, kind Kind, patterns []measures.Pattern) {
	if at < 0 || d.taken[at] {
		return
	}
	t := themes[at]
	objective := Objective{ID: NewID(), Kind: kind, Title: map[Kind]string{Improve: t.improve, Keep: t.keep}[kind]}
	var chosen []*measures.Measure
	var reasons []string
	for _, p := range patterns {
		if themeOf(p) == at && p.Strength == (kind == Keep) && !slices.Contains(chosen, p.Measure) {
			chosen, reasons = append(chosen, p.Measure), append(reasons, p.Sentence)
		}
	}
	if len(chosen) == 0 && math.IsInf(d.margin(t.measures[0]), -1) || objective.Title == "" {
		return
	}
	named := len(chosen)
	chosen = d.fill(chosen[:min(most, named)], t, kind)
	for i, m := range chosen {
		d.used[m] = true
		objective.KeyResults = append(objective.KeyResults, NewKeyResult(m, d.commits, kind == Improve && (i < named || d.margin(m) < 0)))
	}
	objective.Why = strings.Join(reasons, " ")
	if named == 0 {
		objective.Why = "Nothing here needs mending: " + chosen[0].Name + " is " + chosen[0].Format(*chosen[0].Read(d.commits).Value) + "."
	}
	d.taken[at], d.objectives = true, append(d.objectives, objective)
}

// fill prefers the theme's own measures, those that no other objective has, and those that fit the kind:
// room to improve, or a level worth keeping.
func (d *drafter) fill(chosen []*measures.Measure, t theme, kind Kind) []*measures.Measure {
	fits := func(m *measures.Measure) bool { return (d.margin(m) >= 0) == (kind == Keep) }
	for _, pass := range []struct {
		from  []*measures.Measure
		takes func(*measures.Measure) bool
	}{
		{t.measures, func(m *measures.Measure) bool { return !d.used[m] && fits(m) }},
		{t.measures, func(m *measures.Measure) bool { return !d.used[m] && kind == Improve }},
		{fillers, func(m *measures.Measure) bool { return !d.used[m] && (kind == Improve || fits(m)) }},
		{slices.Concat(t.measures, fillers), func(m *measures.Measure) bool { return !d.used[m] }},
		{fillers, func(*measures.Measure) bool { return true }},
	} {
		for _, m := range pass.from {
			if len(chosen) >= fewest || slices.Contains(chosen, m) || math.IsInf(d.margin(m), -1) ||
				slices.Contains(onlyHeld, m) && d.margin(m) < 0 {
				continue
			}
			if pass.takes(m) {
				chosen = append(chosen, m)
			}
		}
	}
	return chosen
}

// NewKeyResult sets a target from the commits' baseline: to improve on it, or else to hold it.
func NewKeyResult(m *measures.Measure, commits []*digest.Commit, improve bool) KeyResult {
	const cited = 5
	kr := KeyResult{
		ID:       NewID(),
		Metric:   m.ID,
		Baseline: m.Read(commits).Value,
		Target:   &m.Good,
		Steps:    slices.Clone(m.Steps),
		Evidence: []string{},
	}
	if kr.Baseline == nil {
		return kr
	}
	kr.Target = new(target(m, *kr.Baseline, improve))
	level := *kr.Baseline
	if m.Unit == measures.Share {
		level = 0.5
	}
	showing := m.Showing(commits, !improve, level)
	if spot := m.Hotspot(showing); improve && spot.Changes > 0 && !slices.Contains(placeless, m) {
		kr.Steps = append(
			kr.Steps,
			fmt.Sprintf(
				"Start with %s, which is in %d of the %s that fell short.",
				text.Code(spot.Name),
				spot.Changes,
				text.Count(len(showing), "change"),
			),
		)
	}
	if len(showing) == 0 {
		showing = m.Showing(commits, true, level)
	}
	kr.Evidence = digest.Hashes(showing[:min(cited, len(showing))])
	return kr
}

// target improves by a third of the way to the ideal, and by at least one step. One that holds
// leaves a step of slack, since a quarter's mean falls either side of the last one's by chance.
func target(m *measures.Measure, baseline float64, improve bool) float64 {
	least, highest := m.Range()
	move := -m.Step
	if room := m.Lead(m.Ideal, baseline); improve {
		move = max(m.Step, room/3)
	} else if surplus := m.Lead(baseline, m.Good); surplus >= 0 {
		move = -min(m.Step, surplus)
	}
	grain := map[measures.Unit]float64{measures.Points: 0.1, measures.Share: 0.01, measures.Hours: 0.01, measures.Lines: 1, measures.Ratio: 0.1}[m.Unit]
	value := (baseline + m.Sign()*move) / grain
	if !improve { // rounding must not turn a level to hold into one to reach
		value = m.Sign() * math.Floor(m.Sign()*value+1e-6)
	}
	return stats.Round(max(least, min(highest, math.Round(value)*grain)), 2)
}
