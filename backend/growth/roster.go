// Package growth is for coaching: each person's profile, their OKRs, and one-to-ones with them.
package growth

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"quorum/backend/base/dates"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review/cards"

	"github.com/samber/lo"
)

// Rosters finds who is there, and whose each commit is.
type Rosters struct {
	Repo      *repository.Repository
	Cards     cards.Store
	History   *history.History
	People    people.Store
	PlanStore PlanStore
	// Others opens every other repository that has cards.
	Others func(context.Context) ([]*history.History, error)
	Now    func() time.Time
}

// histories lists this repository's first.
func (r Rosters) histories(ctx context.Context, everywhere bool) ([]*history.History, error) {
	if !everywhere {
		return []*history.History{r.History}, nil
	}
	others, err := r.Others(ctx)
	return slices.Insert(others, 0, r.History), err
}

// roster is everyone with their work, as a filter sees it.
type roster struct {
	*people.Directory
	period dates.Period
	// until is the period's end as the filter spells it.
	until  string
	now    time.Time
	engine string
	// home is the repository that plans belong to, or "" for all. where words it.
	home, where string
	team        people.Team
	// work covers all time and all paths.
	work map[*people.Person]*people.Work
	// byCommit is the same work, with each commit under its own author and date.
	byCommit map[*people.Person]*people.Work
	// changes are everyone's, newest first. outcomes is nil until addOutcomes has read it.
	changes  []*digest.Commit
	outcomes map[string]card.Outcome
	credits  map[string]people.Credit
	// elsewhere names the repository of each commit that is not this one's.
	elsewhere map[string]string
	plans     []StoredPlan
	// unreviewed are this repository's commits that have no card yet.
	unreviewed []*change.Commit
	// cohort, whole and codeMap are made when they are first needed.
	cohort  *measures.Cohort
	whole   *people.Person
	codeMap *codemap.Map
}

func (r Rosters) load(ctx context.Context, filter history.Filter) (c *roster, err error) {
	c = &roster{
		engine:    cmp.Or(filter.Engine, card.Builtin),
		now:       r.Now(),
		until:     filter.Until,
		home:      r.Repo.ID,
		credits:   map[string]people.Credit{},
		elsewhere: map[string]string{},
	}
	c.period, err = filter.RecentPeriod(r.Now())
	if err != nil {
		return nil, err
	}
	c.team, err = r.People.Team(ctx, filter.Team)
	if err != nil {
		return nil, err
	}
	histories, err := r.histories(ctx, filter.Everywhere)
	if err != nil {
		return nil, err
	}
	var changes, commits []*digest.Commit
	var sightings []people.CommitIdentity
	waiting := 0
	for _, source := range histories {
		branch, err := source.BranchWithHours(ctx, c.engine, c.credits)
		if err != nil {
			return nil, err
		}
		c.where, sightings = text.Code(branch.Name), append(sightings, branch.Sightings...)
		if source == r.History {
			changes, commits, c.unreviewed = branch.Changes, branch.Commits, branch.Unreviewed
		} else {
			changes = c.join(changes, branch.Changes, source.Repo.Name())
			commits = c.join(commits, branch.Commits, source.Repo.Name())
			waiting += lo.CountBy(branch.Unreviewed, func(commit *change.Commit) bool { return c.period.Holds(commit.Date) })
		}
	}
	if filter.Everywhere {
		c.home, c.where = "", text.Count(len(histories), "repository")
	}
	if waiting > 0 && c.engine == card.Builtin {
		c.where += " (less " + text.Count(waiting, "commit") + " not yet evaluated there)"
	}
	c.plans, err = r.PlanStore.List(ctx, c.home)
	if err != nil {
		return nil, err
	}
	c.Directory, err = r.directory(ctx, sightings, c.plans)
	if err != nil {
		return nil, err
	}
	c.changes, c.work = changes, c.Attribute(changes, c.credits)
	c.byCommit = c.Attribute(commits, passedToParts(c.credits, changes))
	return c, nil
}

// passedToParts gives the commits of a change what a lead has said of the whole.
func passedToParts(credits map[string]people.Credit, changes []*digest.Commit) map[string]people.Credit {
	passed := maps.Clone(credits)
	for _, c := range changes {
		if credit, isSaid := credits[c.Key()]; isSaid {
			maps.Copy(passed, lo.Associate(c.Parts, func(hash string) (string, people.Credit) { return hash, credit }))
		}
	}
	return passed
}

func (r Rosters) person(ctx context.Context, filter history.Filter, name string) (*roster, *people.Person, error) {
	c, err := r.load(ctx, filter)
	if err != nil {
		return nil, nil, err
	}
	person, err := c.Find(name)
	return c, person, err
}

func (r Rosters) chosen(ctx context.Context, filter history.Filter, names []string) (c *roster, chosen []*people.Person, err error) {
	if len(names) == 1 && strings.HasPrefix(names[0], WholeTeam) {
		c, team, err := r.owner(ctx, filter, names[0])
		return c, []*people.Person{team}, err
	}
	c, err = r.load(ctx, filter)
	if err != nil {
		return nil, nil, err
	}
	if len(names) == 0 {
		return c, c.active(), nil
	}
	chosen, err = c.choose(names)
	return c, chosen, err
}

// join adds another repository's commits, less those that a second clone repeats.
func (c *roster) join(commits, more []*digest.Commit, repository string) []*digest.Commit {
	seen := make(map[string]bool, len(commits))
	for _, commit := range commits {
		seen[commit.Key()] = true
	}
	joined := slices.Clone(commits)
	for _, commit := range more {
		if !seen[commit.Key()] {
			joined, c.elsewhere[commit.Hash] = append(joined, commit), repository
		}
	}
	slices.SortStableFunc(joined, func(a, b *digest.Commit) int { return b.Date.Compare(a.Date) })
	return joined
}

