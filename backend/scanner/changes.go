package scanner

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/change"
)

// CommitChange compares a commit with its first parent. A shallow clone's boundary has no files,
// since what it changed is unknown.
func (r *Repository) CommitChange(commit *change.Commit) (*change.Change, error) {
	result := &change.Change{Origin: commit.Origin(), Commit: *commit}
	if commit.Landing != nil {
		base, err := r.Commit(commit.Parents[0])
		if err != nil {
			return nil, err
		}
		result.Base, result.CommitCount = base.Hash, len(commit.Parts())
		return result, r.compareTrees(result, base.Tree, commit.Tree)
	}
	if commit.Boundary {
		return result, nil
	}
	t, err := r.touchedBy(commit)
	if err != nil {
		return nil, err
	}
	result.Gap = r.gapBefore(commit)
	if len(commit.Parents) > 0 {
		result.Base = commit.Parents[0]
	}
	source := r.borrow()
	defer r.release(source)
	return result, r.loadFiles(result, &treeDiff{source, slices.Clone(t.changes), t.attributes})
}

// RangeChange takes all that tip adds to base as one change from their merge base, as a pull request does.
func (r *Repository) RangeChange(base, tip *change.Commit) (*change.Change, error) {
	commits, err := r.Between(base, tip)
	if err != nil {
		return nil, err
	}
	if len(commits) == 0 {
		return nil, fault.New(fault.Invalid, "there is nothing to review: the base already holds every commit of %s", change.ShortHash(tip.Hash))
	}
	mergeBase, err := r.mergeBase(commits)
	if err != nil {
		return nil, err
	}
	result := &change.Change{Origin: change.FromRange, Commit: *tip, Base: mergeBase.Hash, CommitCount: len(commits)}
	result.Commit.Parents = []string{mergeBase.Hash}
	result.Commit.Boundary = slices.ContainsFunc(commits, func(commit *change.Commit) bool { return commit.Boundary })
	result.Commit.Message = joinMessages(commits)
	return result, r.compareTrees(result, mergeBase.Tree, tip.Tree)
}

// joinMessages puts a branch's messages together, oldest first: its first commit usually says what it is for.
func joinMessages(commits []*change.Commit) string {
	var messages []string
	for _, commit := range slices.Backward(commits) {
		if !commit.IsMerge() {
			messages = append(messages, strings.TrimSpace(commit.Message))
		}
	}
	if len(messages) == 0 {
		return fmt.Sprintf("Merge of %s", text.Count(len(commits), "commit"))
	}
	return strings.Join(messages, "\n\n")
}

func (r *Repository) compareTrees(into *change.Change, oldTree, newTree string) error {
	source := r.borrow()
	defer r.release(source)
	diff, err := diffTrees(source, oldTree, newTree)
	if err != nil {
		return err
	}
	return r.loadFiles(into, diff)
}
