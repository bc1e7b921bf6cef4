package panel

import (
	"cmp"
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"

	"github.com/samber/lo"
)

// Describe lists the change's files on the card, with what could not be read of them.
// It sets Reason, and returns false, if there is nothing to review.
func Describe(c *card.Card, measured *facts.Change) (reviewable bool) {
	var oversize, unavailable, slow []string
	uncounted := map[string]bool{}
	for _, file := range measured.Files {
		entry := card.FileEntry{
			Path:    file.Path,
			OldPath: file.OldPath,
			Kind:    string(file.Kind),
			Status:  file.Status,
			Counted: file.Counted(),
			Note:    noteOn(file),
		}
		entry.Added, entry.Deleted = file.Counts()
		c.Files = append(c.Files, entry)
		switch {
		case file.Form == change.Unavailable:
			unavailable = append(unavailable, text.Code(file.Path))
		case file.Form == change.TooSlow:
			slow = append(slow, text.Code(file.Path))
		case file.Form == change.Oversize && file.Kind.Counted():
			oversize = append(oversize, text.Code(file.Path))
		case !entry.Counted:
			uncounted[cmp.Or(formNotes[file.Form], string(file.Kind))] = true
		default:
			reviewable = true
			c.LinesRead.Total += entry.Added + entry.Deleted
		}
	}
	for _, document := range measured.Documents {
		changed := card.DocumentChange{After: document.After}
		if document.Before != nil {
			changed.Before = document.Before.Score
		}
		c.Documents = append(c.Documents, changed)
	}
	written, removed := measured.Lines()
	c.MeaningfulLines = written + removed
	c.SourceLines, c.NewBranches = productLines(measured), measured.Tests.NewBranches()
	if reviewable {
		c.Intent = measured.Message.Intent
		c.Explained = measured.Message.Explains || measured.Message.Issue != ""
	}
	c.Limit(unavailable, "Not read, because this clone lacks the objects: %s.")
	c.Limit(slow, "Not read, because it took too long: %s.")
	c.Limit(oversize, "Not read, because of the limits on size: %s.")
	if slices.ContainsFunc(measured.Worked, func(f *facts.File) bool { return f.New.Known != nil }) {
		c.Limits = append(c.Limits, "A diff file shows only its hunks, so only the functions that lie within one were measured.")
	}
	if !reviewable {
		c.Reason = skipReason(measured, len(unavailable), len(oversize)+len(slow), uncounted)
	}
	return reviewable
}

// productLines leaves out the tests that some languages keep beside the source.
func productLines(measured *facts.Change) (lines int) {
	for _, file := range measured.Select(func(file *facts.File) bool { return file.Kind == facts.Source }) {
		for _, side := range []facts.Side{file.Before, file.After} {
			lines += lo.CountBy(side.Changed, func(line int) bool { return !file.IsTestLine(side, line) })
		}
	}
	return lines
}

func skipReason(measured *facts.Change, unavailable, oversize int, uncounted map[string]bool) string {
	switch {
	case measured.Change.Commit.Boundary:
		return "This is where the shallow clone ends, so what the commit changed is unknown. `git fetch --unshallow` brings the rest."
	case len(measured.Files) == 0 && measured.Change.Origin == change.FromStaged:
		return "Nothing is staged."
	case len(measured.Files) == 0 && measured.Change.Origin == change.FromWorktree:
		return "There is no uncommitted work."
	case len(measured.Files) == 0:
		return "No file changed."
	case unavailable > 0:
		return card.MissingObjects
	case oversize > 0:
		return "The changed files are too large to read."
	}
	var kinds []string
	for kind := range uncounted {
		kinds = append(kinds, kind)
	}
	slices.Sort(kinds)
	return "Only files that are not counted changed: " + strings.Join(kinds, ", ") + "."
}

var formNotes = map[change.Form]string{
	change.Submodule: "submodule", change.Symlink: "symbolic link", change.LFSPointer: "LFS pointer",
	change.Oversize: "too large to read", change.Unavailable: "not in this clone", change.TooSlow: "too slow to read",
}

func noteOn(file *facts.File) string {
	untouched := len(file.Before.Changed)+len(file.After.Changed) == 0
	switch {
	case formNotes[file.Form] != "":
		return formNotes[file.Form]
	case file.ModeChanged && len(file.Edits) == 0:
		return "mode change"
	case file.Counted() && untouched && (file.Moved > 0 || file.Status == change.Deleted && len(file.Edits) > 0):
		return "moved code"
	case file.Counted() && untouched && len(file.Edits) > 0:
		return card.OnlyFormatting
	}
	return string(file.Role)
}
