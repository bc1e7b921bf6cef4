package service

import (
	"cmp"
	"context"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"quorum/backend/change"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/rules"
	"quorum/backend/fault"
	"quorum/backend/metrics/outcomes"
	"quorum/backend/metrics/risk"
	"quorum/backend/scanner"
	"quorum/backend/store"
)

// Target names a piece of work to review.
type Target struct {
	Origin change.Origin `json:"origin"`
	// Name is a revision, "base...tip" for a range, or the path of a diff file.
	Name string `json:"name"`
}

// RevisionTarget reads REV or BASE...REV. Two dots mean the same as three: a branch is always
// compared with its merge base.
func RevisionTarget(revision string) Target {
	if strings.Contains(revision, "..") && !strings.HasPrefix(revision, ":/") {
		return Target{change.FromRange, revision}
	}
	return Target{change.FromCommit, revision}
}

// Evaluate returns the target's card, making it unless an up-to-date one is stored.
func (p *Project) Evaluate(ctx context.Context, target Target, options Options) (*store.Evaluation, error) {
	plan, err := p.plan(ctx, options)
	if err != nil {
		return nil, err
	}
	var id int64
	if target.Origin == change.FromCommit {
		id, err = p.evaluateRevision(ctx, target.Name, plan)
	} else {
		id, err = p.evaluateWork(ctx, target, plan)
	}
	if err != nil {
		return nil, err
	}
	return p.Evaluation(ctx, id)
}

// Evaluation loads a stored card. People are named as .mailmap names them today.
func (p *Project) Evaluation(ctx context.Context, id int64) (*store.Evaluation, error) {
	evaluation, err := p.store.Evaluation(ctx, p.id, id)
	if err != nil {
		return nil, err
	}
	card, mailmap := evaluation.Card, p.mailmap.Load()
	card.Author = mailmap.Apply(card.Author)
	for i, person := range card.CoAuthors {
		card.CoAuthors[i] = mailmap.Apply(person)
	}
	return evaluation, p.layOver(ctx, evaluation)
}

// EvaluateFile reviews a diff file that belongs to no repository, and so stores nothing.
func (s *Service) EvaluateFile(ctx context.Context, path string, options Options) (*panel.Card, error) {
	plan, err := s.plan(options, grounds{})
	if err != nil {
		return nil, err
	}
	c, err := scanner.ReadPatch(path)
	if err != nil {
		return nil, err
	}
	card, err := s.review(ctx, s.measure(c, plan), plan)
	if err == nil {
		risk.FlagHighRisk(card, risk.FixedThreshold)
		card.SetHours(1, 0)
	}
	return card, err
}

func (p *Project) evaluateRevision(ctx context.Context, revision string, plan plan) (int64, error) {
	commit, err := p.repo.Resolve(revision)
	if err != nil {
		return 0, err
	}
	current, err := p.store.Current(ctx, p.id, commit.Hash, plan.recipe.Engine)
	if err != nil || current.Settles(plan.recipe) && !plan.force {
		return current.ID, err
	}
	evaluation, err := p.evaluateCommit(ctx, commit, plan)
	if err != nil {
		return 0, err
	}
	err = p.store.Append(ctx, p.id, evaluation, nil, plan.force)
	return evaluation.ID, err
}

// evaluateCommit makes a card even for a commit that cannot be read, so that the cause is on record.
// It fails only when ctx ends or the database does not answer.
func (p *Project) evaluateCommit(ctx context.Context, commit *change.Commit, plan plan) (*store.Evaluation, error) {
	evaluation := &store.Evaluation{Summary: store.Summary{Target: commit.Hash, Recipe: plan.recipe}}
	err := p.guarded(func() error {
		c, err := p.repo.CommitChange(commit)
		if err != nil {
			return err
		}
		evaluation.Fingerprint, evaluation.Provisional = c.Fingerprint(), c.Incomplete()
		measured := p.measure(c, plan)
		if !commit.IsMerge() {
			evaluation.Trace = outcomes.TraceOf(measured)
		}
		evaluation.Card, err = p.review(ctx, measured, plan)
		return err
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	} else if err != nil {
		card := panel.NewCard(&change.Change{Origin: change.FromCommit, Commit: *commit})
		card.Engine, card.RuleVersion = plan.recipe.Engine, plan.recipe.RuleVersion
		card.Status, card.Reason, card.EvaluatedAt = panel.Failed, "The commit could not be evaluated: "+err.Error()+".", p.timestamp()
		if scanner.IsMissing(err) {
			card.Status, card.Reason = panel.Skipped, panel.MissingObjects
		}
		if evaluation.Card, evaluation.Provisional = card, true; evaluation.Trace == nil && !commit.IsMerge() {
			evaluation.Trace = &outcomes.Trace{} // so that it does not hide the outcomes of all before it
		}
	}
	return evaluation, p.applyMarks(ctx, evaluation, plan.lessons)
}

// guarded turns a panic into an error, so that a bug met in one commit fails that commit only.
func (s *Service) guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.Log.Error("panic during an evaluation", "cause", cause, "stack", string(debug.Stack()))
			err = fault.New(fault.Internal, "a bug in Quorum stopped it (%v)", cause)
		}
	}()
	return work()
}

