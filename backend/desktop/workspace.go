package desktop

import (
	"context"
	"sync"
	"time"

	"quorum/backend/app"
	"quorum/backend/base/jobs"
	"quorum/backend/change"
	"quorum/backend/repository"
	"quorum/backend/scanner"
)

// Workspace is a repository open in the window. It follows one branch, notices when that moves,
// and evaluates its history in the background.
type Workspace struct {
	*app.Project
	notify func()
	// ctx ends when the workspace is closed.
	ctx    context.Context
	cancel context.CancelFunc

	// watcher restarts evaluator when what that depends on has changed. notifier tells the page to look again.
	watcher, evaluator, notifier jobs.Runner
	// fetcher and asker run only when the user asks: git fetch, and a model.
	fetcher, asker jobs.Runner
	// lastInputs is used only by the watcher's job, and visits only by the evaluator's.
	lastInputs *listingInputs
	// visits keeps each branch's visit from before the window opened.
	visits map[string]repository.Visit

	mu sync.Mutex
	// wanted is what the user chose; shown is what has been loaded for it.
	wanted choice
	shown  listing
	run    ModelRun
	dirty  bool
}

type choice struct {
	branch string
	paused bool
	// generation rises to ask for a reload when nothing else differs.
	generation int
}

// listing is a branch's history with what is new in it.
type listing struct {
	branch    string
	refs      scanner.Refs
	commits   []*change.Commit
	changes   []*change.Commit
	loading   bool
	fresh     map[string]bool
	lastVisit time.Time
	ahead     RemoteAhead
	movedFrom string
	// hasEarlierRules is set if some of the cards to be made take the place of an earlier release's.
	hasEarlierRules bool
}

// OpenWorkspace opens a repository for the window. notify is called, at most four times a second,
// when Status or Commits would give something new.
func OpenWorkspace(ctx context.Context, a *app.App, dir string, notify func()) (*Workspace, error) {
	project, err := a.OpenProject(ctx, dir)
	if err != nil {
		return nil, err
	}
	w := &Workspace{Project: project, notify: notify, shown: listing{loading: true}, visits: map[string]repository.Visit{}}
	err = a.Repositories.Update(ctx, project.Repo.ID, func(record *repository.Record) error {
		record.Path, record.OpenedAt = project.Repo.Root(), a.Now()
		w.wanted.branch = record.Branch
		return nil
	})
	if err != nil {
		project.Close()
		return nil, err
	}
	for _, runner := range w.runners() {
		runner.Log = a.Log
	}
	w.evaluator.OnChange, w.asker.OnChange = w.Touch, w.Touch
	w.ctx, w.cancel = context.WithCancel(ctx)
	w.watcher.Repeat(w.ctx, watchEvery, w.checkInputs)
	w.notifier.Repeat(w.ctx, notifyEvery, func(context.Context) error {
		w.flush()
		return nil
	})
	return w, nil
}

// runners lists the watcher before the evaluator, which it starts.
func (w *Workspace) runners() []*jobs.Runner {
	return []*jobs.Runner{&w.watcher, &w.evaluator, &w.notifier, &w.fetcher, &w.asker}
}

// Close stops the background work and waits for it.
func (w *Workspace) Close() {
	w.cancel()
	for _, runner := range w.runners() {
		runner.Stop()
	}
	w.Project.Close()
}

// ShowBranch lists another branch; "" follows HEAD.
func (w *Workspace) ShowBranch(ctx context.Context, branch string) error {
	w.choose(func(c *choice) { c.branch = branch })
	return w.Repositories.Update(ctx, w.Repo.ID, func(r *repository.Record) error {
		r.Branch = branch
		return nil
	})
}

// SetPaused stops or resumes the evaluation of history. A commit that is opened is evaluated regardless.
func (w *Workspace) SetPaused(paused bool) { w.choose(func(c *choice) { c.paused = paused }) }

// Refresh looks at once for new commits and settings.
func (w *Workspace) Refresh() { w.choose(func(c *choice) { c.generation++ }) }

// Fetch runs the user's git fetch, until it ends or is cancelled.
func (w *Workspace) Fetch(ctx context.Context) error {
	defer w.Refresh()
	return w.fetcher.Run(ctx, w.Repo.Git.Fetch)
}

// CancelFetch stops a fetch that is under way.
func (w *Workspace) CancelFetch() { w.fetcher.Cancel() }

// Relink is Project.Relink, after which the list shows the cards that came with it.
func (w *Workspace) Relink(ctx context.Context) error {
	defer w.Refresh()
	_, err := w.Project.Relink(ctx)
	return err
}

func (w *Workspace) choose(change func(*choice)) {
	w.mu.Lock()
	change(&w.wanted)
	w.dirty = true
	w.mu.Unlock()
	w.watcher.Repeat(w.ctx, watchEvery, w.checkInputs)
}

func (w *Workspace) update(change func(*listing)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.shown)
	w.dirty = true
}

// Touch tells the page to look again, after a change to what is stored.
func (w *Workspace) Touch() { w.update(func(*listing) {}) }
