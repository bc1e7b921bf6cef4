package growth

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/grade"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/okr"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/history"
	"quorum/backend/models"
	"quorum/backend/repository"
)

// Plans drafts, keeps and tracks people's OKRs.
type Plans struct {
	Repo      *repository.Repository
	Rosters   Rosters
	PlanStore PlanStore
	CodeMap   *codemap.Service
	Models    models.Service
	Now       func() time.Time
}

// PlanPage is a plan as it is stored, beside how it stands.
type PlanPage struct {
	ID int64 `json:"id"`
	// Version is what a save must name, to show that it builds on this.
	Version int64    `json:"version"`
	Plan    okr.Plan `json:"plan"`
	View    PlanView `json:"view"`
}

// OKRPage is all of a person's plans, the newest first.
type OKRPage struct {
	Plans []PlanPage `json:"plans"`
	// Current is the ID of the one to show first.
	Current int64     `json:"current"`
	Draft   *PlanPage `json:"draft"`
	Metrics []Metric  `json:"metrics"`
}

// plansOf leaves out the deleted.
func (c *roster) plansOf(person *people.Person) []StoredPlan {
	return lo.Filter(c.plans, func(plan StoredPlan, _ int) bool {
		return plan.State != Deleted && (plan.Person == person.ID || c.ByKey(plan.Person) == person)
	})
}

// current is the person's adopted plan that covers today, or else the last that has ended, the next to come, or their draft.
// Of two that cover today, one with nothing in it yet does not hide the other.
func (c *roster) current(person *people.Person) (StoredPlan, bool) {
	today := c.now.Format(time.DateOnly)
	rank := func(plan StoredPlan) int {
		switch {
		case plan.State != Adopted:
			return 4
		case plan.Content.Start > today:
			return 3
		case plan.Content.Over(c.now):
			return 2
		case len(plan.Content.Objectives) == 0:
			return 1
		}
		return 0
	}
	plans := c.plansOf(person)
	slices.SortStableFunc(plans, func(a, b StoredPlan) int {
		if a.Content.Start > today && b.Content.Start > today {
			return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Content.Start, b.Content.Start))
		}
		return cmp.Or(rank(a)-rank(b), cmp.Compare(b.Content.Start, a.Content.Start))
	})
	return lo.First(plans)
}

func (c *roster) running(person *people.Person, now time.Time) (StoredPlan, bool) {
	plan, has := c.current(person)
	return plan, has && plan.State == Adopted && !plan.Content.Over(now) && plan.Content.Start <= now.Format(time.DateOnly)
}

func (p Plans) workOf(ctx context.Context, c *roster, person *people.Person) okr.Work {
	healthAt := func(file string, moment time.Time) *grade.Health {
		return p.CodeMap.HealthAt(ctx, c.changes, file, moment)
	}
	return okr.Work{Own: c.work[person].Own, All: c.changes, People: c.Directory, HealthAt: healthAt}
}

// tracked follows a plan with the cards of its own engine, whichever the roster has.
func (p Plans) tracked(ctx context.Context, c *roster, person *people.Person, plan StoredPlan) (okrs OKRs, err error) {
	if engine := plan.Content.Basis.Engine; engine != c.engine {
		c, person, err = p.Rosters.owner(ctx, history.Filter{Everywhere: c.home == "", Engine: engine}, person.ID)
		if err != nil {
			return okrs, err
		}
	}
	return NewOKRs(person, plan.Content, plan.State == Adopted, p.workOf(ctx, c, person), p.Now()), nil
}

func (p Plans) planPage(ctx context.Context, c *roster, person *people.Person, plan StoredPlan) (page PlanPage, err error) {
	okrs, err := p.tracked(ctx, c, person, plan)
	if err == nil {
		page.View, err = okrs.View()
	}
	page.ID, page.Version, page.Plan = plan.ID, plan.Version, plan.Content
	return page, err
}

// OKRs lists a person's plans and their draft.
func (p Plans) OKRs(ctx context.Context, filter history.Filter, name string) (OKRPage, error) {
	all := OKRPage{Plans: []PlanPage{}, Metrics: Metrics()}
	c, person, err := p.Rosters.owner(ctx, filter, name)
	if err != nil {
		return all, err
	}
	for _, plan := range c.plansOf(person) {
		page, err := p.planPage(ctx, c, person, plan)
		if err != nil {
			return all, err
		}
		if plan.State == Adopted {
			all.Plans = append(all.Plans, page)
		} else if all.Draft == nil {
			all.Draft = &page
		}
	}
	current, _ := c.current(person)
	all.Current = current.ID
	slices.SortStableFunc(all.Plans, func(a, b PlanPage) int { return cmp.Compare(b.Plan.Start, a.Plan.Start) })
	return all, nil
}

// BoardRow is one person on the team's board. Plan is nil if they have none.
type BoardRow struct {
	Person *people.Person `json:"person"`
	Plan   *PlanPage      `json:"plan"`
}

