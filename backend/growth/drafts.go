package growth

import (
	"cmp"
	"context"
	"slices"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/documents/quality"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/okr"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/history"
	"quorum/backend/models"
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
	c, chosen, err := p.Rosters.chosen(ctx, filter, names)
	if err != nil {
		return nil, "", err
	}
	drafts = []OKRs{}
	for _, person := range chosen {
		if person.Bot && len(names) == 0 {
			continue
		}
		subject := c.subject(person)
		profile := subject.Profile()
		draft, err := p.draft(ctx, c, person)
		if err != nil {
			return drafts, "", err
		}
		if session != nil && profile.Enough && !person.Bot {
			engine := session.Endpoint.Engine()
			watched, record := p.Models.Watch(ctx, models.Task{Engine: engine, Title: "Draft OKRs", Folder: p.Repo.Root(), Kind: quality.Plan})
			err := draft.Content.Ask(watched, session.Session, session.MaxTokens, subject.Now, profile)
			record(nil)
			if ctx.Err() != nil {
				return drafts, "", ctx.Err()
			}
			draft.Content.Source = engine
			if err != nil {
				draft.Content.Source = card.Builtin
				draft.Content.Remark = ModelFailed + err.Error() + ". This is the built-in draft."
			}
		}
		// Those who only passed by get no draft, unless they were asked for.
		if !person.Bot && (profile.Enough || len(names) > 0) {
			draft.Content.OfferTemplates()
			if err := p.PlanStore.Save(ctx, &draft); err != nil {
				return drafts, "", err
			}
		}
		okrs := NewOKRs(person, draft.Content, false, p.workOf(ctx, c, person), p.Now())
		okrs.Profile = &profile
		drafts = append(drafts, okrs)
	}
	return drafts, c.hint(chosen), nil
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
