// Package jobs runs long work, with progress, cancelling and errors.
package jobs

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"quorum/backend/base/fault"
)

// Progress is told how far some long work is.
type Progress func(stage string, done, total int)

// Status is how a runner's job stands.
type Status struct {
	Running bool
	// Stage, Done and Total are what the job last reported. Stage is "" once it has ended.
	Stage       string
	Done, Total int
	// Problem is the error that a background job ended with.
	Problem string
}

// ErrBusy says that the runner has a job already.
var ErrBusy = fault.New(fault.Invalid, "that work is already under way; wait for it, or cancel it")

// Runner runs one job at a time. A panic in a job becomes its error.
type Runner struct {
	Log *slog.Logger
	// OnChange, unless nil, is called whenever the status changes.
	OnChange func()

	mu      sync.Mutex
	status  Status
	current *job
}

type job struct {
	cancel context.CancelFunc
	ended  chan struct{}
}

// Run does some work and waits for it. Being cancelled is no error.
func (r *Runner) Run(ctx context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	own := &job{cancel, make(chan struct{})}
	defer r.finish(own)
	busy := false
	r.update(func() {
		busy = r.current != nil
		if !busy {
			r.current, r.status = own, Status{Running: true}
		}
	})
	if busy {
		return ErrBusy
	}
	err := Recover(r.Log, func() error { return work(ctx) })
	if ctx.Err() != nil {
		return nil // cancelling is no failure
	}
	return err
}

// Start does some work in the background. It cancels the job before, and begins when that has ended.
func (r *Runner) Start(ctx context.Context, work func(context.Context) error) {
	r.replace(ctx, func(ctx context.Context) { r.attempt(ctx, work) })
}

// Repeat is Start for work that is done again and again, with a pause between, until it is cancelled.
func (r *Runner) Repeat(ctx context.Context, pause time.Duration, work func(context.Context) error) {
	r.replace(ctx, func(ctx context.Context) {
		for ctx.Err() == nil {
			r.attempt(ctx, work)
			select {
			case <-ctx.Done():
			case <-time.After(pause):
			}
		}
	})
}

// Report is the Progress of the runner's job.
func (r *Runner) Report(stage string, done, total int) {
	r.update(func() { r.status.Stage, r.status.Done, r.status.Total = stage, done, total })
}

// Status says how the job stands.
func (r *Runner) Status() Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.status
}

// Cancel asks the job to end, if there is one.
func (r *Runner) Cancel() {
	if current := r.job(); current != nil {
		current.cancel()
	}
}

// Stop cancels the job and waits for it.
func (r *Runner) Stop() {
	if current := r.job(); current != nil {
		current.cancel()
		<-current.ended
	}
}

func (r *Runner) job() *job {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.current
}

func (r *Runner) replace(ctx context.Context, work func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	own := &job{cancel, make(chan struct{})}
	var previous *job
	r.update(func() {
		previous, r.current = r.current, own
		r.status.Running, r.status.Problem = true, ""
	})
	if previous != nil {
		previous.cancel()
	}
	go func() {
		defer r.finish(own)
		if previous != nil {
			<-previous.ended
		}
		work(ctx)
	}()
}

// attempt leaves the status alone if the job was cancelled, since another may have taken its place.
func (r *Runner) attempt(ctx context.Context, work func(context.Context) error) {
	err := Recover(r.Log, func() error { return work(ctx) })
	r.update(func() {
		if ctx.Err() != nil {
			return
		}
		r.status.Stage, r.status.Problem = "", ""
		if err != nil {
			r.status.Problem = err.Error()
		}
	})
}

func (r *Runner) finish(own *job) {
	own.cancel()
	r.update(func() {
		if r.current == own {
			r.current, r.status.Running, r.status.Stage = nil, false, ""
		}
	})
	close(own.ended)
}

func (r *Runner) update(change func()) {
	r.mu.Lock()
	change()
	r.mu.Unlock()
	if r.OnChange != nil {
		r.OnChange()
	}
}
