package review

import (
	"context"
	"fmt"

	"quorum/backend/base/text"
	"quorum/backend/evaluation/model"
	"quorum/backend/llm"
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
	const usualReply, docsAndOverview = 600, 900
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
	host, _ := m.session.Endpoint.Host()
	estimate.Cost = m.session.Price.Cost(llm.Usage{Input: estimate.InputTokens, Output: estimate.Calls * min(usualReply, m.setup.MaxTokens)})
	estimate.Sentence = fmt.Sprintf(
		"%s will take about %s to %s at %s, with %s tokens in. Estimated cost: %s. Further rounds can triple that.",
		text.Count(estimate.Commits, "commit"),
		text.Count(estimate.Calls, "call"),
		m.session.Endpoint.Model,
		host,
		text.Number(estimate.InputTokens),
		render.Money(estimate.Cost),
	)
	return estimate, nil
}
