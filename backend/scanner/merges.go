package scanner

import (
	"slices"

	"quorum/backend/change"
)

// MergeChanges compares a merge with each parent, for only the files that it took from none of them as they were.
func (r *Repository) MergeChanges(merge *change.Commit) ([]*change.Change, error) {
	source := r.borrow()
	defer r.release(source)
	var diffs []*treeDiff
	differs := map[string]int{}
	for _, hash := range slices.Backward(merge.Parents) {
		parent, err := r.Commit(hash)
		if err != nil || parent.Tree == merge.Tree {
			return nil, err
		}
		diff, err := diffTrees(source, parent.Tree, merge.Tree)
		if err != nil {
			return nil, err
		}
		for _, c := range diff.changes {
			if c.new.mode != 0 {
				differs[c.path]++
			}
		}
		diffs = slices.Insert(diffs, 0, diff)
	}
	sides := make([]*change.Change, len(diffs))
	for i, diff := range diffs {
		isNew := func(c pathChange) bool { return differs[c.path] == len(diffs) }
		// A file that this side lacks may be one that the other side renamed.
		renamed := slices.ContainsFunc(diff.changes, func(c pathChange) bool { return isNew(c) && c.old.mode == 0 })
		diff.changes = slices.DeleteFunc(diff.changes, func(c pathChange) bool { return !isNew(c) && (!renamed || c.new.mode != 0) })
		sides[i], diff.attributes = &change.Change{}, nil
		if err := r.loadFiles(sides[i], diff); err != nil {
			return nil, err
		}
	}
	return sides, nil
}
