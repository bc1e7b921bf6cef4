// Package files reads users' files within a limit, writes exports so that a failure leaves no half file,
// and names them so that no name steers a path.
package files

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/natefinch/atomic"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
)

// forAll is cut down by the user's umask: an export is made to be shared.
const forAll = 0o666

// Write replaces the file at path, or leaves it as it was. Missing folders are made.
func Write(path string, data []byte) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return explain(path, os.WriteFile(path, data, forAll)) // a device or a pipe must not be replaced
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return WriteAll(filepath.Dir(path), map[string][]byte{filepath.Base(path): data})
}

// WriteAll writes files into one folder. None takes its place until all are on the disk.
func WriteAll(folder string, contents map[string][]byte) (err error) {
	if _, missing := os.Stat(folder); missing != nil {
		defer func() {
			if err != nil {
				_ = os.Remove(folder) // only if it was made here, and is still empty
			}
		}()
	}
	drafts := map[string]string{}
	for name, data := range contents {
		path := filepath.Join(folder, name)
		draft := filepath.Join(folder, ".quorum-"+rand.Text()[:10]+".tmp")
		defer os.Remove(draft)
		if err := writeDraft(draft, path, data); err != nil {
			return explain(path, err)
		}
		drafts[path] = draft
	}
	for path, draft := range drafts {
		if err := atomic.ReplaceFile(draft, path); err != nil {
			return explain(path, err)
		}
	}
	return nil
}

func writeDraft(draft, path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(draft), forAll|0o111); err != nil {
		return err
	}
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, forAll)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	// Only a file that replaces another has something to lose in a power cut, and syncing is slow.
	if existing, missing := os.Stat(path); err == nil && missing == nil {
		_ = file.Chmod(existing.Mode().Perm()) // some file systems have no modes
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// explain drops the draft's name from an error, and words the usual causes.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		err = errors.New("the disk is full")
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		err = errors.New("its folder is not writable (" + err.Error() + ")")
	case errors.Is(err, syscall.ENOTDIR):
		err = errors.New("part of its path is a file, not a folder")
	}
	return fault.New(fault.Unavailable, "cannot write %s: %w", path, err)
}

// Name joins parts into one harmless file name: lower-case letters and digits, with hyphens between.
func Name(parts ...string) string {
	const longest = 60
	words := text.Words(strings.ToLower(strings.Join(parts, " ")))
	name := []rune(strings.Join(words, "-"))
	return strings.TrimSuffix(string(name[:min(longest, len(name))]), "-")
}
