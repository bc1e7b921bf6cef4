// Package service holds the use cases and background jobs that the window and the command line share.
package service

import (
	"context"
	"io"
	"log/slog"
	"sync/atomic"
	"time"

	"gopkg.in/natefinch/lumberjack.v2"

	"quorum/backend/config"
	"quorum/backend/evaluation/facts"
	"quorum/backend/scanner"
	"quorum/backend/store"
)

// Environment is what the service takes from the world around it.
type Environment struct {
	Paths config.Paths
	Now   func() time.Time
	Log   *slog.Logger
}

// Service is Quorum with its database open.
type Service struct {
	Environment
	store     *store.Store
	reader    *facts.Reader
	embedders embedders
}

// New opens the database.
func New(ctx context.Context, env Environment) (*Service, error) {
	db, err := store.Open(ctx, env.Paths.Database)
	if err != nil {
		return nil, err
	}
	return &Service{Environment: env, store: db, reader: facts.NewReader()}, nil
}

// Close closes the database.
func (s *Service) Close() error { return s.store.Close() }

// Project is an open repository with what is stored about it.
type Project struct {
	*Service
	id         string
	repo       *scanner.Repository
	mailmap    atomic.Pointer[scanner.Mailmap]
	ledger     ledger
	neighbours neighbours
	threshold  thresholdCache
	// awaited counts the cards that the user is waiting for. A batch gives way to them between commits.
	awaited atomic.Int32
}

// Open opens the repository at or above dir.
func (s *Service) Open(ctx context.Context, dir string) (*Project, error) {
	repo, err := scanner.Open(dir)
	if err != nil {
		return nil, err
	}
	record, err := s.store.Register(ctx, repo.CommonDir, repo.Root())
	if err != nil {
		repo.Close()
		return nil, err
	}
	s.Log.Debug("opened the repository", "path", repo.Root(), "database", s.Paths.Database)
	p := &Project{Service: s, id: record.ID, repo: repo}
	p.readMailmap()
	return p, nil
}

// Close releases the repository, and leaves the service open.
func (p *Project) Close() {
	p.neighbours.close()
	p.repo.Close()
}

func (p *Project) readMailmap() { p.mailmap.Store(new(p.repo.Mailmap())) }

// Root is the repository's folder.
func (p *Project) Root() string { return p.repo.Root() }

func (p *Project) name() string { return repositoryName(p.repo.Root()) }

// Explain adds the cause and the remedy to an error that comes from a damaged database or a full disk.
func Explain(err error) error { return store.Explain(err) }

// NewLog appends to a file, which is set aside at 5 MB. Two such are kept, for 30 days.
func NewLog(path string) io.WriteCloser {
	return &lumberjack.Logger{Filename: path, MaxSize: 5, MaxBackups: 2, MaxAge: 30}
}
