package scanner

import (
	"encoding/hex"
	"path"
	"slices"
	"strings"

	"quorum/backend/base/fault"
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
	files, subfolders []string
	// blobs has the files' raw ids, end to end, since few of them are asked for.
	blobs []byte
	trees []string
}

func (r *Repository) folder(id string) *folder {
	const bytesPerEntry = 80
	listing, cached := r.folders.Get(id)
	if cached {
		return listing
	}
	source := r.borrow()
	defer r.release(source)
	listing = &folder{}
	cursor, err := openTree(source, id)
	for ; err == nil && cursor.mode != 0; err = cursor.next() {
		name := text.Repair(string(cursor.name))
		if cursor.mode == modeTree {
			listing.subfolders = append(listing.subfolders, name)
			listing.trees = append(listing.trees, cursor.entry().id)
		} else if (entry{mode: cursor.mode}).isFile() {
			listing.files = append(listing.files, name)
			listing.blobs = append(listing.blobs, cursor.id...)
		}
	}
	if err == nil {
		r.folders.Put(id, listing, bytesPerEntry*(1+len(listing.files)+2*len(listing.trees)))
	}
	return listing
}

func (f *folder) blob(file int) string {
	idBytes := len(f.blobs) / len(f.files)
	return hex.EncodeToString(f.blobs[file*idBytes:][:idBytes])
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

// blobOf is "" for a file that is not there.
func (t baseTree) blobOf(file string) string {
	listing := t.repository.folder(t.id)
	names := strings.Split(file, "/")
	for _, name := range names[:len(names)-1] {
		at := slices.Index(listing.subfolders, name)
		if at < 0 {
			return ""
		}
		listing = t.repository.folder(listing.trees[at])
	}
	if at := slices.Index(listing.files, names[len(names)-1]); at >= 0 {
		return listing.blob(at)
	}
	return ""
}

func (t baseTree) Read(file string) *change.Content {
	const largest = 1 << 20
	blob := t.blobOf(file)
	if blob == "" {
		return nil
	}
	source := t.repository.borrow()
	defer t.repository.release(source)
	loader := &fileLoader{repository: t.repository, source: source, budget: largest}
	content, form, err := loader.load(entry{mode: modeFile, id: blob})
	if err != nil || form != change.Text {
		return nil
	}
	return content
}

// FileAt is the text of a file in a commit, or "" if it is not there or the hash is "". Unlike a change's BaseTree, it fails
// if the file is there and cannot be read.
func (r *Repository) FileAt(hash, file string) (string, error) {
	if hash == "" {
		return "", nil
	}
	commit, err := r.Commit(hash)
	if err != nil {
		return "", err
	}
	tree := baseTree{r, commit.Tree}
	if tree.blobOf(file) == "" {
		return "", nil
	}
	content := tree.Read(file)
	if content == nil {
		return "", fault.New(fault.Unavailable, "%s of %s is not a text under 1 MB, or this partial clone lacks it", file, change.ShortHash(hash))
	}
	return content.Text, nil
}

// AttributesOfBase is a change's Attributes as they were before it.
func (r *Repository) AttributesOfBase(c *change.Change) (attributes map[string]string, err error) {
	attributes = r.WithOwnAttributes(map[string]string{})
	for _, file := range c.Files {
		for folder, isRead := file.Path, false; folder != "" && !isRead; {
			folder = folderOf(folder)
			_, isRead = attributes[folder]
			if !isRead {
				attributes[folder], err = r.FileAt(c.Base, path.Join(folder, attributesFile))
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return attributes, nil
}
