package outcomes

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	namesCommit  = regexp.MustCompile(`(?i)\brevert(?:s|ed|ing)?:?(?: commit)?\s+([0-9a-f]{7,64})\b`)
	quotesCommit = regexp.MustCompile(`(?i)^revert:? "(.*)"`)
	undoing      = []string{"revert", "undo", "back out", "backed out", "roll back", "rollback"}
)

// findReverts looks at the commits whose message speaks of undoing.
func (f *follower) findReverts() {
	for i, commit := range f.Commits {
		message := strings.ToLower(commit.Message)
		if commit.IsMerge() || !slices.ContainsFunc(undoing, func(word string) bool { return strings.Contains(message, word) }) {
			continue
		}
		for _, target := range f.undoneBy(i) {
			for _, undone := range f.brought(target) {
				if f.outcomes[undone].RevertedBy == nil && f.traces[i].overlaps(f.traces[undone]) {
					f.outcomes[undone].RevertedBy = new(laterCommitOf(commit))
				}
			}
		}
	}
}

// undoneBy goes by the hashes that the message names. A rebase outdates those, so failing that it takes
// the latest commit whose subject is quoted, or whose files are put back exactly.
func (f *follower) undoneBy(revert int) (targets []int) {
	commit := f.Commits[revert]
	for _, match := range namesCommit.FindAllStringSubmatch(commit.Message, -1) {
		for earlier := range revert {
			if strings.HasPrefix(f.Commits[earlier].Hash, match[1]) {
				targets = append(targets, earlier)
			}
		}
	}
	quoted := quotesCommit.FindStringSubmatch(commit.Subject())
	for earlier := revert - 1; earlier >= 0 && targets == nil; earlier-- {
		if (quoted != nil && f.Commits[earlier].Subject() == quoted[1] || f.traces[revert].undoes(f.traces[earlier])) &&
			f.descends(revert, earlier) {
			targets = append(targets, earlier)
		}
	}
	return targets
}

// overlaps keeps a message that only mentions a revert from making one. Files go by their names alone, since they may have moved.
func (t *Trace) overlaps(earlier *Trace) bool {
	names := map[string]bool{}
	for _, file := range earlier.Files {
		names[path.Base(file.Path)] = true
	}
	return len(names) == 0 || slices.ContainsFunc(t.Files, func(file FileTrace) bool { return names[path.Base(file.Path)] }) ||
		t.undoes(earlier)
}

func (t *Trace) undoes(earlier *Trace) bool {
	return len(t.Files) > 0 && len(t.Files) == len(earlier.Files) && !slices.ContainsFunc(t.Files, func(file FileTrace) bool {
		return !slices.ContainsFunc(earlier.Files, func(other FileTrace) bool { return file.From == other.To && file.To == other.From })
	})
}
