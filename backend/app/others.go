package app

import (
	"context"
	"sync"

	"quorum/backend/base/files"
	"quorum/backend/metrics/history"
	"quorum/backend/metrics/overview"
	"quorum/backend/repository"
	"quorum/backend/review/authorship"

	"github.com/samber/lo"
)

// otherProjects are the repositories that have been opened on behalf of one, by ID.
type otherProjects struct {
	mu   sync.Mutex
	open map[string]*Project
}

// Owner is the project that an evaluation belongs to, since a profile may list another repository's commits.
func (p *Project) Owner(ctx context.Context, evaluationID int64) (*Project, error) {
	repositoryID, err := p.Cards.RepositoryOf(ctx, evaluationID)
	if err != nil {
		return nil, err
	}
	return p.other(ctx, repositoryID)
}

// Run returns an agent's run, with its commits in the known repository that it worked in, or else in this one.
func (p *Project) Run(ctx context.Context, id string) (authorship.RunPage, error) {
	page, err := authorship.Load(ctx, p.Lifecycle, id)
	if err != nil {
		return page, err
	}
	home, err := p.holding(ctx, page.Run.Folder)
	if err != nil {
		return page, err
	}
	return home.Authorship.AddCommits(ctx, page)
}

func (p *Project) holding(ctx context.Context, folder string) (*Project, error) {
	if repository.Holds(p.Repo.Root(), folder) {
		return p, nil
	}
	records, err := p.Repositories.List(ctx)
	for _, record := range records {
		if repository.Holds(record.Path, folder) && !files.IsMissing(record.CommonDir) {
			return p.other(ctx, record.ID)
		}
	}
	return p, err
}

func (p *Project) otherHistories(ctx context.Context) ([]*history.History, error) {
	others, err := p.othersWithCards(ctx)
	return lo.Map(others, func(other *Project, _ int) *history.History { return other.History }), err
}

func (p *Project) otherOverviews(ctx context.Context) ([]overview.Service, error) {
	others, err := p.othersWithCards(ctx)
	return lo.Map(others, func(other *Project, _ int) overview.Service { return other.Overview }), err
}

// othersWithCards opens the other repositories that have cards. One that cannot be opened is passed over.
func (p *Project) othersWithCards(ctx context.Context) (others []*Project, err error) {
	records, err := p.Repositories.List(ctx)
	for _, record := range records {
		if record.ID == p.Repo.ID || files.IsMissing(record.CommonDir) {
			continue
		}
		other, err := p.other(ctx, record.ID)
		if err != nil {
			p.Log.Warn("a repository was passed over", "path", record.Path, "error", err)
		} else if other.History.HasCards(ctx) {
			others = append(others, other)
		}
	}
	return others, err
}

func (p *Project) other(ctx context.Context, id string) (*Project, error) {
	if id == p.Repo.ID {
		return p, nil
	}
	others := &p.others
	others.mu.Lock()
	defer others.mu.Unlock()
	if others.open[id] != nil {
		return others.open[id], nil
	}
	record, err := p.Repositories.Get(ctx, id)
	if err != nil {
		return nil, err
	}
	opened, err := p.OpenProject(ctx, record.Path)
	if err != nil {
		return nil, err
	}
	if others.open == nil {
		others.open = map[string]*Project{}
	}
	others.open[id] = opened
	return opened, nil
}

func (o *otherProjects) close() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, project := range o.open {
		project.Close()
	}
	o.open = nil
}
