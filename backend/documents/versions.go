package documents

import (
	"cmp"
	"context"
	"maps"
	"time"

	"quorum/backend/documents/quality"
	"quorum/backend/lifecycle"
	"quorum/backend/scanner"
)

// record keeps one row for each version. repo may be nil.
func (s Assessor) record(ctx context.Context, repo *scanner.Repository, artifacts []Artifact, strategy string) error {
	var places []string
	for _, a := range artifacts {
		places = append(places, a.Place)
	}
	latest, err := s.Records.LatestArtifacts(ctx, places)
	if err != nil {
		return err
	}
	now, unowned := s.Now().UTC().Truncate(time.Millisecond), map[string]*Artifact{}
	tree := checkedOut(repo)
	for i := range artifacts {
		a, last := &artifacts[i], latest[artifacts[i].Place]
		a.Record.At, a.Checkout = now, tree.Checkout
		if last.Digest == a.Digest {
			a.ID = last.ID
			a.Record.At = last.Record.At
			a.Record.Agent = cmp.Or(a.Record.Agent, last.Record.Agent)
		} else if a.Record.Agent == "" {
			unowned[a.Record.Path] = a
		}
	}
	editors, err := s.Lifecycle.LastEditors(ctx, places)
	if err != nil {
		return err
	}
	giveOwners(repo, unowned, editors)
	var feedback []quality.Feedback
	for _, a := range artifacts {
		if last := latest[a.Place]; a.ID == 0 && a.Score != nil && last.Score != nil && last.PatternVersion == a.PatternVersion &&
			!tree.switched(last.Checkout, a.Record.Path) {
			f := quality.Feedback{
				Path:     a.Record.Path,
				Agent:    a.Record.Agent,
				Before:   *last.Score,
				After:    *a.Score,
				At:       now,
				Category: a.Record.Type,
				Strategy: strategy,
			}
			f.Settle()
			feedback = append(feedback, f)
		}
	}
	_, err = s.Records.Save(ctx, artifacts, feedback)
	return err
}

// checkout is what a working tree is on now. It keeps the files of the commits that it is compared with.
type checkout struct {
	Checkout
	repo  *scanner.Repository
	files map[string]map[string]string
}

func checkedOut(repo *scanner.Repository) checkout {
	c := checkout{repo: repo, files: map[string]map[string]string{}}
	if repo != nil {
		refs, _ := repo.Refs() // without them there is no commit, and so no switch
		c.Branch = refs.CurrentBranch()
		c.Commit, _ = refs.Lookup("HEAD")
	}
	return c
}

// switched reports whether a move from another branch, or another detached commit, changed a file.
func (c checkout) switched(from Checkout, path string) bool {
	if from.Commit == "" || c.Commit == "" || from.Commit == c.Commit || c.Branch != "" && c.Branch == from.Branch {
		return false
	}
	for _, commit := range []string{from.Commit, c.Commit} {
		if _, known := c.files[commit]; !known {
			c.files[commit], _ = c.repo.FilesAt(commit) // one that is gone has none
		}
	}
	return c.files[from.Commit][path] != c.files[c.Commit][path]
}

// giveOwners gives each document, by its path in the repository, to the agent that last wrote it, unless a commit has changed it since.
func giveOwners(repo *scanner.Repository, unowned map[string]*Artifact, editors map[string]lifecycle.Editor) {
	for _, a := range unowned {
		a.Record.Agent = cmp.Or(editors[a.Place].Name, "unknown")
	}
	if repo == nil || len(unowned) == 0 {
		return
	}
	head, err := repo.Resolve("HEAD")
	if err != nil {
		return
	}
	tracked, _ := repo.FilesAt(head.Hash) // what is not found has no author
	maps.DeleteFunc(unowned, func(path string, _ *Artifact) bool { return tracked[path] == "" })
	mailmap := repo.Mailmap()
	for version := range repo.Versions(head) {
		if a := unowned[version.Path]; a != nil && version.Commit.Date.After(editors[a.Place].At.Add(lifecycle.CommitsWithin)) {
			a.Record.Agent = mailmap.Apply(version.Commit.Author).Name
		}
		delete(unowned, version.Path)
		if len(unowned) == 0 {
			return
		}
	}
}
