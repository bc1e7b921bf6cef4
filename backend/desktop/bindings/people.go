package bindings

import (
	"quorum/backend/app"
	"quorum/backend/desktop"
	"quorum/backend/growth"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
)

// People serves identities, teams and profiles.
type People struct{ Shared }

// People lists who is there.
func (b *People) People(filter history.Filter) (growth.PeoplePage, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (growth.PeoplePage, error) { return w.Rosters.Page(b.Ctx, filter) })
}

// Decide records something about identities, and returns the ID that undoes it.
func (b *People) Decide(decision people.Decision) (int64, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (int64, error) { return w.People.Decide(b.Ctx, decision) })
}

// Undecide undoes a decision on identities.
func (b *People) Undecide(id int64) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error { return w.People.Undecide(b.Ctx, id) })
}

// Teams lists the saved teams.
func (b *People) Teams() ([]people.Team, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) ([]people.Team, error) { return w.People.Teams(b.Ctx) })
}

// SaveTeam puts a team in the place of the one with the old name, which is "" for a new team.
func (b *People) SaveTeam(oldName string, team people.Team) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error {
		_, err := w.Rosters.SaveTeam(b.Ctx, oldName, team)
		return err
	})
}

// CheckPaths says how many files a team's paths match.
func (b *People) CheckPaths(paths []string) (growth.TeamPaths, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (growth.TeamPaths, error) { return w.Rosters.CheckPaths(b.Ctx, paths) })
}

// DeleteTeam forgets a team.
func (b *People) DeleteTeam(name string) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error { return w.People.DeleteTeam(b.Ctx, name) })
}

// Profile makes one person's.
func (b *People) Profile(filter history.Filter, person string) (growth.ProfilePage, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (growth.ProfilePage, error) { return w.Profiles.Page(b.Ctx, filter, person) })
}

// BehindProfile lists the commits behind something in a profile or a plan.
func (b *People) BehindProfile(filter history.Filter, person string, slice render.CommitSubset) (history.Page, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (history.Page, error) {
		return w.Profiles.CommitsBehind(b.Ctx, filter, person, slice)
	})
}

// SetCredit excludes or reassigns the commit of an evaluation, or gives its real hours.
func (b *People) SetCredit(evaluationID int64, credit people.Credit) error {
	return do(b.owner(evaluationID), func(p *app.Project) error { return p.Hours.SetCredit(b.Ctx, evaluationID, credit) })
}
