package change

import (
	"path"
	"strings"
)

// Tree is all the files of one commit. It lets a reviewer look beyond the diff.
type Tree interface {
	// Walk shows visit the names of each folder's files, the root ("") first. It leaves out a folder's subfolders if visit returns false.
	// The names are shared, so visit may not change them.
	Walk(visit func(folder string, files []string) bool)
	// Read returns a file's text, or nil if the file is absent, binary or too large.
	Read(path string) *Content
}

// CommonFolder is the deepest that holds all of some files, with its slash, or "".
func CommonFolder(paths []string) string {
	common, _ := path.Split(paths[0])
	for _, file := range paths {
		for !strings.HasPrefix(file, common) {
			common, _ = path.Split(strings.TrimSuffix(common, "/"))
		}
	}
	return common
}
