package service

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"quorum/backend/fault"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/render"
)

// PeoplePage lists people by name, with nothing beside them that could be ranked.
type PeoplePage struct {
	// Active have a commit in the period, and Others do not. Bots are in neither.
	Active []*people.Person `json:"active"`
	Others []*people.Person `json:"others"`
	Bots   []*people.Person `json:"bots"`
	// Everyone is not narrowed to the team.
	Everyone []*people.Person `json:"everyone"`
	Period   string           `json:"period"`
	// LastActive is the end of the last period with commits, if this one has none.
	LastActive string             `json:"lastActive"`
	Duplicates []people.Duplicate `json:"duplicates"`
	Decisions  []Decided          `json:"decisions"`
	Engines    []string           `json:"engines"`
}

// Decided is a decision on identities, in words.
type Decided struct {
	ID       int64  `json:"id"`
	Sentence string `json:"sentence"`
}

// People lists who is there.
func (p *Project) People(ctx context.Context, lens Lens) (PeoplePage, error) {
	c, err := p.census(ctx, lens)
	if err != nil {
		return PeoplePage{}, err
	}
	page := PeoplePage{
		Active: []*people.Person{}, Others: []*people.Person{}, Bots: []*people.Person{}, Everyone: c.People,
		Period: render.Days(c.period.Since, c.period.Until), Duplicates: c.Duplicates(), Decisions: []Decided{},
	}
	active := c.active()
	for _, person := range c.People {
		switch {
		case !c.team.Has(person):
		case person.Bot:
			page.Bots = append(page.Bots, person)
		case slices.Contains(active, person):
			page.Active = append(page.Active, person)
		default:
			page.Others = append(page.Others, person)
		}
	}
	if len(page.Active) == 0 {
		page.LastActive = c.lastActive(page.Others...)
	}
	if page.Engines, err = p.store.Engines(ctx, p.id); err != nil {
		return page, err
	}
	decisions, err := p.store.Decisions(ctx)
	for _, d := range slices.Backward(decisions) {
		if c.ByKey(d.A) != nil || c.ByKey(d.B) != nil {
			page.Decisions = append(page.Decisions, Decided{d.ID, strings.NewReplacer("{a}", d.A, "{b}", d.B).Replace(rulingWords[d.Kind])})
		}
	}
	return page, err
}

var rulingWords = map[people.Ruling]string{
	people.Same: "{b} is the same person as {a}", people.Distinct: "{a} and {b} are different people",
	people.IsBot: "{a} is a bot", people.IsHuman: "{a} is not a bot",
}

// Decide records something about identities. The ID that it returns undoes it.
func (s *Service) Decide(ctx context.Context, decision people.Decision) (int64, error) {
	if words := rulingWords[decision.Kind]; words == "" || decision.A == "" || decision.A == decision.B || strings.Contains(words, "{b}") && decision.B == "" {
		return 0, fault.New(fault.Usage, "choose two different people")
	}
	return s.store.Decide(ctx, decision)
}

// Undecide undoes a decision. What was stored about each person goes back to them.
func (s *Service) Undecide(ctx context.Context, id int64) error { return s.store.Undecide(ctx, id) }

// Teams lists the saved teams.
func (s *Service) Teams(ctx context.Context) ([]people.Team, error) { return s.store.Teams(ctx) }

// SaveTeam puts a team in the place of the one with the old name, which is "" for a new team.
func (s *Service) SaveTeam(ctx context.Context, oldName string, team people.Team) error {
	paths, err := digest.ParsePaths(team.Paths...)
	team = people.Team{Name: strings.TrimSpace(team.Name), Members: append([]string{}, team.Members...), Paths: append([]string{}, paths...)}
	switch {
	case err != nil:
		return err
	case team.Name == "" || team.Name == "*":
		return fault.New(fault.Usage, "give the team a name")
	case len(team.Members)+len(team.Paths) == 0:
		return fault.New(fault.Usage, "give the team some members, some paths, or both")
	}
	return s.store.SaveTeam(ctx, oldName, team)
}

// DeleteTeam forgets a team.
func (p *Project) DeleteTeam(ctx context.Context, name string) error {
	if _, err := p.Team(ctx, name); err != nil {
		return err
	}
	return p.store.DeleteTeam(ctx, name)
}

// Keys finds each of some people in this repository, and returns what teams and decisions know them by.
func (p *Project) Keys(ctx context.Context, names []string) (keys []string, err error) {
	c, err := p.census(ctx, Lens{})
	if err != nil {
		return nil, err
	}
	chosen, err := c.choose(names)
	for _, person := range chosen {
		keys = append(keys, person.ID)
	}
	return keys, err
}

// choose takes, of several people with one name, those who have a commit in the period, if any do.
func (c *census) choose(names []string) (chosen []*people.Person, err error) {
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

func (c *census) worked(person *people.Person) bool {
	return len(c.within(c.period, c.work[person].Own)) > 0
}

// SetCredit records what a lead says about the commit of an evaluation. The zero Credit undoes it.
func (p *Project) SetCredit(ctx context.Context, evaluationID int64, credit people.Credit) error {
	const mostHours = 2000
	if credit.Reason = strings.TrimSpace(credit.Reason); credit.Reason == "" && (credit.Excluded || credit.To != "") {
		return fault.New(fault.Usage, "give a reason, so that the person can see why")
	} else if !(credit.Hours >= 0 && credit.Hours <= mostHours) {
		return fault.New(fault.Usage, "the hours must be a number from 0 to %d", mostHours)
	}
	owner, evaluation, err := p.anyEvaluation(ctx, evaluationID)
	if err != nil {
		return err
	}
	if err := p.store.SetCredit(ctx, owner.id, evaluation.Target, credit); err != nil {
		return err
	}
	return owner.tuneHours(ctx)
}

// Team finds a saved team. With no name, it is the one that has everyone and all paths.
func (p *Project) Team(ctx context.Context, name string) (people.Team, error) {
	teams, err := p.store.Teams(ctx)
	names := []string{}
	for _, team := range teams {
		if names = append(names, team.Name); strings.EqualFold(team.Name, name) {
			return team, err
		}
	}
	if name != "" && err == nil {
		err = fault.New(fault.NotFound, "there is no team %q; the teams are: %s", name, cmp.Or(strings.Join(names, ", "), "none"))
	}
	return people.Team{}, err
}
