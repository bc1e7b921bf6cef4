package hindsight

import (
	"context"
	"fmt"
	"maps"
	"math"
	"quorum/backend/base/dates"
	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/metrics/digest"
	"quorum/backend/render"
	"slices"
	"time"

	"github.com/samber/lo"
)

// Assisted sets the changes that a coding agent helped with against others of like kind and size. It names no person.
type Assisted struct {
	// Changes counts those that name an agent, and Others the rest.
	Changes int `json:"changes"`
	Others  int `json:"others"`
	// Tools has all agents together first, and then each of several.
	Tools []AssistedByTool `json:"tools"`
	Note  string           `json:"note"`
}

// AssistedByTool is the comparison for one agent.
type AssistedByTool struct {
	Tool     string       `json:"tool"`
	Changes  int          `json:"changes"`
	Measures []Comparison `json:"measures"`
}

// Comparison is one share among both. The others' rate is weighted to the assisted changes' mix of kinds and sizes.
type Comparison struct {
	Measure  string `json:"measure"`
	Assisted Band   `json:"assisted"`
	Others   Band   `json:"others"`
	// Verdict is "higher", "lower", "no clear difference" or "too few to tell".
	Verdict string `json:"verdict"`
}

const (
	anyAgent     = "Any agent"
	assistedNote = "A change that names no agent may be assisted too. Others are from the same months, and weighted to the same mix of " +
		"kinds and sizes. People choose what to hand to an agent, so a difference is no proof of its cause."
)

// assistedMeasure is a share of the changes that it applies to.
type assistedMeasure struct {
	name string
	of   func(*digest.Commit, *card.Outcome) (hit, applies bool)
}

var assistedMeasures = []assistedMeasure{
	{"New logic came with tests", func(c *digest.Commit, _ *card.Outcome) (bool, bool) { return c.IsTested(), c.AddsLogic() }},
	{"Had a finding", func(c *digest.Commit, _ *card.Outcome) (bool, bool) {
		return slices.ContainsFunc(c.Findings, func(f digest.Finding) bool { return f.Severity != card.Info }), digest.Score(c) != nil
	}},
	{"Was fixed later", func(c *digest.Commit, o *card.Outcome) (bool, bool) {
		return o != nil && len(o.FixedBy) > 0, o != nil && !o.TooRecent && c.Touches(facts.Source)
	}},
	{"Was reverted", func(_ *digest.Commit, o *card.Outcome) (bool, bool) {
		return o != nil && o.RevertedBy != nil, o != nil && !o.TooRecent
	}},
}

func (s Service) assisted(ctx context.Context) (Assisted, error) {
	branch, err := s.History.Branch(ctx, card.Builtin)
	if err != nil {
		return Assisted{}, err
	}
	_, commits, err := s.History.Integrated(ctx)
	if err != nil {
		return Assisted{}, err
	}
	assistants, err := s.History.AssistantsOf(ctx, commits)
	if err != nil {
		return Assisted{}, err
	}
	outcomes, err := s.History.OutcomesOf(ctx, lo.Ternary(len(assistants) > 0, branch.Changes, nil))
	return CompareAssisted(branch.Changes, assistants, outcomes), err
}

// CompareAssisted takes the agents by commit, and the outcomes by change.
func CompareAssisted(changes []*digest.Commit, assistants map[string][]string, outcomes map[string]card.Outcome) Assisted {
	byTool := map[string][]*digest.Commit{}
	var all, others []*digest.Commit
	for _, c := range changes {
		tools := lo.Uniq(lo.FlatMap(c.CommitHashes(), func(hash string, _ int) []string { return assistants[hash] }))
		for _, tool := range tools {
			byTool[tool] = append(byTool[tool], c)
		}
		if len(tools) > 0 {
			all = append(all, c)
		} else if !c.Author.IsTool() {
			others = append(others, c)
		}
	}
	result := Assisted{Changes: len(all), Others: len(others), Tools: []AssistedByTool{}, Note: assistedNote}
	if len(all) > 0 {
		result.Tools = append(result.Tools, compareTool(anyAgent, all, others, outcomes))
	}
	if len(byTool) > 1 {
		for _, tool := range slices.Sorted(maps.Keys(byTool)) {
			result.Tools = append(result.Tools, compareTool(tool, byTool[tool], others, outcomes))
		}
	} else if len(byTool) == 1 {
		result.Tools[0].Tool = lo.Keys(byTool)[0]
	}
	return result
}

