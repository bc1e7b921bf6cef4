package repository

import (
	"cmp"
	"iter"
	"path/filepath"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/scanner"
)

// Target names a piece of work to review.
type Target struct {
	Origin change.Origin `json:"origin"`
	// Name is a revision, "base...tip" for a range, the key of a landing, or the path of a diff file.
	Name string `json:"name"`
}

// RevisionTarget reads REV or BASE...REV. Two dots mean the same as three: a branch is always
// compared with its merge base.
func RevisionTarget(revision string) Target {
	if strings.Contains(revision, "..") && !strings.HasPrefix(revision, ":/") {
		return Target{change.FromRange, revision}
	}
	return Target{change.FromCommit, revision}
}

// RangeKey is what the card of a range is stored under.
func RangeKey(c *change.Change) string { return c.Base + "..." + c.Commit.Hash }

// TargetOf names the work of a stored card, by the key that it is stored under, if git holds that work.
func TargetOf(reportCard *card.Card, key string) (target Target, isInGit bool) {
	if reportCard.Origin == change.FromLanding {
		return Target{change.FromRange, reportCard.Base + "..." + reportCard.Head}, true
	}
	return Target{reportCard.Origin, key}, reportCard.Origin == change.FromCommit || reportCard.Origin == change.FromRange
}

func (r *Repository) ends(revisions string) (base, tip *change.Commit, err error) {
	baseName, tipName, _ := strings.Cut(revisions, "..")
	base, err = r.Git.Resolve(cmp.Or(baseName, "HEAD"))
	if err == nil {
		tip, err = r.Git.Resolve(cmp.Or(strings.TrimPrefix(tipName, "."), "HEAD"))
	}
	return base, tip, err
}

// Read gives the change that a target names.
func (r *Repository) Read(target Target) (*change.Change, error) {
	switch target.Origin {
	case change.FromStaged:
		return r.Git.StagedChange()
	case change.FromWorktree:
		return r.Git.WorktreeChange()
	case change.FromPatch:
		return scanner.ReadPatch(target.Name)
	case change.FromRange:
		base, tip, err := r.ends(target.Name)
		if err != nil {
			return nil, err
		}
		return r.Git.RangeChange(base, tip)
	case change.FromCommit:
		commit, err := r.Git.Resolve(target.Name)
		if err != nil {
			return nil, err
		}
		return r.Git.CommitChange(commit)
	}
	return nil, fault.New(fault.Usage, "there is no kind of work called %q", target.Origin)
}

// Reached yields the commits of a revision or a range, newest first.
func (r *Repository) Reached(revision string) (iter.Seq2[*change.Commit, error], error) {
	if RevisionTarget(revision).Origin != change.FromRange {
		tip, err := r.Git.Resolve(revision)
		return r.Git.History(tip), err
	}
	base, tip, err := r.ends(revision)
	if err != nil {
		return nil, err
	}
	commits, err := r.Git.Between(base, tip)
	return func(yield func(*change.Commit, error) bool) {
		for _, commit := range commits {
			if !yield(commit, nil) {
				return
			}
		}
	}, err
}

// TargetKey is what a revision's cards are stored under, or "" for no revision.
func (r *Repository) TargetKey(revision string) (string, error) {
	if revision == "" {
		return "", nil
	}
	if target := RevisionTarget(revision); target.Origin == change.FromRange {
		c, err := r.Read(target)
		if err != nil {
			return "", err
		}
		return RangeKey(c), nil
	}
	commit, err := r.Git.Resolve(revision)
	if err != nil {
		return "", err
	}
	return commit.Hash, nil
}

// FilesAround maps paths to blobs as of a change: in its commit, or in HEAD for work that has none.
// It is empty where the clone cannot say, since a review can go on without docs.
func (r *Repository) FilesAround(c *change.Change) map[string]string {
	commit, err := r.Git.Resolve(cmp.Or(c.Commit.Hash, "HEAD"))
	if err != nil {
		return nil
	}
	files, _ := r.Git.FilesAt(commit.Hash)
	return files
}

// Holds reports whether a folder is the root, or lies under it.
func Holds(root, folder string) bool {
	return strings.HasPrefix(filepath.ToSlash(folder)+"/", filepath.ToSlash(root)+"/")
}
