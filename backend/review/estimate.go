package review

import (
	"context"
	"fmt"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/model"
	"quorum/backend/llm/prices"
	"quorum/backend/render"
)

// Estimate is what a batch will take if each panel agrees in round 1.
type Estimate struct {
	Commits     int `json:"commits"`
	Calls       int `json:"calls"`
	InputTokens int `json:"inputTokens"`
	// Cost is nil when the model's price is unknown.
	Cost     *float64 `json:"cost"`
	Sentence string   `json:"sentence"`
}

// Estimate builds the batch's prompts, and sends none.
func (b *Batch) Estimate(ctx context.Context) (Estimate, error) {
	const docsAndOverview = 900
	estimate := Estimate{Commits: len(b.Pending), Cost: new(0.0), Sentence: "The built-in reviewers cost nothing."}
	m := b.plan.model
	if m == nil {
		return estimate, nil
	}
	for _, commit := range b.Pending {
		if ctx.Err() != nil {
			return estimate, ctx.Err()
		}
		// A commit that cannot be read costs nothing, and is reported when the batch reaches it.
		if c, err := b.reviewer.Repo.Git.CommitChange(commit); err == nil {
			measured := b.reviewer.Evaluator.Reader.Read(c, b.plan.repository.Globs)
			setup, _ := b.plan.setupFor(measured)
			calls, tokens := model.Estimate(measured, setup)
			estimate.Calls += calls
			estimate.InputTokens = estimate.InputTokens + tokens + calls*docsAndOverview
		}
	}
	// One call of the mean size is priced, since a long one has other rates.
	mean := prices.Usage{Input: estimate.InputTokens / max(1, estimate.Calls), Output: m.session.Room.Expected()}
	estimate.Cost = m.session.Price.Cost(mean)
	cost := render.Money(nil)
	if estimate.Cost != nil {
		*estimate.Cost *= float64(estimate.Calls)
		cost = render.Money(estimate.Cost) + " (" + m.session.Basis + ")"
	}
	estimate.Sentence = fmt.Sprintf(
		"%s will take about %s to %s, with %s tokens in. They go to %s. Estimated cost: %s. Further rounds can triple that.",
		text.Count(estimate.Commits, "commit"),
		text.Count(estimate.Calls, "call"),
		m.session.Endpoint.Model,
		text.Number(estimate.InputTokens),
		m.session.Destination,
		cost,
	)
	return estimate, nil
}
