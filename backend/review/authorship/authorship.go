// Package authorship finds the commits that an agent's run wrote.
package authorship

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"quorum/backend/base/dates"
	"quorum/backend/change"
	"quorum/backend/lifecycle"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
	"quorum/backend/review"
)

// Finder looks in one repository.
type Finder struct {
	Repo      *repository.Repository
	Lifecycle lifecycle.Store
	Reviewer  *review.Reviewer
}

// RunPage is one run with what it did.
type RunPage struct {
	Run       lifecycle.Run       `json:"run"`
	Timeline  []lifecycle.Snippet `json:"timeline"`
	Subagents []lifecycle.Run     `json:"subagents"`
	Commits   []RunCommit         `json:"commits"`
	// Unfound are the hashes that git gave it, and that no known repository has.
	Unfound []string `json:"unfound"`
}

// RunCommit is a commit that a run wrote. It is a guess unless git gave the run its hash.
type RunCommit struct {
	Row   history.Row `json:"row"`
	Guess bool        `json:"guess"`
}

// Load returns one run without looking for its commits.
func Load(ctx context.Context, runs lifecycle.Store, id string) (page RunPage, err error) {
	page.Commits = []RunCommit{}
	page.Run, err = runs.Run(ctx, id)
	if err != nil {
		return page, err
	}
	page.Timeline, err = runs.Timeline(ctx, page.Run.ID)
	if err != nil {
		return page, err
	}
	page.Subagents, err = runs.Subagents(ctx, page.Run)
	if err != nil {
		return page, err
	}
	page.Unfound, err = runs.CommitsOfRun(ctx, page.Run.ID)
	return page, err
}

// AddCommits finds the commits of a loaded run.
func (f Finder) AddCommits(ctx context.Context, page RunPage) (_ RunPage, err error) {
	var sure, guessed []*change.Commit
	page.Unfound = slices.DeleteFunc(page.Unfound, func(hash string) bool {
		commit, err := f.Repo.Git.Resolve(hash)
		if err == nil {
			sure = append(sure, commit)
		}
		return err == nil
	})
	guessed, err = f.guessCommits(ctx, page.Run)
	if err != nil {
		return page, err
	}
	for i, commit := range append(sure, guessed...) {
		if slices.ContainsFunc(page.Commits, func(c RunCommit) bool { return c.Row.Hash == commit.Hash }) {
			continue
		}
		evaluation, err := f.Reviewer.Shown(ctx, repository.Target{Origin: change.FromCommit, Name: commit.Hash}, "")
		if err != nil {
			return page, err
		}
		page.Commits = append(page.Commits, RunCommit{history.RowOf(evaluation), i >= len(sure)})
	}
	slices.SortStableFunc(page.Commits, func(a, b RunCommit) int { return a.Row.Date.Compare(b.Row.Date) })
	return page, nil
}

// guessCommits looks among those that HEAD reaches, from the time of the run.
func (f Finder) guessCommits(ctx context.Context, run lifecycle.Run) (guessed []*change.Commit, err error) {
	edits, err := f.Lifecycle.EditsBy(ctx, run.ID)
	head, unborn := f.Repo.Git.Resolve("HEAD")
	if err != nil || unborn != nil || !slices.ContainsFunc(edits, func(e lifecycle.EditPeriod) bool {
		return strings.HasPrefix(e.Path, filepath.ToSlash(f.Repo.Root())+"/")
	}) {
		return nil, err
	}
	period := dates.Period{Since: run.StartedAt.Add(-lifecycle.ClockSlack), Until: run.EndedAt.Add(lifecycle.CommitsWithin)}
	for commit, err := range f.Repo.Git.History(head) {
		if err != nil || commit.Committed.Before(period.Since) {
			return guessed, err
		}
		if commit.IsMerge() || !period.Holds(commit.Date) {
			continue
		}
		evaluation, err := f.Reviewer.Evaluate(ctx, repository.Target{Origin: change.FromCommit, Name: commit.Hash}, review.Options{})
		if err != nil {
			return nil, err
		}
		writers, err := f.Lifecycle.AuthoringRunsOf(ctx, f.Repo.Root(), evaluation.Card)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(writers, func(w lifecycle.AuthoringRun) bool { return w.Run.ID == run.ID }) {
			guessed = append(guessed, commit)
		}
	}
	return guessed, nil
}
