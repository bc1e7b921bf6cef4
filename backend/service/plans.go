package service

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/fault"
	"quorum/backend/growth"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/okr"
	"quorum/backend/growth/people"
	"quorum/backend/store"
)

// PlanPage is a plan as it is stored, beside how it stands.
type PlanPage struct {
	ID   int64           `json:"id"`
	Plan okr.Plan        `json:"plan"`
	View growth.PlanView `json:"view"`
}

// OKRPage is all of a person's plans, the newest first.
type OKRPage struct {
	Plans   []PlanPage      `json:"plans"`
	Draft   *PlanPage       `json:"draft"`
	Metrics []growth.Metric `json:"metrics"`
}

// plansOf leaves out the deleted.
func (c *census) plansOf(person *people.Person) []store.Plan {
	return slices.DeleteFunc(slices.Clone(c.plans), func(plan store.Plan) bool { return plan.State == store.Deleted || c.ByKey(plan.Person) != person })
}

// latest is the person's adopted plan that starts last, or else their draft.
func (c *census) latest(person *people.Person) (store.Plan, bool) {
	plans := c.plansOf(person)
	slices.SortStableFunc(plans, func(a, b store.Plan) int {
		return cmp.Or(cmp.Compare(a.State, b.State), cmp.Compare(b.Content.Start, a.Content.Start))
	})
	return lo.First(plans)
}

func (c *census) running(person *people.Person, now time.Time) (store.Plan, bool) {
	plan, has := c.latest(person)
	return plan, has && plan.State == store.Adopted && !plan.Content.Over(now)
}

func (c *census) okrs(person *people.Person, plan store.Plan, now time.Time) growth.OKRs {
	return growth.NewOKRs(person, plan.Content, plan.State == store.Adopted, c.work[person].Own, now)
}

// tracked follows a plan with the cards of its own engine, whichever the census has.
func (p *Project) tracked(ctx context.Context, c *census, person *people.Person, plan store.Plan) (okrs growth.OKRs, err error) {
	if engine := plan.Content.Basis.Engine; engine != c.engine {
		if c, person, err = p.person(ctx, Lens{Everywhere: c.home == "", Engine: engine}, person.ID); err != nil {
			return okrs, err
		}
	}
	return c.okrs(person, plan, p.Now()), nil
}

func (p *Project) planPage(ctx context.Context, c *census, person *people.Person, plan store.Plan) (page PlanPage, err error) {
	okrs, err := p.tracked(ctx, c, person, plan)
	if err == nil {
		page.View, err = okrs.View()
	}
	page.ID, page.Plan = plan.ID, plan.Content
	return page, err
}

// OKRs lists a person's plans and their draft.
func (p *Project) OKRs(ctx context.Context, lens Lens, name string) (OKRPage, error) {
	all := OKRPage{Plans: []PlanPage{}, Metrics: growth.Metrics()}
	c, person, err := p.person(ctx, lens, name)
	if err != nil {
		return all, err
	}
	for _, plan := range c.plansOf(person) {
		page, err := p.planPage(ctx, c, person, plan)
		if err != nil {
			return all, err
		}
		if plan.State == store.Adopted {
			all.Plans = append(all.Plans, page)
		} else if all.Draft == nil {
			all.Draft = &page
		}
	}
	slices.SortStableFunc(all.Plans, func(a, b PlanPage) int { return cmp.Compare(b.Plan.Start, a.Plan.Start) })
	return all, nil
}

// BoardRow is one person on the team's board. Plan is nil if they have none.
type BoardRow struct {
	Person *people.Person `json:"person"`
	Plan   *PlanPage      `json:"plan"`
}

// Board has the latest adopted plan of each person in the team who has one, or has enough commits in the period for one.
func (p *Project) Board(ctx context.Context, lens Lens) ([]BoardRow, error) {
	c, err := p.census(ctx, lens)
	if err != nil {
		return nil, err
	}
	rows := []BoardRow{}
	for _, person := range c.People {
		if plan, _ := c.latest(person); c.inTeam(person) && plan.State == store.Adopted {
			page, err := p.planPage(ctx, c, person, plan)
			if err != nil {
				return nil, err
			}
			rows = append(rows, BoardRow{person, &page})
		} else if c.inTeam(person) && len(c.within(c.period, c.work[person].Own)) >= measures.Fewest {
			rows = append(rows, BoardRow{Person: person})
		}
	}
	return rows, nil
}

func (p *Project) openPlan(ctx context.Context, id int64) (plan store.Plan, c *census, person *people.Person, err error) {
	if plan, err = p.store.Plan(ctx, id); err != nil {
		return plan, nil, nil, err
	}
	c, person, err = p.person(ctx, Lens{Everywhere: plan.RepositoryID == "", Engine: plan.Content.Basis.Engine}, plan.Person)
	return plan, c, person, err
}

// NewPlan starts an empty plan, and returns its ID.
func (p *Project) NewPlan(ctx context.Context, lens Lens, name string) (int64, error) {
	c, person, err := p.person(ctx, lens, name)
	if err != nil {
		return 0, err
	}
	plan := c.blank(person, store.Adopted, p.Now())
	err = p.store.SavePlan(ctx, &plan)
	return plan.ID, err
}

// SavePlan stores a new version. Baselines, and where they come from, are Quorum's to set and not the caller's.
func (p *Project) SavePlan(ctx context.Context, id int64, content okr.Plan) error {
	if problems := content.Check(); len(problems) > 0 {
		return fault.New(fault.Invalid, "%s", problems[0].Message)
	}
	plan, c, person, err := p.openPlan(ctx, id)
	if err != nil {
		return err
	}
	content.Basis = plan.Content.Basis
	content.Settle(plan.Content, c.work[person].Own)
	plan.Content, plan.SavedAt = content, p.Now()
	return p.store.SavePlan(ctx, &plan)
}

// SuggestResult proposes a key result for a metric, from the person's baseline in a plan.
func (p *Project) SuggestResult(ctx context.Context, id int64, metric string) (okr.KeyResult, error) {
	m := measures.MeasureByID(metric)
	if m == nil {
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
func (p *Project) PlanVersions(ctx context.Context, id int64) ([]PlanVersion, error) {
	const pause = 2 * time.Minute
	all, err := p.store.PlanVersions(ctx, id)
	versions := []PlanVersion{}
	for i := 1; i < len(all); i++ {
		if i == len(all)-1 || all[i-1].SavedAt.Sub(all[i].SavedAt) > pause || all[i].Content.Size() != all[i-1].Content.Size() {
			versions = append(versions, PlanVersion{all[i].SavedAt, all[i].Content})
		}
	}
	return versions, err
}

// SetPlanDeleted puts a plan or a draft away, or brings a plan back.
func (p *Project) SetPlanDeleted(ctx context.Context, id int64, deleted bool) error {
	return p.store.SetPlanState(ctx, id, lo.Ternary(deleted, store.Deleted, store.Adopted))
}
