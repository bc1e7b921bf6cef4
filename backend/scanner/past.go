package scanner

import (
	"slices"
	"sort"
	"sync"
	"sync/atomic"
	"weak"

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

// touchedBy compares a commit's tree with its first parent's. The result is shared, and kept for a while:
// a commit is read as an ancestor of many others before it is read for its own sake.
func (r *Repository) touchedBy(commit *change.Commit) (*changedPaths, error) {
	if known, cached := r.touches.Get(commit.Hash); cached {
		return known, nil
	}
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
	const bytesPerPath = 400
	t := &changedPaths{Ancestor: change.Ancestor{Commit: commit}, changes: diff.changes, attributes: diff.attributes}
	for _, c := range pairIdentical(slices.Clone(diff.changes)) {
		t.Paths = append(
			t.Paths,
			change.Touch{Path: text.Repair(c.path), OldPath: text.Repair(c.oldPath), Added: c.old.mode == 0, Deleted: c.new.mode == 0},
		)
	}
	r.touches.Put(commit.Hash, t, bytesPerPath*(1+len(t.changes)))
	return t, nil
}

// node is a commit with direct links to what Past needs of it. Each is passed hundreds of times in a batch, and looking up hashes would take most of that time.
type node struct {
	*change.Commit
	link    sync.Once
	parents []*node
	// touched is weak, so that the cache alone decides how much is kept.
	touched atomic.Pointer[weak.Pointer[changedPaths]]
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
	var seen map[*node]bool // until a merge is met, no commit can be reached twice
	for frontier := []*node{tip}; len(frontier) > 0 && len(past) < lookBack; {
		n := frontier[len(frontier)-1]
		frontier = frontier[:len(frontier)-1]
		if !n.IsMerge() && !n.Boundary {
			t, err := r.touchedAt(n)
			if err != nil {
				break
			}
			past = append(past, &t.Ancestor)
		}
		if seen == nil && n.IsMerge() {
			seen = make(map[*node]bool, lookBack)
		}
		for _, parent := range r.parentsOf(n) {
			if seen[parent] {
				continue
			}
			at := sort.Search(len(frontier), func(i int) bool { return !frontier[i].Committed.Before(parent.Committed) })
			frontier = slices.Insert(frontier, at, parent)
			if seen != nil {
				seen[parent] = true
			}
		}
	}
	return past
}

func (r *Repository) parentsOf(n *node) []*node {
	n.link.Do(func() {
		for _, hash := range n.Parents {
			if parent, err := r.node(hash); err == nil {
				n.parents = append(n.parents, parent)
			}
		}
	})
	return n.parents
}

func (r *Repository) touchedAt(n *node) (*changedPaths, error) {
	if known := n.touched.Load(); known != nil {
		if t := known.Value(); t != nil {
			return t, nil
		}
	}
	t, err := r.touchedBy(n.Commit)
	n.touched.Store(new(weak.Make(t)))
	return t, err
}
