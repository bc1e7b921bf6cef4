package overview

import (
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/change"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
)

// Setback is an earlier change, and the one of the period By which it was reverted or fixed. A revert's cause may not be known.
type Setback struct {
	*Entry
	By *Entry `json:"by"`
}

// addSetbacks looks for causes among everyone's changes, whichever team is shown.
func (s Service) addSetbacks(ctx context.Context, o *Overview, entries []*Entry, until string) error {
	const recent = 30 * 24 * time.Hour
	troubled, err := s.History.Troubled(ctx)
	if err != nil {
		return err
	}
	all, err := s.History.Select(ctx, history.Filter{Until: until})
	if err != nil {
		return err
	}
	holding := map[string]*Entry{}
	for _, e := range entries {
		for _, hash := range e.gist.CommitHashes() {
			holding[hash] = e
		}
	}
	isListed, explained := map[[2]string]bool{}, map[*Entry]bool{}
	add := func(list *[]Setback, cause *digest.Commit, by *Entry) {
		if pair := [2]string{cause.Key(), by.gist.Key()}; pair[0] != pair[1] && !isListed[pair] {
			isListed[pair], explained[by] = true, true
			*list = append(*list, Setback{newEntry(cause, by.Repository), by})
		}
	}
	for _, cause := range all.Changes {
		for _, hash := range cause.CommitHashes() {
			outcome := troubled[hash]
			if by := holding[lo.FromPtr(outcome.RevertedBy).Commit]; by != nil {
				add(&o.Reverted, cause, by)
			}
			for _, fix := range outcome.FixedBy {
				// A fix within a branch that is no fix as a whole was part of that work.
				if by := holding[fix.Commit]; by != nil && by.gist.Intent == change.Fix && by.Date.Sub(cause.Date) <= recent {
					add(&o.Fixed, cause, by)
				}
			}
		}
	}
	for _, e := range entries {
		if e.gist.Intent == change.Revert && !explained[e] {
			o.Reverted = append(o.Reverted, Setback{By: e})
		}
	}
	slices.SortStableFunc(o.Fixed, func(a, b Setback) int { return b.By.Date.Compare(a.By.Date) })
	return nil
}
