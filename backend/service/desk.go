package service

import (
	"context"
	"sync"
	"time"

	"quorum/backend/fault"
	"quorum/backend/store"
)

// Desk is the window's state: the service, and the one repository that is open.
// It starts even if the database cannot be opened, so that the window can say why.
type Desk struct {
	// ctx ends with the window, and bounds the background work.
	ctx     context.Context
	notify  func()
	service *Service
	tender  *Tender
	failure error

	mu          sync.Mutex
	workspace   *Workspace
	cancelFetch context.CancelFunc
}

// NewDesk opens the database. notify is called when the open repository has something new to show.
func NewDesk(ctx context.Context, env Environment, notify func()) *Desk {
	service, err := New(ctx, env)
	d := &Desk{ctx: ctx, notify: notify, service: service, failure: err, cancelFetch: func() {}}
	if err == nil {
		d.tender = service.Tend(ctx)
	}
	return d
}

// Close stops all work and closes the database.
func (d *Desk) Close() error {
	if d.replace(nil); d.service == nil {
		return nil
	}
	d.tender.Stop()
	return d.service.Close()
}

// Tender returns the keeper of the lifecycle database, or why there is none.
func (d *Desk) Tender() (*Tender, error) { return d.tender, d.failure }

// Service returns the service, or why there is none.
func (d *Desk) Service() (*Service, error) { return d.service, d.failure }

// Recent is a repository that the window has opened before.
type Recent struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Path     string    `json:"path"`
	OpenedAt time.Time `json:"openedAt" ts_type:"string"`
	Missing  bool      `json:"missing"`
}

// Recent lists them, the latest first.
func (d *Desk) Recent() ([]Recent, error) {
	if d.failure != nil {
		return nil, d.failure
	}
	repositories, err := d.service.store.Repositories(d.ctx)
	recent := []Recent{}
	for _, r := range repositories {
		if !r.OpenedAt.IsZero() {
			recent = append(recent, Recent{r.ID, repositoryName(r.Path), r.Path, r.OpenedAt, isGone(r.Path)})
		}
	}
	return recent, err
}

// Forget takes a repository off the recent list. Its cards stay.
func (d *Desk) Forget(id string) error {
	if d.failure != nil {
		return d.failure
	}
	return d.service.store.UpdateRepository(d.ctx, id, func(r *store.Repository) error {
		r.OpenedAt = time.Time{}
		return nil
	})
}

// Workspace returns the open repository, or says that there is none.
func (d *Desk) Workspace() (*Workspace, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.workspace == nil {
		return nil, fault.New(fault.NotFound, "no repository is open")
	}
	return d.workspace, nil
}

// Open switches to the repository at or above dir. If that fails, the one that was open stays so.
func (d *Desk) Open(dir string) (Status, error) {
	if d.failure != nil {
		return Status{}, d.failure
	}
	workspace, err := d.service.OpenWorkspace(d.ctx, dir, d.notify)
	if err != nil {
		return Status{}, err
	}
	d.replace(workspace)
	return workspace.Status(), nil
}

func (d *Desk) replace(workspace *Workspace) {
	d.CancelFetch()
	d.mu.Lock()
	previous := d.workspace
	d.workspace = workspace
	d.mu.Unlock()
	if previous != nil {
		previous.Close()
	}
}

// Fetch runs git fetch until it ends or CancelFetch is called. Being cancelled is no error.
func (d *Desk) Fetch() error {
	workspace, err := d.Workspace()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(d.ctx)
	defer cancel()
	d.mu.Lock()
	d.cancelFetch = cancel
	d.mu.Unlock()
	if err := workspace.Fetch(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

// CancelFetch stops a fetch that is under way.
func (d *Desk) CancelFetch() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.cancelFetch()
}

// Remove closes the repository first, if it is the open one.
func (d *Desk) Remove(id string) error {
	if d.failure != nil {
		return d.failure
	}
	if open, err := d.Workspace(); err == nil && open.id == id {
		d.replace(nil)
	}
	return d.service.Remove(d.ctx, id)
}
