package service

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"quorum/backend/change"
	"quorum/backend/panel"
	"quorum/backend/store"
)

// Batch is a set of commits to evaluate, with what has been found out about them so far.
type Batch struct {
	project *Project
	plan    plan
	// Pending are the commits that need a card, newest first.
	Pending []*change.Commit
	// Result starts with the commits that need none.
	Result BatchResult
}

// BatchResult counts a batch's commits by what became of them.
type BatchResult struct {
	Evaluated int `json:"evaluated"`
	Skipped   int `json:"skipped"`
	Failed    int `json:"failed"`
	// Stored counts those that already had an up-to-date card.
	Stored int `json:"stored"`
	Merges int `json:"merges"`
}

// NewBatch works out which of the commits need evaluating. Merges never do.
func (p *Project) NewBatch(ctx context.Context, commits []*change.Commit, options Options) (*Batch, error) {
	plan, err := p.plan(ctx, options)
	if err != nil {
		return nil, err
	}
	current, err := p.store.CurrentCommits(ctx, p.id, 0)
	if err != nil {
		return nil, err
	}
	settled := make(map[string]bool, len(current))
	for _, summary := range current {
		settled[summary.Target] = settled[summary.Target] || summary.Settles(plan.recipe) && !plan.force
	}
	batch := &Batch{project: p, plan: plan}
	for _, commit := range commits {
		switch {
		case commit.IsMerge():
			batch.Result.Merges++
		case settled[commit.Hash]:
			batch.Result.Stored++
		default:
			batch.Pending = append(batch.Pending, commit)
		}
	}
	return batch, nil
}

// Run evaluates the pending commits, with a worker for each core if workers is 0. Each card is saved as
// it is made, and then handed to done, one call at a time. What was saved before an error stays saved.
func (b *Batch) Run(ctx context.Context, workers int, done func(*store.Evaluation)) error {
	// Neighbouring commits share their trees and blobs, so each worker takes a short run of them.
	const runLength = 8
	if workers == 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	var mu sync.Mutex
	for run := range slices.Chunk(b.Pending, runLength) {
		group.Go(func() error {
			for _, commit := range run {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				evaluation, err := b.project.evaluateCommit(ctx, commit, b.plan)
				if err != nil {
					return err
				}
				mu.Lock()
				b.Result.count(evaluation.Status)
				done(evaluation)
				mu.Unlock()
			}
			return nil
		})
	}
	return group.Wait()
}

func (r *BatchResult) count(status panel.Status) {
	switch status {
	case panel.Evaluated:
		r.Evaluated++
	case panel.Skipped:
		r.Skipped++
	default:
		r.Failed++
	}
}
