// Package bindings is what the page can call: one small type for each feature, whose methods only hand over.
package bindings

import (
	"context"

	"quorum/backend/app"
	"quorum/backend/desktop"
	"quorum/backend/store"
)

// Shared is what every binding has. It has no exported method, since Wails would bind that too.
type Shared struct {
	Ctx     context.Context
	Session *desktop.Session
}

// with runs some work on what get returns, if it returns anything.
func with[S, T any](get func() (S, error), work func(S) (T, error)) (T, error) {
	subject, err := get()
	if err != nil {
		var none T
		return none, err
	}
	result, err := work(subject)
	return result, store.Explain(err)
}

// do is with for work that has no result.
func do[S any](get func() (S, error), work func(S) error) error {
	_, err := with(get, func(subject S) (struct{}, error) { return struct{}{}, work(subject) })
	return err
}

// owner is a get for the project that an evaluation belongs to.
func (s Shared) owner(evaluationID int64) func() (*app.Project, error) {
	return func() (*app.Project, error) {
		return with(s.Session.Workspace, func(w *desktop.Workspace) (*app.Project, error) { return w.Owner(s.Ctx, evaluationID) })
	}
}
