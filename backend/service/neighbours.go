package service

import (
	"context"
	"sync"

	"quorum/backend/store"
)

// neighbours are the other repositories that have been opened on behalf of one, by ID.
type neighbours struct {
	mu   sync.Mutex
	open map[string]*Project
}

// projects lists this one first, and then, if asked, every other that has cards. One that cannot be opened is passed over.
func (p *Project) projects(ctx context.Context, everywhere bool) ([]*Project, error) {
	all := []*Project{p}
	if !everywhere {
		return all, nil
	}
	repositories, err := p.store.Repositories(ctx)
	for _, r := range repositories {
		if r.ID != p.id && !isGone(r.CommonDir) {
			if other, err := p.neighbour(ctx, r.ID); err != nil {
				p.Log.Warn("a repository was passed over", "path", r.Path, "error", err)
			} else if other.HasCards(ctx) {
				all = append(all, other)
			}
		}
	}
	return all, err
}

func (p *Project) neighbour(ctx context.Context, id string) (*Project, error) {
	if id == p.id {
		return p, nil
	}
	n := &p.neighbours
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.open[id] != nil {
		return n.open[id], nil
	}
	record, err := p.store.Repository(ctx, id)
	if err != nil {
		return nil, err
	}
	other, err := p.Open(ctx, record.Path)
	if err != nil {
		return nil, err
	} else if n.open == nil {
		n.open = map[string]*Project{}
	}
	n.open[id] = other
	return other, nil
}

// anyEvaluation loads a card with the repository that it belongs to, since a profile may list another's commits.
func (p *Project) anyEvaluation(ctx context.Context, id int64) (*Project, *store.Evaluation, error) {
	repositoryID, err := p.store.RepositoryOf(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	owner, err := p.neighbour(ctx, repositoryID)
	if err != nil {
		return nil, nil, err
	}
	evaluation, err := owner.Evaluation(ctx, id)
	return owner, evaluation, err
}

func (n *neighbours) close() {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, other := range n.open {
		other.Close()
	}
	n.open = nil
}
