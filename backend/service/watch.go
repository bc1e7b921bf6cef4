package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/scanner"
	"quorum/backend/store"
)

const (
	// notifyEvery is as often as the window is told to look again.
	notifyEvery = 250 * time.Millisecond
	// watchEvery is how often the references and settings are compared with those last seen.
	watchEvery = 1500 * time.Millisecond
	// firstScreen commits are shown before the rest of a long history has been read.
	firstScreen = 300
)

// inputs are all that a listing depends on. When they change, its job is replaced.
type inputs struct {
	choice choice
	recipe store.Recipe
	// integration is the setting, which may be "".
	integration string
	refs        scanner.Refs
	problem     string
}

func (w *Workspace) readInputs(ctx context.Context) inputs {
	plan, planErr := w.plan(ctx, Options{})
	refs, refsErr := w.repo.Refs()
	w.mu.Lock()
	defer w.mu.Unlock()
	now := inputs{choice: w.wanted, recipe: plan.recipe, integration: plan.repository.IntegrationBranch, refs: refs}
	if isGone(w.repo.GitDir) {
		now.problem = w.repo.Root() + " has been moved or deleted. Open it from its new place."
	} else if err := cmp.Or(refsErr, planErr); err != nil {
		now.problem = err.Error()
	}
	return now
}

// watch owns the background job: it restarts it when its inputs change, and passes on its news.
func (w *Workspace) watch(ctx context.Context) {
	defer close(w.done)
	notifications, checks := time.NewTicker(notifyEvery), time.NewTicker(watchEvery)
	defer notifications.Stop()
	defer checks.Stop()
	last := w.readInputs(ctx)
	stopJob := w.startJob(ctx, last)
	for {
		select {
		case <-ctx.Done():
			stopJob()
			return
		case <-notifications.C:
			w.flush()
			continue
		case <-checks.C:
		case <-w.wake:
		}
		if now := w.readInputs(ctx); now.choice != last.choice || now.recipe != last.recipe || now.integration != last.integration || now.problem != last.problem || !now.refs.Equal(last.refs) {
			stopJob()
			last, stopJob = now, w.startJob(ctx, now)
		}
	}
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

func (w *Workspace) startJob(ctx context.Context, in inputs) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var job sync.WaitGroup
	job.Go(func() {
		commits, err := w.loadHistory(ctx, in)
		if err == nil && in.problem == "" {
			err = w.evaluateHistory(ctx, commits, in.choice.paused)
		}
		if ctx.Err() != nil {
			return
		}
		w.update(func(l *listing) {
			if l.loading, l.progress.Running, l.problem = false, false, in.problem; err != nil && in.problem == "" {
				w.Log.Error("background work stopped", "error", err)
				l.problem = Explain(err).Error()
			}
		})
	})
	return func() {
		cancel()
		job.Wait()
	}
}

func (w *Workspace) loadHistory(ctx context.Context, in inputs) ([]*change.Commit, error) {
	branch := in.choice.branch
	if _, exists := in.refs.Lookup(branch); !exists {
		branch = ""
	}
	w.readMailmap()
	tip, err := w.repo.Resolve(cmp.Or(branch, "HEAD"))
	if fault.Is(err, fault.NotFound) {
		w.update(func(l *listing) { *l = listing{refs: in.refs} })
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var commits []*change.Commit
	for commit, err := range w.repo.History(tip) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		if commits = append(commits, commit); len(commits) == firstScreen {
			w.update(func(l *listing) {
				if l.branch != branch || len(l.commits) == 0 {
					*l = listing{branch: branch, refs: in.refs, commits: commits, loading: true}
				}
			})
			w.flush()
		}
	}
	loaded := listing{branch: branch, refs: in.refs, commits: commits}
	var movedErr error
	loaded.movedFrom, movedErr = w.MovedFrom(ctx)
	err = errors.Join(movedErr, w.rememberRoot(ctx, commits[len(commits)-1]), w.findNews(ctx, &loaded))
	w.update(func(l *listing) {
		loaded.progress = l.progress
		*l = loaded
	})
	w.flush()
	return commits, err
}

// findNews marks what came since the last visit, and counts what the remote branch has that this one lacks.
func (w *Workspace) findNews(ctx context.Context, l *listing) error {
	tip, name := l.commits[0], cmp.Or(l.branch, l.refs.CurrentBranch())
	previous, err := w.store.SwapVisit(ctx, w.id, name, store.Visit{Tip: tip.Hash, At: w.Now()})
	if err != nil {
		return err
	}
	if _, known := w.visits[name]; !known {
		w.visits[name] = cmp.Or(previous, store.Visit{Tip: tip.Hash})
	}
	// After a forced push the old tip may be gone, and then nothing can be called new.
	if seen, err := w.repo.Commit(w.visits[name].Tip); err == nil && seen.Hash != tip.Hash {
		fresh, err := w.repo.Between(seen, tip)
		if err != nil {
			return err
		}
		l.fresh, l.lastVisit = make(map[string]bool, len(fresh)), w.visits[name].At
		for _, commit := range fresh {
			l.fresh[commit.Hash] = true
		}
	}
	if hash, tracked := l.refs.Lookup("refs/remotes/origin/" + name); tracked && hash != tip.Hash {
		if remote, err := w.repo.Commit(hash); err == nil {
			ahead, err := w.repo.Between(tip, remote)
			l.ahead = Ahead{Branch: "origin/" + name, Commits: len(ahead)}
			return err
		}
	}
	return nil
}

// evaluateHistory takes the listed commits, and then those that only the integration branch has, which trends need.
func (w *Workspace) evaluateHistory(ctx context.Context, commits []*change.Commit, paused bool) error {
	_, integrated, branchErr := w.integrated(ctx)
	if branchErr != nil && !fault.Is(branchErr, fault.NotFound) { // the screens that need a missing branch say so
		return branchErr
	}
	listed := make(map[string]bool, len(commits))
	for _, commit := range commits {
		listed[commit.Hash] = true
	}
	others := slices.DeleteFunc(slices.Clone(integrated), func(commit *change.Commit) bool { return listed[commit.Hash] })
	batch, err := w.NewBatch(ctx, slices.Concat(commits, others), Options{})
	if err != nil {
		return err
	}
	w.update(func(l *listing) {
		l.problem, l.progress = "", Progress{Done: batch.Result.Stored, Total: batch.Result.Stored + len(batch.Pending), Running: !paused}
	})
	if paused {
		return nil
	}
	err = batch.Run(ctx, 0, func(*store.Evaluation) { w.update(func(l *listing) { l.progress.Done++ }) })
	if err == nil && branchErr == nil {
		err = w.FollowOutcomes(ctx)
	}
	if err == nil && branchErr == nil {
		_, err = w.history(ctx, panel.Builtin) // so that the first profile opens at once
	}
	return err
}
