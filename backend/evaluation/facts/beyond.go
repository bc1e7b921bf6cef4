package facts

import (
	"path"
	"sync"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// Neighbour is a file of the repository as it stands after the change, whether or not the change touched it.
type Neighbour struct {
	Path string
	*syntax.File
}

// SeesRepository is false for a diff file and for a first commit, where there is nothing beyond the change to look at.
func (c *Change) SeesRepository() bool { return c.Change.BaseTree != nil }

// FindPaths lists the repository's files that keep accepts, as they are after the change, the changed ones first.
// It leaves out vendored folders, and reads no file.
func (c *Change) FindPaths(keep func(folder, name string) bool) []string {
	var paths []string
	for _, file := range c.Files {
		folder, name := path.Split(file.Path)
		if file.Status != change.Deleted && keep(path.Clean("/" + folder)[1:], name) {
			paths = append(paths, file.Path)
		}
	}
	c.walkOwnFolders(func(folder string, names []string) {
		for _, name := range names {
			if keep(folder, name) && !c.touches(path.Join(folder, name)) {
				paths = append(paths, path.Join(folder, name))
			}
		}
	})
	return paths
}

// walkOwnFolders shows visit each folder as it was before the change, vendored ones aside. A diff file has none.
func (c *Change) walkOwnFolders(visit func(folder string, names []string)) {
	if !c.SeesRepository() {
		return
	}
	c.Change.BaseTree.Walk(func(folder string, names []string) bool {
		if isVendorFolder(folder) {
			return false
		}
		visit(folder, names)
		return true
	})
}

// indexPaths maps each changed file's path, and its old one, to the file.
func indexPaths(files []*change.File) map[string]*change.File {
	byPath := make(map[string]*change.File, len(files))
	for _, file := range files {
		if file.OldPath != "" {
			byPath[file.OldPath] = file
		}
	}
	for _, file := range files {
		byPath[file.Path] = file
	}
	return byPath
}

func (c *Change) touches(file string) bool { return c.byPath[file] != nil }

// ReadText returns a file's text after the change, or nil. It costs much less than Open, so use it to see whether a file is worth opening.
func (c *Change) ReadText(file string) *change.Content {
	changed := c.byPath[file]
	switch {
	case changed != nil && changed.Path == file && changed.Status != change.Deleted:
		return changed.New
	case changed != nil || !c.SeesRepository():
		return nil
	}
	return c.Change.BaseTree.Read(file)
}

// existence answers whether the repository has a file before or after the change, and reads each only once.
func (c *Change) existence() func(file string) bool {
	var known sync.Map
	return func(file string) bool {
		exists, asked := known.Load(file)
		if !asked {
			exists = c.touches(file) || c.ReadText(file) != nil
			known.Store(file, exists)
		}
		return exists == true
	}
}

// Open reads a file's structure after the change, or returns nil.
func (c *Change) Open(file string) *Neighbour {
	content := c.ReadText(file)
	if content == nil {
		return nil
	}
	return &Neighbour{file, c.reader.analyze(content, syntax.ForFile(file, content))}
}

// KindOfPath says what an unchanged file is for, from its path alone.
func (c *Change) KindOfPath(file string) (Kind, Role) {
	return c.classifier.classify(&change.File{Path: file, Form: change.Text, New: &change.Content{}})
}
