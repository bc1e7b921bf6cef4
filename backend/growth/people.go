package growth

import (
	"context"
	"slices"

	"quorum/backend/growth/people"
	"quorum/backend/metrics/history"
	"quorum/backend/render"

	"github.com/samber/lo"
)

// PeoplePage lists people by name, with nothing beside them that could be ranked.
type PeoplePage struct {
	// Active have a commit in the period, and Others do not. Bots are in neither.
	Active []*people.Person `json:"active"`
	// Regulars counts those at the start of Active who did more than pass by.
	Regulars int              `json:"regulars"`
	Others   []*people.Person `json:"others"`
	Bots     []*people.Person `json:"bots"`
	// Everyone is not narrowed to the team.
	Everyone []*people.Person `json:"everyone"`
	Period   string           `json:"period"`
	// LastActive is the end of the last period with commits, if this one has none.
	LastActive string                   `json:"lastActive"`
	Duplicates []people.Duplicate       `json:"duplicates"`
	Decisions  []people.DecisionSummary `json:"decisions"`
	Engines    []string                 `json:"engines"`
}

// Page lists who is there.
func (r Rosters) Page(ctx context.Context, filter history.Filter) (PeoplePage, error) {
	c, err := r.load(ctx, filter)
	if err != nil {
		return PeoplePage{}, err
	}
	page := PeoplePage{
		Others: []*people.Person{}, Bots: []*people.Person{}, Everyone: c.People,
		Period: render.Days(c.period.Since, c.period.Until), Duplicates: c.Duplicates(), Decisions: []people.DecisionSummary{},
	}
	active := c.active()
	page.Active = lo.Reject(active, func(person *people.Person, _ int) bool { return person.Bot })
	page.Regulars = lo.CountBy(page.Active, c.isRegular)
	for _, person := range c.People {
		switch {
		case !c.team.Has(person):
		case person.Bot:
			page.Bots = append(page.Bots, person)
		case !slices.Contains(active, person):
			page.Others = append(page.Others, person)
		}
	}
	if len(page.Active) == 0 {
		page.LastActive = c.lastActive(page.Others...)
	}
	page.Engines, err = r.Cards.Engines(ctx, r.Repo.ID)
	if err != nil {
		return page, err
	}
	decisions, err := r.People.Decisions(ctx)
	for _, d := range slices.Backward(decisions) {
		if c.ByKey(d.A) != nil || c.ByKey(d.B) != nil {
			page.Decisions = append(page.Decisions, d.Describe())
		}
	}
	return page, err
}

// Keys finds each of some people in this repository, and returns what teams and decisions know them by.
func (r Rosters) Keys(ctx context.Context, names []string) (keys []string, err error) {
	c, err := r.load(ctx, history.Filter{})
	if err != nil {
		return nil, err
	}
	chosen, err := c.choose(names)
	for _, person := range chosen {
		keys = append(keys, person.ID)
	}
	return keys, err
}
