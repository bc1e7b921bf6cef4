package growth

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/growth/okr"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/trends"
)

// WholeTeam stands in for a person wherever plans are asked for by name. A saved team's name follows it, or nothing for everyone.
const WholeTeam = people.TeamKeyPrefix

// wholeTeam is the roster's team as the owner of plans, with all of its members' work.
func (c *roster) wholeTeam() *people.Person {
	if c.whole != nil {
		return c.whole
	}
	name, key := cmp.Or(c.team.Name, "The whole team"), WholeTeam+c.team.Name
	c.whole = &people.Person{ID: key, Name: name, Label: name, Keys: []string{key}, Emails: []string{}}
	var own []*digest.Commit
	for _, person := range c.People {
		if c.inTeam(person) {
			own = append(own, c.work[person].Own...)
		}
	}
	slices.SortStableFunc(own, func(a, b *digest.Commit) int { return b.Date.Compare(a.Date) })
	c.work[c.whole] = &people.Work{Own: own}
	return c.whole
}

// owner finds the person or the team that a plan is for.
func (r Rosters) owner(ctx context.Context, filter history.Filter, name string) (*roster, *people.Person, error) {
	team, isTeam := strings.CutPrefix(name, WholeTeam)
	if !isTeam {
		return r.person(ctx, filter, name)
	}
	filter.Team = team
	c, err := r.load(ctx, filter)
	if err != nil {
		return nil, nil, err
	}
	return c, c.wholeTeam(), nil
}

// Standings adds up the running plans of a team and of its members.
func (p Plans) Standings(ctx context.Context, filter history.Filter) (trends.Standings, error) {
	standings := trends.Standings{Team: []trends.KeyResult{}, AtRisk: []trends.KeyResult{}}
	stored, err := p.PlanStore.List(ctx, lo.Ternary(filter.Everywhere, "", p.Repo.ID))
	if err != nil || len(stored) == 0 {
		return standings, err
	}
	c, err := p.Rosters.load(ctx, filter)
	if err != nil {
		return standings, err
	}
	all := map[string]okr.Progress{}
	for _, owner := range c.planOwners() {
		plan, isRunning := c.running(owner, p.Now())
		if !isRunning || len(plan.Content.Objectives) == 0 {
			continue
		}
		okrs, err := p.tracked(ctx, c, owner, plan)
		if err != nil {
			return standings, err
		}
		standings.Plans++
		maps.Copy(all, okrs.progress)
		okrs.Results(func(kr *okr.KeyResult) {
			result := trends.KeyResult{
				Owner:    owner.Label,
				OwnerKey: owner.ID,
				Text:     kr.Text,
				Status:   string(kr.Status),
				SoFar:    okrs.result(*kr).Current,
			}
			if owner == c.whole {
				standings.Team = append(standings.Team, result)
			}
			if kr.Status == okr.AtRisk || kr.Status == okr.OffTrack {
				standings.AtRisk = append(standings.AtRisk, result)
			}
		})
	}
	standings.Counts = okr.CountStatuses(all)
	return standings, nil
}

// planOwners are the team, and then its members.
func (c *roster) planOwners() []*people.Person {
	members := lo.Filter(c.People, func(person *people.Person, _ int) bool { return c.inTeam(person) })
	return slices.Insert(members, 0, c.wholeTeam())
}
