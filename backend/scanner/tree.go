package scanner

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"path"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
)

const (
	modeTree       = 0o040000
	modeFile       = 0o100644
	modeExecutable = 0o100755
	modeSymlink    = 0o120000
	modeSubmodule  = 0o160000

	maxTreeDepth = 512
	// maxChangedPaths stops a tree that names the same subtrees over and over from filling memory.
	maxChangedPaths = 500_000
)

// entry is one version of a path. The zero entry means that the path is absent.
type entry struct {
	mode uint32
	id   string
	// onDisk is set in place of id for a file in the working tree.
	onDisk string
}

// isFile is false for a folder, a link, a submodule and an absent path.
func (e entry) isFile() bool { return e.mode == modeFile || e.mode == modeExecutable }

// pathChange is a path whose two versions differ. oldPath is set once a rename is found.
type pathChange struct {
	path, oldPath string
	old, new      entry
}

// canonicalMode folds the odd permissions that old tools wrote, as git does.
func canonicalMode(mode uint32) uint32 {
	switch kind := mode & 0o170000; {
	case kind == modeTree || kind == modeSymlink || kind == modeSubmodule:
		return kind
	case mode&0o100 != 0:
		return modeExecutable
	}
	return modeFile
}

// treeCursor steps through a raw tree without allocating. Its mode is 0 past the end.
type treeCursor struct {
	rest     []byte
	idBytes  int
	mode     uint32
	name, id []byte
}

func openTree(source objectSource, id string) (*treeCursor, error) {
	if id == "" {
		return &treeCursor{}, nil
	}
	data, err := readAs(source, id, "tree")
	if IsMissing(err) && isEmptyTree(id) {
		return &treeCursor{}, nil
	}
	if err != nil {
		return nil, err
	}
	cursor := &treeCursor{rest: data, idBytes: len(id) / 2}
	return cursor, cursor.next()
}

// isEmptyTree knows the one object that git never needs to store.
func isEmptyTree(id string) bool {
	return id == "4b825dc642cb6eb9a060e54bf8d69288fbee4904" || id == "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321"
}

func (c *treeCursor) next() error {
	c.mode = 0
	if len(c.rest) == 0 {
		return nil
	}
	space, nul := bytes.IndexByte(c.rest, ' '), bytes.IndexByte(c.rest, 0)
	if space < 1 || nul < space || nul+1+c.idBytes > len(c.rest) {
		return fault.New(fault.Invalid, "a tree object is malformed; run `git fsck` for details")
	}
	var mode uint32
	for _, digit := range c.rest[:space] {
		mode = mode<<3 | uint32(digit&7)
	}
	c.mode, c.name = canonicalMode(mode), c.rest[space+1:nul]
	c.id, c.rest = c.rest[nul+1:nul+1+c.idBytes], c.rest[nul+1+c.idBytes:]
	return nil
}

func (c *treeCursor) entry() entry { return entry{mode: c.mode, id: hex.EncodeToString(c.id)} }

// order compares two cursors as git sorts entries: a folder's name ends in a slash, and the end comes last.
func (c *treeCursor) order(other *treeCursor) int {
	if c.mode == 0 || other.mode == 0 {
		return cmp.Compare(other.mode, c.mode)
	}
	shared := min(len(c.name), len(other.name))
	if order := bytes.Compare(c.name[:shared], other.name[:shared]); order != 0 {
		return order
	}
	return cmp.Compare(c.nameByte(shared), other.nameByte(shared))
}

func (c *treeCursor) nameByte(at int) byte {
	switch {
	case at < len(c.name):
		return c.name[at]
	case c.mode == modeTree:
		return '/'
	}
	return 0
}

// treeDiff gathers the differences between two trees, entering only the folders that differ.
type treeDiff struct {
	source  objectSource
	changes []pathChange
	// attributes maps each folder entered to its .gitattributes on the new side.
	attributes map[string]entry
}

func diffTrees(source objectSource, oldID, newID string) (*treeDiff, error) {
	diff := &treeDiff{source: source, attributes: map[string]entry{}}
	return diff, diff.compare("", oldID, newID)
}

func (d *treeDiff) compare(folder, oldID, newID string) error {
	if len(d.changes) > maxChangedPaths || strings.Count(folder, "/") > maxTreeDepth {
		return fault.New(
			fault.Invalid,
			"the change is too large to read: over %s files or %d folders deep",
			text.Number(maxChangedPaths),
			maxTreeDepth,
		)
	}
	before, err := openTree(d.source, oldID)
	if err != nil {
		return err
	}
	after, err := openTree(d.source, newID)
	for err == nil && (before.mode != 0 || after.mode != 0) {
		order := before.order(after)
		if order >= 0 && after.mode != modeTree && string(after.name) == attributesFile {
			d.attributes[folder] = after.entry()
		}
		switch {
		case order < 0:
			err = cmp.Or(d.record(folder, before.name, before.entry(), entry{}), before.next())
		case order > 0:
			err = cmp.Or(d.record(folder, after.name, entry{}, after.entry()), after.next())
		case before.mode != after.mode || !bytes.Equal(before.id, after.id):
			err = cmp.Or(d.record(folder, after.name, before.entry(), after.entry()), before.next(), after.next())
		default:
			err = cmp.Or(before.next(), after.next())
		}
	}
	return err
}

const attributesFile = ".gitattributes"

func (d *treeDiff) record(folder string, name []byte, before, after entry) error {
	full := string(name)
	if folder != "" {
		full = folder + "/" + full
	}
	if before.mode == modeTree || after.mode == modeTree {
		return d.compare(full, before.id, after.id)
	}
	d.changes = append(d.changes, pathChange{path: full, old: before, new: after})
	return nil
}

// folderOf is path.Dir with "" for the root.
func folderOf(file string) string {
	folder, _ := path.Split(file)
	return strings.TrimSuffix(folder, "/")
}
