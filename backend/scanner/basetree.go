package scanner

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/change"
)

// AddSurroundings gives a change the commits before it, and the files that it was made among.
func (r *Repository) AddSurroundings(c *change.Change) {
	c.Past = r.Past(c.Base)
	if c.Base == "" {
		return
	}
	base, err := r.Commit(c.Base)
	if err == nil {
		c.BaseTree = baseTree{r, base.Tree}
	}
}

// baseTree reads a commit's files as they are asked for. What a partial clone lacks is taken to be absent.
type baseTree struct {
	repository *Repository
	id         string
}

// folder is one tree object. Most are shared by many commits, so they are cached.
type folder struct {
	files, blobs      []string
	subfolders, trees []string
}

func (r *Repository) folder(id string) *folder {
	const bytesPerEntry = 130
	listing, cached := r.folders.Get(id)
	if cached {
		return listing
	}
	source := r.borrow()
	defer r.release(source)
	listing = &folder{}
	cursor, err := openTree(source, id)
	for ; err == nil && cursor.mode != 0; err = cursor.next() {
		name, child := text.Repair(string(cursor.name)), cursor.entry()
		if child.mode == modeTree {
			listing.subfolders = append(listing.subfolders, name)
			listing.trees = append(listing.trees, child.id)
		} else if child.isFile() {
			listing.files = append(listing.files, name)
			listing.blobs = append(listing.blobs, child.id)
		}
	}
	if err == nil {
		r.folders.Put(id, listing, bytesPerEntry*(1+len(listing.files)+len(listing.trees)))
	}
	return listing
}

func (t baseTree) Walk(visit func(folder string, files []string) bool) {
	// A tree can name the same subtree over and over.
	const mostFolders = 20_000
	type pending struct{ path, id string }
	queue := []pending{{"", t.id}}
	for at := 0; at < min(len(queue), mostFolders); at++ {
		listing := t.repository.folder(queue[at].id)
		if !visit(queue[at].path, listing.files) || len(queue) > mostFolders {
			continue
		}
		for i, name := range listing.subfolders {
			queue = append(queue, pending{path.Join(queue[at].path, name), listing.trees[i]})
		}
	}
}

func (t baseTree) Read(file string) *change.Content {
	const largest = 1 << 20
	listing := t.repository.folder(t.id)
	names := strings.Split(file, "/")
	for _, name := range names[:len(names)-1] {
		at := slices.Index(listing.subfolders, name)
		if at < 0 {
			return nil
		}
		listing = t.repository.folder(listing.trees[at])
	}
	at := slices.Index(listing.files, names[len(names)-1])
	if at < 0 {
		return nil
	}
	source := t.repository.borrow()
	defer t.repository.release(source)
	loader := &fileLoader{repository: t.repository, source: source, budget: largest}
	content, form, err := loader.load(entry{mode: modeFile, id: listing.blobs[at]})
	if err != nil || form != change.Text {
		return nil
	}
	return content
}
