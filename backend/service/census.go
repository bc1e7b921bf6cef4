package service

import (
	"cmp"
	"context"
	"slices"
	"time"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/store"
	"quorum/backend/text"
)

// Lens chooses what profiles are made from. Its zero value is the last 3 months of this repository, by the built-in reviewers.
type Lens struct {
	Months int `json:"months"`
	// Since, if given, takes the place of Months.
	Since string `json:"since"`
	Until string `json:"until"`
	Team  string `json:"team"`
	// Everywhere takes in every repository that has cards and is still in its place.
	Everywhere bool   `json:"everywhere"`
	Engine     string `json:"engine"`
}

// Period is the lens's span of dates, with both ends set.
func (l Lens) Period(now time.Time) (Period, error) {
	const usualMonths, mostMonths = 3, 1200
	period, err := ParsePeriod(l.Since, l.Until, now)
	if l.Months < 0 || l.Months > mostMonths {
		return period, fault.New(fault.Usage, "the months must be from 1 to %d, not %d", mostMonths, l.Months)
	}
	if period.Until = cmp.Or(period.Until, now); period.Since.IsZero() {
		year, month, day := period.Until.Date()
		period.Since = time.Date(year, month, day+1, 0, 0, 0, 0, period.Until.Location()).AddDate(0, -cmp.Or(l.Months, usualMonths), 0)
	}
	return period, err
}

// census is everyone with their work, as a Lens sees it.
type census struct {
	*people.Directory
	period Period
	engine string
	// home is the repository that plans belong to, or "" for all. where words it.
	home, where string
	team        people.Team
	// work covers all time and all paths.
	work    map[*people.Person]*people.Work
	credits map[string]people.Credit
	// elsewhere names the repository of each commit that is not this one's.
	elsewhere map[string]string
	plans     []store.Plan
	// unreviewed are this repository's commits that have no card yet.
	unreviewed []*change.Commit
	cohort     *measures.Cohort
}

func (p *Project) census(ctx context.Context, lens Lens) (c *census, err error) {
	c = &census{engine: cmp.Or(lens.Engine, panel.Builtin), home: p.id, credits: map[string]people.Credit{}, elsewhere: map[string]string{}}
	if c.period, err = lens.Period(p.Now()); err != nil {
		return nil, err
	}
	if c.team, err = p.Team(ctx, lens.Team); err != nil {
		return nil, err
	}
	projects, err := p.projects(ctx, lens.Everywhere)
	if err != nil {
		return nil, err
	}
	var commits []*digest.Commit
	var sightings []people.Sighting
	for _, project := range projects {
		h, err := project.timedHistory(ctx, c.engine, c.credits)
		if err != nil {
			return nil, err
		}
		if c.where, sightings = text.Code(h.branch), append(sightings, h.sightings...); project == p {
			commits, c.unreviewed = h.commits, h.unreviewed
		} else {
			commits = c.join(commits, h.commits, project.name())
		}
	}
	if lens.Everywhere {
		c.home, c.where = "", text.Count(len(projects), "repository")
	}
	if c.plans, err = p.store.Plans(ctx, c.home); err != nil {
		return nil, err
	}
	if c.Directory, err = p.directory(ctx, sightings, c.plans); err != nil {
		return nil, err
	}
	c.work = c.Attribute(commits, c.credits)
	return c, nil
}

// join adds another repository's commits, less those that a second clone repeats.
func (c *census) join(commits, more []*digest.Commit, repository string) []*digest.Commit {
	seen := make(map[string]bool, len(commits))
	for _, commit := range commits {
		seen[commit.Hash] = true
	}
	joined := slices.Clone(commits)
	for _, commit := range more {
		if !seen[commit.Hash] {
			joined, c.elsewhere[commit.Hash] = append(joined, commit), repository
		}
	}
	slices.SortStableFunc(joined, func(a, b *digest.Commit) int { return b.Date.Compare(a.Date) })
	return joined
}

// directory also lists those who have a plan and no commit, as after an import, so that no plan is out of reach.
func (p *Project) directory(ctx context.Context, sightings []people.Sighting, plans []store.Plan) (*people.Directory, error) {
	decisions, err := p.store.Decisions(ctx)
	d, known := people.NewDirectory(sightings, decisions), len(sightings)
	for _, plan := range plans {
		if plan.State == store.Adopted && d.ByKey(plan.Person) == nil {
			identity := people.Identity(plan.Person, plan.Name)
			sightings = append(slices.Clip(sightings), people.Sighting{Raw: identity, Proper: identity})
		}
	}
	if len(sightings) > known {
		d = people.NewDirectory(sightings, decisions)
	}
	return d, err
}

// within narrows commits to a period and to the team's paths.
func (c *census) within(period Period, commits []*digest.Commit) []*digest.Commit {
	return digest.Paths(c.team.Paths).Narrow(period.of(commits))
}

func (c *census) inTeam(person *people.Person) bool { return !person.Bot && c.team.Has(person) }

func (c *census) subject(person *people.Person) measures.Subject {
	own := c.work[person].Own
	s := measures.Subject{Now: c.within(c.period, own), Before: c.within(c.period.Before(c.period.Until), own), Team: c.cohort}
	if s.Team != nil && c.inTeam(person) {
		return s
	}
	var members [][]*digest.Commit
	for _, other := range c.People {
		if c.inTeam(other) || other == person {
			members = append(members, c.within(c.period, c.work[other].Own))
		}
	}
	if s.Team = measures.NewCohort(members); c.inTeam(person) {
		c.cohort = s.Team
	}
	return s
}

// active lists the team's people, bots included, who made or helped with a commit in the period.
func (c *census) active() []*people.Person {
	return slices.DeleteFunc(slices.Clone(c.People), func(person *people.Person) bool {
		work := c.work[person]
		return !c.team.Has(person) || len(c.within(c.period, work.Own))+len(c.within(c.period, work.CoAuthored)) == 0
	})
}

// lastActive is the day of the latest commit by any of some people before the period, or "".
func (c *census) lastActive(among ...*people.Person) string {
	var latest time.Time
	for _, person := range among {
		if earlier := c.within(Period{Until: c.period.Since}, c.work[person].Own); len(earlier) > 0 && earlier[0].Date.After(latest) {
			latest = earlier[0].Date
		}
	}
	for _, commit := range c.unreviewed {
		if commit.Date.After(latest) && commit.Date.Before(c.period.Since) && slices.Contains(among, c.Of(commit.Author)) {
			latest = commit.Date
		}
	}
	if latest.IsZero() {
		return ""
	}
	return latest.In(c.period.Until.Location()).Format(time.DateOnly)
}

func (c *census) page(commits []*digest.Commit) Page {
	page := pageOf(commits, c.engine)
	for i, row := range page.Rows {
		page.Rows[i].Repository, page.Rows[i].Credit = c.elsewhere[row.Hash], c.credits[row.Hash]
	}
	return page
}
