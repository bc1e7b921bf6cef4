package service

import (
	"context"
	"slices"
	"sync"

	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/risk"
	"quorum/backend/store"
)

// thresholdCache keeps a repository's threshold of high risk until another card is stored.
type thresholdCache struct {
	mu        sync.Mutex
	known     bool
	lastID    int64
	threshold risk.Threshold
}

func (c *thresholdCache) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.known = false
}

// riskThreshold is the one level by which every card, list and report calls a risk high.
func (p *Project) riskThreshold(ctx context.Context) (risk.Threshold, error) {
	cache := &p.threshold
	cache.mu.Lock()
	defer cache.mu.Unlock()
	lastID, err := p.store.LastEvaluationID(ctx)
	if err != nil || cache.known && cache.lastID == lastID {
		return cache.threshold, err
	}
	commits, err := p.store.CountEvaluatedCommits(ctx, p.id)
	if err != nil {
		return cache.threshold, err
	}
	highest, err := p.store.HighestRisks(ctx, p.id, risk.RisksNeeded(commits))
	if err != nil {
		return cache.threshold, err
	}
	cache.known, cache.lastID, cache.threshold = true, lastID, risk.NewThreshold(commits, highest)
	return cache.threshold, nil
}

// shownVerdict is the verdict of a stored card once its risk is laid over it.
func shownVerdict(card store.Summary, threshold risk.Threshold) digest.Verdict {
	if threshold.IsReachedBy(card.Risk) {
		return card.With(panel.HighRisk)
	}
	return card.Verdict
}

// withCloseReads gives commits the verdicts that their cards show.
func (p *Project) withCloseReads(ctx context.Context, commits []*digest.Commit) ([]*digest.Commit, error) {
	threshold, err := p.riskThreshold(ctx)
	return digest.WithCloseReads(commits, threshold.IsReachedBy), err
}

// commitsToTally is those of a scope, with their close reads unless the figures would be about one person.
func (p *Project) commitsToTally(ctx context.Context, s scoped) ([]*digest.Commit, error) {
	if s.named != nil {
		return s.commits, nil
	}
	return p.withCloseReads(ctx, s.commits)
}

func (p *Project) askingForCloseRead(ctx context.Context, cards []store.Summary) ([]store.Summary, error) {
	threshold, err := p.riskThreshold(ctx)
	return slices.DeleteFunc(cards, func(card store.Summary) bool { return len(shownVerdict(card, threshold).CloseReads) == 0 }), err
}
