package service

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"quorum/backend/fault"
	"quorum/backend/files"
	"quorum/backend/growth"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/trends"
	"quorum/backend/render"
	"quorum/backend/text"
)

// ProfilePage is a profile as the window shows it.
type ProfilePage struct {
	Person *people.Person     `json:"person"`
	View   growth.ProfileView `json:"view"`
	// Examples has the first few commits of each pattern, by its ID.
	Examples map[string]Page `json:"examples"`
	// LastActive is the end of the person's last period with commits, if this one has none.
	LastActive string `json:"lastActive"`
}

func (p *Project) person(ctx context.Context, lens Lens, name string) (*census, *people.Person, error) {
	c, err := p.census(ctx, lens)
	if err != nil {
		return nil, nil, err
	}
	person, err := c.Find(name)
	return c, person, err
}

// Profile makes one person's.
func (p *Project) Profile(ctx context.Context, lens Lens, name string) (page ProfilePage, err error) {
	const examples = 3
	c, person, err := p.person(ctx, lens, name)
	if err != nil {
		return page, err
	}
	profile := c.profile(person)
	page = ProfilePage{Person: person, Examples: map[string]Page{}}
	for _, pattern := range profile.Patterns {
		page.Examples[pattern.ID] = c.page(pattern.Commits[:min(examples, len(pattern.Commits))])
	}
	if profile.Commits == 0 {
		page.LastActive = c.lastActive(person)
	}
	page.View, err = growth.NewProfileView(profile)
	return page, err
}

func (c *census) profile(person *people.Person) growth.Profile {
	s, work := c.subject(person), c.work[person]
	profile := growth.Profile{
		Name: person.Name, Label: person.Label, Emails: person.Emails, Bot: person.Bot, Since: c.period.Since, Until: c.period.Until, Engine: c.engine, Team: c.team.Name,
		CoAuthored: len(c.within(c.period, work.CoAuthored)), Adjustments: []growth.Adjustment{}, Where: c.where, Own: s.Now,
	}
	if profile.Profile = s.Profile(); person.Bot {
		profile.Patterns = profile.Patterns[:0]
	}
	for _, commit := range c.within(c.period, work.Adjusted) {
		credit := c.credits[commit.Hash]
		adjustment := growth.Adjustment{Commit: commit.Hash, Subject: commit.Subject, Action: "excluded", Reason: credit.Reason}
		if to := c.ByKey(credit.To); to == person && !credit.Excluded {
			adjustment.Action = "credited from " + commit.Author.Name
		} else if to != nil && !credit.Excluded {
			adjustment.Action = "credited to " + to.Name
		}
		profile.Adjustments = append(profile.Adjustments, adjustment)
	}
	// A narrative about another period would mislead.
	for _, plan := range c.plansOf(person) {
		if basis := plan.Content.Basis; profile.Narrative == "" && plan.Content.Narrative != "" && near(basis.Since, c.period.Since) && near(basis.Until, c.period.Until) {
			profile.Narrative = plan.Content.Narrative
			profile.NarrativeBy = fmt.Sprintf("Written by %s from the figures for %s. Its words were not checked.", plan.Content.Source, render.Days(basis.Since, basis.Until))
		}
	}
	return profile
}

func near(a, b time.Time) bool { return a.Sub(b).Abs() < 14*24*time.Hour }

// BehindProfile lists the commits behind something in a profile or a plan, the lowest score first.
func (p *Project) BehindProfile(ctx context.Context, lens Lens, name string, slice render.Slice) (Page, error) {
	c, person, err := p.person(ctx, lens, name)
	if err != nil {
		return Page{}, err
	}
	work := c.work[person]
	commits := c.within(c.period, work.Own)
	switch {
	case slice.Hashes != nil:
		commits = work.Own
	case slice.Group == growth.CoAuthoredGroup:
		commits = c.within(c.period, work.CoAuthored)
	case slice.Group == growth.AdjustedGroup:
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

// Profiles makes those of the named people, or else of everyone with a commit in the period, bots included.
// If there is no one, hint says where the last commits were.
func (p *Project) Profiles(ctx context.Context, lens Lens, names []string) (profiles []growth.Profile, hint string, err error) {
	c, chosen, err := p.chosen(ctx, lens, names)
	if err != nil {
		return nil, "", err
	}
	profiles = []growth.Profile{}
	for _, person := range chosen {
		profiles = append(profiles, c.profile(person))
	}
	return profiles, c.hint(chosen), nil
}

func (p *Project) chosen(ctx context.Context, lens Lens, names []string) (c *census, chosen []*people.Person, err error) {
	if c, err = p.census(ctx, lens); err != nil {
		return nil, nil, err
	} else if len(names) == 0 {
		return c, c.active(), nil
	}
	chosen, err = c.choose(names)
	return c, chosen, err
}

// hint is "" if any of the chosen has a commit in the period.
func (c *census) hint(chosen []*people.Person) string {
	if slices.ContainsFunc(chosen, c.worked) {
		return ""
	}
	hint := "there is no commit from " + render.Days(c.period.Since, c.period.Until)
	if len(chosen) > 0 {
		hint += " by " + chosen[0].Name
	} else {
		chosen = slices.DeleteFunc(slices.Clone(c.People), func(person *people.Person) bool { return !c.inTeam(person) })
	}
	if c.team.Name != "" {
		hint += " within the team " + c.team.Name
	}
	if last := c.lastActive(chosen...); last != "" {
		hint += "; " + text.Code("--until "+last) + " gives the last period with some"
	}
	return hint
}

// ExportProfiles writes the profile and OKRs of one person, or of all in the lens if the name is "". Private notes are in no export.
func (p *Project) ExportProfiles(ctx context.Context, lens Lens, name string, style Style) (File, error) {
	c, chosen, err := p.chosen(ctx, lens, slices.DeleteFunc([]string{name}, func(name string) bool { return name == "" }))
	if err != nil {
		return File{}, err
	}
	if name != "" && len(chosen) > 1 {
		return File{}, people.Ambiguous(name, chosen)
	}
	var all []growth.PersonReport
	for _, person := range chosen {
		if person.Bot && name == "" {
			continue
		}
		plan, has := c.latest(person)
		if !has {
			plan = c.draft(person, c.subject(person), p.Now())
		}
		okrs, err := p.tracked(ctx, c, person, plan)
		if err != nil {
			return File{}, err
		}
		all = append(all, growth.PersonReport{Profile: c.profile(person), OKRs: okrs})
	}
	day := c.period.Until.Format(time.DateOnly)
	switch {
	case len(all) == 0:
		return File{}, fault.New(fault.NotFound, "%s", cmp.Or(c.hint(nil), "only bots have commits in that period"))
	case name != "":
		return p.render(files.Name("profile", text.Clip(all[0].Name, 36), day), all[0].Document(), all[0], style)
	}
	return p.render(files.Name(cmp.Or(c.team.Name, p.name()), "profiles", day), growth.ProfilesDocument(cmp.Or(c.team.Name, p.name()), all), all, style)
}
