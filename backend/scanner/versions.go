package scanner

import (
	"context"
	"iter"
	"slices"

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
				if c.wrote() && !yield(Version{commit, text.Repair(c.path), c.new.id}) {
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

// VersionsOf lists one file's texts, newest first, and follows it through renames. A rename that changes nothing is no version.
func (r *Repository) VersionsOf(ctx context.Context, tip *change.Commit, path string) iter.Seq[Version] {
	return func(yield func(Version) bool) {
		for commit, err := range r.History(tip) {
			if err != nil || ctx.Err() != nil {
				return
			} else if commit.IsMerge() || commit.Boundary {
				continue
			}
			changes := pairIdentical(r.pathChanges(commit))
			at := slices.IndexFunc(changes, func(c pathChange) bool { return text.Repair(c.path) == path })
			if at < 0 {
				continue
			}
			c := changes[at]
			if c.wrote() && !yield(Version{commit, path, c.new.id}) {
				return
			}
			if c.oldPath != "" {
				path = text.Repair(c.oldPath)
			} else if c.old.mode == 0 && slices.ContainsFunc(changes, func(other pathChange) bool { return other.new.mode == 0 }) {
				path = r.nameBefore(commit, path)
			}
		}
	}
}

// nameBefore finds a rename with an edit, which takes reading the commit's files.
func (r *Repository) nameBefore(commit *change.Commit, path string) string {
	if whole, err := r.CommitChange(commit); err == nil {
		for _, file := range whole.Files {
			if file.Path == path && file.Status == change.Renamed {
				return file.OldPath
			}
		}
	}
	return path
}

func (c pathChange) wrote() bool {
	return (c.new.mode == modeFile || c.new.mode == modeExecutable) && c.new.id != c.old.id
}
