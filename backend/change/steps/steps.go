// Package steps divides a branch's history into its changes: merged branches, squashes and direct commits. It does no I/O.
package steps

import (
	"slices"
	"time"

	"quorum/backend/change"
)

// Step is one change of a branch. Where several commits landed together, Commit stands for them all, and has a Landing.
type Step struct {
	*change.Commit
	// Landed is the date of the merge, or of a direct commit.
	Landed time.Time
	// IsRequested is set for work that came in through a pull request.
	IsRequested bool
}

// Commits lists those that stand for the steps.
func Commits(steps []Step) []*change.Commit {
	commits := make([]*change.Commit, len(steps))
	for i, step := range steps {
		commits[i] = step.Commit
	}
	return commits
}

// Of gives the steps of a history, newest first. The history starts at its tip, and has its merges.
// Each commit that is no merge is in exactly one step.
func Of(history []*change.Commit) []Step {
	if len(history) == 0 {
		return nil
	}
	d := divider{graph: newGraph(history)}
	d.follow(history[0].Hash, false)
	slices.Reverse(d.steps)
	return d.steps
}

// Mainline lists a history's tip and its first parents, newest first.
func Mainline(history []*change.Commit) []*change.Commit {
	line := newGraph(history).lineTo(history[0].Hash)
	slices.Reverse(line)
	return line
}

// divider goes through a history oldest first, so that a merge's branch is whatever has not landed yet.
type divider struct {
	graph
	steps []Step
}

// follow adds the steps along the first parents of a tip. isBranch says that its commits were written as one piece of work.
func (d *divider) follow(tip string, isBranch bool) {
	var direct []*change.Commit
	for _, commit := range d.lineTo(tip) {
		if !commit.IsMerge() {
			direct = append(direct, commit)
			d.land(commit.Hash)
			continue
		}
		d.addDirect(direct, isBranch)
		direct = nil
		for _, parent := range commit.Parents[1:] {
			d.addMerged(commit, parent)
		}
		d.land(commit.Hash)
	}
	d.addDirect(direct, isBranch)
}

// addDirect takes commits that follow one another, oldest first.
func (d *divider) addDirect(commits []*change.Commit, isBranch bool) {
	for _, run := range d.runsIn(commits, isBranch) {
		last := run[len(run)-1]
		if len(run) == 1 {
			d.steps = append(d.steps, Step{Commit: last, Landed: last.Date})
			continue
		}
		whole := squash(run, last, change.Request{}, change.Person{})
		whole.Date = last.Committed
		d.addWhole(whole, run[0].Parents[0], last)
	}
}

func (d *divider) addMerged(merge *change.Commit, tip string) {
	request, isOctopus := merge.Request(), len(merge.Parents) > 2
	if isOctopus {
		request = change.Request{} // its message is about all the branches
	}
	branch := d.branchTo(tip)
	if verdict := d.judge(branch, request); verdict != oneChange {
		before := len(d.steps)
		d.follow(tip, verdict == stacked)
		for i := before; i < len(d.steps); i++ {
			d.steps[i].IsRequested = d.steps[i].IsRequested || request.Number != 0
		}
		return
	}
	base, isOnlyBase := d.mergeBase(branch)
	for _, commit := range branch.commits {
		d.land(commit.Hash)
	}
	written := slices.DeleteFunc(branch.commits, (*change.Commit).IsMerge)
	switch {
	case len(written) == 0:
	case len(written) == 1:
		d.steps = append(d.steps, Step{written[0], merge.Date, request.Number != 0})
	default:
		head, named := d.commits[tip], merge
		if isOctopus {
			named = head
		} else if !isOnlyBase {
			// From any one of several merge bases, the diff would hold other people's work.
			base, head = merge.Parents[0], merge
		}
		whole := squash(written, named, request, merge.Author)
		whole.Date = merge.Date
		d.addWhole(whole, base, head)
	}
}

func (d *divider) addWhole(whole *change.Commit, base string, head *change.Commit) {
	whole.Parents, whole.Tree, whole.Landing.Head = []string{base}, head.Tree, head.Hash
	d.steps = append(d.steps, Step{whole, whole.Date, whole.PullRequest() != 0})
}
