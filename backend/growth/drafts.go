package growth

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/documents/quality"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/okr"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/models"

	"github.com/samber/lo"
)

// DraftsForAuthors is Drafts for the authors of some commits.
func (p Plans) DraftsForAuthors(
	ctx context.Context,
	filter history.Filter,
	commits []*change.Commit,
	session *models.Session,
) (drafts []OKRs, hint string, err error) {
	c, err := p.Rosters.load(ctx, filter)
	if err != nil {
		return nil, "", err
	}
	var keys []string
	mailmap := p.Repo.Mailmap.Load()
	for _, person := range c.active() {
		isTheirs := func(commit *change.Commit) bool { return c.Of(mailmap.Apply(commit.Author)) == person }
		if !person.Bot && slices.ContainsFunc(commits, isTheirs) {
			keys = append(keys, person.ID)
		}
	}
	if keys == nil {
		return []OKRs{}, cmp.Or(c.hint(nil), "none of these authors has a commit in the period"), nil
	}
	return p.Drafts(ctx, filter, keys, session)
}

// Drafts makes and stores a draft for each of the named people, or else for everyone with a commit in the period. It never
// changes an adopted plan. With no session the draft is the built-in one; so it is if the model fails, and then it says so.
func (p Plans) Drafts(
	ctx context.Context,
	filter history.Filter,
	names []string,
	session *models.Session,
) (drafts []OKRs, hint string, err error) {
	return p.DraftsOfLatest(ctx, filter, names, 0, session)
}

// DraftsOfLatest is Drafts from each person's latest so many changes in the period, or from all of them if that is 0.
func (p Plans) DraftsOfLatest(
	ctx context.Context,
	filter history.Filter,
	names []string,
	latest int,
	session *models.Session,
) (drafts []OKRs, hint string, err error) {
	c, chosen, err := p.Rosters.chosen(ctx, filter, names)
	if err != nil {
		return nil, "", err
	}
	var underway []*draftUnderway
	for _, person := range lo.Reject(chosen, func(person *people.Person, _ int) bool { return person.Bot && len(names) == 0 }) {
		next, err := p.startDraft(ctx, c, filter, person, latest)
		if err != nil {
			return nil, "", err
		}
		underway = append(underway, next)
	}
	// The session limits how many calls are in flight.
	var asking sync.WaitGroup
	for _, d := range underway {
		if session != nil && d.profile.Enough && !d.person.Bot {
			asking.Go(func() { p.askModel(ctx, session, d) })
		}
	}
	asking.Wait()
	drafts = []OKRs{}
	for _, d := range underway {
		// Those who only passed by get no draft, unless they were asked for.
		if !d.person.Bot && (d.profile.Enough || len(names) > 0) {
			d.plan.Content.OfferTemplates()
			if err := p.PlanStore.Save(ctx, &d.plan); err != nil {
				return drafts, "", err
			}
		}
		okrs := NewOKRs(d.person, d.plan.Content, false, p.workOf(ctx, d.roster, d.person), p.Now())
		okrs.Profile = &d.profile
		drafts = append(drafts, okrs)
	}
	return drafts, c.hint(chosen), ctx.Err()
}

type draftUnderway struct {
	person  *people.Person
	roster  *roster
	changes []*digest.Commit
	profile measures.Profile
	plan    StoredPlan
}

// startDraft makes the built-in one. To leave out all but the latest changes, it starts the period at the first of those.
func (p Plans) startDraft(
	ctx context.Context,
	c *roster,
	filter history.Filter,
	person *people.Person,
	latest int,
) (_ *draftUnderway, err error) {
	if changes := c.subject(person).Now; latest > 0 && len(changes) > 0 {
		filter.Since = changes[min(latest, len(changes))-1].Date.Format(time.RFC3339)
		c, person, err = p.Rosters.owner(ctx, filter, person.ID)
		if err != nil {
			return nil, err
		}
	}
	subject := c.subject(person)
	d := &draftUnderway{person: person, roster: c, changes: subject.Now, profile: subject.Profile()}
	d.plan, err = p.draft(ctx, c, person)
	return d, err
}

