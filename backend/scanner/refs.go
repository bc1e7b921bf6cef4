package scanner

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"quorum/backend/base/fault"
)

// Refs is a snapshot of a repository's references.
type Refs struct {
	direct   map[string]string
	symbolic map[string]string
	shallow  string
}

func newRefs() Refs {
	return Refs{direct: map[string]string{}, symbolic: map[string]string{}}
}

// Refs reads the references as they are now.
func (r *Repository) Refs() (Refs, error) {
	var refs Refs
	var err error
	if !r.refsViaGit {
		refs, err = goGitRefs(r.Location)
	}
	if r.refsViaGit || err != nil && gitInstalled() {
		refs, err = plumbingRefs(r.Location)
	}
	if err != nil && strings.Contains(err.Error(), "extension") && r.foreignRefs() != "" {
		return refs, fault.New(
			fault.Unavailable,
			"this repository uses %s, which the git on PATH cannot read; install a newer git (a reftable needs 2.45)",
			r.foreignRefs(),
		)
	}
	if err != nil {
		return refs, fault.New(fault.Unavailable, "cannot read the branches of %s: %w", r.Root(), err)
	}
	// go-git takes the lock on a branch that is being moved for a branch, and follows a HEAD that is a link.
	maps.DeleteFunc(refs.direct, func(name, _ string) bool { return strings.HasSuffix(name, ".lock") })
	if branch, err := os.Readlink(filepath.Join(r.GitDir, "HEAD")); err == nil && strings.HasPrefix(branch, "refs/") {
		refs.symbolic["HEAD"] = branch
		delete(refs.direct, "HEAD")
	}
	refs.shallow = r.noteShallowBoundary()
	return refs, nil
}

// Equal reports whether two snapshots describe the same history.
func (r Refs) Equal(other Refs) bool {
	return r.shallow == other.shallow && maps.Equal(r.direct, other.direct) && maps.Equal(r.symbolic, other.symbolic)
}

// Lookup finds a short or full reference name, in git's order of preference.
func (r Refs) Lookup(name string) (id string, ok bool) {
	const maxLinks = 5
	for _, full := range []string{name, "refs/" + name, "refs/tags/" + name, "refs/heads/" + name, "refs/remotes/" + name, "refs/remotes/" + name + "/HEAD"} {
		for links := 0; r.symbolic[full] != "" && links < maxLinks; links++ {
			full = r.symbolic[full]
		}
		if id, ok := r.direct[full]; ok {
			return id, true
		}
	}
	return "", false
}

// CurrentBranch is the branch that is checked out, or "" when HEAD is detached.
func (r Refs) CurrentBranch() string {
	return strings.TrimPrefix(r.symbolic["HEAD"], "refs/heads/")
}

// DefaultBranch is where work is merged: the remote's default, else a main branch by its usual names, else HEAD.
func (r Refs) DefaultBranch() string {
	for _, name := range []string{r.RemoteDefault(), "main", "master", r.CurrentBranch()} {
		if _, ok := r.Lookup(name); ok {
			return name
		}
	}
	return "HEAD"
}

// RemoteDefault is the branch that origin/HEAD points to, or "".
func (r Refs) RemoteDefault() string {
	name := strings.TrimPrefix(r.symbolic["refs/remotes/origin/HEAD"], "refs/remotes/")
	if _, exists := r.Lookup(name); !exists {
		return ""
	}
	return name
}

// Branches lists the local branches and then the remote ones, each sorted by name.
func (r Refs) Branches() []string {
	var names []string
	all := slices.Sorted(maps.Keys(r.direct))
	for _, prefix := range []string{"refs/heads/", "refs/remotes/"} {
		for _, full := range all {
			if name, ok := strings.CutPrefix(full, prefix); ok {
				names = append(names, name)
			}
		}
	}
	return names
}
