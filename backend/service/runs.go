package service

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/lifecycle"
	"quorum/backend/metrics/digest"
	"quorum/backend/store"
)

// Runs lists up to a number of runs, the latest first.
func (s *Service) Runs(ctx context.Context, filter store.RunFilter, most int) ([]lifecycle.Run, error) {
	return s.store.Runs(ctx, filter, most)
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
	Row   Row  `json:"row"`
	Guess bool `json:"guess"`
}

// Run returns one run, with its commits in this repository or in the known one that it worked in.
func (p *Project) Run(ctx context.Context, id string) (RunPage, error) {
	page, err := p.Service.Run(ctx, id)
	if err != nil {
		return page, err
	}
	home, err := p.homeOf(ctx, page.Run)
	if err != nil {
		return page, err
	}
	var sure, guessed []*change.Commit
	page.Unfound = slices.DeleteFunc(page.Unfound, func(hash string) bool {
		commit, err := home.repo.Resolve(hash)
		if err == nil {
			sure = append(sure, commit)
		}
		return err == nil
	})
	if guessed, err = home.guessCommits(ctx, page.Run); err != nil {
		return page, err
	}
	for i, commit := range append(sure, guessed...) {
		if slices.ContainsFunc(page.Commits, func(c RunCommit) bool { return c.Row.Hash == commit.Hash }) {
			continue
		}
		evaluation, err := home.Shown(ctx, Target{change.FromCommit, commit.Hash}, "")
		if err != nil {
			return page, err
		}
		gist := digest.Of(evaluation.Card)
		gist.ID, gist.Hash = evaluation.ID, commit.Hash
		row := rowOf(gist, evaluation.Engine)
		row.setVerdict(digest.VerdictOf(evaluation.Card))
		page.Commits = append(page.Commits, RunCommit{row, i >= len(sure)})
	}
	slices.SortStableFunc(page.Commits, func(a, b RunCommit) int { return a.Row.Date.Compare(b.Row.Date) })
	return page, nil
}

// Run returns one run without looking for its commits.
func (s *Service) Run(ctx context.Context, id string) (page RunPage, err error) {
	page.Commits = []RunCommit{}
	if page.Run, err = s.store.Run(ctx, id); err != nil {
		return page, err
	}
	if page.Timeline, err = s.store.Timeline(ctx, page.Run.ID); err != nil {
		return page, err
	}
	if page.Subagents, err = s.store.Subagents(ctx, page.Run); err != nil {
		return page, err
	}
	page.Unfound, err = s.store.CommitsOfRun(ctx, page.Run.ID)
	return page, err
}

// WriteTranscript writes the archived transcript that a run came from, with its secrets masked.
func (s *Service) WriteTranscript(ctx context.Context, id string, out io.Writer) error {
	run, err := s.store.Run(ctx, id)
	if err != nil {
		return err
	}
	return s.store.WriteArchive(ctx, run.ID, out)
}

// homeOf is the known repository that holds a run's folder, or else this one.
func (p *Project) homeOf(ctx context.Context, run lifecycle.Run) (*Project, error) {
	holds := func(root string) bool {
		return strings.HasPrefix(filepath.ToSlash(run.Folder)+"/", filepath.ToSlash(root)+"/")
	}
	repositories, err := p.store.Repositories(ctx)
	for _, r := range repositories {
		if !holds(p.Root()) && holds(r.Path) && !isGone(r.CommonDir) {
			return p.neighbour(ctx, r.ID)
		}
	}
	return p, err
}

func (p *Project) pathsOf(card *panel.Card) (paths []string) {
	for _, file := range card.Files {
		if file.Counted && file.Status != change.Deleted {
			paths = append(paths, filepath.ToSlash(p.Root())+"/"+file.Path)
		}
	}
	return paths
}

// guessCommits looks among those that HEAD reaches, from the time of the run.
func (p *Project) guessCommits(ctx context.Context, run lifecycle.Run) (guessed []*change.Commit, err error) {
	edits, err := p.store.EditsBy(ctx, run.ID)
	head, unborn := p.repo.Resolve("HEAD")
	if err != nil || unborn != nil || !slices.ContainsFunc(edits, func(e lifecycle.Editing) bool { return strings.HasPrefix(e.Path, filepath.ToSlash(p.Root())+"/") }) {
		return nil, err
	}
	period := Period{run.StartedAt.Add(-lifecycle.ClockSlack), run.EndedAt.Add(lifecycle.CommitsWithin)}
	for commit, err := range p.repo.History(head) {
		if err != nil || commit.Committed.Before(period.Since) {
			return guessed, err
		} else if commit.IsMerge() || !period.holds(commit.Date) {
			continue
		}
		evaluation, err := p.Evaluate(ctx, Target{change.FromCommit, commit.Hash}, Options{})
		if err != nil {
			return nil, err
		}
		writers, err := p.writersOf(ctx, evaluation.Card)
		if err != nil {
			return nil, err
		} else if slices.ContainsFunc(writers, func(w Writer) bool { return w.Run.ID == run.ID }) {
			guessed = append(guessed, commit)
		}
	}
	return guessed, nil
}

// Writer is a run that wrote a commit.
type Writer struct {
	Run   lifecycle.Run `json:"run"`
	Guess bool          `json:"guess"`
	// Facts words its calls, errors and tokens.
	Facts string `json:"facts"`
}

// writersOf guesses only where no run was given the commit's hash.
func (p *Project) writersOf(ctx context.Context, card *panel.Card) ([]Writer, error) {
	writers := []Writer{}
	if card.Commit == nil {
		return writers, nil
	}
	runs, err := p.store.RunsThatCommitted(ctx, *card.Commit)
	for _, run := range runs {
		writers = append(writers, Writer{run, false, lifecycle.RunFacts(run)})
	}
	if err != nil || len(writers) > 0 {
		return writers, err
	}
	paths := p.pathsOf(card)
	edits, err := p.store.EditsOf(ctx, paths)
	for _, id := range lifecycle.Guess(paths, card.Date, edits) {
		run, err := p.store.Run(ctx, id)
		if err != nil {
			return nil, err
		}
		writers = append(writers, Writer{run, true, lifecycle.RunFacts(run)})
	}
	return writers, err
}
