package scanner

import (
	"bytes"
	"cmp"
	"crypto/sha1" //nolint:gosec // git's object names
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"quorum/backend/change"
	"quorum/backend/fault"
)

// indexEntry is a path in the staging area. Its size and time are those of the file when it was staged.
type indexEntry struct {
	entry
	path                                    string
	conflicted, outsideCheckout, intentOnly bool
	size                                    int64
	modified                                time.Time
}

// StagedChange compares the staging area with HEAD.
func (r *Repository) StagedChange() (*change.Change, error) {
	index, err := r.index()
	if err != nil {
		return nil, err
	}
	files := map[string]entry{}
	for _, staged := range index {
		if staged.conflicted {
			return nil, fault.New(fault.Invalid, "%s has an unresolved conflict; resolve and stage it, or review the uncommitted work instead", staged.path)
		}
		if !staged.intentOnly {
			files[staged.path] = staged.entry
		}
	}
	return r.compareWithHead(change.FromStaged, files)
}

// WorktreeChange compares the files on disk with HEAD: staged, unstaged, and untracked unless ignored.
func (r *Repository) WorktreeChange() (*change.Change, error) {
	index, err := r.index()
	if err != nil {
		return nil, err
	}
	var indexWritten time.Time
	if info, err := os.Stat(filepath.Join(r.GitDir, "index")); err == nil {
		indexWritten = info.ModTime()
	}
	trustModes := runtime.GOOS != "windows" && !modesIgnored.MatchString(readOptional(filepath.Join(r.CommonDir, "config")))
	files, tracked := map[string]entry{}, map[string]bool{}
	for _, staged := range index {
		tracked[staged.path] = true
		if current, present := r.onDisk(staged, indexWritten); present {
			if !trustModes && current.mode != modeSymlink && staged.mode != modeSymlink {
				current.mode = staged.mode
			}
			files[staged.path] = current
		}
	}
	for name := range r.untracked(tracked) {
		if current, present := r.onDisk(indexEntry{path: name}, indexWritten); present {
			files[name] = current
		}
	}
	return r.compareWithHead(change.FromWorktree, files)
}

func (r *Repository) index() ([]indexEntry, error) {
	if r.WorkTree == "" {
		return nil, fault.New(fault.Invalid, "%s is a bare repository, so it has no staged or uncommitted work", r.Root())
	}
	// git goes first, since go-git drops the mark on files that are assumed unchanged.
	entries, err := plumbingIndex(r.Location)
	if err == nil || r.viaGit {
		return entries, err
	} else if entries, nativeErr := goGitIndex(r.Location); nativeErr == nil {
		return entries, nil
	} else if !gitInstalled() {
		return nil, needsGit("a split or sparse index")
	}
	return nil, err
}

var modesIgnored = regexp.MustCompile(`(?im)^\s*filemode\s*=\s*(false|no|off|0)\b`)

// onDisk returns the staged entry if the file is unchanged, and otherwise one that points at the file.
func (r *Repository) onDisk(staged indexEntry, indexWritten time.Time) (entry, bool) {
	if staged.outsideCheckout || staged.mode == modeSubmodule {
		return staged.entry, true
	}
	name := filepath.Join(r.WorkTree, filepath.FromSlash(staged.path))
	info, err := os.Lstat(name)
	if err != nil || !filepath.IsLocal(staged.path) {
		return entry{}, false
	}
	// As in git, a file written in the same instant as the index cannot be trusted by its time.
	if !staged.intentOnly && info.Size() == staged.size && info.ModTime().Equal(staged.modified) && staged.modified.Before(indexWritten) {
		return staged.entry, true
	}
	current := entry{mode: canonicalMode(uint32(info.Mode().Perm())), onDisk: name}
	same := false
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		target, _ := os.Readlink(name) // an unreadable link counts as changed
		current.mode, same = modeSymlink, hashesTo(strings.NewReader(target), int64(len(target)), staged.id)
	case !info.Mode().IsRegular():
		return entry{}, false
	case staged.mode != 0:
		same = holds(name, info.Size(), staged)
	}
	if same {
		return entry{mode: current.mode, id: staged.id}, true
	}
	return current, true
}

// holds reports whether a file has what was staged. An unreadable one counts as changed, and is reported when loaded.
func holds(name string, size int64, staged indexEntry) bool {
	if size <= maxFileBytes {
		data, err := os.ReadFile(name)
		plain := bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		return err == nil && (hashesTo(bytes.NewReader(data), int64(len(data)), staged.id) || hashesTo(bytes.NewReader(plain), int64(len(plain)), staged.id))
	}
	// The index keeps 32 bits of a size, and 0 where it does not know.
	if staged.size != 0 && uint32(size) != uint32(staged.size) {
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	return hashesTo(file, size, staged.id)
}

func hashesTo(content io.Reader, size int64, id string) bool {
	hash := sha1.New() //nolint:gosec // git's object names
	if len(id) == 2*sha256.Size {
		hash = sha256.New()
	}
	hash.Write(fmt.Appendf(nil, "blob %d\x00", size))
	_, err := io.Copy(hash, content)
	return err == nil && hex.EncodeToString(hash.Sum(nil)) == id
}

func (r *Repository) compareWithHead(origin change.Origin, files map[string]entry) (*change.Change, error) {
	result, headTree := &change.Change{Origin: origin}, ""
	if head, err := r.Resolve("HEAD"); err == nil {
		result.Base, headTree = head.Hash, head.Tree
	} else if !fault.Is(err, fault.NotFound) {
		return nil, err
	}
	source := r.borrow()
	defer r.giveBack(source)
	diff, err := diffTrees(source, headTree, "")
	if err != nil {
		return nil, err
	}
	committed := map[string]entry{}
	for _, c := range diff.changes {
		committed[c.path] = c.old
		files[c.path] = cmp.Or(files[c.path], entry{})
	}
	diff.changes = nil
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Base(name) == attributesFile {
			diff.attributes[folderOf(name)] = cmp.Or(files[name].id, committed[name].id)
		}
		if files[name] != committed[name] {
			diff.changes = append(diff.changes, pathChange{path: name, old: committed[name], new: files[name]})
		}
	}
	return result, r.loadFiles(result, diff)
}
