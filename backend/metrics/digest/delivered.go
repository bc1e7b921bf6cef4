package digest

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
)

// kinds words each kind of work, in the order in which a reader cares about them.
var kinds = []lo.Tuple2[change.Intent, string]{
	{A: change.Feature, B: "feature"}, {A: change.Fix, B: "fix"}, {A: change.Performance, B: "speed-up"},
	{A: change.Unstated, B: "other change"}, {A: change.Refactoring, B: "refactoring"}, {A: change.Revert, B: "revert"},
	{A: change.Testing, B: "test change"}, {A: change.Writing, B: "docs change"}, {A: change.Upkeep, B: "chore"},
}

func kindAt(c *Commit) int {
	return slices.IndexFunc(kinds, func(kind lo.Tuple2[change.Intent, string]) bool { return kind.A == cmp.Or(c.Intent, change.Unstated) })
}

// Kind is a noun for the change's kind of work.
func (c *Commit) Kind() string { return kinds[max(0, kindAt(c))].B }

// CountKinds words some changes, as in "2 features, 1 fix and 3 chores".
func CountKinds(changes []*Commit) string {
	counts := lo.CountValuesBy(changes, (*Commit).Kind)
	var parts []string
	for _, kind := range kinds {
		if count := counts[kind.B]; count > 0 {
			parts = append(parts, text.Count(count, kind.B))
		}
	}
	if len(parts) == 1 {
		return strings.Replace(parts[0], "other ", "", 1)
	}
	return text.List(parts, len(parts))
}

// Weight says how much a change matters to what was delivered: by its kind, its impact and its size.
func (c *Commit) Weight() float64 {
	impact, _ := c.Metrics.Get(card.Impact)
	byKind := map[change.Intent]float64{change.Feature: 3, change.Performance: 2.5, change.Fix: 2, change.Unstated: 2, change.Refactoring: 1}
	return cmp.Or(byKind[c.Intent], 0.2) * (1 + impact + math.Log1p(float64(cmp.Or(c.SourceLines, c.Lines/10))))
}

// Weightiest sorts a copy of some changes, the one that matters most first.
func Weightiest(changes []*Commit) []*Commit {
	return slices.SortedStableFunc(slices.Values(changes), func(a, b *Commit) int { return cmp.Compare(b.Weight(), a.Weight()) })
}

// Delivery is the changes whose work was mostly in one area, by kind and then by weight.
type Delivery struct {
	// Area is Chores for upkeep, wherever it was.
	Area    string
	Changes []*Commit
}

// Chores stands for an area, so that updates of dependencies do not crowd out the work.
const Chores = "upkeep"

// Delivered groups changes by area, the area with the most weight first.
func Delivered(changes []*Commit) []Delivery {
	areaOf := func(c *Commit) string {
		return lo.Ternary(c.Intent == change.Upkeep || len(c.Files) == 0, Chores, c.MainArea())
	}
	var all []Delivery
	for _, group := range lo.PartitionBy(Weightiest(changes), areaOf) {
		slices.SortStableFunc(group, func(a, b *Commit) int { return kindAt(a) - kindAt(b) })
		all = append(all, Delivery{areaOf(group[0]), group})
	}
	weight := func(d Delivery) float64 {
		return lo.Ternary(d.Area == Chores, 0, lo.SumBy(d.Changes, (*Commit).Weight))
	}
	slices.SortStableFunc(all, func(a, b Delivery) int { return cmp.Compare(weight(b), weight(a)) })
	return all
}

// AreaName words an area within a sentence.
func AreaName(area string) string {
	return cmp.Or(map[string]string{"/": "the top folder", Chores: "upkeep"}[area], text.Code(area))
}

// Quoted is the change's subject within a sentence.
func (c *Commit) Quoted() string {
	return "“" + strings.ReplaceAll(text.Clip(c.Subject, 80), "`", "'") + "”"
}

// Sentence words the delivery, with its weightiest changes in their own words.
func (d Delivery) Sentence(examples int) string {
	sentence := text.Capitalize(AreaName(d.Area)) + ": " + CountKinds(d.Changes)
	if d.Area == Chores {
		return sentence + "."
	}
	quoted := lo.Map(lo.Slice(Weightiest(d.Changes), 0, examples), func(c *Commit, _ int) string { return c.Quoted() })
	return sentence + lo.Ternary(len(d.Changes) > examples, ", such as ", ": ") + text.List(quoted, examples) + "."
}
