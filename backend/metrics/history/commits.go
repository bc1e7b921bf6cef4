package history

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/change"
)

// Commits lists those that match a filter, newest first, with the merges among them. With no branch, it starts at HEAD.
func (h *History) Commits(ctx context.Context, filter Filter) ([]*change.Commit, error) {
	matches, err := h.commitTest(ctx, filter)
	if err != nil {
		return nil, err
	}
	reached, err := h.Repo.Reached(cmp.Or(filter.Branch, "HEAD"))
	if err != nil {
		return nil, err
	}
	var commits []*change.Commit
	var oldest *change.Commit
	counted := 0
	for commit, err := range reached {
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		oldest = commit
		if !matches(commit) {
			continue
		}
		commits = append(commits, commit)
		if commit.IsMerge() {
			continue
		}
		counted++
		if counted == filter.Count {
			break
		}
	}
	return commits, h.Repo.RememberRoot(ctx, oldest)
}

// Loaded is the commits that have been read already, and the changes that they make up, newest first. New has the hashes of those that the user has not seen.
type Loaded struct {
	Commits, Changes []*change.Commit
	New              map[string]bool
}

func (l Loaded) listed(filter Filter) []*change.Commit {
	return lo.Ternary(filter.Plain, l.Commits, l.Changes)
}

// Match keeps the loaded changes, or commits, that match a filter, in its order.
func (h *History) Match(ctx context.Context, loaded Loaded, filter Filter) ([]*change.Commit, error) {
	listed := loaded.listed(filter)
	filter.Plain, filter.Opened = false, nil
	if reflect.ValueOf(filter).IsZero() {
		return listed, nil
	}
	matches, err := h.commitTest(ctx, filter)
	if err != nil {
		return nil, err
	}
	commits := lo.Filter(listed, func(commit *change.Commit, _ int) bool {
		return (!filter.OnlyNew || loaded.New[commit.Hash]) && matches(commit)
	})
	// On a long history, reading every card's summary takes a second.
	if !filter.needsCards() {
		return commits, nil
	}
	threshold, err := h.RiskThreshold(ctx)
	if err != nil {
		return nil, err
	}
	summaries, err := h.shownSummaries(ctx, commits)
	kept := lo.Filter(lo.Range(len(commits)), func(at, _ int) bool { return filter.holdsCard(summaries[at], threshold) })
	if filter.ByRisk {
		slices.SortFunc(kept, func(a, b int) int { return cmp.Or(riskiestFirst(summaries[a].Risk, summaries[b].Risk), a-b) })
	}
	return lo.Map(kept, func(at, _ int) *change.Commit { return commits[at] }), err
}

// riskiestFirst puts a card without a risk last.
func riskiestFirst(a, b *float64) int { return cmp.Compare(lo.FromPtrOr(b, -1), lo.FromPtrOr(a, -1)) }
