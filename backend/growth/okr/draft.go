package okr

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/growth/measures"
	"quorum/backend/metrics/digest"
)

// A full plan has so many objectives, and each so many key results.
const fewest, most = 3, 5

// Draft makes objectives from the habits that need mending, the most pressing first, then those of the code map,
// and one strength to keep. It makes none up: with little evidence there are fewer than three.
func Draft(commits []*digest.Commit, patterns []measures.Pattern, ofPlaces []Objective) []Objective {
	if len(commits) < measures.Fewest {
		return []Objective{}
	}
	strengths, habits := lo.FilterReject(patterns, func(p measures.Pattern, _ int) bool { return p.Strength })
	// Missing tests make every other habit dearer to change.
	habits = slices.Concat(lo.FilterReject(habits, func(p measures.Pattern, _ int) bool { return themeOf(p) == testsTheme }))
	used := lo.Map(habits, func(p measures.Pattern, _ int) *measures.Measure { return p.Measure })
	objectives := []Objective{}
	for _, alike := range byTheme(habits) {
		t := themeOf(alike[0])
		chosen := measuresOf(alike)
		lagging := lo.Filter(t.measures, func(m *measures.Measure, _ int) bool { return !slices.Contains(used, m) && lags(m, commits) })
		chosen = append(chosen, lo.Slice(lagging, 0, fewest-len(chosen))...)
		used = append(used, chosen...)
		objectives = append(objectives, improving(t.improve, reasons(alike), keyResults(chosen, commits, true), t.practices...))
	}
	return inOrder(objectives, ofPlaces, keeping(commits, strengths, habits))
}

// inOrder leaves the code map room beside many habits.
func inOrder(ofHabits, ofPlaces, toKeep []Objective) []Objective {
	ofHabits = lo.Slice(ofHabits, 0, max(fewest, most-len(ofPlaces)))
	return append([]Objective{}, lo.Slice(slices.Concat(ofHabits, ofPlaces, lo.Slice(toKeep, 0, 1)), 0, most)...)
}

// OfferTemplates says so, if the evidence gave a draft too few objectives.
func (p *Plan) OfferTemplates() {
	if len(p.Objectives) >= fewest {
		return
	}
	found := "no objective"
	if len(p.Objectives) > 0 {
		found = "only " + text.Count(len(p.Objectives), "objective")
	}
	p.Templates = Templates()
	p.Remark = strings.TrimSpace(p.Remark + " The commits give grounds for " + found + ". The templates are for what commits cannot show.")
}

// keeping has one objective or none. A theme that needs mending is not also a strength.
func keeping(commits []*digest.Commit, strengths, habits []measures.Pattern) []Objective {
	outstanding := lo.Filter(strengths, func(p measures.Pattern, _ int) bool {
		isMended := slices.ContainsFunc(habits, func(habit measures.Pattern) bool { return themeOf(habit) == themeOf(p) })
		return p.StandsOut && !isMended && themeOf(p) != nil && themeOf(p).keep != ""
	})
	alike, found := lo.First(byTheme(outstanding))
	if !found {
		return nil
	}
	objective := improving(themeOf(alike[0]).keep, reasons(alike), keyResults(measuresOf(alike), commits, false),
		"Show one colleague how you do it, on a change of theirs",
		"Propose it for the team's review checklist, with one of these changes as the example")
	objective.Kind = Keep
	return []Objective{objective}
}

// byTheme groups patterns, in their order, and leaves out those that no theme is about.
func byTheme(patterns []measures.Pattern) [][]measures.Pattern {
	return lo.PartitionBy(lo.Filter(patterns, func(p measures.Pattern, _ int) bool { return themeOf(p) != nil }), themeOf)
}

func measuresOf(patterns []measures.Pattern) []*measures.Measure {
	return lo.Slice(lo.UniqMap(patterns, func(p measures.Pattern, _ int) *measures.Measure { return p.Measure }), 0, most)
}

func reasons(patterns []measures.Pattern) string {
	return strings.Join(lo.Map(patterns, func(p measures.Pattern, _ int) string { return p.Sentence }), " ")
}

// lags is true of a measure that rests on enough commits, and is short of good.
func lags(m *measures.Measure, commits []*digest.Commit) bool {
	reading := m.Read(commits)
	return reading.Firm() && m.Lead(*reading.Value, m.Good) < 0
}

func keyResults(chosen []*measures.Measure, commits []*digest.Commit, improve bool) []KeyResult {
	return lo.Map(chosen, func(m *measures.Measure, _ int) KeyResult { return NewKeyResult(m, commits, improve) })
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
	grain := cmp.Or(
		map[measures.Unit]float64{measures.Points: 0.1, measures.Share: 0.01, measures.Hours: 0.01, measures.Ratio: 0.1}[m.Unit],
		1,
	)
	value := (baseline + m.Sign()*move) / grain
	if !improve { // rounding must not turn a level to hold into one to reach
		value = m.Sign() * math.Floor(m.Sign()*value+1e-6)
	}
	return stats.Round(max(least, min(highest, math.Round(value)*grain)), 2)
}
