package codewave

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/change"
)

// Tree is what was read from a `.evaluated-commits` folder.
type Tree struct {
	Entries []Entry
	Plans   []Plan
	// OwnDrafts counts the OKR files that Quorum wrote, which are passed over.
	OwnDrafts int
	// Problems name the files that could not be read. The rest was read all the same.
	Problems []string
}

// Entry is one commit's folder.
type Entry struct {
	Directory string
	// Commit has what the files say. Its hash may be short, and is "" if they give none.
	Commit change.Commit
	// Uncommitted is set for staged or unstaged work and for a diff file, which no repository holds.
	Uncommitted bool

	latest *results
	runs   []run
}

// Locate finds the tree at or just under a folder.
func Locate(path string) (root string, found bool) {
	if _, err := os.Stat(filepath.Join(path, treeName)); err == nil {
		return filepath.Join(path, treeName), true
	}
	children, _ := os.ReadDir(path) // what cannot be listed is not a tree
	return path, filepath.Base(path) == treeName || holdsEvaluation(path) || slices.ContainsFunc(children, func(child os.DirEntry) bool {
		return child.Name() == okrFolder || holdsEvaluation(filepath.Join(path, child.Name()))
	})
}

func holdsEvaluation(folder string) bool {
	return slices.ContainsFunc([]string{resultsFile, historyFile}, func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	})
}

// Read scans the folders, since the index loses entries. The index only fills what a folder lacks.
func Read(root string) (Tree, error) {
	children, err := os.ReadDir(root)
	if err != nil {
		return Tree{}, fault.New(fault.Unavailable, "cannot read the folder: %w", err)
	}
	var tree Tree
	var index []indexEntry
	err = readJSON(filepath.Join(root, indexFile), &index)
	tree.note(err)
	indexed := make(map[string]indexEntry, len(index))
	for _, entry := range index {
		indexed[entry.Directory] = entry
	}
	folders := []string{root}
	for _, child := range children {
		folders = append(folders, filepath.Join(root, child.Name()))
	}
	for _, folder := range folders {
		if holdsEvaluation(folder) {
			tree.readFolder(folder, indexed[filepath.Base(folder)])
		}
	}
	tree.readPlans(root)
	return tree, nil
}

func (t *Tree) note(err error) {
	if err != nil {
		t.Problems = append(t.Problems, err.Error())
	}
}

var hexHash = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

func (t *Tree) readFolder(folder string, indexed indexEntry) {
	entry, about := Entry{Directory: filepath.Base(folder)}, metadata{}
	resultsErr := readJSON(filepath.Join(folder, resultsFile), &entry.latest)
	historyErr := readJSON(filepath.Join(folder, historyFile), &entry.runs)
	t.note(resultsErr)
	t.note(historyErr)
	// Half of a folder would be stored for good, and hide the whole once it is mended.
	if resultsErr != nil || historyErr != nil {
		return
	}
	if entry.latest != nil {
		about = entry.latest.Metadata
		if len(entry.runs) == 0 && (entry.latest.Timestamp != "" || len(entry.latest.Agents) > 0) {
			entry.runs = []run{{Timestamp: entry.latest.Timestamp, Metrics: indexed.Metrics, Engine: entry.latest.Engine}}
		}
	}
	if len(entry.runs) == 0 {
		t.note(errors.New(folder + " holds no evaluation"))
		return
	}
	for _, r := range entry.runs {
		if r.Timestamp != "" && text.ParseTime(r.Timestamp).IsZero() {
			t.note(fmt.Errorf("%s: the timestamp %q is not in ISO 8601", folder, r.Timestamp))
			return
		}
	}
	entry.Uncommitted = slices.Contains([]string{"staged", "current", "file", "range"}, cmp.Or(about.Source, indexed.Source))
	entry.Commit = change.Commit{
		Author:  change.Person{Name: cmp.Or(about.CommitAuthor, indexed.CommitAuthor)},
		Message: cmp.Or(about.CommitMessage, indexed.CommitMessage), Date: text.ParseTime(cmp.Or(about.CommitDate, indexed.CommitDate)),
	}
	// A symbolic name, such as HEAD, meant another commit then than it does now.
	for _, name := range []string{about.CommitHash, indexed.CommitHash, entry.Directory} {
		name = strings.ToLower(strings.TrimSpace(name))
		if entry.Commit.Hash == "" && !entry.Uncommitted && hexHash.MatchString(name) {
			entry.Commit.Hash = name
		}
	}
	t.Entries = append(t.Entries, entry)
}

// Is reports whether a commit has the entry's subject and date, which is how a rebased one is recognised.
func (e Entry) Is(commit *change.Commit) bool {
	return !e.Uncommitted && commit.Date.Equal(e.Commit.Date.Truncate(time.Second)) && commit.Subject() == e.Commit.Subject()
}
