package digest

import (
	"slices"

	"quorum/backend/card"
	"quorum/backend/change"
)

// History prepares a branch's commits, given newest first, for adding up. It leaves out merges and cards with no
// review, counts a repeated change at its first appearance, and calls people and files by today's names.
// A file that has since been deleted is marked so in every commit. The commits given are not changed.
func History(commits []*Commit, rename func(change.Person) change.Person) []*Commit {
	first := make(map[string]*Commit, len(commits))
	for _, c := range commits {
		if !c.Merge {
			first[c.Fingerprint] = c
		}
	}
	type fate struct {
		path    string
		deleted bool
	}
	fates, history := map[string]fate{}, make([]*Commit, 0, len(commits))
	for _, c := range commits {
		if c.Merge || c.Status != card.Evaluated {
			continue
		}
		today := *c
		today.Author, today.CoAuthors = rename(c.Author), slices.Clone(c.CoAuthors)
		today.Files, today.Findings = slices.Clone(c.Files), slices.Clone(c.Findings)
		for i, person := range c.CoAuthors {
			today.CoAuthors[i] = rename(person)
		}
		for i, finding := range c.Findings {
			if later, known := fates[finding.File]; known {
				today.Findings[i].File = later.path
			}
		}
		for i, file := range c.Files {
			later, known := fates[file.Path]
			if !known || file.Deleted {
				later = fate{file.Path, file.Deleted}
				fates[file.Path] = later
			}
			today.Files[i].Path, today.Files[i].Deleted, today.Files[i].Then = later.path, later.deleted, file.Path
		}
		for i, file := range c.Files {
			if file.OldPath != "" {
				fates[file.OldPath] = fate{today.Files[i].Path, today.Files[i].Deleted}
			}
		}
		if c.Fingerprint == "" || first[c.Fingerprint] == c {
			history = append(history, &today)
		}
	}
	slices.SortStableFunc(history, func(a, b *Commit) int { return b.Date.Compare(a.Date) })
	findCompanions(history)
	return history
}
