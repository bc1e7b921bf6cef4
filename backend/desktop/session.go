// Package desktop is the state behind the window: the open repository, and the work that runs in the background.
package desktop

import (
	"context"
	"sync"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/jobs"
	"quorum/backend/config"
	"quorum/backend/lifecycle/ingest"
)

// Session is the app for as long as the window is open, with the one repository that it shows.
// It starts even if the database cannot be opened, so that the window can say why.
type Session struct {
	config.Environment

	// ctx ends with the window, and bounds the background work.
	ctx context.Context
	// started is closed once the fields below it are set: the page may load, and call, before Start has run.
	started chan struct{}
	host    Host
	app     *app.App
	watcher *ingest.FolderWatcher
	failure error

	mu        sync.Mutex
	workspace *Workspace
}

// NewSession opens nothing until Start is called.
func NewSession(ctx context.Context, env config.Environment) *Session {
	return &Session{Environment: env, ctx: ctx, started: make(chan struct{})}
}

// Start opens the database, and begins to watch the followed folders.
func (s *Session) Start(host Host) {
	defer close(s.started)
	s.host = host
	s.app, s.failure = app.Open(s.ctx, s.Environment)
	if s.failure != nil {
		return
	}
	s.watcher = &ingest.FolderWatcher{
		Environment: s.Environment, Ingester: s.app.Ingester, Retention: s.app.Retention, Vectors: s.app.Vectors,
		Runner: jobs.Runner{Log: s.Log},
	}
	s.watcher.Restart(s.ctx, false)
}

// Close stops all work and closes the database.
func (s *Session) Close() error {
	<-s.started
	if s.failure != nil {
		return nil //nolint:nilerr // nothing was opened
	}
	s.replace(nil)
	s.watcher.Runner.Stop()
	return s.app.Close()
}

// Host returns the window.
func (s *Session) Host() Host {
	<-s.started
	return s.host
}

// App returns the app, or why there is none.
func (s *Session) App() (*app.App, error) {
	<-s.started
	return s.app, s.failure
}

// Watcher returns the watcher of the followed folders, or why there is none.
func (s *Session) Watcher() (*ingest.FolderWatcher, error) {
	<-s.started
	return s.watcher, s.failure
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
