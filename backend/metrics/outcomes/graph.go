package outcomes

import (
	"slices"

	"quorum/backend/change"
)

// CommitGraph is a branch's commits, merges included, each after its parents.
type CommitGraph struct {
	Commits  []*change.Commit
	position map[string]int
}

// NewCommitGraph takes the commits newest first. Clocks can be wrong, so that order is kept only as far as the parents allow.
func NewCommitGraph(commits []*change.Commit) *CommitGraph {
	waiting := make(map[string]*change.Commit, len(commits))
	for _, commit := range commits {
		waiting[commit.Hash] = commit
	}
	l := &CommitGraph{position: make(map[string]int, len(commits))}
	for stack := slices.Clone(commits); len(stack) > 0; {
		top := stack[len(stack)-1]
		if at := slices.IndexFunc(top.Parents, func(hash string) bool { return waiting[hash] != nil }); at >= 0 {
			stack = append(stack, waiting[top.Parents[at]])
			continue
		}
		stack = stack[:len(stack)-1]
		if waiting[top.Hash] != nil {
			delete(waiting, top.Hash)
			l.position[top.Hash], l.Commits = len(l.Commits), append(l.Commits, top)
		}
	}
	return l
}

func (l *CommitGraph) parents(commit int) (positions []int) {
	for _, hash := range l.Commits[commit].Parents {
		if position, known := l.position[hash]; known {
			positions = append(positions, position)
		}
	}
	return positions
}

// Watched says of each commit whether it and all its descendants are traced. A merge need not be.
func (l *CommitGraph) Watched(traced func(hash string) bool) []bool {
	watched := slices.Repeat([]bool{true}, len(l.Commits))
	for i, commit := range slices.Backward(l.Commits) {
		watched[i] = watched[i] && (commit.IsMerge() || traced(commit.Hash))
		if !watched[i] {
			for _, parent := range l.parents(i) {
				watched[parent] = false
			}
		}
	}
	return watched
}

// reach gathers a commit and its ancestors, as far back as some position.
func (l *CommitGraph) reach(commit, earliest int) map[int]bool {
	reached := map[int]bool{}
	for stack := []int{commit}; len(stack) > 0; {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if top >= earliest && !reached[top] {
			reached[top], stack = true, append(stack, l.parents(top)...)
		}
	}
	return reached
}

func (l *CommitGraph) descends(commit, ancestor int) bool { return l.reach(commit, ancestor)[ancestor] }

// brought lists what a merge added to its first parent, or else the commit itself.
func (l *CommitGraph) brought(commit int) (commits []int) {
	parents := l.parents(commit)
	if !l.Commits[commit].IsMerge() || len(parents) < 2 {
		return []int{commit}
	}
	had := l.reach(parents[0], 0)
	for position := range l.reach(commit, 0) {
		if !had[position] {
			commits = append(commits, position)
		}
	}
	return commits
}
