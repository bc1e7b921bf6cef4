package scanner

import (
	"slices"
	"sort"
	"time"

	"github.com/samber/lo"

	"quorum/backend/change"
)

// Between lists the commits that tip reaches and base does not, newest first. Like git, it walks both sides by date,
// and stops a little past the oldest commit that is tip's own, so its cost does not grow with the history behind them.
func (r *Repository) Between(base, tip *change.Commit) ([]*change.Commit, error) {
	// slack is how many older commits are read in case a clock was wrong.
	const slack = 200
	w := twoSidedWalk{repository: r, queued: map[string]*change.Commit{}, shared: map[string]bool{base.Hash: true}}
	w.enqueue(base)
	w.enqueue(tip)
	var own []*change.Commit
	oldest := tip.Committed
	for left := slack; left > 0 && len(w.frontier) > 0; left-- {
		commit, err := w.next()
		if err != nil {
			return nil, err
		}
		if !w.shared[commit.Hash] {
			own, oldest = append(own, commit), lo.Earliest(oldest, commit.Committed)
		}
		if w.mayFindMore(oldest) {
			left = slack
		}
	}
	return slices.DeleteFunc(own, func(commit *change.Commit) bool { return w.shared[commit.Hash] }), nil
}

type twoSidedWalk struct {
	repository *Repository
	// frontier is sorted, the newest last.
	frontier []*change.Commit
	queued   map[string]*change.Commit
	// shared are those that the base is known to reach.
	shared map[string]bool
}

func (w *twoSidedWalk) enqueue(commit *change.Commit) {
	if w.queued[commit.Hash] != nil {
		return
	}
	w.queued[commit.Hash] = commit
	at := sort.Search(len(w.frontier), func(i int) bool { return !w.frontier[i].Committed.Before(commit.Committed) })
	w.frontier = slices.Insert(w.frontier, at, commit)
}

// next takes the newest commit off the frontier, and puts its parents there.
func (w *twoSidedWalk) next() (*change.Commit, error) {
	commit := w.frontier[len(w.frontier)-1]
	w.frontier = w.frontier[:len(w.frontier)-1]
	for _, hash := range commit.Parents {
		if w.shared[commit.Hash] {
			w.share(hash)
		}
		parent, err := w.repository.Commit(hash)
		if IsMissing(err) {
			continue
		}
		if err != nil {
			return nil, err
		}
		w.enqueue(parent)
	}
	return commit, nil
}

// share marks a commit as the base's, with whatever of its ancestors the tip's side has met already.
func (w *twoSidedWalk) share(hash string) {
	for next := []string{hash}; len(next) > 0; next = next[1:] {
		if commit := w.queued[next[0]]; commit != nil && !w.shared[commit.Hash] {
			next = append(next, commit.Parents...)
		}
		w.shared[next[0]] = true
	}
}

func (w *twoSidedWalk) mayFindMore(oldestOwn time.Time) bool {
	return slices.ContainsFunc(w.frontier, func(commit *change.Commit) bool {
		return !w.shared[commit.Hash] || !commit.Committed.Before(oldestOwn)
	})
}
