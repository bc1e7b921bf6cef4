package growth

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/metrics/digest"
)

// Work opens a profile: what the person built, and how it fared. It states facts, so it needs no least number of changes.
// Its JSON keys may be added to, and never renamed.
type Work struct {
	Summary string `json:"summary"`
	// Built has a sentence for each of their main areas.
	Built []string `json:"built"`
	// Notable are their largest and hardest changes.
	Notable []Notable `json:"notable"`
	Fared   string    `json:"fared"`
	// Judged counts their changes to source that are old enough to tell, and Reverted and Fixed some of those.
	Judged   int `json:"judged"`
	Reverted int `json:"reverted"`
	Fixed    int `json:"fixed"`

	deliveries []digest.Delivery
	troubled   []*digest.Commit
}

// Notable is a change, with why it stands out.
type Notable struct {
	Commit  string `json:"commit"`
	Subject string `json:"subject"`
	Why     string `json:"why"`

	gist *digest.Commit
}

// addOutcomes reads what became of the period's changes.
func (r Rosters) addOutcomes(ctx context.Context, c *roster) error {
	histories, err := r.histories(ctx, c.home == "")
	c.outcomes = map[string]card.Outcome{}
	for _, source := range histories {
		if err == nil {
			var outcomes map[string]card.Outcome
			outcomes, err = source.OutcomesOf(ctx, c.within(c.period, c.changes))
			maps.Copy(c.outcomes, outcomes)
		}
	}
	return err
}

func (c *roster) describeWork(own []*digest.Commit) Work {
	const areasListed, examples = 4, 3
	w := Work{Built: []string{}, Notable: notableAmong(own), deliveries: lo.Slice(digest.Delivered(own), 0, areasListed)}
	if len(own) == 0 {
		return w
	}
	areas := lo.FilterMap(
		w.deliveries,
		func(d digest.Delivery, _ int) (string, bool) { return digest.AreaName(d.Area), d.Area != digest.Chores },
	)
	w.Summary = "Landed " + digest.CountKinds(own)
	if len(areas) > 0 {
		w.Summary += lo.Ternary(len(areas) > 2, ", above all in ", ", in ") + text.List(lo.Slice(areas, 0, 2), 2)
	}
	w.Summary += "."
	w.Built = lo.Map(w.deliveries, func(d digest.Delivery, _ int) string { return d.Sentence(examples) })
	c.describeFate(&w, own)
	return w
}

// notableAmong leaves out sweeps and reverts, which are large and no feat.
func notableAmong(own []*digest.Commit) []Notable {
	const each, leastComplexity, leastLines = 2, 4, 10
	written := digest.Where(own, func(c *digest.Commit) bool {
		return c.SourceLines >= leastLines && !c.IsSweeping() && c.Intent != change.Revert
	})
	complexity := func(c *digest.Commit) float64 { return lo.FromPtr(c.Metrics.CodeComplexity) }
	notable := []Notable{}
	slices.SortStableFunc(written, func(a, b *digest.Commit) int { return b.SourceLines - a.SourceLines })
	for _, c := range lo.Slice(written, 0, each) {
		notable = append(notable, Notable{c.Hash, c.Subject, "Among their largest: " + text.Count(c.SourceLines, "line") + " of source.", c})
	}
	rest := digest.Where(lo.Slice(written, each, len(written)), func(c *digest.Commit) bool { return complexity(c) >= leastComplexity })
	slices.SortStableFunc(rest, func(a, b *digest.Commit) int { return cmp.Compare(complexity(b), complexity(a)) })
	for _, c := range lo.Slice(rest, 0, each) {
		notable = append(notable, Notable{c.Hash, c.Subject, fmt.Sprintf("Among their hardest: a complexity of %.1f of 10.", complexity(c)), c})
	}
	return notable
}

func (c *roster) describeFate(w *Work, own []*digest.Commit) {
	isJudged := func(change *digest.Commit) bool {
		outcome, known := c.outcomes[change.Key()]
		return known && change.SourceLines > 0 && (!outcome.TooRecent || outcome.Troubled())
	}
	isTroubled := func(change *digest.Commit) bool { return c.outcomes[change.Key()].Troubled() }
	judged := digest.Where(own, isJudged)
	w.Judged, w.troubled = len(judged), digest.Where(judged, isTroubled)
	w.Reverted = lo.CountBy(w.troubled, func(change *digest.Commit) bool { return c.outcomes[change.Key()].RevertedBy != nil })
	w.Fixed = len(w.troubled) - w.Reverted
	switch {
	case !slices.ContainsFunc(own, func(change *digest.Commit) bool { return change.SourceLines > 0 }):
		return
	case w.Judged == 0:
		w.Fared = "It is too soon to say how this work fared: that takes three weeks of later history."
		return
	case len(w.troubled) == 0:
		w.Fared = fmt.Sprintf("Of %s to source old enough to tell, none was reverted or needed a fix.", text.Count(w.Judged, "change"))
		return
	}
	count := func(n int) string { return lo.Ternary(n == 0, "none", text.Number(n)) }
	w.Fared = fmt.Sprintf("Of %s to source old enough to tell, %s %s reverted, and a later fix changed lines of %s.",
		text.Count(w.Judged, "change"), count(w.Reverted), lo.Ternary(w.Reverted > 1, "were", "was"), count(w.Fixed))
	// No one else's rate stands beside it: a maintainer who takes the hard changes would look worst.
	w.Fared += " A fix may change lines that were not at fault, and larger changes meet more fixes."
}
