package scanner

import (
	"slices"

	"quorum/backend/change"
	"quorum/backend/text"
)

// lookBack is how many of a change's ancestors are read for what they did to its files.
const lookBack = 500

// touched is what a commit changed, by name and blob alone.
type touched struct {
	change.Ancestor
	changes    []pathChange
	attributes map[string]string
}

// touchedBy compares a commit's tree with its first parent's. The result is shared, and kept for a while:
// a commit is read as an ancestor of many others before it is read for its own sake.
func (r *Repository) touchedBy(commit *change.Commit) (*touched, error) {
	if known, cached := r.touches.Get(commit.Hash); cached {
		return known, nil
	}
	parent, err := r.firstParent(commit)
	if err != nil {
		return nil, err
	}
	source := r.borrow()
	defer r.giveBack(source)
	diff, err := diffTrees(source, parent.Tree, commit.Tree)
	if err != nil {
		return nil, err
	}
	const bytesPerPath = 400
	t := &touched{Ancestor: change.Ancestor{Commit: commit}, changes: diff.changes, attributes: diff.attributes}
	for _, c := range pairIdentical(slices.Clone(diff.changes)) {
		t.Paths = append(t.Paths, change.Touch{Path: text.Repair(c.path), OldPath: text.Repair(c.oldPath), Added: c.old.mode == 0, Deleted: c.new.mode == 0})
	}
	r.touches.Put(commit.Hash, t, bytesPerPath*(1+len(t.changes)))
	return t, nil
}

// Past lists the latest commits that base reaches, itself included and merges aside. It ends where the clone can say no more.
func (r *Repository) Past(base string) (past []*change.Ancestor) {
	if base == "" {
		return nil
	}
	tip, err := r.Commit(base)
	if err != nil {
		return nil
	}
	for commit, err := range r.History(tip) {
		if err != nil || len(past) == lookBack {
			break
		} else if commit.IsMerge() || commit.Boundary {
			continue
		}
		t, err := r.touchedBy(commit)
		if err != nil {
			break
		}
		past = append(past, &t.Ancestor)
	}
	return past
}
