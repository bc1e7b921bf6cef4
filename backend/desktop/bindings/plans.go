package bindings

import (
	"quorum/backend/desktop"
	"quorum/backend/growth"
	"quorum/backend/growth/okr"
	"quorum/backend/metrics/history"
)

// Plans serves OKRs and one-to-ones.
type Plans struct{ Shared }

// OKRs lists a person's plans and their draft.
func (b *Plans) OKRs(filter history.Filter, person string) (growth.OKRPage, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (growth.OKRPage, error) { return w.Plans.OKRs(b.Ctx, filter, person) })
}

// Board lists a team's plans.
func (b *Plans) Board(filter history.Filter) ([]growth.BoardRow, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) ([]growth.BoardRow, error) { return w.Plans.Board(b.Ctx, filter) })
}

// Draft makes a new draft for a person.
func (b *Plans) Draft(filter history.Filter, person string, useModel bool) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error { return w.DraftFor(b.Ctx, filter, person, useModel) })
}

// Adopt takes some of a draft's key results into a plan, and returns its ID.
func (b *Plans) Adopt(draftID int64, resultIDs []string) (int64, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (int64, error) { return w.Plans.Adopt(b.Ctx, draftID, resultIDs) })
}

// NewPlan starts an empty plan, and returns its ID.
func (b *Plans) NewPlan(filter history.Filter, person string) (int64, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (int64, error) { return w.Plans.NewPlan(b.Ctx, filter, person) })
}

// CheckPlan lists what would keep a plan from being saved.
func (b *Plans) CheckPlan(plan okr.Plan) []okr.Problem { return plan.Check() }

// SavePlan stores a new version of a plan on top of the one that was seen, and returns it.
func (b *Plans) SavePlan(id, seenVersion int64, plan okr.Plan) (int64, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (int64, error) { return w.Plans.SavePlan(b.Ctx, id, seenVersion, plan) })
}

// SuggestResult proposes a key result for a metric.
func (b *Plans) SuggestResult(planID int64, metric string) (okr.KeyResult, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (okr.KeyResult, error) { return w.Plans.SuggestResult(b.Ctx, planID, metric) })
}

// PlanVersions lists a plan's earlier versions.
func (b *Plans) PlanVersions(id int64) ([]growth.PlanVersion, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) ([]growth.PlanVersion, error) { return w.Plans.PlanVersions(b.Ctx, id) })
}

// SetPlanDeleted puts a plan or a draft away, or brings a plan back.
func (b *Plans) SetPlanDeleted(id int64, deleted bool) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error { return w.Plans.SetPlanDeleted(b.Ctx, id, deleted) })
}

// OneToOne prepares a meeting with a person.
func (b *Plans) OneToOne(filter history.Filter, person string) (growth.OneToOne, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (growth.OneToOne, error) { return w.Meetings.OneToOne(b.Ctx, filter, person) })
}

// SaveNote keeps a private note for the meeting to come, and returns its ID.
func (b *Plans) SaveNote(filter history.Filter, person string, edit growth.NoteEdit) (int64, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (int64, error) { return w.Meetings.SaveNote(b.Ctx, filter, person, edit) })
}

// FileMeeting closes the meeting to come.
func (b *Plans) FileMeeting(filter history.Filter, person string, seenPast int) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error { return w.Meetings.File(b.Ctx, filter, person, seenPast) })
}

// ReopenMeeting undoes the closing of a meeting.
func (b *Plans) ReopenMeeting(id int64) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error { return w.Meetings.Reopen(b.Ctx, id) })
}
