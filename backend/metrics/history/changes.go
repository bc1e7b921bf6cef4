package history

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/change"
	"quorum/backend/change/steps"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
)

// Steps lists the integration branch's changes, newest first.
func (h *History) Steps(ctx context.Context) ([]steps.Step, error) {
	_, log, err := h.integrationLog(ctx)
	return log.steps, err
}

// TipAt is the commit at which the integration branch stood at a moment, or now if that is zero. It is nil before its first.
func (h *History) TipAt(ctx context.Context, moment time.Time) (*change.Commit, error) {
	_, log, err := h.integrationLog(ctx)
	tip, _ := lo.Find(log.mainline, func(commit *change.Commit) bool { return moment.IsZero() || !commit.Date.After(moment) })
	return tip, err
}

// Changes lists those of the filter's branch, or else of the integration branch, that fit its dates, authors and count.
func (h *History) Changes(ctx context.Context, filter Filter) ([]*change.Commit, error) {
	all, err := h.Steps(ctx)
	if filter.Branch != "" {
		var commits []*change.Commit
		commits, err = h.Commits(ctx, Filter{Branch: filter.Branch})
		all = steps.Of(commits)
	}
	if err != nil {
		return nil, err
	}
	matches, err := h.commitTest(ctx, filter)
	if err != nil {
		return nil, err
	}
	changes := lo.Filter(steps.Commits(all), func(c *change.Commit, _ int) bool { return matches(c) })
	return lo.Slice(changes, 0, cmp.Or(filter.Count, len(changes))), nil
}

// FindChange gives the commit that stands for several that landed together, by its key.
func (h *History) FindChange(ctx context.Context, key string) (*change.Commit, error) {
	hasKey := func(step steps.Step) bool { return step.Key() == key }
	integrated, _ := h.Steps(ctx) // the change may be on another branch
	if step, found := lo.Find(integrated, hasKey); found {
		return step.Commit, nil
	}
	hash, _, _ := strings.Cut(key, ":")
	commits, err := h.Commits(ctx, Filter{Branch: hash})
	if err != nil {
		return nil, err
	}
	if step, found := lo.Find(steps.Of(commits), hasKey); found {
		return step.Commit, nil
	}
	return nil, fault.New(fault.NotFound, "no change ends at %s any more", change.ShortHash(hash))
}

// changesOf gives a digest for each step, newest first. Where an engine has no card of a whole change, its commits' cards stand in.
func changesOf(all []steps.Step, byKey map[string]*digest.Commit) (changes []*digest.Commit) {
	for _, step := range all {
		parts := lo.Map(step.Parts(), func(commit *change.Commit, _ int) string { return commit.Hash })
		whole := byKey[step.Key()]
		if whole == nil {
			changes = append(changes, lo.Compact(lo.Map(parts, func(hash string, _ int) *digest.Commit { return byKey[hash] }))...)
			continue
		}
		landed := *whole
		landed.Date, landed.Parts = step.Landed, parts
		// A squash has its pull request in its subject, and a merged commit should fare no worse.
		landed.Explained = landed.Explained || step.IsRequested
		changes = append(changes, &landed)
	}
	return changes
}

// ChangesUnder opens up each change of which a lead has excluded or reassigned single commits, so that this holds as it was meant.
func (b Branch) ChangesUnder(credits map[string]people.Credit) []*digest.Commit {
	isAdjusted := func(hash string) bool { return credits[hash].Excluded || credits[hash].To != "" }
	opened := map[string]bool{}
	whole := digest.Where(b.Changes, func(c *digest.Commit) bool {
		staysWhole := !slices.ContainsFunc(c.Parts, isAdjusted)
		for _, hash := range c.Parts {
			if !staysWhole {
				opened[hash] = true
			}
		}
		return staysWhole
	})
	if len(opened) == 0 {
		return whole
	}
	changes := slices.Concat(whole, digest.Where(b.Commits, func(c *digest.Commit) bool { return opened[c.Hash] }))
	slices.SortStableFunc(changes, func(a, b *digest.Commit) int { return b.Date.Compare(a.Date) })
	return changes
}

// enteredHours is the time that was entered for a change, or else the sum for its commits if all of them have one.
func enteredHours(c *digest.Commit, credits map[string]people.Credit) float64 {
	hours := lo.Map(c.Parts, func(hash string, _ int) float64 { return credits[hash].Hours })
	if own := credits[c.Key()].Hours; own > 0 || slices.Contains(hours, 0) {
		return own
	}
	return lo.Sum(hours)
}
