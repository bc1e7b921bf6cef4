package service

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/config"
	"quorum/backend/fault"
	"quorum/backend/scanner"
	"quorum/backend/store"
)

func repositoryName(path string) string { return strings.TrimSuffix(filepath.Base(path), ".git") }

// Settings returns the repository's own settings.
func (p *Project) Settings(ctx context.Context) (config.RepositorySettings, error) {
	record, err := p.store.Repository(ctx, p.id)
	return record.Settings, err
}

// Set changes one of the repository's own settings.
func (p *Project) Set(ctx context.Context, key, value string) error {
	return p.store.UpdateRepository(ctx, p.id, func(r *store.Repository) error { return config.RepositoryKeys.Set(&r.Settings, key, value) })
}

// rememberRoot notes the oldest commit of a walk, if that is where history begins.
func (p *Project) rememberRoot(ctx context.Context, oldest *change.Commit) error {
	record, err := p.store.Repository(ctx, p.id)
	if err != nil || record.RootCommit != "" || oldest == nil || len(oldest.Parents) > 0 {
		return err
	}
	return p.store.UpdateRepository(ctx, p.id, func(r *store.Repository) error {
		r.RootCommit = oldest.Hash
		return nil
	})
}

// MovedFrom returns the folder that this repository seems to have been moved from, or "":
// one that is gone, and whose root commit is here.
func (p *Project) MovedFrom(ctx context.Context) (string, error) {
	old, err := p.formerSelf(ctx)
	return old.Path, err
}

func (p *Project) formerSelf(ctx context.Context) (store.Repository, error) {
	repositories, err := p.store.Repositories(ctx)
	for _, r := range repositories {
		if r.ID != p.id && r.RootCommit != "" && isGone(r.CommonDir) {
			if _, err := p.repo.Commit(r.RootCommit); err == nil {
				return r, nil
			}
		}
	}
	return store.Repository{}, err
}

// Relink takes over the cards and settings stored for the folder that MovedFrom names, and returns that folder.
func (p *Project) Relink(ctx context.Context) (string, error) {
	old, err := p.formerSelf(ctx)
	if err != nil {
		return "", err
	}
	if old.ID == "" {
		return "", fault.New(fault.NotFound, "no missing repository shares its first commit with %s", p.repo.Root())
	}
	defer p.ledger.forget()
	defer p.threshold.forget()
	if err := p.store.Relink(ctx, old.ID, p.id); err != nil {
		return "", err
	}
	return old.Path, p.tuneHours(ctx)
}

// Stored finds the ID and the folder of the stored repository at or above dir, or of one that was at dir and is gone.
func (s *Service) Stored(ctx context.Context, dir string) (id, folder string, err error) {
	repositories, err := s.store.Repositories(ctx)
	if err != nil {
		return "", "", err
	}
	folder, commonDir := filepath.FromSlash(fullPath(dir)), ""
	if repo, err := scanner.Open(dir); err == nil {
		commonDir = repo.CommonDir
		repo.Close()
	}
	for _, matches := range []func(store.Repository) bool{
		func(r store.Repository) bool { return r.Path == folder }, func(r store.Repository) bool { return r.CommonDir == commonDir },
	} {
		if at := slices.IndexFunc(repositories, matches); at >= 0 {
			return repositories[at].ID, repositories[at].Path, nil
		}
	}
	return "", "", fault.New(fault.NotFound, "nothing is stored about %s", folder)
}

// Remove deletes all that is stored about a repository. The repository itself is not touched.
func (s *Service) Remove(ctx context.Context, id string) error { return s.store.Remove(ctx, id) }
