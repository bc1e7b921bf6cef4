package app

import (
	"context"
	"errors"
	"os"

	"quorum/backend/config"
	"quorum/backend/store"
)

// OpenIfStored opens a repository with the user's database if there is one, and else with an empty one in memory. So it makes no file.
// unusable is told why a database that is there could not be used.
func OpenIfStored(ctx context.Context, env config.Environment, dir string, unusable func(error)) (*Project, func() error, error) {
	if _, err := os.Stat(env.Paths.Database); err == nil {
		db, err := store.Open(ctx, env.Paths.Database)
		if err == nil {
			return openWith(ctx, env, db, dir)
		}
		unusable(err)
	}
	db, err := store.OpenInMemory(ctx)
	if err != nil {
		return nil, nil, err
	}
	return openWith(ctx, env, db, dir)
}

func openWith(ctx context.Context, env config.Environment, db *store.DB, dir string) (project *Project, closeAll func() error, err error) {
	project, err = build(env, db).OpenProject(ctx, dir)
	if err != nil {
		return nil, nil, errors.Join(err, db.Close())
	}
	return project, func() error {
		project.Close()
		return db.Close()
	}, nil
}
