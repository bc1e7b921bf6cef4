//go:build desktop || dev || bindings

package main

import (
	"context"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"quorum/backend/review/cardview"
	"quorum/backend/service"
)

// changedEvent tells the page that the open repository has something new to show.
const changedEvent = "changed"

// App is what the page can call. Each method hands over to the service.
type App struct {
	ctx      context.Context
	env      service.Environment
	startDir string
	// started is closed once window and desk are set: Wails may load the page before start has run.
	started chan struct{}
	window  context.Context
	desk    *service.Desk
}

func newApp(ctx context.Context, env service.Environment, startDir string) *App {
	return &App{ctx: ctx, env: env, startDir: startDir, started: make(chan struct{})}
}

func (a *App) start(window context.Context) {
	a.window = window
	a.desk = service.NewDesk(a.ctx, a.env, func() { runtime.EventsEmit(window, changedEvent) })
	close(a.started)
}

func (a *App) stop(context.Context) {
	if err := a.ready().Close(); err != nil {
		a.env.Log.Error("closing the database", "error", err)
	}
}

func (a *App) ready() *service.Desk {
	<-a.started
	return a.desk
}

// with runs a query on what get returns, if it returns anything.
func with[S, T any](get func() (S, error), query func(S) (T, error)) (T, error) {
	subject, err := get()
	if err != nil {
		var none T
		return none, err
	}
	result, err := query(subject)
	return result, service.Explain(err)
}

// ask runs a query on the open repository.
func ask[T any](a *App, query func(*service.Workspace) (T, error)) (T, error) {
	return with(a.ready().Workspace, query)
}

// tell runs a command on the open repository.
func tell(a *App, command func(*service.Workspace) error) error {
	_, err := ask(a, func(w *service.Workspace) (struct{}, error) { return struct{}{}, command(w) })
	return err
}

// StartFolder is the folder named on the command line, or "".
func (a *App) StartFolder() string { return a.startDir }

// PickFolder shows the native folder picker. It returns "" if that is cancelled.
func (a *App) PickFolder() (string, error) {
	a.ready()
	return runtime.OpenDirectoryDialog(a.window, runtime.OpenDialogOptions{Title: "Open a git repository", DefaultDirectory: firstFolder()})
}

// PickDiffFile shows the native file picker. It returns "" if that is cancelled.
func (a *App) PickDiffFile() (string, error) {
	a.ready()
	return runtime.OpenFileDialog(a.window, runtime.OpenDialogOptions{Title: "Review a diff file", Filters: []runtime.FileFilter{
		{DisplayName: "Diffs and patches", Pattern: "*.diff;*.patch"}, {DisplayName: "All files", Pattern: "*"},
	}})
}

// Recent lists the repositories opened before.
func (a *App) Recent() ([]service.Recent, error) { return a.ready().Recent() }

// Forget takes a repository off the recent list.
func (a *App) Forget(id string) error { return a.ready().Forget(id) }

// Open switches to the repository at or above a folder.
func (a *App) Open(folder string) (service.Status, error) { return a.ready().Open(folder) }

// Status is the state of the open repository.
func (a *App) Status() (service.Status, error) {
	return ask(a, func(w *service.Workspace) (service.Status, error) { return w.Status(), nil })
}

// Commits returns a page of the filtered commit list.
func (a *App) Commits(filter service.Filter, offset, limit int) (service.Page, error) {
	return ask(a, func(w *service.Workspace) (service.Page, error) { return w.Commits(a.ctx, filter, offset, limit) })
}

// Authors lists the listed branch's authors.
func (a *App) Authors() ([]string, error) {
	return ask(a, func(w *service.Workspace) ([]string, error) { return w.Authors(), nil })
}

// ShowBranch lists another branch; "" follows HEAD.
func (a *App) ShowBranch(branch string) error {
	return tell(a, func(w *service.Workspace) error { return w.ShowBranch(a.ctx, branch) })
}

// SetPaused stops or resumes the evaluation of history.
func (a *App) SetPaused(paused bool) error {
	return tell(a, func(w *service.Workspace) error {
		w.SetPaused(paused)
		return nil
	})
}

// Relink takes over what was stored for the folder that this repository was moved from.
func (a *App) Relink() error {
	return tell(a, func(w *service.Workspace) error { return w.Relink(a.ctx) })
}

// Fetch runs the user's git fetch.
func (a *App) Fetch() error { return a.ready().Fetch() }

// CancelFetch stops a fetch.
func (a *App) CancelFetch() { a.ready().CancelFetch() }

// Review returns the card of a piece of work, evaluating it first if it has none or again is set.
func (a *App) Review(target service.Target, again bool) (service.Review, error) {
	return ask(a, func(w *service.Workspace) (service.Review, error) {
		return w.Review(a.ctx, target, service.Options{Force: again})
	})
}

// PastReview returns one stored evaluation.
func (a *App) PastReview(id int64) (service.Review, error) {
	return ask(a, func(w *service.Workspace) (service.Review, error) { return w.PastReview(a.ctx, id) })
}

// FileDiff returns the highlighted diff of one file of an evaluation.
func (a *App) FileDiff(id int64, path string) (cardview.FileDiff, error) {
	return ask(a, func(w *service.Workspace) (cardview.FileDiff, error) { return w.FileDiff(a.ctx, id, path) })
}

// Settings returns what the settings screen shows.
func (a *App) Settings() (service.SettingsPage, error) { return a.ready().Settings() }

// Set changes a setting.
func (a *App) Set(key, value string) error { return a.ready().Set(key, value) }
