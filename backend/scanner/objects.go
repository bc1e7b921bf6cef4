package scanner

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"quorum/backend/fault"
)

var (
	errMissing  = errors.New("object is not in this clone")
	errOversize = errors.New("object is too large")
)

// object is a raw git object. Its kind is "commit", "tree", "blob" or "tag".
type object struct {
	kind string
	data []byte
}

// objectSource reads objects for one goroutine at a time.
type objectSource interface {
	// read fails with errMissing, or with errOversize for an object over limit bytes.
	read(id string, limit int) (object, error)
	close()
}

// layeredSource reads through go-git, and turns to the installed git for what go-git cannot read.
type layeredSource struct {
	location Location
	packs    []string
	native   *goGitSource
	fallback *catFile
}

func newLayeredSource(location Location) *layeredSource {
	return &layeredSource{
		location: location, packs: listPacks(location),
		native: newGoGitSource(location), fallback: &catFile{location: location},
	}
}

func (s *layeredSource) read(id string, limit int) (object, error) {
	found, err := s.native.read(id, limit)
	if err == nil || errors.Is(err, errOversize) {
		return found, err
	}
	// A gc or a fetch replaces packs under an open reader.
	if packs := listPacks(s.location); !slices.Equal(packs, s.packs) {
		s.native.close()
		s.packs, s.native = packs, newGoGitSource(s.location)
		return s.read(id, limit)
	}
	foreignPack := slices.ContainsFunc(s.packs, func(name string) bool { return !strings.HasPrefix(name, "pack-") })
	if errors.Is(err, errMissing) && !foreignPack {
		return object{}, err
	}
	if gitInstalled() {
		return s.fallback.read(id, limit)
	}
	if foreignPack {
		return object{}, needsGit("packs written by `git maintenance`")
	}
	return object{}, fault.New(fault.Unavailable, "cannot read object %s (%w); install git so that Quorum can read through it", id, err)
}

func (s *layeredSource) close() {
	s.native.close()
	s.fallback.close()
}

func listPacks(location Location) []string {
	var names []string
	for _, dir := range location.objectDirs() {
		entries, _ := os.ReadDir(filepath.Join(dir, "pack")) // a new repository may have no such folder
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), ".idx") {
				names = append(names, entry.Name())
			}
		}
	}
	return names
}

func needsGit(feature string) error {
	return fault.New(fault.Unavailable, "this repository uses %s, which Quorum reads through git; install git and put it on PATH", feature)
}
