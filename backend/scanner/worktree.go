package scanner

import (
	"bytes"
	"cmp"
	"crypto/sha1" //nolint:gosec // git's object names
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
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
	files, tracked := map[string]entry{}, map[string]bool{}
	for _, staged := range index {
		tracked[staged.path] = true
		if current, present := r.onDisk(staged, indexWritten); present {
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
	if !r.viaGit {
		if entries, err := goGitIndex(r.Location); err == nil {
			return entries, nil
		}
		if !gitInstalled() {
			return nil, needsGit("a split or sparse index")
		}
	}
	return plumbingIndex(r.Location)
}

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
	var data []byte
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		target, _ := os.Readlink(name) // an unreadable link counts as changed
		current.mode, data = modeSymlink, []byte(target)
	case !info.Mode().IsRegular():
		return entry{}, false
	case staged.mode != 0 && info.Size() <= maxChangeBytes:
		data, _ = os.ReadFile(name) // an unreadable file counts as changed, and is reported when loaded
		if runtime.GOOS == "windows" {
			current.mode = staged.mode
		}
	}
	if staged.mode != 0 && (hashesTo(data, staged.id) || hashesTo(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), staged.id)) {
		return entry{mode: current.mode, id: staged.id}, true
	}
	return current, true
}

func hashesTo(data []byte, id string) bool {
	hash := sha1.New() //nolint:gosec // git's object names
	if len(id) == 2*sha256.Size {
		hash = sha256.New()
	}
	hash.Write(fmt.Appendf(nil, "blob %d\x00", len(data)))
	hash.Write(data)
	return hex.EncodeToString(hash.Sum(nil)) == id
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
