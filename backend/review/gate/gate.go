// Package gate decides whether a change may land, and writes that in the forms that CI systems read.
package gate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/config"
	"quorum/backend/evaluation/evidence"
	"quorum/backend/evaluation/facts"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cardview"
)

// Gate checks one repository's changes.
type Gate struct {
	Repo     *repository.Repository
	Reviewer *review.Reviewer
}

// Request says what to check. FailOn and FailUnder, unless nil, take the place of the team's.
type Request struct {
	Target    repository.Target
	FailOn    []string
	FailUnder *float64
	Reports   []*evidence.Report
}

// Result is a card with the gate's decision. Its JSON keys may be added to, and never renamed.
type Result struct {
	*card.Card
	Passed bool `json:"passed"`
	// Failures words each condition that was met. Unread names the files that should have been read and were not.
	Failures []string `json:"failures"`
	Unread   []string `json:"unread"`

	conditions config.Conditions
}

// Check fails only if there is no card to show. Result.Err has the decision.
func (g Gate) Check(ctx context.Context, request Request) (Result, error) {
	c, err := g.read(request.Target)
	if err != nil {
		return Result{}, err
	}
	team, err := g.Repo.TeamAt(c.Base)
	if err != nil {
		return Result{}, err
	}
	// Once a broken file has landed, no later change could be checked.
	if file, edited := lo.Find(c.Files, func(file *change.File) bool { return file.Path == config.TeamFile }); edited {
		if _, err := config.ParseTeam(file.New.Text); err != nil {
			return Result{}, err
		}
	}
	reportCard, err := g.Reviewer.Inspect(ctx, c, team, request.Reports)
	if err != nil {
		return Result{}, err
	}
	result := Result{Card: reportCard, conditions: team.Check, Unread: unreadIn(c, reportCard)}
	if request.FailOn != nil {
		result.conditions.FailOn = request.FailOn
	}
	result.conditions.FailUnder = lo.FromPtrOr(request.FailUnder, team.Check.FailUnder)
	result.Failures = result.failures()
	result.Passed = len(result.Failures)+len(result.Unread) == 0
	return result, nil
}

const deepenAdvice = "fetch the whole history first: `git fetch --unshallow`, or in CI `fetch-depth: 0` (GitHub) or `GIT_DEPTH: 0` (GitLab)"

// read refuses a change that starts where a shallow clone cannot see.
func (g Gate) read(target repository.Target) (*change.Change, error) {
	c, err := g.Repo.Read(target)
	if err == nil && c.Incomplete() && !slices.ContainsFunc(c.Files, isAbsent) {
		return nil, fault.New(fault.Unavailable, "the change starts before this shallow clone does, so it cannot be read; %s", deepenAdvice)
	}
	isRevision := target.Origin == change.FromCommit || target.Origin == change.FromRange
	if err != nil && isRevision && g.Repo.Git.IsShallow() {
		return nil, fault.New(fault.Unavailable, "%s. This clone is shallow, so %s", err.Error(), deepenAdvice)
	}
	return c, err
}

func isAbsent(file *change.File) bool { return file.Form == change.Unavailable }

func unreadIn(c *change.Change, reportCard *card.Card) []string {
	unread := []string{}
	for i, file := range c.Files {
		entry := reportCard.Files[i]
		isWanted := file.Form == change.Unavailable || file.Form == change.TooSlow ||
			file.Form == change.Oversize && facts.Kind(entry.Kind).Counted()
		if isWanted && file.Status != change.Deleted {
			unread = append(unread, text.Code(file.Path)+" is "+entry.Note)
		}
	}
	return unread
}

// fails reports whether findings of a severity fail the gate. Naming one names all that are worse.
func (r Result) fails(severity card.Severity) bool {
	return severity == card.Critical || slices.ContainsFunc(r.conditions.FailOn, func(named string) bool {
		return named != config.CloseReads && severity.Rank() >= card.Severity(named).Rank()
	})
}

func (r Result) failsOnCloseReads() bool {
	return slices.Contains(r.conditions.FailOn, config.CloseReads)
}

func (r Result) failures() []string {
	failures := []string{}
	for _, severity := range []card.Severity{card.Critical, card.Major, card.Minor} {
		count := lo.CountBy(r.Findings, func(f card.Finding) bool { return f.Severity == severity })
		if count > 0 && r.fails(severity) {
			failures = append(failures, text.Count(count, string(severity)+" finding"))
		}
	}
	if len(r.CloseRead) > 0 && r.failsOnCloseReads() {
		failures = append(failures, text.Count(len(r.CloseRead), "close read"))
	}
	if score := r.Metrics.CommitScore; score != nil && *score < r.conditions.FailUnder {
		failures = append(failures, fmt.Sprintf("a score of %s, which is under %v", cardview.Score(score), r.conditions.FailUnder))
	}
	return failures
}

// Err is nil if the change passed.
func (r Result) Err() error {
	switch {
	case len(r.Failures) > 0:
		return fault.New(fault.Gate, "the check failed on %s", text.List(r.Failures, len(r.Failures)))
	case len(r.Unread) > 0:
		return fault.New(fault.Unavailable, "%s", Harmless("the change could not be read whole: "+text.List(r.Unread, 3)+". "+
			"Fetch what a partial clone lacks (clone without `--filter`), split the change, or have the base mark the file as generated"))
	}
	return nil
}

// Verdict is the result in one sentence.
func (r Result) Verdict() string {
	switch {
	case len(r.Failures) > 0:
		return "Failed: " + text.List(r.Failures, len(r.Failures)) + "."
	case len(r.Unread) > 0:
		return "Not passed: " + text.List(r.Unread, 3) + "."
	}
	return "Passed."
}

// Summary says what was checked, and how it scored.
func (r Result) Summary() string {
	what := cmp.Or(map[change.Origin]string{change.FromStaged: "Staged work", change.FromWorktree: "Uncommitted work"}[r.Origin],
		fmt.Sprintf("%s since %s", text.Count(r.CommitCount, "commit"), change.ShortHash(r.Base)))
	if r.Commit != nil {
		what = "Commit " + change.ShortHash(*r.Commit)
	}
	parts := []string{what + ", " + text.Count(len(r.Files), "file") + "."}
	if uncounted := lo.CountBy(r.Files, func(file card.FileEntry) bool { return !file.Counted }); uncounted > 0 {
		parts = append(parts, text.Number(uncounted)+" not reviewed, such as generated or binary ones.")
	}
	if r.Metrics.CommitScore != nil {
		parts = append(parts, "Score "+cardview.Score(r.Metrics.CommitScore)+" of 10.")
	} else if r.conditions.FailUnder > 0 {
		parts = append(parts, "It has no score to fall under the least allowed.")
	}
	return strings.Join(lo.Compact(append(parts, cardview.CoverageSentence(r.Card))), " ")
}
