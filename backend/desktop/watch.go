package desktop

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/change/steps"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cards"
	"quorum/backend/scanner"
	"quorum/backend/store"

	"github.com/samber/lo"
)

const (
	// notifyEvery is as often as the window is told to look again.
	notifyEvery = 250 * time.Millisecond
	// watchEvery is how often the references and settings are compared with those last seen.
	watchEvery = 1500 * time.Millisecond
	// firstScreen commits are shown before the rest of a long history has been read.
	firstScreen = 300
)

// listingInputs are all that a listing depends on. When they change, its job is replaced.
type listingInputs struct {
	choice  choice
	version cards.EngineVersion
	// integration is the setting, which may be "".
	integration string
	refs        scanner.Refs
	problem     string
}

func (w *Workspace) readInputs(ctx context.Context) listingInputs {
	version, versionErr := w.Reviewer.Version(ctx)
	settings, settingsErr := w.Repo.Settings(ctx)
	refs, refsErr := w.Repo.Git.Refs()
	w.mu.Lock()
	defer w.mu.Unlock()
	now := listingInputs{choice: w.wanted, version: version, integration: settings.IntegrationBranch, refs: refs}
	if files.IsMissing(w.Repo.Git.GitDir) {
		now.problem = w.Repo.Root() + " has been moved or deleted. Open it from its new place."
	} else if err := cmp.Or(refsErr, versionErr, settingsErr); err != nil {
		now.problem = err.Error()
	}
	return now
}

func (a listingInputs) equal(b listingInputs) bool {
	return a.choice == b.choice && a.version == b.version && a.integration == b.integration && a.problem == b.problem && a.refs.Equal(b.refs)
}

// checkInputs restarts the evaluation of history if its inputs have changed.
func (w *Workspace) checkInputs(ctx context.Context) error {
	now := w.readInputs(ctx)
	if ctx.Err() != nil || w.lastInputs != nil && now.equal(*w.lastInputs) {
		return ctx.Err()
	}
	w.lastInputs = &now
	w.evaluator.Start(w.ctx, func(ctx context.Context) error { return w.catchUp(ctx, now) })
	return nil
}

func (w *Workspace) flush() {
	w.mu.Lock()
	dirty := w.dirty
	w.dirty = false
	w.mu.Unlock()
	if dirty {
		w.notify()
	}
}

func (w *Workspace) catchUp(ctx context.Context, in listingInputs) error {
	changes, err := w.loadHistory(ctx, in)
	if err == nil && in.problem == "" {
		err = w.evaluateHistory(ctx, changes, in.choice.paused)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	w.update(func(l *listing) { l.loading = false })
	if in.problem != "" {
		return errors.New(in.problem)
	}
	if err != nil {
		w.Log.Error("background work stopped", "error", err)
	}
	return store.Explain(err)
}

func (w *Workspace) loadHistory(ctx context.Context, in listingInputs) ([]*change.Commit, error) {
	branch := in.choice.branch
	if _, exists := in.refs.Lookup(branch); !exists {
		branch = ""
	}
	w.Repo.ReadMailmap()
	tip, err := w.Repo.Git.Resolve(cmp.Or(branch, "HEAD"))
	if fault.Is(err, fault.NotFound) {
		w.update(func(l *listing) { *l = listing{refs: in.refs} })
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var commits []*change.Commit
	for commit, err := range w.Repo.Git.History(tip) {
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		commits = append(commits, commit)
		if len(commits) == firstScreen {
			w.update(func(l *listing) {
				if l.branch != branch || len(l.commits) == 0 {
					*l = listing{branch: branch, refs: in.refs, commits: commits, changes: steps.Commits(steps.Of(commits)), loading: true}
				}
			})
			w.flush()
		}
	}
	loaded := listing{branch: branch, refs: in.refs, commits: commits, changes: steps.Commits(steps.Of(commits))}
	var movedErr error
	loaded.movedFrom, movedErr = w.Repo.MovedFrom(ctx)
	err = errors.Join(movedErr, w.Repo.RememberRoot(ctx, commits[len(commits)-1]), w.findNewCommits(ctx, &loaded))
	w.update(func(l *listing) { *l = loaded })
	w.flush()
	return loaded.changes, err
}

// findNewCommits marks what came since the last visit, and counts what the remote branch has that this one lacks.
func (w *Workspace) findNewCommits(ctx context.Context, l *listing) error {
	tip, name := l.commits[0], cmp.Or(l.branch, l.refs.CurrentBranch())
	previous, err := w.Repo.SwapVisit(ctx, name, repository.Visit{Tip: tip.Hash, At: w.Now()})
	if err != nil {
		return err
	}
	if _, known := w.visits[name]; !known {
		w.visits[name] = cmp.Or(previous, repository.Visit{Tip: tip.Hash})
	}
	// After a forced push the old tip may be gone, and then nothing can be called new.
	if seen, err := w.Repo.Git.Commit(w.visits[name].Tip); err == nil && seen.Hash != tip.Hash {
		fresh, err := w.Repo.Git.Between(seen, tip)
		if err != nil {
			return err
		}
		l.fresh, l.lastVisit = make(map[string]bool, len(fresh)), w.visits[name].At
		for _, commit := range fresh {
			l.fresh[commit.Hash] = true
		}
	}
	if hash, tracked := l.refs.Lookup("refs/remotes/origin/" + name); tracked && hash != tip.Hash {
		if remote, err := w.Repo.Git.Commit(hash); err == nil {
			ahead, err := w.Repo.Git.Between(tip, remote)
			l.ahead = RemoteAhead{Branch: "origin/" + name, Commits: len(ahead)}
			return err
		}
	}
	return nil
}

// evaluateHistory takes the listed changes, then those that only the integration branch has, which trends need, and then their commits.
func (w *Workspace) evaluateHistory(ctx context.Context, listed []*change.Commit, paused bool) error {
	integrated, branchErr := w.History.Steps(ctx)
	if branchErr != nil && !fault.Is(branchErr, fault.NotFound) { // the screens that need a missing branch say so
		return branchErr
	}
	changes := slices.Concat(listed, steps.Commits(integrated))
	parts := lo.FlatMap(changes, func(c *change.Commit, _ int) []*change.Commit { return c.Parts() })
	batch, err := w.Reviewer.NewBatch(ctx, lo.UniqBy(slices.Concat(changes, parts), (*change.Commit).Key), review.Options{})
	if err != nil {
		return err
	}
	w.update(func(l *listing) { l.hasEarlierRules = batch.HasEarlierRules })
	done, total := batch.Result.Stored, batch.Result.Stored+len(batch.Pending)
	if paused {
		w.evaluator.Report("", done, total)
		return nil
	}
	const stage = "Evaluating"
	w.evaluator.Report(stage, done, total)
	err = batch.Run(ctx, 0, func(*cards.Evaluation) {
		done++
		w.evaluator.Report(stage, done, total)
	})
	if err == nil && branchErr == nil {
		err = w.Hindsight.FollowOutcomes(ctx)
	}
	if err == nil && branchErr == nil {
		_, err = w.History.Branch(ctx, card.Builtin) // so that the first profile opens at once
	}
	return err
}
