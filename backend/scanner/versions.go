package scanner

import (
	"context"
	"iter"
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/change"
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
		for t := range r.touchesFrom(tip) {
			for _, c := range t.changes {
				if c.wrote() && !yield(Version{t.Commit, text.Repair(c.path), c.new.id}) {
					return
				}
			}
		}
	}
}

// touchesFrom yields what each commit but a merge changed, and passes over those whose trees cannot be read.
func (r *Repository) touchesFrom(tip *change.Commit) iter.Seq[*changedPaths] {
	return func(yield func(*changedPaths) bool) {
		for commit, err := range r.History(tip) {
			if err != nil {
				return
			}
			if commit.IsMerge() || commit.Boundary {
				continue
			}
			if t, err := r.touchedBy(commit); err == nil && !yield(t) {
				return
			}
		}
	}
}

// VersionsOf lists one file's texts, newest first, and follows it through renames. A rename that changes nothing is no version.
func (r *Repository) VersionsOf(ctx context.Context, tip *change.Commit, path string) iter.Seq[Version] {
	return func(yield func(Version) bool) {
		for t := range r.touchesFrom(tip) {
			if ctx.Err() != nil {
				return
			}
			commit, changes := t.Commit, pairIdentical(slices.Clone(t.changes))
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

func (c pathChange) wrote() bool { return c.new.isFile() && c.new.id != c.old.id }
