package scanner

import (
	"strings"
	"sync"
	"sync/atomic"

	"quorum/backend/change"
)

// node is a commit with all that Past needs of it close at hand. Each is passed hundreds of times in a batch,
// and looking up hashes would take most of that time.
type node struct {
	*change.Commit
	// number counts the nodes that were made before it.
	number       int
	committed    int64
	hasOwnChange bool

	link    sync.Once
	parents []*node
	// touched is set for as long as the repository's touches hold the node.
	touched atomic.Pointer[changedPaths]
}

func (r *Repository) node(hash string) (*node, error) {
	r.mu.Lock()
	known, shallow := r.commits[hash], r.shallow
	r.mu.Unlock()
	if known != nil {
		return known, nil
	}
	source := r.borrow()
	defer r.release(source)
	data, err := readAs(source, hash, "commit")
	if err != nil {
		return nil, err
	}
	commit := parseCommit(hash, data)
	if len(commit.Parents) > 0 && strings.Contains(shallow, hash) {
		commit.Boundary, commit.Parents = true, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.commits[hash] == nil {
		r.commits[hash] = &node{
			Commit: commit, number: r.nodesMade, committed: commit.Committed.Unix(), hasOwnChange: !commit.IsMerge() && !commit.Boundary,
		}
		r.nodesMade++
	}
	return r.commits[hash], nil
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

// nodeSet has a bit for each node's number. Commits that are close in history have close numbers, so it stays small.
type nodeSet map[int]uint64

// add reports whether the node is new to the set.
func (s nodeSet) add(n *node) bool {
	word, bit := n.number/64, uint64(1)<<(n.number%64)
	bits := s[word]
	s[word] = bits | bit
	return bits&bit == 0
}
