package steps

import (
	"regexp"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/change"
)

// A branch past any of these is not one piece of work.
const (
	mostCommits = 100
	mostAuthors = 3
	// A few commits may wait long for their review, so a branch is too old only if it also has many.
	longestLife, manyCommits = 90 * 24 * time.Hour, 20
)

type verdict int

const (
	oneChange verdict = iota
	// stacked is one piece of work into which someone else's pull request was merged.
	stacked
	// longLived has changes of its own, as develop or a release branch has.
	longLived
)

var (
	sharedBranch = regexp.MustCompile(`(?i)^(?:origin/|upstream/)?(?:develop(?:ment)?|dev|next|staging|stable|prod(?:uction)?|` +
		`releases?(?:[/-]v?\d.*)?|v?\d+(?:\.(?:\d+|x))+(?:-(?:maintenance|stable))?)$`)
	// mainBranch is shared too, unless it is a contributor's, who asks for it to be pulled.
	mainBranch = regexp.MustCompile(`^(?:\S+/)?(?:main|master|trunk)$`)
)

func (d *divider) judge(b branch, request change.Request) verdict {
	if b.isEndless || len(b.commits) == 0 {
		return longLived
	}
	written := lo.Reject(b.commits, func(commit *change.Commit, _ int) bool { return commit.IsMerge() })
	people := lo.Uniq(lo.FilterMap(written, func(c *change.Commit, _ int) (string, bool) { return address(c.Author), !c.Author.IsTool() }))
	isShared := sharedBranch.MatchString(request.Branch) || mainBranch.MatchString(request.Branch) && request.Number == 0
	isOld := len(written) > manyCommits && written[len(written)-1].Date.Sub(written[0].Date) > longestLife
	inner := d.changesMergedInto(b)
	switch {
	case isShared || isOld || len(people) > mostAuthors || inner > 1:
		return longLived
	case inner == 1 && len(people) > 1:
		return stacked
	}
	return oneChange
}

// changesMergedInto counts the branches and squashes that a branch took in. Its base, and its own copy on a server, are neither.
func (d *divider) changesMergedInto(b branch) int {
	return lo.CountBy(b.commits, func(commit *change.Commit) bool {
		if !commit.IsMerge() {
			return isSquash(commit, b)
		}
		bringsNew := slices.ContainsFunc(commit.Parents[1:], func(hash string) bool { return d.landed[hash] == 0 })
		return bringsNew && !pulled.MatchString(commit.Subject())
	})
}

// isSquash is false for commits that share a number, which is then an issue's.
func isSquash(commit *change.Commit, b branch) bool {
	number := commit.PullRequest()
	return number != 0 && lo.CountBy(b.commits, func(other *change.Commit) bool { return other.PullRequest() == number }) == 1
}

var pulled = regexp.MustCompile(`^Merge (?:remote-tracking branch|branch '[^']+' of )`)
