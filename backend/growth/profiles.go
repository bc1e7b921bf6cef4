package growth

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/trends"
	"quorum/backend/render"
	"quorum/backend/repository"

	"github.com/samber/lo"
)

// Profiles makes people's profiles.
type Profiles struct {
	Repo     *repository.Repository
	Rosters  Rosters
	Plans    Plans
	Renderer render.Renderer
	Now      func() time.Time
}

// ProfilePage is a profile as the window shows it.
type ProfilePage struct {
	Person *people.Person `json:"person"`
	View   ProfileView    `json:"view"`
	Work   WorkView       `json:"work"`
	// Examples has the first few commits of each pattern, by its ID.
	Examples map[string]history.Page `json:"examples"`
	// LastActive is the end of the person's last period with commits, if this one has none.
	LastActive string `json:"lastActive"`
}

// WorkView is the first part of a profile, with the ways to its changes.
type WorkView struct {
	Summary  string           `json:"summary"`
	Areas    []AreaView       `json:"areas"`
	Notable  []NotableView    `json:"notable"`
	Fared    string           `json:"fared"`
	Troubled render.ChartLink `json:"troubled"`
}

// AreaView is what a person built in one area. Examples are the weightiest of the changes that Pick leads to.
type AreaView struct {
	Name     string           `json:"name"`
	Pick     render.ChartLink `json:"pick"`
	Examples history.Page     `json:"examples"`
}

// NotableView is one of their largest or hardest changes.
type NotableView struct {
	Change history.Row `json:"change"`
	Why    string      `json:"why"`
}

func (c *roster) workView(w Work) WorkView {
	const examples = 3
	pick := func(title string, changes []*digest.Commit) render.ChartLink {
		return render.ChartLink{Title: title, Count: len(changes), Slice: render.CommitSubset{Hashes: digest.Hashes(changes)}}
	}
	return WorkView{
		Summary: w.Summary, Fared: w.Fared, Troubled: pick("Reverted, or changed by a fix", w.troubled),
		Notable: lo.Map(w.Notable, func(n Notable, _ int) NotableView {
			return NotableView{c.page([]*digest.Commit{n.gist}).Rows[0], n.Why}
		}),
		Areas: lo.Map(w.deliveries, func(d digest.Delivery, _ int) AreaView {
			shown := lo.Slice(digest.Weightiest(d.Changes), 0, lo.Ternary(d.Area == digest.Chores, 0, examples))
			return AreaView{text.Capitalize(digest.AreaName(d.Area)), pick(digest.CountKinds(d.Changes), d.Changes), c.page(shown)}
		}),
	}
}

// Page makes one person's.
func (p Profiles) Page(ctx context.Context, filter history.Filter, name string) (page ProfilePage, err error) {
	const examples = 3
	c, person, err := p.Rosters.person(ctx, filter, name)
	if err == nil {
		err = p.Rosters.addOutcomes(ctx, c)
	}
	if err != nil {
		return page, err
	}
	profile := c.profile(person)
	page = ProfilePage{Person: person, Work: c.workView(profile.Work), Examples: map[string]history.Page{}}
	for _, pattern := range profile.Patterns {
		page.Examples[pattern.ID] = c.page(pattern.Commits[:min(examples, len(pattern.Commits))])
	}
	if profile.Changes == 0 {
		page.LastActive = c.lastActive(person)
	}
	page.View, err = NewProfileView(profile)
	return page, err
}

func (c *roster) profile(person *people.Person) Profile {
	s, work := c.subject(person), c.work[person]
	profile := Profile{
		Name:        person.Name,
		Label:       person.Label,
		Emails:      person.Emails,
		Bot:         person.Bot,
		Since:       c.period.Since,
		Until:       c.period.Until,
		Engine:      c.engine,
		Team:        c.team.Name,
		CoAuthored:  len(c.within(c.period, work.CoAuthored)),
		Adjustments: []Adjustment{},
		Where:       c.where,
		Own:         s.Now,
		Work:        c.describeWork(s.Now),
	}
	profile.Profile = s.Profile()
	profile.Commits = len(c.within(c.period, c.byCommit[person].Own))
	if person.Bot {
		profile.Patterns = profile.Patterns[:0]
	}
	for _, commit := range c.within(c.period, work.Adjusted) {
		credit := c.credits[commit.Key()]
		adjustment := Adjustment{Commit: commit.Hash, Subject: commit.Subject, Action: "excluded", Reason: credit.Reason}
		if to := c.ByKey(credit.To); to == person && !credit.Excluded {
			adjustment.Action = "credited from " + commit.Author.Name
		} else if to != nil && !credit.Excluded {
			adjustment.Action = "credited to " + to.Name
		}
		profile.Adjustments = append(profile.Adjustments, adjustment)
	}
	// A narrative about another period would mislead.
	for _, plan := range c.plansOf(person) {
		if basis := plan.Content.Basis; profile.Narrative == "" && plan.Content.Narrative != "" && near(basis.Since, c.period.Since) &&
			near(basis.Until, c.period.Until) {
			profile.Narrative = plan.Content.Narrative
			profile.NarrativeBy = fmt.Sprintf(
				"Written by %s from the figures for %s. Its words were not checked.",
				plan.Content.Source,
				render.Days(basis.Since, basis.Until),
			)
		}
	}
	return profile
}

