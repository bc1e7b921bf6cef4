package service

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

func isGone(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// fullPath is the same however a file is named.
func fullPath(path string) string {
	path, _ = filepath.Abs(path) // fails only with no current folder, and then so does reading
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		path = filepath.Join(folder, filepath.Base(path))
	}
	return filepath.ToSlash(path)
}

func within(root, path string) string {
	if root == "" {
		return path
	}
	return strings.TrimPrefix(path, filepath.ToSlash(root)+"/")
}

func expandHome(path string) string {
	if rest, fromHome := strings.CutPrefix(path, "~/"); fromHome {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return path
}
