package scanner

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"quorum/backend/base/linediff"
	"quorum/backend/base/text"
	"quorum/backend/change"
)

// fileLoader reads the files of one change, within one budget of bytes.
type fileLoader struct {
	repository *Repository
	source     objectSource
	budget     int
}

// loadFiles fills in a change's files and attributes from a list of differing paths.
func (r *Repository) loadFiles(into *change.Change, diff *treeDiff) error {
	loader := &fileLoader{repository: r, source: diff.source, budget: maxChangeBytes}
	into.Attributes = r.WithOwnAttributes(map[string]string{})
	for folder, file := range diff.attributes {
		if content, _, err := loader.load(file); err == nil {
			into.Attributes[text.Repair(folder)] = content.Text
		}
	}
	for _, differing := range pairIdentical(diff.changes) {
		file, err := loader.file(differing)
		if err != nil {
			return err
		}
		into.Files = append(into.Files, file)
	}
	into.Files = pairSimilar(into.Files)
	for _, file := range into.Files {
		if file.Old != file.New {
			file.Edits = linediff.Diff(file.Old.Lines, file.New.Lines)
		}
	}
	slices.SortFunc(into.Files, func(a, b *change.File) int { return strings.Compare(a.Path, b.Path) })
	return nil
}

func (l *fileLoader) file(c pathChange) (*change.File, error) {
	file := &change.File{
		Path: text.Repair(c.path), OldPath: text.Repair(c.oldPath), Status: change.Modified,
		ModeChanged: c.old.mode != 0 && c.new.mode != 0 && c.old.mode != c.new.mode,
	}
	switch {
	case c.oldPath != "":
		file.Status = change.Renamed
	case c.old.mode == 0:
		file.Status = change.Added
	case c.new.mode == 0:
		file.Status = change.Deleted
	}
	before, oldForm, err := l.load(c.old)
	if err != nil {
		return nil, err
	}
	after, newForm, err := l.load(c.new)
	if err != nil {
		return nil, err
	}
	file.Old, file.New, file.Form = before, after, newForm
	if newForm == change.Text || oldForm == change.LFSPointer {
		file.Form = oldForm
	}
	if file.Form != change.Text {
		file.Old, file.New = &change.Content{ID: c.old.id}, &change.Content{ID: c.new.id}
	} else if c.new.onDisk != "" && strings.Contains(after.Text, "\r\n") && !strings.Contains(before.Text, "\r\n") {
		// core.autocrlf checks files out with CRLF; the filter that would undo it is not run.
		file.New = change.NewContent("", strings.ReplaceAll(after.Text, "\r\n", "\n"))
	}
	return file, nil
}

func (l *fileLoader) load(e entry) (*change.Content, change.Form, error) {
	const bytesPerLine = 16
	none := &change.Content{}
	switch e.mode {
	case 0:
		return none, change.Text, nil
	case modeSubmodule:
		return none, change.Submodule, nil
	case modeSymlink:
		return none, change.Symlink, nil
	}
	limit := min(maxFileBytes, l.budget)
	content, cached := l.repository.contents.Get(e.id)
	if !cached {
		data, err := l.read(e, limit)
		switch {
		case errors.Is(err, errOversize):
			return none, change.Oversize, nil
		case errors.Is(err, errMissing), errors.Is(err, fs.ErrPermission):
			return none, change.Unavailable, nil
		case err != nil:
			return nil, "", err
		case text.IsBinary(data):
			return none, change.Binary, nil
		}
		content = change.NewContent(e.id, text.Decode(data))
	}
	size := len(content.Text) + bytesPerLine*len(content.Lines)
	if !cached && e.id != "" {
		l.repository.contents.Put(e.id, content, size)
	}
	switch {
	case len(content.Text) > limit:
		return none, change.Oversize, nil
	case isLFSPointer(content):
		return none, change.LFSPointer, nil
	}
	l.budget -= size
	return content, change.Text, nil
}

func isLFSPointer(content *change.Content) bool {
	return strings.HasPrefix(content.Text, "version https://git-lfs.github.com/spec/")
}

func (l *fileLoader) read(e entry, limit int) ([]byte, error) {
	if e.onDisk == "" {
		found, err := l.source.read(e.id, limit)
		return found.data, err
	}
	if info, err := os.Stat(e.onDisk); err == nil && info.Size() > int64(limit) {
		return nil, errOversize
	}
	return os.ReadFile(e.onDisk)
}