func compareTool(tool string, assisted, others []*digest.Commit, outcomes map[string]card.Outcome) AssistedByTool {
	// Habits change over the years, so work from long before the first agent is no fair match.
	const monthsBefore = 12
	first := lo.EarliestBy(assisted, func(c *digest.Commit) time.Time { return c.Date }).Date
	others = digest.Where(others, func(c *digest.Commit) bool { return c.Date.After(dates.AddMonths(first, -monthsBefore)) })
	return AssistedByTool{Tool: tool, Changes: len(assisted), Measures: lo.Map(assistedMeasures, func(m assistedMeasure, _ int) Comparison {
		return compare(m.name, m.tally(assisted, outcomes), m.tally(others, outcomes))
	})}
}

type tally struct{ hits, count int }

func (m assistedMeasure) tally(changes []*digest.Commit, outcomes map[string]card.Outcome) map[digest.Likeness]tally {
	tallies := map[digest.Likeness]tally{}
	for _, c := range changes {
		outcome, isKnown := outcomes[c.Key()]
		if hit, applies := m.of(c, lo.Ternary(isKnown, &outcome, nil)); applies {
			sum := tallies[c.Likeness()]
			tallies[c.Likeness()] = tally{sum.hits + int(stats.Indicator(hit)), sum.count + 1}
		}
	}
	return tallies
}

// compare leaves out the kinds and sizes that only one side has.
func compare(measure string, assisted, others map[digest.Likeness]tally) Comparison {
	var own, theirs tally
	var expectedHits, squaredWeights float64
	for likeness, a := range assisted {
		if o := others[likeness]; o.count > 0 {
			own, theirs = tally{own.hits + a.hits, own.count + a.count}, tally{theirs.hits + o.hits, theirs.count + o.count}
			expectedHits += float64(a.count*o.hits) / float64(o.count)
			squaredWeights += float64(a.count*a.count) / float64(o.count)
		}
	}
	c := Comparison{Measure: measure, Assisted: newBand("assisted", own.hits, own.count), Others: newBand("others", theirs.hits, theirs.count)}
	if own.count > 0 {
		// Unequal weights leave fewer changes' worth of evidence: Kish's effective size.
		effective := int(math.Round(float64(own.count*own.count) / squaredWeights))
		c.Others.Rate.Value = stats.Round(expectedHits/float64(own.count), 6)
		c.Others.Rate.Low, c.Others.Rate.High = stats.WilsonInterval(c.Others.Rate.Value, effective)
	}
	switch {
	case min(own.count, theirs.count) < Fewest:
		c.Verdict = "too few to tell"
	case c.Assisted.Rate.Low > c.Others.Rate.High:
		c.Verdict = "higher"
	case c.Assisted.Rate.High < c.Others.Rate.Low:
		c.Verdict = "lower"
	default:
		c.Verdict = "no clear difference"
	}
	return c
}

// Sheet has no rows if no change names an agent.
func (a Assisted) Sheet() render.Sheet {
	sheet := render.Sheet{
		Title: "Assisted work, beside others of like kind and size",
		Head:  []string{"Agent", "Share that…", "Assisted is", "Assisted (95% interval)", "Of", "Others (95% interval)", "Of"},
		Words: 3,
		Rows:  [][]string{},
		Note:  text.Count(a.Changes, "change") + " named an agent. " + a.Note,
	}
	share := func(b Band) string {
		return fmt.Sprintf("%s (%.0f–%.0f)", render.Percent(b.Rate.Value), 100*b.Rate.Low, 100*b.Rate.High)
	}
	for i, tool := range a.Tools {
		for _, c := range tool.Measures {
			if c.Assisted.Count > 0 && (i == 0 || tool.Changes >= Fewest) {
				sheet.Rows = append(sheet.Rows, []string{
					tool.Tool, c.Measure, c.Verdict, share(c.Assisted), text.Number(c.Assisted.Count), share(c.Others), text.Number(c.Others.Count),
				})
			}
		}
	}
	return sheet
}
