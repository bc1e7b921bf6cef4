package scanner

import (
	"maps"
	"path"
	"slices"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/change"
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
			return nil, fault.New(
				fault.Invalid,
				"%s has an unresolved conflict; resolve and stage it, or review the uncommitted work instead",
				staged.path,
			)
		}
		if !staged.intentOnly {
			files[staged.path] = staged.entry
		}
	}
	base, committed, err := r.headFiles()
	if err != nil {
		return nil, err
	}
	result := &change.Change{Origin: change.FromStaged, Base: base}
	return result, r.compareFiles(result, committed, files)
}

// WorktreeChange compares the files on disk with HEAD: staged, unstaged, and untracked unless ignored.
func (r *Repository) WorktreeChange() (*change.Change, error) {
	index, err := r.index()
	if err != nil {
		return nil, err
	}
	base, committed, err := r.headFiles()
	if err != nil {
		return nil, err
	}
	tracked := make(map[string]bool, len(index))
	for _, staged := range index {
		tracked[staged.path] = true
	}
	for name := range r.untracked(tracked) {
		index = append(index, indexEntry{path: name})
	}
	disk, files := newCheckout(r.Location), make(map[string]entry, len(index))
	for _, staged := range index {
		files[staged.path] = disk.current(staged, committed[staged.path])
	}
	result := &change.Change{Origin: change.FromWorktree, Base: base}
	return result, r.compareFiles(result, committed, files)
}

func (r *Repository) index() ([]indexEntry, error) {
	if r.WorkTree == "" {
		return nil, fault.New(fault.Invalid, "%s is a bare repository, so it has no staged or uncommitted work", r.Root())
	}
	// git goes first, since go-git drops the mark on files that are assumed unchanged.
	entries, err := plumbingIndex(r.Location)
	if err == nil || r.objectsViaGit || r.hookIndex() != "" {
		return entries, err
	}
	if entries, nativeErr := goGitIndex(r.Location); nativeErr == nil {
		return entries, nil
	}
	if !gitInstalled() {
		return nil, needsGit("a split or sparse index")
	}
	return nil, err
}

// headFiles lists what HEAD holds, which is nothing before the first commit.
func (r *Repository) headFiles() (hash string, files map[string]entry, err error) {
	head, err := r.Resolve("HEAD")
	if fault.Is(err, fault.NotFound) {
		return "", nil, nil
	}
	if err != nil {
		return "", nil, err
	}
	files, err = r.entriesOf(head.Tree)
	return head.Hash, files, err
}

func (r *Repository) compareFiles(into *change.Change, before, after map[string]entry) error {
	source := r.borrow()
	defer r.release(source)
	diff := &treeDiff{source: source, attributes: map[string]entry{}}
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if path.Base(name) == attributesFile {
			diff.attributes[folderOf(name)] = after[name]
		}
		if before[name] != after[name] {
			diff.changes = append(diff.changes, pathChange{path: name, old: before[name], new: after[name]})
		}
	}
	return r.loadFiles(into, diff)
}
