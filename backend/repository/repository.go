// Package repository is an open git repository with its id and settings, and the list of those that Quorum knows.
package repository

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"sync/atomic"

	"quorum/backend/base/fault"
	"quorum/backend/change"
	"quorum/backend/scanner"
)

// Repository is an open one.
type Repository struct {
	ID  string
	Git *scanner.Repository
	// Mailmap is replaced whenever it is read again.
	Mailmap atomic.Pointer[scanner.Mailmap]

	registry Registry
}

// Open opens the repository at or above dir, and adds it to the registry if it is new.
func (r Registry) Open(ctx context.Context, dir string) (*Repository, error) {
	git, err := scanner.Open(dir)
	if err != nil {
		return nil, err
	}
	record, err := r.Register(ctx, git.CommonDir, git.Root())
	if err != nil {
		git.Close()
		return nil, err
	}
	opened := &Repository{ID: record.ID, Git: git, registry: r}
	opened.ReadMailmap()
	return opened, nil
}

// ReadMailmap takes in any change to .mailmap.
func (r *Repository) ReadMailmap() { r.Mailmap.Store(new(r.Git.Mailmap())) }

// Root is the repository's folder.
func (r *Repository) Root() string { return r.Git.Root() }

// Name is that of its folder.
func (r *Repository) Name() string { return nameOf(r.Git.Root()) }

func nameOf(path string) string { return strings.TrimSuffix(filepath.Base(path), ".git") }

// IntegrationBranch is the branch whose commits count, with its tip. That is nil if there are no commits yet.
func (r *Repository) IntegrationBranch(ctx context.Context) (name string, tip *change.Commit, err error) {
	settings, err := r.Settings(ctx)
	if err != nil {
		return "", nil, err
	}
	refs, err := r.Git.Refs()
	if err != nil {
		return "", nil, err
	}
	tip, err = r.Git.Resolve(cmp.Or(settings.IntegrationBranch, refs.RemoteDefault(), "HEAD"))
	if fault.Is(err, fault.NotFound) && settings.IntegrationBranch != "" {
		return "", nil, fault.New(
			fault.NotFound,
			"the setting repository.integrationBranch names %q, which this repository does not have",
			settings.IntegrationBranch,
		)
	}
	if fault.Is(err, fault.NotFound) {
		err = nil
	}
	return cmp.Or(settings.IntegrationBranch, refs.RemoteDefault(), refs.CurrentBranch(), "HEAD"), tip, err
}

// Relative makes a full path inside the repository one from its root. Any other path stays as it is.
func (r *Repository) Relative(path string) string {
	inside, err := filepath.Rel(r.Root(), strings.TrimSpace(path))
	if err != nil || !filepath.IsLocal(inside) {
		return path
	}
	if inside == "." {
		return "**"
	}
	return filepath.ToSlash(inside)
}
