package service

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/growth"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/okr"
	"quorum/backend/growth/people"
	"quorum/backend/store"
)

// Drafts makes and stores a draft for each of the named people, or else for everyone with a commit in the period.
// It never changes an adopted plan. If a model fails, the draft is the built-in one and says so.
func (p *Project) Drafts(ctx context.Context, lens Lens, names []string, options Options) (drafts []growth.OKRs, hint string, err error) {
	plan, err := p.plan(ctx, options)
	if err != nil {
		return nil, "", err
	}
	return p.drafts(ctx, lens, names, plan.model)
}

// Drafts is Project.Drafts for the authors of some commits, within what is left of the batch's cap on cost.
func (b *Batch) Drafts(ctx context.Context, lens Lens, commits []*change.Commit) (drafts []growth.OKRs, hint string, err error) {
	c, err := b.project.census(ctx, lens)
	if err != nil {
		return nil, "", err
	}
	var keys []string
	for _, person := range c.active() {
		if !person.Bot && slices.ContainsFunc(commits, func(commit *change.Commit) bool { return c.Of(b.project.mailmap.Load().Apply(commit.Author)) == person }) {
			keys = append(keys, person.ID)
		}
	}
	if keys == nil {
		return []growth.OKRs{}, cmp.Or(c.hint(nil), "none of these authors has a commit in the period"), nil
	}
	return b.project.drafts(ctx, lens, keys, b.plan.model)
}

func (p *Project) drafts(ctx context.Context, lens Lens, names []string, m *modelPlan) (drafts []growth.OKRs, hint string, err error) {
	c, chosen, err := p.chosen(ctx, lens, names)
	if err != nil {
		return nil, "", err
	}
	drafts = []growth.OKRs{}
	for _, person := range chosen {
		if person.Bot && len(names) == 0 {
			continue
		}
		subject := c.subject(person)
		draft, profile := c.draft(person, subject, p.Now()), subject.Profile()
		if m != nil && len(draft.Content.Objectives) > 0 {
			watched, record := p.watchAttempts(ctx, m.setup.Engine, p.Root(), "", "Draft OKRs")
			err := draft.Content.Ask(watched, m.session, m.setup.MaxTokens, subject.Now, profile)
			if record(nil); ctx.Err() != nil {
				return drafts, "", ctx.Err()
			} else if draft.Content.Source = m.setup.Engine; err != nil {
				draft.Content.Source, draft.Content.Remark = panel.Builtin, ModelFailed+err.Error()+". This is the built-in draft."
			}
		}
		if len(draft.Content.Objectives) > 0 {
			if err := p.store.SavePlan(ctx, &draft); err != nil {
				return drafts, "", err
			}
		}
		okrs := c.okrs(person, draft, p.Now())
		okrs.Profile = &profile
		drafts = append(drafts, okrs)
	}
	return drafts, c.hint(chosen), nil
}

// ModelFailed starts the remark on a draft that a model was asked for and did not give.
const ModelFailed = "The model wrote no plan: "

func (c *census) blank(person *people.Person, state store.PlanState, now time.Time) store.Plan {
	content := okr.Quarter(now)
	content.Source, content.Basis = panel.Builtin, okr.Basis{Since: c.period.Since, Until: c.period.Until, Engine: c.engine, Paths: append([]string{}, c.team.Paths...)}
	return store.Plan{RepositoryID: c.home, Person: person.ID, Name: person.Name, State: state, SavedAt: now, Content: content}
}

func (c *census) draft(person *people.Person, subject measures.Subject, now time.Time) store.Plan {
	draft := c.blank(person, store.Draft, now)
	if person.Bot {
		draft.Content.Remark = "This is a bot, so nothing is proposed."
	} else if draft.Content.Objectives = okr.Draft(subject.Now, subject.Patterns()); len(draft.Content.Objectives) == 0 {
		draft.Content.Remark = growth.TooFew(len(subject.Now))
	}
	return draft
}

// DraftFor is Drafts for the window: for one person, with a model only if asked, and cancellable.
func (w *Workspace) DraftFor(ctx context.Context, lens Lens, name string, useModel bool) error {
	work := func(ctx context.Context) error {
		drafts, _, err := w.Drafts(ctx, lens, []string{name}, Options{UseModel: useModel, Force: true})
		if err == nil && len(drafts[0].Objectives) == 0 {
			return errors.New(drafts[0].Remark)
		}
		return err
	}
	if useModel {
		return w.runModel(ctx, ModelRun{}, work)
	}
	return work(ctx)
}

// Adopt copies some of a draft's key results, with their objectives, into the person's running plan, or into a new one.
// It leaves what the plan has as it is, and returns the plan's ID.
func (p *Project) Adopt(ctx context.Context, draftID int64, resultIDs []string) (int64, error) {
	draft, c, person, err := p.openPlan(ctx, draftID)
	if err != nil {
		return 0, err
	}
	plan, running := c.running(person, p.Now())
	if !running {
		plan = draft
		plan.ID, plan.State, plan.Content.Remark, plan.Content.Objectives = 0, store.Adopted, "", nil
		quarter := okr.Quarter(p.Now())
		plan.Content.Start, plan.Content.End = quarter.Start, quarter.End
	}
	if !plan.Content.Take(draft.Content, resultIDs) {
		return 0, fault.New(fault.Usage, "choose a key result that the plan does not have yet")
	}
	plan.Content.Settle(plan.Content.Without(resultIDs), c.work[person].Own)
	plan.SavedAt = p.Now()
	if err := p.store.SavePlan(ctx, &plan); err != nil {
		return 0, err
	}
	return plan.ID, p.store.SetPlanState(ctx, draftID, store.Deleted)
}
