package scanner

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/change"
)

var (
	hexName      = regexp.MustCompile(`^[0-9a-f]{4,64}$`)
	ancestrySpec = regexp.MustCompile(`^(.+?)((?:[~^]\d*)*)$`)
	ancestryStep = regexp.MustCompile(`([~^])(\d*)`)
)

// Resolve finds the commit that a revision names. Names, hashes, ~ and ^ need no installed git;
// the rest of git's syntax, such as @{upstream}, is passed on to it.
func (r *Repository) Resolve(revision string) (*change.Commit, error) {
	refs, err := r.Refs()
	if err != nil {
		return nil, err
	}
	if parts := ancestrySpec.FindStringSubmatch(revision); parts != nil {
		commit, err := r.resolveName(refs, parts[1])
		if err != nil {
			return nil, err
		}
		if commit != nil {
			return r.followAncestry(commit, parts[2], revision)
		}
	}
	if id, err := plumbingResolve(r.Location, revision); err == nil && hexName.MatchString(id) {
		if commit, err := r.peel(id); !IsMissing(err) {
			return commit, err
		}
	}
	if _, born := refs.Lookup("HEAD"); !born && len(refs.direct) == 0 {
		return nil, fault.New(fault.NotFound, "%s has no commits yet; make one, or review staged or uncommitted work", r.Root())
	}
	return nil, fault.New(fault.NotFound, "unknown revision %q: %s has no such commit, branch or tag", revision, r.Root())
}

// resolveName returns nil for a name that it does not know.
func (r *Repository) resolveName(refs Refs, name string) (*change.Commit, error) {
	const sha1Digits = 40
	if name == "@" {
		name = "HEAD"
	}
	if id, ok := refs.Lookup(name); ok {
		return r.peel(id)
	}
	name = strings.ToLower(name)
	if r.objectsViaGit || len(name) > sha1Digits || !hexName.MatchString(name) {
		return nil, nil
	}
	ids := []string{name}
	if len(name) < sha1Digits {
		ids = r.withPrefix(name)
	}
	var matches []*change.Commit
	for _, id := range ids {
		if commit, err := r.peel(id); err == nil && !slices.Contains(matches, commit) {
			matches = append(matches, commit)
		}
	}
	switch len(matches) {
	case 0:
		return nil, nil
	case 1:
		return matches[0], nil
	}
	return nil, fault.New(fault.Invalid, "%q is the start of %d commits' hashes; give more digits", name, len(matches))
}

// withPrefix lists the objects whose names start with the hex digits given. Where it can say nothing, the installed git is asked.
func (r *Repository) withPrefix(prefix string) (ids []string) {
	for _, index := range r.shelf.indexesOf(listPacks(r.Location)) {
		if index == nil {
			return nil // a match elsewhere might not be the only one
		}
		ids = append(ids, index.withPrefix(prefix)...)
	}
	for _, dir := range r.objectDirs() {
		loose, _ := os.ReadDir(filepath.Join(dir, prefix[:2])) // there is no such folder when all are packed
		for _, file := range loose {
			if id := prefix[:2] + file.Name(); strings.HasPrefix(id, prefix) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// peel follows annotated tags to their commit.
func (r *Repository) peel(id string) (*change.Commit, error) {
	source := r.borrow()
	for {
		found, err := source.read(id, maxMetadataBytes)
		if err != nil || found.kind != "tag" {
			break
		}
		id, _, _ = strings.Cut(strings.TrimPrefix(string(found.data), "object "), "\n")
	}
	r.release(source)
	return r.Commit(id)
}

func (r *Repository) followAncestry(commit *change.Commit, steps, revision string) (*change.Commit, error) {
	for _, step := range ancestryStep.FindAllStringSubmatch(steps, -1) {
		count, parent := 1, 1
		if step[2] != "" {
			count, _ = strconv.Atoi(step[2]) // digits; an overflow gives the largest int, which no history reaches
		}
		if step[1] == "^" {
			count, parent = min(count, 1), count
		}
		for range count {
			if parent > len(commit.Parents) {
				return nil, fault.New(fault.NotFound, "unknown revision %q: %s has no such parent", revision, change.ShortHash(commit.Hash))
			}
			var err error
			commit, err = r.Commit(commit.Parents[parent-1])
			if err != nil {
				return nil, err
			}
		}
	}
	return commit, nil
}
