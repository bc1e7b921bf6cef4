package service

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"quorum/backend/change"
	"quorum/backend/metrics/risk"
	"quorum/backend/store"
)

// cardIndex holds the summary of each commit's current card, and catches up with the database on demand.
type cardIndex struct {
	mu     sync.Mutex
	byHash map[string]store.Summary
	lastID int64
}

// choose applies the parts of a filter that go by the cards.
func (c *cardIndex) choose(ctx context.Context, p *Project, commits []*change.Commit, filter Filter) ([]*change.Commit, error) {
	threshold, err := p.riskThreshold(ctx)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	summaries, err := p.store.CurrentCommits(ctx, p.id, c.lastID)
	if c.byHash == nil {
		c.byHash = make(map[string]store.Summary, len(summaries))
	}
	for _, summary := range summaries {
		if c.lastID = summary.ID; summary.Outranks(c.byHash[summary.Target]) {
			c.byHash[summary.Target] = summary
		}
	}
	type ranked struct {
		at   int
		risk float64
	}
	var admitted []ranked
	for at, commit := range commits {
		if card := c.byHash[commit.Hash]; filter.admits(card, threshold) {
			admitted = append(admitted, ranked{at, riskOf(card)})
		}
	}
	if filter.ByRisk {
		slices.SortFunc(admitted, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.risk, a.risk), a.at-b.at) })
	}
	chosen := make([]*change.Commit, len(admitted))
	for i, one := range admitted {
		chosen[i] = commits[one.at]
	}
	return chosen, err
}

func (c *cardIndex) forget() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byHash, c.lastID = nil, 0
}

// riskOf puts a card without one last.
func riskOf(card store.Summary) float64 {
	if card.Risk == nil {
		return -1
	}
	return *card.Risk
}

func (f Filter) admits(card store.Summary, threshold risk.Threshold) bool {
	if f.CloseRead && len(shownVerdict(card, threshold).CloseReads) == 0 {
		return false
	}
	if f.MinScore > 0 || f.MaxScore > 0 {
		if card.Score == nil || *card.Score < f.MinScore || f.MaxScore > 0 && *card.Score > f.MaxScore {
			return false
		}
	}
	return !f.LowConvergence || isLow(card.Convergence)
}
