package steps

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/change"
)

// runsIn divides commits that follow one another, oldest first, into those that landed together.
func (d *divider) runsIn(commits []*change.Commit, isBranch bool) (runs [][]*change.Commit) {
	for len(commits) > 0 {
		length := 1
		switch {
		case len(commits[0].Parents) == 0 || d.commits[commits[0].Parents[0]] == nil:
			// There is nothing to compare a run with.
		case isBranch:
			length = leading(commits, isBySameAuthor)
		case requestTrailer(commits[0]) != "":
			length = leading(commits, func(a, b *change.Commit) bool { return requestTrailer(a) == requestTrailer(b) })
		default:
			length = d.rebasedTogether(commits)
		}
		runs, commits = append(runs, commits[:length]), commits[length:]
	}
	return runs
}

// leading counts the commits at the start, up to the first that does not go with the one before it.
func leading(commits []*change.Commit, goesWith func(before, next *change.Commit) bool) int {
	count := 1
	for count < len(commits) && goesWith(commits[count-1], commits[count]) {
		count++
	}
	return count
}

func isBySameAuthor(a, b *change.Commit) bool { return address(a.Author) == address(b.Author) }

// Node's tools and GitLab's write the request into each commit that they land.
var trailerOfRequest = regexp.MustCompile(`\n(?:PR-URL|Part-of): <?(\S+?)>?\s*(?:\n|$)`)

func requestTrailer(commit *change.Commit) string {
	if !strings.Contains(commit.Message, "\nP") {
		return "" // the pattern is slow, and a whole history is searched
	}
	return lo.LastOrEmpty(trailerOfRequest.FindStringSubmatch(commit.Message))
}

// rebasedTogether counts the commits at the start that one rebase put in place: one author's, written earlier, and committed in one moment.
// If anything else was committed in that moment, the whole history was rewritten or imported, and that says nothing.
func (d *divider) rebasedTogether(commits []*change.Commit) int {
	const moment, earlier, longestRun = 2 * time.Second, time.Minute, 30
	isAtOnce := func(a, b *change.Commit) bool { return b.Committed.Sub(a.Committed).Abs() <= moment }
	first := commits[0]
	if first.Committed.Sub(first.Date) < earlier || first.Committed.Sub(d.commits[first.Parents[0]].Committed) < earlier {
		return 1
	}
	run := commits[:leading(commits, isAtOnce)]
	isOwnChange := func(commit *change.Commit) bool {
		return !isBySameAuthor(first, commit) || commit.PullRequest() != first.PullRequest()
	}
	if len(run) > longestRun || slices.ContainsFunc(run, isOwnChange) {
		return 1
	}
	return len(run)
}
