package review

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/sync/errgroup"

	"quorum/backend/base/dates"
	"quorum/backend/base/fault"
	"quorum/backend/base/jobs"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/models"
	"quorum/backend/review/cards"
)

// Batch is a set of commits to evaluate, with what has been found out about them so far.
type Batch struct {
	reviewer *Reviewer
	plan     plan
	// Pending are the commits that need a card, newest first.
	Pending []*change.Commit
	// HasEarlierRules is set if any of them has a card that an earlier release made.
	HasEarlierRules bool
	// Result starts with the commits that need none.
	Result BatchResult

	lastFailure    string
	failuresInARow int
}

// BatchResult counts a batch's commits by what became of them.
type BatchResult struct {
	Evaluated int `json:"evaluated"`
	Skipped   int `json:"skipped"`
	Failed    int `json:"failed"`
	// Stored counts those that already had an up-to-date card.
	Stored int         `json:"stored"`
	Merges int         `json:"merges"`
	Tokens card.Tokens `json:"tokens"`
}

// NewBatch works out which of the commits need evaluating. Merges never do.
func (r *Reviewer) NewBatch(ctx context.Context, commits []*change.Commit, options Options) (*Batch, error) {
	plan, err := r.plan(ctx, options)
	if err != nil {
		return nil, err
	}
	current, err := r.Cards.CurrentCommits(ctx, r.Repo.ID, 0)
	if err != nil {
		return nil, err
	}
	settled := make(map[string]bool, len(current))
	byEarlierRules := map[string]bool{}
	for _, summary := range current {
		if summary.Engine == plan.version.Engine && summary.RuleVersion < plan.version.RuleVersion {
			byEarlierRules[summary.Target] = true
		}
		settled[summary.Target] = settled[summary.Target] || summary.IsUpToDate(plan.version) && !plan.force
	}
	batch := &Batch{reviewer: r, plan: plan, Result: BatchResult{Tokens: card.NoTokens()}}
	for _, commit := range commits {
		switch {
		case commit.IsMerge():
			batch.Result.Merges++
		case settled[commit.Key()]:
			batch.Result.Stored++
		default:
			batch.Pending = append(batch.Pending, commit)
			batch.HasEarlierRules = batch.HasEarlierRules || byEarlierRules[commit.Key()]
		}
	}
	return batch, nil
}

// Run evaluates the pending commits, by default with a worker for each core, or two for a model. Cards are saved a few
// at a time, a model's each at once, and then handed to done, one call at a time. What was saved before an error stays saved.
func (b *Batch) Run(ctx context.Context, workers int, done func(*cards.Evaluation)) error {
	longestRun, usual := 128, jobs.UsualWorkers()
	if b.plan.model != nil {
		longestRun, usual = 1, 2
	}
	workers = cmp.Or(workers, usual)
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	var mu sync.Mutex
	for _, run := range intoRuns(b.Pending, longestRun, workers) {
		group.Go(func() error {
			made, err := b.evaluate(running, run)
			mu.Lock()
			defer mu.Unlock()
			for _, evaluation := range made {
				b.Result.count(evaluation.Status)
				b.noteFailure(evaluation.Card)
				b.Result.Tokens.Add(evaluation.Card.Tokens)
				done(evaluation)
			}
			if err != nil {
				return err
			}
			return running.Err()
		})
	}
	err := group.Wait()
	// After a long run the caches hold only the oldest commits' files, and following outcomes needs the room.
	const longRun = 1000
	if len(b.Pending) > longRun {
		b.reviewer.Repo.Git.Forget()
		b.reviewer.Evaluator.Reader.Forget()
	}
	if err != nil {
		return err
	}
	if len(b.Pending) > 0 {
		_ = b.reviewer.Cards.DB.ShrinkIfSparse(ctx) // if the disk is full or the file busy, new cards use the room instead
	}
	return b.halted()
}

// intoRuns keeps neighbouring commits together, since they share their trees and blobs. The runs grow shorter
// toward the end, so that the workers finish together.
func intoRuns(commits []*change.Commit, longest, workers int) (runs [][]*change.Commit) {
	for len(commits) > 0 {
		length := max(1, min(longest, len(commits)/(3*workers)))
		runs, commits = append(runs, commits[:length]), commits[length:]
	}
	return runs
}

// evaluate returns the cards that it saved, which are those finished before the batch was stopped.
func (b *Batch) evaluate(ctx context.Context, commits []*change.Commit) (made []*cards.Evaluation, err error) {
	for _, commit := range commits {
		b.reviewer.yieldToUser()
		if ctx.Err() != nil || b.halted() != nil {
			break
		}
		if evaluation, err := b.reviewer.evaluateCommit(ctx, commit, b.plan); err == nil {
			made = append(made, evaluation)
		}
	}
	if made == nil {
		return nil, nil
	}
	if err := b.reviewer.Cards.AppendCommits(ctx, b.reviewer.Repo.ID, made, b.plan.force); err != nil {
		return nil, err
	}
	return made, nil
}

func (r *Reviewer) yieldToUser() {
	for r.awaited.Load() > 0 {
		time.Sleep(5 * time.Millisecond)
	}
}

// Engine names what makes the batch's cards.
func (b *Batch) Engine() string { return b.plan.version.Engine }

// noteFailure ends a model's batch once several cards in a row have failed alike, since each is paid for.
func (b *Batch) noteFailure(made *card.Card) {
	const mostInARow = 3
	if b.plan.model == nil || made.Status == card.Skipped {
		return
	}
	kind := strings.Join(strings.FieldsFunc(made.Reason, unicode.IsDigit), "")
	if made.Status != card.Failed || kind != b.lastFailure {
		b.failuresInARow, b.lastFailure = 0, kind
	}
	if made.Status == card.Failed {
		b.failuresInARow++
	}
	if b.failuresInARow == mostInARow {
		b.plan.model.session.Halt(fmt.Errorf("%d reviews in a row failed alike (%s)", mostInARow, strings.TrimSuffix(made.Reason, ".")))
	}
}

// halted does not cancel the calls in flight, since they are paid for either way.
func (b *Batch) halted() error {
	if b.plan.model == nil || b.plan.model.session.Halted() == nil {
		return nil
	}
	return fault.New(
		fault.Unavailable,
		"the batch stopped: %w. What was finished is kept, and running it again resumes",
		b.plan.model.session.Halted(),
	)
}

func (r *BatchResult) count(status card.Status) {
	switch status {
	case card.Evaluated:
		r.Evaluated++
	case card.Skipped:
		r.Skipped++
	default:
		r.Failed++
	}
}

// Backlog is a batch of the integration branch's changes and commits in a period, for the built-in reviewers.
// The command line runs it before adding anything up; in the window, the background job does.
func (r *Reviewer) Backlog(ctx context.Context, period dates.Period) (*Batch, error) {
	all, err := r.History.Steps(ctx)
	if err != nil {
		return nil, err
	}
	var chosen []*change.Commit
	for _, step := range all {
		for _, commit := range append([]*change.Commit{step.Commit}, step.Parts()...) {
			if period.Holds(step.Landed) || period.Holds(commit.Date) {
				chosen = append(chosen, commit)
			}
		}
	}
	return r.NewBatch(ctx, chosen, Options{})
}

// Session is the batch's with a model, or nil. What else is asked in it counts toward the same cap on cost.
func (b *Batch) Session() *models.Session {
	if b.plan.model == nil {
		return nil
	}
	return b.plan.model.session
}