func (p Plans) askModel(ctx context.Context, session *models.Session, d *draftUnderway) {
	engine := session.Endpoint.Engine()
	watched, record := p.Models.Watch(ctx, models.Task{Engine: engine, Title: "Draft OKRs", Folder: p.Repo.Root(), Kind: quality.Plan})
	err := d.plan.Content.Ask(watched, session.Session, d.changes, d.profile)
	record(nil)
	d.plan.Content.Source = engine
	if err != nil {
		d.plan.Content.Source = card.Builtin
		d.plan.Content.Remark = ModelFailed + err.Error() + ". This is the built-in draft."
	}
}

// ModelFailed starts the remark on a draft that a model was asked for and did not give.
const ModelFailed = "The model wrote no plan: "

func (c *roster) blank(person *people.Person, state PlanState, now time.Time) StoredPlan {
	content := okr.Quarter(now)
	content.Source = card.Builtin
	content.Basis = okr.Basis{
		Since:  c.period.Since,
		Until:  c.period.Until,
		Engine: c.engine,
		Paths:  append([]string{}, c.team.Paths...),
	}
	return StoredPlan{RepositoryID: c.home, Person: person.ID, Name: person.Name, State: state, SavedAt: now, Content: content}
}

// draft is the built-in one.
func (p Plans) draft(ctx context.Context, c *roster, person *people.Person) (StoredPlan, error) {
	draft, subject := c.blank(person, Draft, p.Now()), c.subject(person)
	switch {
	case person.Bot:
		draft.Content.Remark = "This is a bot, so nothing is proposed."
		return draft, nil
	case len(subject.Now) < measures.Fewest:
		draft.Content.Remark = TooFew(len(subject.Now))
		return draft, nil
	}
	codeMap, err := p.codeMapOf(ctx, c)
	if err != nil {
		return draft, err
	}
	places := okr.Places{Map: codeMap, Work: p.workOf(ctx, c, person), Basis: draft.Content.Basis}
	places.IsOwner = func(author *people.Person) bool {
		return c.ByKey(author.ID) == person || person == c.whole && c.team.Has(author)
	}
	draft.Content.Objectives = okr.Draft(subject.Now, subject.Patterns(), places.Objectives())
	return draft, nil
}

// codeMapOf is empty across repositories, where a path names no one file.
func (p Plans) codeMapOf(ctx context.Context, c *roster) (codemap.Map, error) {
	if c.home == "" {
		return codemap.Map{}, nil
	}
	if c.codeMap == nil {
		made, err := p.CodeMap.Map(ctx, history.Filter{Until: c.until, Team: c.team.Name})
		if err != nil {
			return made, err
		}
		c.codeMap = &made
	}
	return *c.codeMap, nil
}

// Adopt copies some of a draft's key results, with their objectives, into the person's running plan, or into a new one.
// It leaves what the plan has as it is, and returns the plan's ID.
func (p Plans) Adopt(ctx context.Context, draftID int64, resultIDs []string) (int64, error) {
	draft, c, person, err := p.openPlan(ctx, draftID)
	if err != nil {
		return 0, err
	}
	plan, running := c.running(person, p.Now())
	if !running {
		plan = draft
		plan.ID, plan.State, plan.Content.Remark, plan.Content.Objectives = 0, Adopted, "", nil
		plan.Content.Templates = nil
		quarter := okr.Quarter(p.Now())
		plan.Content.Start, plan.Content.End = quarter.Start, quarter.End
	}
	if !plan.Content.Take(draft.Content, resultIDs) {
		return 0, fault.New(fault.Usage, "choose a key result that the plan does not have yet")
	}
	plan.Content.Normalize(plan.Content.Without(resultIDs), p.workOf(ctx, c, person))
	plan.SavedAt = p.Now()
	if err := p.PlanStore.Save(ctx, &plan); err != nil {
		return 0, err
	}
	return plan.ID, p.PlanStore.SetState(ctx, draftID, Deleted)
}
