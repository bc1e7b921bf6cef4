package service

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/store"
)

// Cards is a list of stored cards that is read as it is written out.
type Cards = iter.Seq2[*store.Evaluation, error]

// One is a list of one card.
func One(evaluation *store.Evaluation) Cards {
	return func(yield func(*store.Evaluation, error) bool) { yield(evaluation, nil) }
}

// Shown returns the card that the window would show for a target, or the one by an engine if that is not "".
// A built-in card is made if it is wanted and missing; a model is never asked.
func (p *Project) Shown(ctx context.Context, target Target, engine string) (*store.Evaluation, error) {
	evaluation, err := p.Evaluate(ctx, target, Options{})
	key := ""
	if err == nil {
		key = evaluation.Target
	} else if key, _ = p.store.TargetStarting(ctx, p.id, target.Name); key == "" || !fault.Is(err, fault.NotFound) {
		return nil, err // nor is it a commit that was imported, or has since been pruned
	}
	summary, err := p.shownBy(ctx, key, engine)
	if err != nil {
		return nil, err
	} else if summary.ID == 0 {
		return nil, fault.New(fault.NotFound, "%s has no card by %s", cmp.Or(target.Name, "that work"), engine)
	}
	return p.Evaluation(ctx, summary.ID)
}

func (p *Project) shownBy(ctx context.Context, target, engine string) (store.Summary, error) {
	if engine == "" {
		return p.store.Shown(ctx, p.id, target)
	}
	return p.store.Current(ctx, p.id, target, engine)
}

// CardsOf yields the cards of commits: by an engine, or those shown if that is "". Merges, and commits without one, are passed over.
func (p *Project) CardsOf(ctx context.Context, commits []*change.Commit, engine string) Cards {
	return func(yield func(*store.Evaluation, error) bool) {
		for _, commit := range commits {
			summary, err := p.shownBy(ctx, commit.Hash, engine)
			if err != nil {
				yield(nil, err)
				return
			} else if summary.ID != 0 && !commit.IsMerge() && !yield(p.Evaluation(ctx, summary.ID)) {
				return
			}
		}
	}
}

// CardsIn yields the cards that a scope adds up.
func (p *Project) CardsIn(ctx context.Context, scope Scope) (Cards, error) {
	s, err := p.narrow(ctx, scope)
	return func(yield func(*store.Evaluation, error) bool) {
		for _, c := range s.commits {
			if !yield(p.Evaluation(ctx, c.ID)) {
				return
			}
		}
	}, err
}

// HasCards reports whether anything has been evaluated or imported here.
func (p *Project) HasCards(ctx context.Context) bool {
	engines, _ := p.store.Engines(ctx, p.id) // whatever comes next will meet the error too
	return len(engines) > 0
}

// Cards yields the current card of each stored commit that the selection holds, newest first.
// With no branch named, that includes commits that no branch reaches any more. An empty engine is any.
func (p *Project) Cards(ctx context.Context, selection Selection, engine string) Cards {
	return func(yield func(*store.Evaluation, error) bool) {
		summaries, err := p.shownCards(ctx, selection.Branch, engine)
		if err == nil && selection.CloseRead {
			summaries, err = p.askingForCloseRead(ctx, summaries)
		}
		if err != nil {
			yield(nil, err)
			return
		}
		counted := 0
		for _, summary := range summaries {
			evaluation, err := p.Evaluation(ctx, summary.ID)
			if err != nil {
				yield(nil, err)
				return
			}
			if card := evaluation.Card; selection.holds(card.Date, card.Author) {
				if counted++; !yield(evaluation, nil) || counted == selection.Count {
					return
				}
			}
		}
	}
}

// ByRisk is Cards with the riskiest first. It reads each twice, so as not to hold them all.
func (p *Project) ByRisk(ctx context.Context, selection Selection, engine string) Cards {
	return func(yield func(*store.Evaluation, error) bool) {
		var chosen []store.Summary
		for evaluation, err := range p.Cards(ctx, selection, engine) {
			if err != nil {
				yield(nil, err)
				return
			}
			chosen = append(chosen, evaluation.Summary)
		}
		slices.SortStableFunc(chosen, func(a, b store.Summary) int { return cmp.Compare(riskOf(b), riskOf(a)) })
		for _, summary := range chosen {
			if !yield(p.Evaluation(ctx, summary.ID)) {
				return
			}
		}
	}
}

func (p *Project) shownCards(ctx context.Context, branch, engine string) ([]store.Summary, error) {
	summaries, err := p.store.CurrentCommitsByDate(ctx, p.id)
	if err != nil {
		return nil, err
	}
	shown := make(map[string]store.Summary, len(summaries))
	for _, s := range summaries {
		if (engine == "" || s.Engine == engine) && s.Outranks(shown[s.Target]) {
			shown[s.Target] = s
		}
	}
	summaries = slices.DeleteFunc(summaries, func(s store.Summary) bool { return shown[s.Target].ID != s.ID })
	if branch == "" {
		return summaries, nil
	}
	commits, err := p.Select(ctx, Selection{Branch: branch})
	reached := make(map[string]bool, len(commits))
	for _, commit := range commits {
		reached[commit.Hash] = true
	}
	return slices.DeleteFunc(summaries, func(s store.Summary) bool { return !reached[s.Target] }), err
}

// Outdated gives a test for the built-in cards that today's rules, settings and mutes would make differently.
// With settings that cannot be read, it knows of none.
func (p *Project) Outdated(ctx context.Context) func(*store.Evaluation) bool {
	plan, err := p.plan(ctx, Options{})
	return func(e *store.Evaluation) bool {
		return err == nil && e.Engine == panel.Builtin && e.Recipe != plan.recipe
	}
}
