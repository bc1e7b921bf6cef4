// Package app builds the features, and gives each what it needs. The command line and the window both start here.
package app

import (
	"context"
	"slices"
	"time"

	"quorum/backend/config"
	"quorum/backend/documents"
	"quorum/backend/evaluation/facts"
	"quorum/backend/exchange"
	"quorum/backend/exchange/aiwg"
	"quorum/backend/growth"
	"quorum/backend/growth/people"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/lifecycle/search"
	"quorum/backend/llm/vectors"
	"quorum/backend/metrics/hindsight"
	"quorum/backend/models"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cards"
	"quorum/backend/review/docsearch"
	"quorum/backend/store"
)

// App is the features that belong to no one repository, with the database open.
type App struct {
	config.Environment
	DB           *store.DB
	Repositories repository.Registry
	Cards        cards.Store
	People       people.Store
	PlanStore    growth.PlanStore
	Reader       *facts.Reader
	Evaluator    review.Evaluator
	Lifecycle    lifecycle.Store
	Ingester     ingest.Ingester
	Searcher     search.Searcher
	Retention    lifecycle.Retention
	Vectors      *vectors.Index
	Records      documents.Records
	Assessor     documents.Assessor
	Calls        models.CallLog
	Models       models.Service
	AIWG         aiwg.Exchange
	Trees        exchange.TreeWriter
}

// Open opens the database.
func Open(ctx context.Context, env config.Environment) (*App, error) {
	db, err := store.Open(ctx, env.Paths.Database)
	if err != nil {
		return nil, err
	}
	return build(env, db), nil
}

func build(env config.Environment, db *store.DB) *App {
	a := &App{Environment: env, DB: db, Reader: facts.NewReader()}
	a.Repositories = repository.Registry{DB: db}
	a.Cards = cards.Store{DB: db}
	a.People = people.Store{DB: db}
	a.PlanStore = growth.PlanStore{DB: db}
	a.Vectors = &vectors.Index{DB: db, Paths: env.Paths, Tables: append(slices.Clip(lifecycle.VectorTables), docsearch.VectorTable)}
	a.Lifecycle = lifecycle.Store{DB: db}
	a.Ingester = ingest.Ingester{Lifecycle: a.Lifecycle}
	a.Searcher = search.Searcher{Lifecycle: a.Lifecycle, Vectors: a.Vectors, Now: a.now}
	a.Retention = lifecycle.Retention{DB: db, Paths: env.Paths, Now: a.now}
	a.Records = documents.Records{DB: db, Now: a.now}
	a.Assessor = documents.Assessor{Records: a.Records, Lifecycle: a.Lifecycle, Paths: env.Paths, Now: a.now}
	a.Calls = models.CallLog{DB: db}
	a.Models = models.Service{Calls: a.Calls, Records: a.Records, Ingester: a.Ingester, Paths: env.Paths, Now: a.now, Log: env.Log}
	a.Evaluator = review.Evaluator{Reader: a.Reader, Models: a.Models, Paths: env.Paths, Now: a.now}
	a.AIWG = aiwg.Exchange{Records: a.Records, Paths: env.Paths}
	a.Trees = exchange.TreeWriter{Paths: env.Paths, Renderer: render.Renderer{Paths: env.Paths, Now: a.now}}
	return a
}

// now lets a change of the app's clock reach every feature.
func (a *App) now() time.Time { return a.Now() }

// Close closes the database.
func (a *App) Close() error { return a.DB.Close() }

// Remove deletes all that is stored about a repository. The repository itself is not touched.
func (a *App) Remove(ctx context.Context, repositoryID string) error {
	if err := a.Lifecycle.DeleteRuns(ctx, repositoryID); err != nil {
		return err
	}
	err := a.DB.Write(ctx, func(tx *store.Tx) {
		documents.Forget(tx, repositoryID)
		models.Forget(tx)
		docsearch.Forget(tx)
		hindsight.Forget(tx, repositoryID)
		repository.Delete(tx, repositoryID)
	})
	if err != nil {
		return err
	}
	return a.DB.Shrink(ctx)
}
