package history

import (
	"cmp"
	"context"
	"slices"

	"quorum/backend/change"
	"quorum/backend/review/cards"
)

// Shown gives the summary of a target's current card by an engine, or of the one that outranks the others if that is "".
func (h *History) Shown(ctx context.Context, target, engine string) (cards.Summary, error) {
	if engine == "" {
		return h.Cards.Shown(ctx, h.Repo.ID, target)
	}
	return h.Cards.Current(ctx, h.Repo.ID, target, engine)
}

// CardsOf yields the cards of commits: by an engine, or those shown if that is "". Merges, and commits without one, are passed over.
func (h *History) CardsOf(ctx context.Context, commits []*change.Commit, engine string) cards.List {
	return func(yield func(*cards.Evaluation, error) bool) {
		for _, commit := range commits {
			summary, err := h.Shown(ctx, commit.Key(), engine)
			if err != nil {
				yield(nil, err)
				return
			}
			if summary.ID != 0 && !commit.IsMerge() && !yield(h.Card(ctx, summary.ID)) {
				return
			}
		}
	}
}

// CardsIn yields the cards that a filter selects.
func (h *History) CardsIn(ctx context.Context, filter Filter) (cards.List, error) {
	s, err := h.Select(ctx, filter)
	return func(yield func(*cards.Evaluation, error) bool) {
		for _, c := range s.Commits {
			if !yield(h.Card(ctx, c.ID)) {
				return
			}
		}
	}, err
}

// StoredCards yields the current card of each stored commit that matches a filter, in its order.
// With no branch named, that includes commits that no branch reaches any more.
func (h *History) StoredCards(ctx context.Context, filter Filter) cards.List {
	if filter.ByRisk {
		return h.byRisk(ctx, filter)
	}
	return h.byDate(ctx, filter)
}

func (h *History) byDate(ctx context.Context, filter Filter) cards.List {
	return func(yield func(*cards.Evaluation, error) bool) {
		period, periodErr := filter.Period(h.Now())
		summaries, err := h.shownCards(ctx, filter)
		err = cmp.Or(periodErr, err)
		if err != nil {
			yield(nil, err)
			return
		}
		counted := 0
		for _, summary := range summaries {
			evaluation, err := h.Card(ctx, summary.ID)
			if err != nil {
				yield(nil, err)
				return
			}
			if !period.Holds(evaluation.Card.Date) || !filter.holdsAuthor(evaluation.Card.Author) {
				continue
			}
			counted++
			if !yield(evaluation, nil) || counted == filter.Count {
				return
			}
		}
	}
}

// byRisk reads each card twice, so as not to hold them all.
func (h *History) byRisk(ctx context.Context, filter Filter) cards.List {
	return func(yield func(*cards.Evaluation, error) bool) {
		var chosen []cards.Summary
		for evaluation, err := range h.byDate(ctx, filter) {
			if err != nil {
				yield(nil, err)
				return
			}
			chosen = append(chosen, evaluation.Summary)
		}
		slices.SortStableFunc(chosen, func(a, b cards.Summary) int { return riskiestFirst(a.Risk, b.Risk) })
		for _, summary := range chosen {
			if !yield(h.Card(ctx, summary.ID)) {
				return
			}
		}
	}
}

func (h *History) shownCards(ctx context.Context, filter Filter) ([]cards.Summary, error) {
	threshold, err := h.RiskThreshold(ctx)
	if err != nil {
		return nil, err
	}
	summaries, err := h.Cards.CurrentCommitsByDate(ctx, h.Repo.ID)
	if err != nil {
		return nil, err
	}
	shown := make(map[string]cards.Summary, len(summaries))
	for _, s := range summaries {
		if (filter.Engine == "" || s.Engine == filter.Engine) && s.Outranks(shown[s.Target]) {
			shown[s.Target] = s
		}
	}
	summaries = slices.DeleteFunc(
		summaries,
		func(s cards.Summary) bool { return shown[s.Target].ID != s.ID || !filter.holdsCard(s, threshold) },
	)
	if filter.Branch == "" {
		return summaries, nil
	}
	commits, err := h.Commits(ctx, Filter{Branch: filter.Branch})
	reached := make(map[string]bool, len(commits))
	for _, commit := range commits {
		reached[commit.Hash] = true
	}
	return slices.DeleteFunc(summaries, func(s cards.Summary) bool { return !reached[s.Target] }), err
}
