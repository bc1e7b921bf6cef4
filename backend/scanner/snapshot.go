package scanner

import (
	"quorum/backend/change"
	"quorum/backend/text"
)

// FilesAt maps the path of each ordinary file in a commit to its blob.
func (r *Repository) FilesAt(hash string) (map[string]string, error) {
	commit, err := r.Commit(hash)
	if err != nil {
		return nil, err
	}
	source := r.borrow()
	defer r.giveBack(source)
	diff, err := diffTrees(source, "", commit.Tree)
	files := make(map[string]string, len(diff.changes))
	for _, c := range diff.changes {
		if c.new.mode == modeFile || c.new.mode == modeExecutable {
			files[text.Repair(c.path)] = c.new.id
		}
	}
	return files, err
}

// Text returns a blob's text. It is false for one that is binary, too large or absent.
func (r *Repository) Text(blob string) (string, bool) {
	source := r.borrow()
	defer r.giveBack(source)
	content, form, err := (&fileLoader{repository: r, source: source, budget: maxFileBytes}).load(entry{mode: modeFile, id: blob})
	if err != nil || form != change.Text {
		return "", false
	}
	return content.Text, true
}
