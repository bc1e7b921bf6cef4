package scanner

import (
	"cmp"
	"crypto"
	"crypto/sha1" //nolint:gosec // git's object names
	"errors"
	"io"
	"path/filepath"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing"
	gitcache "github.com/go-git/go-git/v5/plumbing/cache"
	"github.com/go-git/go-git/v5/plumbing/hash"
	"github.com/go-git/go-git/v5/storage/filesystem"
	"github.com/go-git/go-git/v5/storage/filesystem/dotgit"
)

const deltaCacheBytes = 8 * gitcache.MiByte

func init() {
	// go-git hashes every object that it caches. Quorum only reads, so it has no use for the
	// slower collision-detecting SHA-1. Registering fails only for a nil function.
	_ = hash.RegisterHash(crypto.SHA1, sha1.New)
}

// goGitSource reads objects with go-git's storage alone, which never parses the repository's config.
type goGitSource struct {
	stores []*filesystem.ObjectStorage
	// failure is kept because go-git reports a pack that it cannot index once, and then calls its objects missing.
	failure error
}

func newGoGitSource(location Location) *goGitSource {
	source := &goGitSource{}
	deltas := gitcache.NewObjectLRU(deltaCacheBytes)
	for _, objects := range location.objectDirs() {
		dir := dotgit.New(osfs.New(filepath.Dir(objects)))
		options := filesystem.Options{MaxOpenDescriptors: 32, LargeObjectThreshold: maxFileBytes}
		source.stores = append(source.stores, filesystem.NewObjectStorageWithOptions(dir, deltas, options))
	}
	return source
}

func (s *goGitSource) read(id string, limit int) (object, error) {
	name := plumbing.NewHash(id)
	for _, store := range s.stores {
		encoded, err := store.EncodedObject(plumbing.AnyObject, name)
		if errors.Is(err, plumbing.ErrObjectNotFound) {
			continue
		}
		if err != nil {
			s.failure = err
			return object{}, err
		}
		if encoded.Size() > int64(limit) {
			return object{}, errOversize
		}
		reader, err := encoded.Reader()
		if err != nil {
			return object{}, err
		}
		data := make([]byte, encoded.Size())
		_, err = io.ReadFull(reader, data)
		return object{encoded.Type().String(), data}, errors.Join(err, reader.Close())
	}
	return object{}, cmp.Or(s.failure, errMissing)
}

func (s *goGitSource) close() {
	for _, store := range s.stores {
		_ = store.Close() // only read from
	}
}

func goGitStorage(location Location) *filesystem.Storage {
	files := dotgit.NewRepositoryFilesystem(osfs.New(location.GitDir), osfs.New(location.CommonDir))
	return filesystem.NewStorage(files, gitcache.NewObjectLRU(0))
}

func goGitRefs(location Location) (Refs, error) {
	refs := newRefs()
	all, err := goGitStorage(location).IterReferences()
	if err != nil {
		return refs, err
	}
	err = all.ForEach(func(ref *plumbing.Reference) error {
		if ref.Type() == plumbing.SymbolicReference {
			refs.symbolic[ref.Name().String()] = ref.Target().String()
		} else if !ref.Hash().IsZero() {
			refs.direct[ref.Name().String()] = ref.Hash().String()
		}
		return nil
	})
	return refs, err
}

func goGitIndex(location Location) ([]indexEntry, error) {
	index, err := goGitStorage(location).Index()
	if err != nil {
		return nil, err
	}
	entries := make([]indexEntry, len(index.Entries))
	for i, e := range index.Entries {
		entries[i] = indexEntry{
			path: e.Name, entry: entry{mode: canonicalMode(uint32(e.Mode)), id: e.Hash.String()},
			conflicted: e.Stage != 0, outsideCheckout: e.SkipWorktree, intentOnly: e.IntentToAdd,
			size: int64(e.Size), modified: e.ModifiedAt,
		}
	}
	return entries, nil
}
