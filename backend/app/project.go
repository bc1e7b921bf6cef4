package app

import (
	"context"

	"quorum/backend/documents"
	"quorum/backend/exchange"
	"quorum/backend/growth"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/hindsight"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/hours"
	"quorum/backend/metrics/overview"
	"quorum/backend/metrics/trends"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/authorship"
	"quorum/backend/review/docsearch"
	"quorum/backend/review/gate"
	"quorum/backend/review/marks"
)

// Project is the features of one open repository.
type Project struct {
	*App
	Repo       *repository.Repository
	History    *history.History
	Reviewer   *review.Reviewer
	Pages      *review.Pages
	Gate       gate.Gate
	Marks      marks.Service
	Docs       *docsearch.Search
	Hours      hours.Service
	Hindsight  hindsight.Service
	CodeMap    *codemap.Service
	Overview   overview.Service
	Trends     trends.Service
	Rosters    growth.Rosters
	Profiles   growth.Profiles
	Plans      growth.Plans
	Meetings   growth.Meetings
	Authorship authorship.Finder
	Documents  documents.Browser
	Exporter   exchange.Exporter
	Importer   exchange.Importer

	others otherProjects
}

// OpenProject opens the repository at or above dir.
func (a *App) OpenProject(ctx context.Context, dir string) (*Project, error) {
	repo, err := a.Repositories.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	a.Log.Debug("opened the repository", "path", repo.Root(), "database", a.Paths.Database)
	past := &history.History{Repo: repo, DB: a.DB, Cards: a.Cards, People: a.People, Now: a.now}
	renderer := render.Renderer{Paths: a.Paths, Now: a.now, Source: repo.Name()}
	p := &Project{App: a, Repo: repo, History: past}

	p.Marks = marks.Service{Repo: repo, DB: a.DB, Cards: a.Cards, History: past, Now: a.now}
	p.Docs = &docsearch.Search{Repo: repo, DB: a.DB, Vectors: a.Vectors, Now: a.now, Log: a.Log}
	p.Reviewer = &review.Reviewer{
		Repo: repo, Cards: a.Cards, History: past, Evaluator: a.Evaluator, Marks: p.Marks, Docs: p.Docs, Assessor: a.Assessor, Log: a.Log,
	}
	p.Gate = gate.Gate{Repo: repo, Reviewer: p.Reviewer}
	p.Pages = &review.Pages{Repo: repo, Cards: a.Cards, History: past, Reviewer: p.Reviewer, Lifecycle: a.Lifecycle}

	p.Hours = hours.Service{Repo: repo, DB: a.DB, Cards: a.Cards, People: a.People}
	p.Hindsight = hindsight.Service{Repo: repo, DB: a.DB, Cards: a.Cards, History: past, Hours: p.Hours, Now: a.now, Log: a.Log}
	p.CodeMap = &codemap.Service{Repo: repo, History: past, Now: a.now}

	p.Rosters = growth.Rosters{
		Repo: repo, Cards: a.Cards, History: past, People: a.People, PlanStore: a.PlanStore, Others: p.otherHistories, Now: a.now,
	}
	p.Plans = growth.Plans{Repo: repo, Rosters: p.Rosters, PlanStore: a.PlanStore, CodeMap: p.CodeMap, Models: a.Models, Now: a.now}
	p.Profiles = growth.Profiles{Repo: repo, Rosters: p.Rosters, Plans: p.Plans, Renderer: renderer, Now: a.now}
	p.Meetings = growth.Meetings{DB: a.DB, Rosters: p.Rosters, Plans: p.Plans, Now: a.now}

	p.Trends = trends.Service{
		Repo: repo, DB: a.DB, Cards: a.Cards, History: past, CodeMap: p.CodeMap, Plans: p.Plans.Standings, Renderer: renderer, Now: a.now,
	}
	p.Overview = overview.Service{History: past, CodeMap: p.CodeMap, Plans: p.Plans.Standings, Others: p.otherOverviews, Now: a.now}

	p.Authorship = authorship.Finder{Repo: repo, Lifecycle: a.Lifecycle, Reviewer: p.Reviewer}
	p.Documents = documents.Browser{Repo: repo, Assessor: a.Assessor}
	p.Exporter = exchange.Exporter{Repo: repo, Cards: a.Cards, History: past, Renderer: renderer, Trees: a.Trees, Now: a.now}
	p.Importer = exchange.Importer{Repo: repo, Cards: a.Cards, History: past, Reader: a.Reader, Plans: p.Plans}
	return p, nil
}

// Close releases the repository, and leaves the app open.
func (p *Project) Close() {
	p.others.close()
	p.Repo.Git.Close()
}

// Relink takes over what was stored for the folder that this repository was moved from, and returns that folder.
func (p *Project) Relink(ctx context.Context) (string, error) {
	oldFolder, err := p.Repo.Relink(ctx)
	if err != nil {
		return "", err
	}
	p.History.Forget()
	return oldFolder, p.Hours.Tune(ctx)
}

// WriteTeamFile shares the user's settings and approved mutes with the team. It returns what to tell the user.
func (p *Project) WriteTeamFile(ctx context.Context) (string, error) {
	lessons, err := p.Marks.Lessons(ctx)
	if err != nil {
		return "", err
	}
	return p.Repo.WriteTeamFile(ctx, lessons.Mutes())
}

// Import reads another tool's folder.
func (p *Project) Import(ctx context.Context, path string) (exchange.ImportResult, error) {
	return exchange.Import(ctx, path, p.AIWG, func() (exchange.Importer, error) { return p.Importer, nil })
}
