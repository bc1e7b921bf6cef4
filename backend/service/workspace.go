package service

import (
	"context"
	"sync"
	"time"

	"quorum/backend/change"
	"quorum/backend/scanner"
	"quorum/backend/store"
)

// Workspace is a repository open in the window. It follows one branch, notices when that moves,
// and evaluates its history in the background.
type Workspace struct {
	*Project
	notify func()
	wake   chan struct{}
	stop   context.CancelFunc
	done   chan struct{}

	mu sync.Mutex
	// wanted is what the user chose; shown is what has been loaded for it.
	wanted choice
	shown  listing
	dirty  bool
	// run is the work that a model is doing, and cancelRun stops it.
	run       ModelRun
	cancelRun context.CancelFunc

	cards cardIndex
	// visits keeps each branch's visit from before the window opened. Only the background job uses it.
	visits map[string]store.Visit

	openedMu sync.Mutex
	opened   openedChange
}

type choice struct {
	branch string
	paused bool
	// generation rises to ask for a reload when nothing else differs.
	generation int
}

// listing is a branch's history and the state of the work on it.
type listing struct {
	branch    string
	refs      scanner.Refs
	commits   []*change.Commit
	loading   bool
	fresh     map[string]bool
	lastVisit time.Time
	ahead     Ahead
	movedFrom string
	progress  Progress
	problem   string
}

// OpenWorkspace opens a repository for the window. notify is called, at most four times a second,
// when Status or Commits would give something new.
func (s *Service) OpenWorkspace(ctx context.Context, dir string, notify func()) (*Workspace, error) {
	project, err := s.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	w := &Workspace{
		Project: project, notify: notify, wake: make(chan struct{}, 1), done: make(chan struct{}),
		shown: listing{loading: true}, visits: map[string]store.Visit{},
	}
	if err := s.store.UpdateRepository(ctx, project.id, func(r *store.Repository) error {
		r.Path, r.OpenedAt, w.wanted.branch = project.repo.Root(), s.Now(), r.Branch
		return nil
	}); err != nil {
		project.Close()
		return nil, err
	}
	ctx, w.stop = context.WithCancel(ctx)
	go w.watch(ctx)
	return w, nil
}

// Close stops the background work and waits for it.
func (w *Workspace) Close() {
	w.CancelModel()
	w.stop()
	<-w.done
	w.Project.Close()
}

// ShowBranch lists another branch; "" follows HEAD.
func (w *Workspace) ShowBranch(ctx context.Context, branch string) error {
	w.choose(func(c *choice) { c.branch = branch })
	return w.store.UpdateRepository(ctx, w.id, func(r *store.Repository) error {
		r.Branch = branch
		return nil
	})
}

// SetPaused stops or resumes the evaluation of history. A commit that is opened is evaluated regardless.
func (w *Workspace) SetPaused(paused bool) { w.choose(func(c *choice) { c.paused = paused }) }

// Refresh looks at once for new commits and settings.
func (w *Workspace) Refresh() { w.choose(func(c *choice) { c.generation++ }) }

// Fetch runs the user's git fetch.
func (w *Workspace) Fetch(ctx context.Context) error {
	defer w.Refresh()
	return w.repo.Fetch(ctx)
}

// Relink is Project.Relink, after which the list shows the cards that came with it.
func (w *Workspace) Relink(ctx context.Context) error {
	defer w.Refresh()
	_, err := w.Project.Relink(ctx)
	w.cards.forget()
	return err
}

func (w *Workspace) choose(change func(*choice)) {
	w.mu.Lock()
	change(&w.wanted)
	w.dirty = true
	w.mu.Unlock()
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *Workspace) update(change func(*listing)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change(&w.shown)
	w.dirty = true
}

// touch tells the page to look again, after a change to what is stored.
func (w *Workspace) touch() { w.update(func(*listing) {}) }
