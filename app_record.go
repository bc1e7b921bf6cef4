//go:build desktop || dev || bindings

package main

import (
	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/panel"
	"quorum/backend/render"
	"quorum/backend/service"
)

// MarkFinding says that a finding is useful or wrong, or with "" takes that back. It returns the ID of the card that results.
func (a *App) MarkFinding(evaluationID int64, findingID int, judgement, reason string) (int64, error) {
	return ask(a, func(w *service.Workspace) (int64, error) {
		return w.MarkFinding(a.ctx, evaluationID, findingID, panel.Judgement(judgement), reason)
	})
}

// TrackRecord sets the scores against what happened next.
func (a *App) TrackRecord() (service.RecordPage, error) {
	return ask(a, func(w *service.Workspace) (service.RecordPage, error) { return w.RecordPage(a.ctx) })
}

// EnterHours records the time that an evaluation's work really took, or with 0 forgets it.
func (a *App) EnterHours(evaluationID int64, hours float64) error {
	return tell(a, func(w *service.Workspace) error { return w.EnterHours(a.ctx, evaluationID, hours) })
}

// Precision words how often each rule and reviewer was marked useful.
func (a *App) Precision() (render.Insights, error) {
	return ask(a, func(w *service.Workspace) (render.Insights, error) { return w.Precision(a.ctx) })
}

// Constraints lists the proposals, and then those that were decided on.
func (a *App) Constraints() ([]learning.Constraint, error) {
	return ask(a, func(w *service.Workspace) ([]learning.Constraint, error) {
		l, err := w.Learning(a.ctx)
		return l.Constraints, err
	})
}

// DecideConstraint approves, declines or withdraws one.
func (a *App) DecideConstraint(decision service.Decision) error {
	return tell(a, func(w *service.Workspace) error {
		defer w.Refresh()
		_, err := w.DecideConstraint(a.ctx, decision)
		return err
	})
}
