// Package review evaluates commits and other work, alone or in batches, and stores their cards.
package review

import (
	"cmp"
	"context"
	"log/slog"
	"sync/atomic"

	"quorum/backend/base/fault"
	"quorum/backend/base/jobs"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/documents"
	"quorum/backend/evaluation/facts"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/outcomes"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/review/docsearch"
	"quorum/backend/review/marks"
	"quorum/backend/scanner"
)

// Reviewer evaluates one repository's work, and stores the cards.
type Reviewer struct {
	Repo      *repository.Repository
	Cards     cards.Store
	History   *history.History
	Evaluator Evaluator
	Marks     marks.Service
	Docs      *docsearch.Search
	Assessor  documents.Assessor
	Log       *slog.Logger

	// awaited counts the cards that the user is waiting for. A batch gives way to them between commits.
	awaited atomic.Int32
}

// Evaluate returns the target's card, making it unless an up-to-date one is stored.
func (r *Reviewer) Evaluate(ctx context.Context, target repository.Target, options Options) (*cards.Evaluation, error) {
	var id int64
	var err error
	switch target.Origin {
	case change.FromCommit:
		id, err = r.evaluateRevision(ctx, target.Name, options)
	case change.FromLanding:
		id, err = r.evaluateOnce(ctx, target.Name, options, func() (*change.Commit, error) { return r.History.FindChange(ctx, target.Name) })
	default:
		id, err = r.evaluateWork(ctx, target, options)
	}
	if err != nil {
		return nil, err
	}
	return r.History.Card(ctx, id)
}

// Shown returns the card that the window would show for a target, or the one by an engine if that is not "".
// A built-in card is made if it is wanted and missing; a model is never asked.
func (r *Reviewer) Shown(ctx context.Context, target repository.Target, engine string) (*cards.Evaluation, error) {
	evaluation, err := r.Evaluate(ctx, target, Options{})
	key := ""
	if err == nil {
		key = evaluation.Target
	} else if fault.Is(err, fault.NotFound) {
		// It may be a commit that was imported, or has since been pruned.
		key, _ = r.Cards.TargetStarting(ctx, r.Repo.ID, target.Name)
	}
	if err != nil && key == "" {
		return nil, err
	}
	summary, err := r.History.Shown(ctx, key, engine)
	if err != nil {
		return nil, err
	}
	if summary.ID == 0 {
		return nil, fault.New(fault.NotFound, "%s has no card by %s", cmp.Or(target.Name, "that work"), engine)
	}
	return r.History.Card(ctx, summary.ID)
}

func (r *Reviewer) evaluateRevision(ctx context.Context, revision string, options Options) (int64, error) {
	commit, err := r.Repo.Git.Resolve(revision)
	if err != nil {
		return 0, err
	}
	return r.evaluateOnce(ctx, commit.Hash, options, func() (*change.Commit, error) { return commit, nil })
}

// evaluateOnce finds the commit only if it has no up-to-date card, since that can take a walk through the whole history.
func (r *Reviewer) evaluateOnce(ctx context.Context, key string, options Options, find func() (*change.Commit, error)) (int64, error) {
	plan, err := r.plan(ctx, options)
	if err != nil {
		return 0, err
	}
	current, err := r.Cards.Current(ctx, r.Repo.ID, key, plan.version.Engine)
	if err != nil || current.IsUpToDate(plan.version) && !plan.force {
		return current.ID, err
	}
	commit, err := find()
	if err != nil {
		return 0, err
	}
	evaluation, err := r.evaluateCommit(ctx, commit, plan)
	if err != nil {
		return 0, err
	}
	err = r.Cards.Append(ctx, r.Repo.ID, evaluation, nil, plan.force)
	return evaluation.ID, err
}

