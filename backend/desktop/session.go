// Package desktop is the state behind the window: the open repository, and the work that runs in the background.
package desktop

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"quorum/backend/app"
	"quorum/backend/backup"
	"quorum/backend/base/fault"
	"quorum/backend/base/jobs"
	"quorum/backend/config"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/store"

	"github.com/samber/lo"
)

// Session is the app for as long as the window is open, with the one repository that it shows.
// It starts even if the database cannot be opened, so that the window can say why.
type Session struct {
	config.Environment

	// ctx ends with the window, and bounds the background work.
	ctx context.Context
	// started is closed once host is set: the page may load, and call, before Start has run.
	started chan struct{}
	host    Host
	// waits counts the writes that another program is holding up.
	waits atomic.Int32

	// opening guards app and watcher, which are nil while the database is not open.
	opening sync.Mutex
	app     *app.App
	watcher *ingest.FolderWatcher

	mu        sync.Mutex
	workspace *Workspace
}

// NewSession opens nothing until Start is called.
func NewSession(ctx context.Context, env config.Environment) *Session {
	s := &Session{Environment: env, started: make(chan struct{})}
	s.ctx = store.WithWaitNotice(ctx, func(waiting bool) { s.waits.Add(lo.Ternary[int32](waiting, 1, -1)) })
	return s
}

// Context is the one for work that the window asks for.
func (s *Session) Context() context.Context { return s.ctx }

// WaitNotice says what the window's work is waiting for, or is "".
func (s *Session) WaitNotice() string { return lo.Ternary(s.waits.Load() > 0, store.WaitNotice, "") }

// Start opens the database, and begins to watch the followed folders.
func (s *Session) Start(host Host) {
	s.host = host
	close(s.started)
	_, _ = s.App() // the page asks again, and shows the error
}

// Close stops all work and closes the database.
func (s *Session) Close() error {
	<-s.started
	s.opening.Lock()
	defer s.opening.Unlock()
	return s.closeApp()
}

func (s *Session) closeApp() error {
	if s.app == nil {
		return nil
	}
	s.replace(nil)
	s.watcher.Runner.Stop()
	err := s.app.Close()
	s.app, s.watcher = nil, nil
	return err
}

// Host returns the window.
func (s *Session) Host() Host {
	<-s.started
	return s.host
}

// App returns the app, or why there is none. A database that could not be opened is tried again each time.
func (s *Session) App() (*app.App, error) {
	a, _, err := s.openApp()
	return a, err
}

// Watcher returns the watcher of the followed folders, or why there is none.
func (s *Session) Watcher() (*ingest.FolderWatcher, error) {
	_, watcher, err := s.openApp()
	return watcher, err
}

func (s *Session) openApp() (*app.App, *ingest.FolderWatcher, error) {
	<-s.started
	s.opening.Lock()
	defer s.opening.Unlock()
	if s.app != nil {
		return s.app, s.watcher, nil
	}
	a, err := app.Open(s.ctx, s.Environment)
	if err != nil {
		return nil, nil, err
	}
	s.app = a
	s.watcher = &ingest.FolderWatcher{
		Environment: s.Environment, Ingester: a.Ingester, Retention: a.Retention, Vectors: a.Vectors,
		Runner: jobs.Runner{Log: s.Log},
	}
	s.watcher.Restart(s.ctx, false)
	return s.app, s.watcher, nil
}

// Restore closes the database and puts a backup in its place. The open repository is closed too, unless that fails.
func (s *Session) Restore(path string) error {
	open, _ := s.Workspace()
	s.opening.Lock()
	err := s.closeApp()
	if err == nil {
		err = backup.Restore(s.ctx, s.Environment, path)
	}
	s.opening.Unlock()
	if err != nil && open != nil {
		_, reopenErr := s.Open(open.Repo.Root())
		return errors.Join(err, reopenErr)
	}
	return err
}

// Workspace returns the open repository, or says that there is none.
func (s *Session) Workspace() (*Workspace, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.workspace == nil {
		return nil, fault.New(fault.NotFound, "no repository is open")
	}
	return s.workspace, nil
}

// Open switches to the repository at or above dir. If that fails, the one that was open stays so.
func (s *Session) Open(dir string) (Status, error) {
	a, err := s.App()
	if err != nil {
		return Status{}, err
	}
	workspace, err := OpenWorkspace(s.ctx, a, dir, s.host.Changed)
	if err != nil {
		return Status{}, err
	}
	s.replace(workspace)
	return workspace.Status(), nil
}

func (s *Session) replace(workspace *Workspace) {
	s.mu.Lock()
	previous := s.workspace
	s.workspace = workspace
	s.mu.Unlock()
	if previous != nil {
		previous.Close()
	}
}

// Remove deletes all that is stored about a repository. It closes it first, if it is the open one.
func (s *Session) Remove(id string) error {
	a, err := s.App()
	if err != nil {
		return err
	}
	if open, err := s.Workspace(); err == nil && open.Repo.ID == id {
		s.replace(nil)
	}
	return a.Remove(s.ctx, id)
}