// Board has the team's current plan, and that of each member who has one, or has enough commits in the period for one.
func (p Plans) Board(ctx context.Context, filter history.Filter) ([]BoardRow, error) {
	c, err := p.Rosters.load(ctx, filter)
	if err != nil {
		return nil, err
	}
	rows := []BoardRow{}
	for _, person := range c.planOwners() {
		if plan, _ := c.current(person); plan.State == Adopted {
			page, err := p.planPage(ctx, c, person, plan)
			if err != nil {
				return nil, err
			}
			rows = append(rows, BoardRow{person, &page})
		} else if person != c.whole && len(c.within(c.period, c.work[person].Own)) >= measures.Fewest {
			rows = append(rows, BoardRow{Person: person})
		}
	}
	return rows, nil
}

func (p Plans) openPlan(ctx context.Context, id int64) (plan StoredPlan, c *roster, person *people.Person, err error) {
	plan, err = p.PlanStore.Get(ctx, id)
	if err != nil {
		return plan, nil, nil, err
	}
	c, person, err = p.Rosters.owner(ctx, history.Filter{Everywhere: plan.RepositoryID == "", Engine: plan.Content.Basis.Engine}, plan.Person)
	return plan, c, person, err
}

// NewPlan starts an empty plan, and returns its ID.
func (p Plans) NewPlan(ctx context.Context, filter history.Filter, name string) (int64, error) {
	c, person, err := p.Rosters.owner(ctx, filter, name)
	if err != nil {
		return 0, err
	}
	plan := c.blank(person, Adopted, p.Now())
	err = p.PlanStore.Save(ctx, &plan)
	return plan.ID, err
}

// SavePlan stores a new version on top of the one that was seen, and returns it.
// Baselines, and where they come from, are Quorum's to set and not the caller's.
func (p Plans) SavePlan(ctx context.Context, id, seenVersion int64, content okr.Plan) (version int64, err error) {
	if problems := content.Check(); len(problems) > 0 {
		return 0, fault.New(fault.Invalid, "%s", problems[0].Message)
	}
	plan, c, person, err := p.openPlan(ctx, id)
	if err != nil {
		return 0, err
	}
	content.Basis = plan.Content.Basis
	content.Normalize(plan.Content, p.workOf(ctx, c, person))
	plan.Content, plan.SavedAt, plan.Version = content, p.Now(), seenVersion
	err = p.PlanStore.Save(ctx, &plan)
	return plan.Version, err
}

// SuggestResult proposes a key result for a metric, from the person's baseline in a plan.
func (p Plans) SuggestResult(ctx context.Context, id int64, metric string) (okr.KeyResult, error) {
	m := measures.MeasureByID(metric)
	if m == nil || m.NeedsPlace() {
		return okr.KeyResult{ID: okr.NewID(), Metric: okr.Manual, Steps: []string{}, Evidence: []string{}}, nil
	}
	plan, c, person, err := p.openPlan(ctx, id)
	if err != nil {
		return okr.KeyResult{}, err
	}
	base := plan.Content.Basis.Baseline(c.work[person].Own)
	baseline := m.Read(base).Value
	return okr.NewKeyResult(m, base, baseline == nil || m.Lead(*baseline, m.Good) < 0), nil
}

// PlanVersion is a plan as it once was.
type PlanVersion struct {
	SavedAt time.Time `json:"savedAt" ts_type:"string"`
	Plan    okr.Plan  `json:"plan"`
}

// PlanVersions lists the earlier versions worth going back to, newest first: the first, the last of each sitting,
// and the last before anything was added or deleted.
func (p Plans) PlanVersions(ctx context.Context, id int64) ([]PlanVersion, error) {
	const pause = 2 * time.Minute
	all, err := p.PlanStore.Versions(ctx, id)
	versions := []PlanVersion{}
	for i := 1; i < len(all); i++ {
		if i == len(all)-1 || all[i-1].SavedAt.Sub(all[i].SavedAt) > pause || all[i].Content.Size() != all[i-1].Content.Size() {
			versions = append(versions, PlanVersion{all[i].SavedAt, all[i].Content})
		}
	}
	return versions, err
}

// SetPlanDeleted puts a plan or a draft away, or brings a plan back.
func (p Plans) SetPlanDeleted(ctx context.Context, id int64, deleted bool) error {
	return p.PlanStore.SetState(ctx, id, lo.Ternary(deleted, Deleted, Adopted))
}

// Import adopts another tool's plans, each with its Name, ImportedAs and Content, and counts those that are new. A plan goes to
// the one person with its name. Failing that, the author is listed by name alone, and can be merged with someone by hand.
func (p Plans) Import(ctx context.Context, plans []StoredPlan) (added int, err error) {
	c, err := p.Rosters.load(ctx, history.Filter{})
	if err != nil {
		return 0, err
	}
	for _, plan := range plans {
		if slices.ContainsFunc(c.plans, func(known StoredPlan) bool { return known.ImportedAs == plan.ImportedAs }) {
			continue
		}
		plan.RepositoryID, plan.State, plan.SavedAt = p.Repo.ID, Adopted, p.Now()
		plan.Person = people.Key(change.Person{Name: plan.Name})
		if person, err := c.Find(plan.Name); err == nil && text.Fold(person.Name) == text.Fold(plan.Name) {
			plan.Person = person.ID
		}
		if err := p.PlanStore.Save(ctx, &plan); err != nil {
			return added, err
		}
		c.plans = append(c.plans, plan)
		added++
	}
	return added, nil
}