// evaluateCommit makes a card even for a commit that cannot be read, so that the cause is on record.
// It fails only when ctx ends or the database does not answer.
func (r *Reviewer) evaluateCommit(ctx context.Context, commit *change.Commit, plan plan) (*cards.Evaluation, error) {
	evaluation := &cards.Evaluation{Summary: cards.Summary{Target: commit.Key(), EngineVersion: plan.version}}
	isTraced := !commit.IsMerge() && commit.Landing == nil
	err := jobs.Recover(r.Log, func() error {
		c, err := r.Repo.Git.CommitChange(commit)
		if err != nil {
			return err
		}
		evaluation.Fingerprint, evaluation.Provisional = c.Fingerprint(), c.Incomplete()
		measured := r.measure(c, plan)
		if isTraced {
			evaluation.Trace = outcomes.TraceOf(measured)
		}
		evaluation.Card, err = r.Evaluator.review(ctx, measured, plan)
		return err
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		reportCard := card.New(&change.Change{Origin: commit.Origin(), Commit: *commit})
		reportCard.Engine, reportCard.RuleVersion = plan.version.Engine, plan.version.RuleVersion
		reportCard.Status = card.Failed
		reportCard.Reason = "The commit could not be evaluated: " + err.Error() + "."
		reportCard.EvaluatedAt = r.Evaluator.timestamp()
		if scanner.IsMissing(err) {
			reportCard.Status, reportCard.Reason = card.Skipped, card.MissingObjects
		}
		evaluation.Card, evaluation.Provisional = reportCard, true
		if evaluation.Trace == nil && isTraced {
			evaluation.Trace = &outcomes.Trace{} // so that it does not hide the outcomes of all before it
		}
	}
	return evaluation, r.Marks.Apply(ctx, evaluation, plan.Lessons)
}

// evaluateWork takes the team's file from the work's base, as the gate will.
func (r *Reviewer) evaluateWork(ctx context.Context, target repository.Target, options Options) (int64, error) {
	c, err := r.Repo.Read(target)
	if err != nil {
		return 0, err
	}
	team, err := r.Repo.TeamAt(c.Base)
	if c.Origin == change.FromPatch {
		team, err = r.Repo.Team()
	}
	if err != nil {
		return 0, err
	}
	plan, err := r.planUnder(ctx, team, options)
	if err != nil {
		return 0, err
	}
	evaluation := &cards.Evaluation{
		Summary: cards.Summary{Target: keyOf(c), Fingerprint: c.Fingerprint(), EngineVersion: plan.version, Provisional: c.Incomplete()},
	}
	if err := jobs.Recover(r.Log, func() (err error) {
		evaluation.Card, err = r.Evaluator.review(ctx, r.measure(c, plan), plan)
		return err
	}); err != nil {
		return 0, err
	}
	var diff cards.Diff
	if c.Origin != change.FromRange {
		diff = cards.DiffOf(c)
	}
	err = r.Marks.Apply(ctx, evaluation, plan.Lessons)
	if err != nil {
		return 0, err
	}
	err = r.Cards.Append(ctx, r.Repo.ID, evaluation, diff, plan.force)
	return evaluation.ID, err
}

// measure also looks at what lies around the change.
func (r *Reviewer) measure(c *change.Change, plan plan) *facts.Change {
	const hugeChange = 1000
	if len(c.Files) > hugeChange {
		r.Repo.Git.Forget() // measuring it needs the room, and takes far longer than filling the caches again
	}
	r.Repo.Git.AddSurroundings(c)
	return r.Evaluator.measure(c, plan)
}

// Outdated gives a test for the built-in cards that today's rules, settings and mutes would make differently.
// With settings that cannot be read, it knows of none.
func (r *Reviewer) Outdated(ctx context.Context) func(*cards.Evaluation) bool {
	version, err := r.Version(ctx)
	return func(e *cards.Evaluation) bool {
		return err == nil && e.Engine == version.Engine && e.EngineVersion != version
	}
}

// Version is what a built-in card is made by today.
func (r *Reviewer) Version(ctx context.Context) (cards.EngineVersion, error) {
	plan, err := r.plan(ctx, Options{})
	return plan.version, err
}
