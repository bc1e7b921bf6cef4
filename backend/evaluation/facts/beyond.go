package facts

import (
	"path"
	"slices"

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
	if !c.SeesRepository() {
		return paths
	}
	c.Change.BaseTree.Walk(func(folder string, names []string) bool {
		if vendorFolders[path.Base(folder)] {
			return false
		}
		for _, name := range names {
			if keep(folder, name) && !c.touches(path.Join(folder, name)) {
				paths = append(paths, path.Join(folder, name))
			}
		}
		return true
	})
	return paths
}

func (c *Change) touches(file string) bool {
	return slices.ContainsFunc(c.Files, func(f *File) bool { return f.Path == file || f.OldPath == file })
}

// ReadText returns a file's text after the change, or nil. It costs much less than Open, so use it to see whether a file is worth opening.
func (c *Change) ReadText(file string) *change.Content {
	at := slices.IndexFunc(c.Files, func(f *File) bool { return f.Path == file })
	switch {
	case at >= 0 && c.Files[at].Status != change.Deleted:
		return c.Files[at].New
	case c.touches(file) || !c.SeesRepository():
		return nil
	}
	return c.Change.BaseTree.Read(file)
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