// directory also lists those who have a plan and no commit, as after an import, so that no plan is out of reach.
func (r Rosters) directory(ctx context.Context, sightings []people.CommitIdentity, plans []StoredPlan) (*people.Directory, error) {
	decisions, err := r.People.Decisions(ctx)
	d, known := people.NewDirectory(sightings, decisions), len(sightings)
	for _, plan := range plans {
		if plan.State == Adopted && !strings.HasPrefix(plan.Person, WholeTeam) && d.ByKey(plan.Person) == nil {
			identity := people.Identity(plan.Person, plan.Name)
			sightings = append(slices.Clip(sightings), people.CommitIdentity{Raw: identity, Proper: identity})
		}
	}
	if len(sightings) > known {
		d = people.NewDirectory(sightings, decisions)
	}
	return d, err
}

// within narrows commits to a period and to the team's paths.
func (c *roster) within(period dates.Period, commits []*digest.Commit) []*digest.Commit {
	return digest.Paths(c.team.Paths).Narrow(history.InPeriod(commits, period))
}

func (c *roster) inTeam(person *people.Person) bool { return !person.Bot && c.team.Has(person) }

func (c *roster) subject(person *people.Person) measures.Subject {
	own := c.work[person].Own
	s := measures.Subject{Now: c.within(c.period, own), Before: c.within(c.period.Before(c.period.Until), own), Team: c.cohort}
	if person == c.whole {
		s.Team = measures.NewCohort([][]*digest.Commit{s.Now})
		return s
	}
	if s.Team != nil && c.inTeam(person) {
		return s
	}
	var members [][]*digest.Commit
	for _, other := range c.People {
		if c.inTeam(other) || other == person {
			members = append(members, c.within(c.period, c.work[other].Own))
		}
	}
	s.Team = measures.NewCohort(members)
	if c.inTeam(person) {
		c.cohort = s.Team
	}
	return s
}

// active lists the team's people, bots included, who made or helped with a commit in the period. Those who only passed by come last.
func (c *roster) active() []*people.Person {
	active := slices.DeleteFunc(slices.Clone(c.People), func(person *people.Person) bool {
		work := c.work[person]
		return !c.team.Has(person) || len(c.within(c.period, slices.Concat(work.Own, work.CoAuthored, c.byCommit[person].Own))) == 0
	})
	return slices.Concat(lo.FilterReject(active, func(person *people.Person, _ int) bool { return c.isRegular(person) }))
}

func (c *roster) isRegular(person *people.Person) bool {
	const fewest = 3
	return len(c.within(c.period, c.work[person].Own)) >= fewest
}

// lastActive is the day of the latest commit by any of some people before the period, or "".
func (c *roster) lastActive(among ...*people.Person) string {
	var latest time.Time
	for _, person := range among {
		if earlier := c.within(dates.Period{Until: c.period.Since}, c.work[person].Own); len(earlier) > 0 && earlier[0].Date.After(latest) {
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

func (c *roster) page(commits []*digest.Commit) history.Page {
	page := history.PageOf(commits, c.engine)
	for i, row := range page.Rows {
		page.Rows[i].Repository, page.Rows[i].Credit = c.elsewhere[row.Hash], c.credits[row.Target.Name]
	}
	return page
}

// choose takes, of several people with one name, those who have a commit in the period, if any do.
func (c *roster) choose(names []string) (chosen []*people.Person, err error) {
	for _, name := range names {
		namesakes, err := c.FindAll(name)
		if err != nil {
			return nil, err
		}
		anyActive := slices.ContainsFunc(namesakes, c.worked)
		for _, person := range namesakes {
			if !slices.Contains(chosen, person) && (!anyActive || c.worked(person)) {
				chosen = append(chosen, person)
			}
		}
	}
	return chosen, nil
}

func (c *roster) worked(person *people.Person) bool {
	return len(c.within(c.period, c.work[person].Own)) > 0
}

// whyEmpty is nil if any of the chosen has a commit in the period.
func (c *roster) whyEmpty(chosen []*people.Person) error {
	if slices.ContainsFunc(chosen, c.worked) {
		return nil
	}
	touchesPaths := func(person *people.Person) bool {
		return len(digest.Paths(c.team.Paths).Narrow(c.work[person].Own)) > 0
	}
	if len(c.team.Paths) > 0 && !slices.ContainsFunc(c.People, touchesPaths) {
		return fault.New(fault.NotFound, "no commit touches the paths of the team %s: %s", c.team.Name, strings.Join(c.team.Paths, ", "))
	}
	cause := "there is no commit from " + render.Days(c.period.Since, c.period.Until)
	if len(chosen) > 0 {
		cause += " by " + chosen[0].Name
	} else {
		chosen = slices.DeleteFunc(slices.Clone(c.People), func(person *people.Person) bool { return !c.inTeam(person) })
	}
	if c.team.Name != "" {
		cause += " within the team " + c.team.Name
	}
	err := fault.New(fault.NotFound, "%s", cause)
	if last := c.lastActive(chosen...); last != "" {
		return fault.WithRemedy(err, "", text.Code("--until "+last)+" gives the last period with some")
	}
	return err
}

// hint is whyEmpty as a warning for the terminal, or "".
func (c *roster) hint(chosen []*people.Person) string {
	if err := c.whyEmpty(chosen); err != nil {
		return fault.InTerminal(err)
	}
	return ""
}
