//go:build desktop || dev || bindings

package main

import (
	"quorum/backend/growth/okr"
	"quorum/backend/growth/people"
	"quorum/backend/render"
	"quorum/backend/service"
)

// People lists who is there.
func (a *App) People(lens service.Lens) (service.PeoplePage, error) {
	return ask(a, func(w *service.Workspace) (service.PeoplePage, error) { return w.People(a.ctx, lens) })
}

// Decide records something about identities, and returns the ID that undoes it.
func (a *App) Decide(decision people.Decision) (int64, error) {
	return ask(a, func(w *service.Workspace) (int64, error) { return w.Decide(a.ctx, decision) })
}

// Undecide undoes a decision on identities.
func (a *App) Undecide(id int64) error {
	return tell(a, func(w *service.Workspace) error { return w.Undecide(a.ctx, id) })
}

// Teams lists the saved teams.
func (a *App) Teams() ([]people.Team, error) {
	return ask(a, func(w *service.Workspace) ([]people.Team, error) { return w.Teams(a.ctx) })
}

// SaveTeam puts a team in the place of the one with the old name, which is "" for a new team.
func (a *App) SaveTeam(oldName string, team people.Team) error {
	return tell(a, func(w *service.Workspace) error { return w.SaveTeam(a.ctx, oldName, team) })
}

// DeleteTeam forgets a team.
func (a *App) DeleteTeam(name string) error {
	return tell(a, func(w *service.Workspace) error { return w.DeleteTeam(a.ctx, name) })
}

// Profile makes one person's.
func (a *App) Profile(lens service.Lens, person string) (service.ProfilePage, error) {
	return ask(a, func(w *service.Workspace) (service.ProfilePage, error) { return w.Profile(a.ctx, lens, person) })
}

// BehindProfile lists the commits behind something in a profile or a plan.
func (a *App) BehindProfile(lens service.Lens, person string, slice render.Slice) (service.Page, error) {
	return ask(a, func(w *service.Workspace) (service.Page, error) { return w.BehindProfile(a.ctx, lens, person, slice) })
}

// SetCredit excludes or reassigns the commit of an evaluation, or gives its real hours.
func (a *App) SetCredit(evaluationID int64, credit people.Credit) error {
	return tell(a, func(w *service.Workspace) error { return w.SetCredit(a.ctx, evaluationID, credit) })
}

// OKRs lists a person's plans and their draft.
func (a *App) OKRs(lens service.Lens, person string) (service.OKRPage, error) {
	return ask(a, func(w *service.Workspace) (service.OKRPage, error) { return w.OKRs(a.ctx, lens, person) })
}

// Board lists a team's plans.
func (a *App) Board(lens service.Lens) ([]service.BoardRow, error) {
	return ask(a, func(w *service.Workspace) ([]service.BoardRow, error) { return w.Board(a.ctx, lens) })
}

// Draft makes a new draft for a person.
func (a *App) Draft(lens service.Lens, person string, useModel bool) error {
	return tell(a, func(w *service.Workspace) error { return w.DraftFor(a.ctx, lens, person, useModel) })
}

// Adopt takes some of a draft's key results into a plan, and returns its ID.
func (a *App) Adopt(draftID int64, resultIDs []string) (int64, error) {
	return ask(a, func(w *service.Workspace) (int64, error) { return w.Adopt(a.ctx, draftID, resultIDs) })
}

// NewPlan starts an empty plan, and returns its ID.
func (a *App) NewPlan(lens service.Lens, person string) (int64, error) {
	return ask(a, func(w *service.Workspace) (int64, error) { return w.NewPlan(a.ctx, lens, person) })
}

// CheckPlan lists what would keep a plan from being saved.
func (a *App) CheckPlan(plan okr.Plan) []okr.Problem { return plan.Check() }

// SavePlan stores a new version of a plan.
func (a *App) SavePlan(id int64, plan okr.Plan) error {
	return tell(a, func(w *service.Workspace) error { return w.SavePlan(a.ctx, id, plan) })
}

// SuggestResult proposes a key result for a metric.
func (a *App) SuggestResult(planID int64, metric string) (okr.KeyResult, error) {
	return ask(a, func(w *service.Workspace) (okr.KeyResult, error) { return w.SuggestResult(a.ctx, planID, metric) })
}

// PlanVersions lists a plan's earlier versions.
func (a *App) PlanVersions(id int64) ([]service.PlanVersion, error) {
	return ask(a, func(w *service.Workspace) ([]service.PlanVersion, error) { return w.PlanVersions(a.ctx, id) })
}

// SetPlanDeleted puts a plan or a draft away, or brings a plan back.
func (a *App) SetPlanDeleted(id int64, deleted bool) error {
	return tell(a, func(w *service.Workspace) error { return w.SetPlanDeleted(a.ctx, id, deleted) })
}

// OneToOne prepares a meeting with a person.
func (a *App) OneToOne(lens service.Lens, person string) (service.OneToOne, error) {
	return ask(a, func(w *service.Workspace) (service.OneToOne, error) { return w.OneToOne(a.ctx, lens, person) })
}

// SaveMeeting keeps the private notes for the meeting to come, and closes it if held is set.
func (a *App) SaveMeeting(lens service.Lens, person, notes string, held bool) error {
	return tell(a, func(w *service.Workspace) error { return w.SaveMeeting(a.ctx, lens, person, notes, held) })
}

// ReopenMeeting undoes the closing of a meeting.
func (a *App) ReopenMeeting(id int64) error {
	return tell(a, func(w *service.Workspace) error { return w.ReopenMeeting(a.ctx, id) })
}
