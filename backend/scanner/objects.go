package scanner

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"quorum/backend/base/fault"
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

// layeredSource reads packs itself, the rest through go-git, and what that cannot read through the installed git.
type layeredSource struct {
	location Location
	packs    []string
	packed   *packSource
	native   *goGitSource
	fallback *catFile
}

func newLayeredSource(location Location, shelf *packCache) *layeredSource {
	packs := listPacks(location)
	return &layeredSource{
		location: location, packs: packs, packed: newPackSource(shelf, packs),
		native: newGoGitSource(location), fallback: &catFile{location: location},
	}
}

func (s *layeredSource) read(id string, limit int) (object, error) {
	found, packErr := s.packed.read(id, limit)
	if packErr == nil || errors.Is(packErr, errOversize) {
		return found, packErr
	}
	found, err := s.native.read(id, limit)
	if err == nil || errors.Is(err, errOversize) {
		return found, err
	}
	// A gc or a fetch replaces packs under an open reader.
	if packs := listPacks(s.location); !slices.Equal(packs, s.packs) {
		s.native.close()
		s.packed.close()
		s.packs = packs
		s.packed = newPackSource(s.packed.shelf, packs)
		s.native = newGoGitSource(s.location)
		return s.read(id, limit)
	}
	if errors.Is(err, errMissing) {
		if errors.Is(packErr, errMissing) {
			return object{}, err
		}
		err = packErr
	}
	if gitInstalled() {
		return s.fallback.read(id, limit)
	}
	return object{}, fault.New(fault.Unavailable, "cannot read object %s (%w); install git so that Quorum can read through it", id, err)
}

func (s *layeredSource) close() {
	s.packed.close()
	s.native.close()
	s.fallback.close()
}

func listPacks(location Location) []string {
	var names []string
	for _, dir := range location.objectDirs() {
		entries, _ := os.ReadDir(filepath.Join(dir, "pack")) // a new repository may have no such folder
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), ".idx") {
				names = append(names, filepath.Join(dir, "pack", entry.Name()))
			}
		}
	}
	return names
}
