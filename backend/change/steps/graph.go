package steps

import (
	"slices"

	"github.com/samber/lo"

	"quorum/backend/change"
)

// graph is a history, and how much of it has landed.
type graph struct {
	commits map[string]*change.Commit
	// landed numbers commits from 1, each after its parents.
	landed map[string]int
}

func newGraph(history []*change.Commit) graph {
	byHash := lo.KeyBy(history, func(commit *change.Commit) string { return commit.Hash })
	return graph{commits: byHash, landed: make(map[string]int, len(history))}
}

func (g graph) land(hash string) { g.landed[hash] = len(g.landed) + 1 }

// lineTo lists a tip and its first parents that have not landed, oldest first.
func (g graph) lineTo(tip string) (line []*change.Commit) {
	for commit := g.commits[tip]; commit != nil && g.landed[commit.Hash] == 0; commit = g.commits[lo.FirstOrEmpty(commit.Parents)] {
		line = append(line, commit)
	}
	slices.Reverse(line)
	return line
}

// branch is what a merge brings in.
type branch struct {
	// commits come each after its parents.
	commits []*change.Commit
	// bases are the parents of those that have landed already.
	bases []string
	// isEndless is set if it has too many commits, or starts at a root or where the clone ends. Then the rest is incomplete.
	isEndless bool
}

func (g graph) branchTo(tip string) (b branch) {
	seen := map[string]bool{}
	var visit func(hash string)
	visit = func(hash string) {
		if seen[hash] || b.isEndless {
			return
		}
		seen[hash] = true
		commit := g.commits[hash]
		switch {
		case g.landed[hash] > 0:
			b.bases = append(b.bases, hash)
		case commit == nil || len(commit.Parents) == 0 || len(seen)-len(b.bases) > mostCommits:
			b.isEndless = true
		default:
			for _, parent := range commit.Parents {
				visit(parent)
			}
			b.commits = append(b.commits, commit)
		}
	}
	visit(tip)
	return b
}

// mergeBase is the base that landed last. isOnly is false if that does not descend from all the others.
func (g graph) mergeBase(b branch) (base string, isOnly bool) {
	base = slices.MaxFunc(b.bases, func(a, b string) int { return g.landed[a] - g.landed[b] })
	return base, lo.EveryBy(b.bases, func(other string) bool { return g.descends(base, other) })
}

func (g graph) descends(from, ancestor string) bool {
	seen := map[string]bool{}
	for next := []string{from}; len(next) > 0; next = next[1:] {
		hash := next[0]
		if hash == ancestor {
			return true
		}
		if !seen[hash] && g.landed[hash] > g.landed[ancestor] {
			seen[hash] = true
			next = append(next, g.commits[hash].Parents...)
		}
	}
	return false
}
