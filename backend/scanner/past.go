package scanner

import (
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/change"
)

// lookBack is how many of a change's ancestors are read for what they did to its files.
const lookBack = 500

// changedPaths is what a commit changed, by name and blob alone.
type changedPaths struct {
	change.Ancestor
	changes    []pathChange
	attributes map[string]entry
}

// touchedBy compares a commit's tree with its first parent's.
func (r *Repository) touchedBy(commit *change.Commit) (*changedPaths, error) {
	n, err := r.node(commit.Hash)
	if err != nil {
		return nil, err
	}
	return r.touchedAt(n)
}

// touchedAt shares its result, and keeps it for a while: a commit is read as an ancestor of many others before it is read for its own sake.
func (r *Repository) touchedAt(n *node) (*changedPaths, error) {
	const bytesPerPath = 400
	if known := n.touched.Load(); known != nil {
		return known, nil
	}
	t, err := r.compareWithParent(n.Commit)
	if err != nil {
		return nil, err
	}
	n.touched.Store(t)
	r.touches.Put(n.Hash, n, bytesPerPath*(1+len(t.changes)))
	return t, nil
}

func (r *Repository) compareWithParent(commit *change.Commit) (*changedPaths, error) {
	parentTree := ""
	if len(commit.Parents) > 0 {
		parent, err := r.Commit(commit.Parents[0])
		if err != nil {
			return nil, err
		}
		parentTree = parent.Tree
	}
	source := r.borrow()
	defer r.release(source)
	diff, err := diffTrees(source, parentTree, commit.Tree)
	if err != nil {
		return nil, err
	}
	t := &changedPaths{Ancestor: change.Ancestor{Commit: commit}, changes: diff.changes, attributes: diff.attributes}
	for _, c := range pairIdentical(slices.Clone(diff.changes)) {
		t.Paths = append(
			t.Paths,
			change.Touch{Path: text.Repair(c.path), OldPath: text.Repair(c.oldPath), Added: c.old.mode == 0, Deleted: c.new.mode == 0},
		)
	}
	return t, nil
}

// Past lists the latest commits that base reaches, itself included and merges aside. It ends where the clone can say no more.
func (r *Repository) Past(base string) []*change.Ancestor {
	if base == "" {
		return nil
	}
	tip, err := r.node(base)
	if err != nil {
		return nil
	}
	past := make([]*change.Ancestor, 0, lookBack)
	seen := nodeSet{}
	for frontier := []*node{tip}; len(frontier) > 0 && len(past) < lookBack; {
		n := frontier[len(frontier)-1]
		frontier = frontier[:len(frontier)-1]
		if n.hasOwnChange {
			t, err := r.touchedAt(n)
			if err != nil {
				break
			}
			past = append(past, &t.Ancestor)
		}
		parents := r.parentsOf(n)
		if len(seen) == 0 && len(parents) == 1 {
			frontier = append(frontier, parents[0]) // until the line forks, no commit can be reached twice
			continue
		}
		for _, parent := range parents {
			if seen.add(parent) {
				frontier = insertByTime(frontier, parent)
			}
		}
	}
	return past
}

// insertByTime keeps the newest commit last. Of two with the same time, the one that came first is taken first.
func insertByTime(frontier []*node, n *node) []*node {
	frontier = append(frontier, n)
	for at := len(frontier) - 1; at > 0 && frontier[at-1].committed >= n.committed; at-- {
		frontier[at], frontier[at-1] = frontier[at-1], n
	}
	return frontier
}
