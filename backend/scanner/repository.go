// Package scanner reads git repositories and diff files into changes. It never writes to a
// repository, reaches the network or runs a program that a repository names; Fetch is the one exception.
package scanner

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"quorum/backend/base/cache"
	"quorum/backend/base/fault"
	"quorum/backend/change"
)

const (
	maxFileBytes      = 8 << 20
	maxChangeBytes    = 96 << 20
	maxMetadataBytes  = 64 << 20
	contentCacheBytes = 10 << 20
	packCacheBytes    = 16 << 20
	folderCacheBytes  = 8 << 20
	// touchCacheBytes must hold the paths of a commit's 500 ancestors, or they are all compared again for the next commit.
	touchCacheBytes = 32 << 20
)

// Repository is an open repository. It is safe for concurrent use.
type Repository struct {
	Location
	// refsViaGit and objectsViaGit are set for what only the installed git can read.
	refsViaGit, objectsViaGit bool

	contents *cache.Cache[*change.Content]
	shelf    *packCache
	touches  *cache.Cache[*node]
	folders  *cache.Cache[*folder]
	// gitSettings are kept by the text of the repository's config.
	gitSettings cache.Memo[string, gitSettings]

	mu        sync.Mutex
	idle      []objectSource
	closed    bool
	commits   map[string]*node
	nodesMade int
	shallow   string
}

// Open opens the repository at or above dir.
func Open(dir string) (*Repository, error) {
	location, err := locate(dir)
	if err != nil {
		return nil, err
	}
	objects := location.foreignObjects()
	format := cmp.Or(objects, location.foreignRefs())
	if format != "" && !gitInstalled() {
		return nil, needsGit(format)
	}
	r := &Repository{
		Location: location, refsViaGit: format != "", objectsViaGit: objects != "", shelf: &packCache{objects: cache.New[object](packCacheBytes)},
		contents: cache.New[*change.Content](contentCacheBytes), touches: cache.New[*node](touchCacheBytes),
		folders: cache.New[*folder](folderCacheBytes), commits: map[string]*node{},
	}
	r.touches.OnDrop = func(n *node) { n.touched.Store(nil) }
	if _, err := r.Refs(); err != nil {
		return nil, err
	}
	return r, nil
}

// Close releases files and processes. A read that is under way releases its own when it ends.
func (r *Repository) Close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, source := range r.idle {
		source.close()
	}
	r.idle, r.closed = nil, true
}

// Forget frees the files and trees that it has read.
func (r *Repository) Forget() {
	r.contents.Clear()
	r.touches.Clear()
	r.folders.Clear()
	r.shelf.objects.Clear()
}

// borrow lends an object source to one goroutine, since a shared go-git storage corrupts reads.
func (r *Repository) borrow() objectSource {
	r.mu.Lock()
	defer r.mu.Unlock()
	if last := len(r.idle) - 1; last >= 0 {
		source := r.idle[last]
		r.idle = r.idle[:last]
		return source
	}
	if r.objectsViaGit {
		return &catFile{location: r.Location}
	}
	return newLayeredSource(r.Location, r.shelf)
}

func (r *Repository) release(source objectSource) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		source.close()
	} else {
		r.idle = append(r.idle, source)
	}
}

// Commit returns the commit with the given full hash.
func (r *Repository) Commit(hash string) (*change.Commit, error) {
	n, err := r.node(hash)
	if err != nil {
		return nil, err
	}
	return n.Commit, nil
}

// noteShallowBoundary forgets the commits read so far if the clone was deepened or cut.
func (r *Repository) noteShallowBoundary() string {
	shallow := readOptional(filepath.Join(r.CommonDir, "shallow"))
	r.mu.Lock()
	defer r.mu.Unlock()
	if shallow != r.shallow {
		r.shallow, r.commits = shallow, map[string]*node{}
		r.touches.Clear()
	}
	return shallow
}

func readAs(source objectSource, id, kind string) ([]byte, error) {
	found, err := source.read(id, maxMetadataBytes)
	switch {
	case errors.Is(err, errMissing):
		return nil, fault.New(fault.Unavailable, "%s %s: %w", kind, change.ShortHash(id), err)
	case errors.Is(err, errOversize):
		return nil, fault.New(fault.Invalid, "%s %s is larger than the limit of %d MB", kind, change.ShortHash(id), maxMetadataBytes>>20)
	case err != nil:
		return nil, fmt.Errorf("read %s %s: %w", kind, change.ShortHash(id), err)
	case found.kind != kind:
		return nil, fault.New(fault.Invalid, "%s is a %s, not a %s", change.ShortHash(id), found.kind, kind)
	}
	return found.data, nil
}

// IsMissing reports whether err was caused by an object that the clone lacks.
func IsMissing(err error) bool { return errors.Is(err, errMissing) }

// IsShallow reports whether the clone lacks the older part of its history.
func (r *Repository) IsShallow() bool { return r.noteShallowBoundary() != "" }
