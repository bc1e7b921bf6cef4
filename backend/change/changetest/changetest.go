// Package changetest makes changes from text, for tests that need no repository.
package changetest

import (
	"maps"
	"slices"

	"quorum/backend/base/linediff"
	"quorum/backend/change"
)

// Files maps paths to their contents.
type Files map[string]string

// With returns a copy with more files, or newer versions.
func (f Files) With(more Files) Files {
	all := Files{}
	maps.Copy(all, f)
	maps.Copy(all, more)
	return all
}

// New returns the commit that turns one set of files into another.
func New(message string, before, after Files) *change.Change {
	c := &change.Change{
		Origin: change.FromCommit, Base: "base", BaseTree: before,
		Commit: change.Commit{Hash: "tip", Message: message, Author: change.Person{Name: "Test Author", Email: "author@example.com"}},
	}
	for _, path := range slices.Sorted(maps.Keys(before.With(after))) {
		file := &change.File{
			Path:   path,
			Status: change.Modified,
			Form:   change.Text,
			Old:    change.NewContent("", before[path]),
			New:    change.NewContent("", after[path]),
		}
		if before[path] == "" {
			file.Status = change.Added
		} else if after[path] == "" {
			file.Status = change.Deleted
		}
		file.Edits = linediff.Diff(file.Old.Lines, file.New.Lines)
		if len(file.Edits) > 0 {
			c.Files = append(c.Files, file)
		}
	}
	return c
}
