package outcomes

import (
	"cmp"
	"slices"
	"time"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
)

// Settling is how long a commit's lines are watched for rewrites, and how much history must follow it before it is judged.
const Settling = 21 * 24 * time.Hour

// owners holds, for each line of a version, one more than the position of the commit that wrote it, or 0 if that is unknown.
type owners []int32

// writtenVersion is a version as one commit left it. Several can make the same one, as a revert does.
type writtenVersion struct {
	by     int
	owners owners
}

// follower is one pass over a history.
type follower struct {
	*CommitGraph
	traces   []*Trace
	outcomes []card.Outcome
	versions map[Version][]writtenVersion
	// uses counts the commits yet to come that read a version, so that it can be let go after the last.
	uses map[Version]int
}

func newFollower(history *CommitGraph, traces map[string]*Trace) *follower {
	f := &follower{
		CommitGraph: history,
		outcomes:    make([]card.Outcome, len(history.Commits)),
		versions:    map[Version][]writtenVersion{},
		uses:        map[Version]int{},
	}
	for i, commit := range history.Commits {
		f.traces = append(f.traces, cmp.Or(traces[commit.Hash], &Trace{}))
		for version := range f.traces[i].sources {
			f.uses[version]++
		}
	}
	return f
}

// Follow goes through a history once, oldest first, and says what became of each commit, merges aside. It leaves out a commit
// that has no trace, or a descendant without one. The age of the newest commit is measured up to now at most.
func Follow(history *CommitGraph, traces map[string]*Trace, now time.Time) map[string]card.Outcome {
	f := newFollower(history, traces)
	var horizon time.Time
	for i, commit := range history.Commits {
		f.step(i)
		if commit.Date.After(horizon) && !commit.Date.After(now) {
			horizon = commit.Date
		}
	}
	f.findReverts()
	outcomes := map[string]card.Outcome{}
	for i, seen := range history.Watched(func(hash string) bool { return traces[hash] != nil }) {
		if commit, outcome := history.Commits[i], f.outcomes[i]; seen && !commit.IsMerge() {
			outcome.TooRecent = horizon.Sub(commit.Date) < Settling
			outcome.LinesRewritten = min(outcome.LinesRewritten, outcome.LinesWritten)
			outcomes[commit.Hash] = outcome
		}
	}
	return outcomes
}

func (t *Trace) sources(yield func(Version) bool) {
	for _, file := range t.Files {
		if !yield(file.From) || slices.ContainsFunc(file.Carried, func(c KeptLines) bool { return !yield(c.Source) }) {
			return
		}
	}
}

// ownersAt gives a version as the latest of a commit's ancestors left it, or nil if none that was traced did.
func (f *follower) ownersAt(commit int, version Version) owners {
	candidates := f.versions[version]
	for i, candidate := range slices.Backward(candidates) {
		if i == 0 || f.descends(commit, candidate.by) {
			return candidate.owners
		}
	}
	return nil
}

func (f *follower) step(commit int) {
	trace, results := f.traces[commit], map[Version]owners{}
	for _, file := range trace.Files {
		f.outcomes[commit].LinesWritten += file.Written
		f.charge(commit, file)
		if file.To == 0 || f.uses[file.To] == 0 {
			continue
		}
		lines := slices.Repeat(owners{int32(commit + 1)}, file.Lines)
		for _, carried := range file.Carried {
			source := f.ownersAt(commit, carried.Source)
			for _, run := range carried.Runs {
				into := lines[run[1] : run[1]+run[2]]
				clear(into[copy(into, source[min(run[0], len(source)):]):])
			}
		}
		results[file.To] = lines
	}
	for version, lines := range results {
		f.versions[version] = append(f.versions[version], writtenVersion{commit, lines})
	}
	for version := range trace.sources {
		f.uses[version]--
		if f.uses[version] == 0 {
			delete(f.versions, version)
		}
	}
}

// writers counts some lines of a version by the commit that wrote them, with the first of each.
func (f *follower) writers(commit int, version Version, spans Spans) map[int]card.LaterCommit {
	if len(spans) == 0 {
		return nil
	}
	lines, found := f.ownersAt(commit, version), map[int]card.LaterCommit{}
	for line := range spans.each {
		if line < len(lines) && lines[line] > 0 {
			writer := int(lines[line] - 1)
			found[writer] = card.LaterCommit{Line: cmp.Or(found[writer].Line, line+1), Lines: found[writer].Lines + 1}
		}
	}
	return found
}

// charge tells the commits that wrote what this one removes.
func (f *follower) charge(commit int, file FileTrace) {
	later := f.Commits[commit]
	for writer, part := range f.writers(commit, file.From, file.Removed) {
		if outcome := &f.outcomes[writer]; later.Date.Sub(f.Commits[writer].Date) <= Settling {
			outcome.LinesRewritten += part.Lines
			outcome.RewrittenBy = noting(outcome.RewrittenBy, later, file.Path, part)
		}
	}
	for writer, part := range f.writers(commit, file.From, file.Mended) {
		f.outcomes[writer].FixedBy = noting(f.outcomes[writer].FixedBy, later, file.Path, part)
	}
}

// noting adds a later commit's part in one file to a list, which keeps the first few commits.
func noting(sequels []card.LaterCommit, later *change.Commit, path string, part card.LaterCommit) []card.LaterCommit {
	const most = 10
	if last := len(sequels) - 1; last >= 0 && sequels[last].Commit == later.Hash {
		sequels[last].Lines += part.Lines
	} else if len(sequels) < most {
		sequel := laterCommitOf(later)
		sequel.File, sequel.Line, sequel.Lines = path, part.Line, part.Lines
		sequels = append(sequels, sequel)
	}
	return sequels
}

func laterCommitOf(commit *change.Commit) card.LaterCommit {
	return card.LaterCommit{Commit: commit.Hash, Subject: text.Clip(secrets.Mask(commit.Subject()), 200), Date: commit.Date}
}
