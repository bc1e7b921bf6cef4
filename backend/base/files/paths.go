package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// IsMissing reports whether nothing is at a path.
func IsMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// FullPath is the same however a file is named.
func FullPath(path string) string {
	path, _ = filepath.Abs(path) // fails only with no current folder, and then so does reading
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(folder, filepath.Base(path))
	}
	return filepath.ToSlash(path)
}

// RelativeTo cuts a root, which may be "", off a full path.
func RelativeTo(root, path string) string {
	if root == "" {
		return path
	}
	return strings.TrimPrefix(path, filepath.ToSlash(root)+"/")
}

// ExpandHome reads "~/" as the user's home.
func ExpandHome(path string) string {
	if rest, fromHome := strings.CutPrefix(path, "~/"); fromHome {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}