func (p *Project) evaluateWork(ctx context.Context, target Target, plan plan) (int64, error) {
	c, err := p.read(target)
	if err != nil {
		return 0, err
	}
	evaluation := &store.Evaluation{Summary: store.Summary{Fingerprint: c.Fingerprint(), Recipe: plan.recipe, Provisional: c.Incomplete()}}
	if err := p.guarded(func() (err error) {
		evaluation.Card, err = p.review(ctx, p.measure(c, plan), plan)
		return err
	}); err != nil {
		return 0, err
	}
	var diff store.Diff
	if evaluation.Target = rangeKey(c); c.Origin != change.FromRange {
		evaluation.Target, diff = fmt.Sprintf("%s:%s", c.Origin, c.Identity()), diffOf(c)
	}
	err = p.applyMarks(ctx, evaluation, plan.lessons)
	if err != nil {
		return 0, err
	}
	err = p.store.Append(ctx, p.id, evaluation, diff, plan.force)
	return evaluation.ID, err
}

func rangeKey(c *change.Change) string { return c.Base + "..." + c.Commit.Hash }

func (p *Project) ends(revisions string) (base, tip *change.Commit, err error) {
	baseName, tipName, _ := strings.Cut(revisions, "..")
	if base, err = p.repo.Resolve(cmp.Or(baseName, "HEAD")); err == nil {
		tip, err = p.repo.Resolve(cmp.Or(strings.TrimPrefix(tipName, "."), "HEAD"))
	}
	return base, tip, err
}

func (p *Project) read(target Target) (*change.Change, error) {
	switch target.Origin {
	case change.FromStaged:
		return p.repo.StagedChange()
	case change.FromWorktree:
		return p.repo.WorktreeChange()
	case change.FromPatch:
		return scanner.ReadPatch(target.Name)
	case change.FromRange:
		base, tip, err := p.ends(target.Name)
		if err != nil {
			return nil, err
		}
		return p.repo.RangeChange(base, tip)
	case change.FromCommit:
		commit, err := p.repo.Resolve(target.Name)
		if err != nil {
			return nil, err
		}
		return p.repo.CommitChange(commit)
	}
	return nil, fault.New(fault.Usage, "there is no kind of work called %q", target.Origin)
}

func (s *Service) measure(c *change.Change, plan plan) *facts.Change {
	return s.reader.Read(c, plan.repository.Globs, plan.patterns...)
}

// measure also looks at what lies around the change.
func (p *Project) measure(c *change.Change, plan plan) *facts.Change {
	p.repo.AddSurroundings(c)
	return p.Service.measure(c, plan)
}

func (s *Service) review(ctx context.Context, measured *facts.Change, plan plan) (card *panel.Card, err error) {
	c := measured.Change
	if plan.model != nil {
		watched, record := s.watchAttempts(ctx, plan.recipe.Engine, plan.root, c.Commit.Hash, reviewTitle(c))
		card, err = plan.reviewWithModel(watched, measured)
		if record(card); err == nil {
			rules.AddWarnings(card, measured, plan.repository.DisabledRules)
		}
	} else {
		card, err = builtin.Evaluate(ctx, measured, plan.panel, plan.repository.DisabledRules)
	}
	if err != nil {
		return nil, err
	}
	if len(card.Rounds) > 0 {
		risk.AssessRisk(card, measured)
	}
	if card.EvaluatedAt = s.timestamp(); card.Date.IsZero() {
		card.Date = card.EvaluatedAt
	}
	return card, nil
}

func (s *Service) timestamp() time.Time { return s.Now().UTC().Truncate(time.Second) }
