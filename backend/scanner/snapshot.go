package scanner

import (
	"quorum/backend/base/text"
	"quorum/backend/change"
)

// FilesAt maps the path of each ordinary file in a commit to its blob.
func (r *Repository) FilesAt(hash string) (map[string]string, error) {
	commit, err := r.Commit(hash)
	if err != nil {
		return nil, err
	}
	entries, err := r.entriesOf(commit.Tree)
	files := make(map[string]string, len(entries))
	for path, e := range entries {
		if e.isFile() {
			files[text.Repair(path)] = e.id
		}
	}
	return files, err
}

// entriesOf lists all of a tree but its folders. What was found before an error is returned with it.
func (r *Repository) entriesOf(tree string) (map[string]entry, error) {
	source := r.borrow()
	defer r.release(source)
	diff, err := diffTrees(source, "", tree)
	entries := make(map[string]entry, len(diff.changes))
	for _, c := range diff.changes {
		entries[c.path] = c.new
	}
	return entries, err
}

// Text returns a blob's text. It is false for one that is binary, too large or absent.
func (r *Repository) Text(blob string) (string, bool) {
	source := r.borrow()
	defer r.release(source)
	content, form, err := (&fileLoader{repository: r, source: source, budget: maxFileBytes}).load(entry{mode: modeFile, id: blob})
	if err != nil || form != change.Text {
		return "", false
	}
	return content.Text, true
}