func near(a, b time.Time) bool { return a.Sub(b).Abs() < 14*24*time.Hour }

// CommitsBehind lists the commits behind something in a profile or a plan, the lowest score first.
func (p Profiles) CommitsBehind(ctx context.Context, filter history.Filter, name string, slice render.CommitSubset) (history.Page, error) {
	c, person, err := p.Rosters.owner(ctx, filter, name)
	if err != nil {
		return history.Page{}, err
	}
	work := c.work[person]
	commits := c.within(c.period, work.Own)
	switch {
	case slice.Hashes != nil:
		commits = work.Own
	case slice.Group == CoAuthoredGroup:
		commits = c.within(c.period, work.CoAuthored)
	case slice.Group == AdjustedGroup:
		commits = c.within(c.period, work.Adjusted)
	case slice.Group != "":
		commits = nil
		for _, pattern := range c.subject(person).Patterns() {
			if pattern.ID == slice.Group {
				commits = pattern.Commits
			}
		}
	}
	commits = trends.InSlice(commits, slice)
	slices.SortStableFunc(commits, digest.WorstFirst)
	return c.page(commits), nil
}

// List makes those of the named people, or else of everyone with a commit in the period, bots included.
// If there is no one, hint says where the last commits were.
func (p Profiles) List(ctx context.Context, filter history.Filter, names []string) (profiles []Profile, hint string, err error) {
	c, chosen, err := p.Rosters.chosen(ctx, filter, names)
	if err == nil {
		err = p.Rosters.addOutcomes(ctx, c)
	}
	if err != nil {
		return nil, "", err
	}
	profiles = []Profile{}
	for _, person := range chosen {
		profiles = append(profiles, c.profile(person))
	}
	return profiles, c.hint(chosen), nil
}

// Export writes the profile and OKRs of one person, or of all in the filter if the name is "". Private notes are in no export.
func (p Profiles) Export(ctx context.Context, filter history.Filter, name string, style render.Style) (render.File, error) {
	c, chosen, err := p.Rosters.chosen(ctx, filter, slices.DeleteFunc([]string{name}, func(name string) bool { return name == "" }))
	if err == nil {
		err = p.Rosters.addOutcomes(ctx, c)
	}
	if err != nil {
		return render.File{}, err
	}
	if name != "" && len(chosen) > 1 {
		return render.File{}, people.Ambiguous(name, chosen)
	}
	var all []PersonReport
	for _, person := range chosen {
		if person.Bot && name == "" {
			continue
		}
		plan, has := c.current(person)
		if !has {
			plan, err = p.Plans.draft(ctx, c, person)
		}
		if err != nil {
			return render.File{}, err
		}
		okrs, err := p.Plans.tracked(ctx, c, person, plan)
		if err != nil {
			return render.File{}, err
		}
		all = append(all, PersonReport{Profile: c.profile(person), OKRs: okrs})
	}
	day := c.period.Until.Format(time.DateOnly)
	switch {
	case len(all) == 0:
		return render.File{}, c.whyEmpty(nil)
	case name != "":
		return p.Renderer.Render(files.Name("profile", text.Clip(all[0].Name, 36), day), all[0].Document(), all[0], style)
	}
	return p.Renderer.Render(
		files.Name(cmp.Or(c.team.Name, p.Repo.Name()), "profiles", day),
		ProfilesDocument(cmp.Or(c.team.Name, p.Repo.Name()), all),
		all,
		style,
	)
}
