package scanner

import (
	"iter"

	"quorum/backend/change"
	"quorum/backend/text"
)

// Version is a file as one commit left it.
type Version struct {
	Commit     *change.Commit
	Path, Blob string
}

// Versions lists the files that each commit but a merge wrote, newest first, and reads none of them.
// It ends where the clone can say no more.
func (r *Repository) Versions(tip *change.Commit) iter.Seq[Version] {
	return func(yield func(Version) bool) {
		for commit, err := range r.History(tip) {
			if err != nil {
				return
			} else if commit.IsMerge() || commit.Boundary {
				continue
			}
			for _, c := range r.pathChanges(commit) {
				if (c.new.mode == modeFile || c.new.mode == modeExecutable) && c.new.id != c.old.id && !yield(Version{commit, text.Repair(c.path), c.new.id}) {
					return
				}
			}
		}
	}
}

func (r *Repository) pathChanges(commit *change.Commit) []pathChange {
	parent, err := r.firstParent(commit)
	if err != nil {
		return nil
	}
	source := r.borrow()
	defer r.giveBack(source)
	diff, _ := diffTrees(source, parent.Tree, commit.Tree) // what was found before an error still holds
	return diff.changes
}
