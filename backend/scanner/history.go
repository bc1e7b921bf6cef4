package scanner

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/change"
)

// History yields the commits that tip reaches, newest first as git log orders them.
// A line of history ends where the clone lacks a parent.
func (r *Repository) History(tip *change.Commit) iter.Seq2[*change.Commit, error] {
	return func(yield func(*change.Commit, error) bool) {
		seen := map[string]bool{tip.Hash: true}
		// The frontier is as wide as the number of parallel branches, so a sorted slice serves.
		for frontier := []*change.Commit{tip}; len(frontier) > 0; {
			commit := frontier[len(frontier)-1]
			frontier = frontier[:len(frontier)-1]
			if !yield(commit, nil) {
				return
			}
			for _, hash := range commit.Parents {
				if seen[hash] {
					continue
				}
				seen[hash] = true
				parent, err := r.Commit(hash)
				if IsMissing(err) {
					continue
				}
				if err != nil {
					yield(nil, err)
					return
				}
				at := sort.Search(len(frontier), func(i int) bool { return !frontier[i].Committed.Before(parent.Committed) })
				frontier = slices.Insert(frontier, at, parent)
			}
		}
	}
}

// mergeBase picks, among the shared parents of a branch's own commits, the one that no other descends from.
func (r *Repository) mergeBase(own []*change.Commit) (*change.Commit, error) {
	onBranch := make(map[string]bool, len(own))
	for _, commit := range own {
		onBranch[commit.Hash] = true
	}
	var best *change.Commit
	covered := map[string]bool{}
	for _, commit := range own {
		for _, hash := range commit.Parents {
			if onBranch[hash] || covered[hash] {
				continue
			}
			candidate, err := r.Commit(hash)
			if err != nil {
				return nil, err
			}
			if best == nil || r.reaches(candidate, best) {
				best = candidate
			}
			covered[hash] = true
		}
	}
	if best == nil {
		return nil, fault.New(fault.Invalid, "the two sides share no history in this clone, so there is no merge base to compare with")
	}
	return best, nil
}

func (r *Repository) reaches(from, ancestor *change.Commit) bool {
	beyond, err := r.Between(from, ancestor)
	return err == nil && len(beyond) == 0
}

// gapBefore is the time since the author's previous commit, if that was in the same sitting.
// It looks only at ancestors, so it is the same whenever and on whichever branch it is asked.
func (r *Repository) gapBefore(commit *change.Commit) time.Duration {
	const sitting, maxAncestors = 8 * time.Hour, 64
	looked := 0
	for ancestor, err := range r.History(commit) {
		looked++
		if err != nil || looked > maxAncestors || commit.Date.Sub(ancestor.Committed) > sitting {
			break
		}
		if looked > 1 && strings.EqualFold(ancestor.Author.Email, commit.Author.Email) {
			if gap := commit.Date.Sub(ancestor.Date); gap > 0 && gap <= sitting {
				return gap
			}
			break
		}
	}
	return 0
}
