package repository

import (
	"context"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/change"
	"quorum/backend/store"
)

// RememberRoot notes the oldest commit of a walk, if that is where history begins.
func (r *Repository) RememberRoot(ctx context.Context, oldest *change.Commit) error {
	record, err := r.registry.Get(ctx, r.ID)
	if err != nil || record.RootCommit != "" || oldest == nil || len(oldest.Parents) > 0 {
		return err
	}
	return r.registry.Update(ctx, r.ID, func(record *Record) error {
		record.RootCommit = oldest.Hash
		return nil
	})
}

// MovedFrom returns the folder that this repository seems to have been moved from, or "":
// one that is gone, and whose root commit is here.
func (r *Repository) MovedFrom(ctx context.Context) (string, error) {
	old, err := r.recordBeforeMove(ctx)
	return old.Path, err
}

func (r *Repository) recordBeforeMove(ctx context.Context) (Record, error) {
	repositories, err := r.registry.List(ctx)
	for _, record := range repositories {
		if record.ID != r.ID && record.RootCommit != "" && files.IsMissing(record.CommonDir) {
			if _, err := r.Git.Commit(record.RootCommit); err == nil {
				return record, nil
			}
		}
	}
	return Record{}, err
}

// Relink takes over the cards and settings stored for the folder that MovedFrom names, and returns that folder.
func (r *Repository) Relink(ctx context.Context) (string, error) {
	old, err := r.recordBeforeMove(ctx)
	if err != nil {
		return "", err
	}
	if old.ID == "" {
		return "", fault.New(fault.NotFound, "no missing repository shares its first commit with %s", r.Git.Root())
	}
	return old.Path, r.registry.relink(ctx, old.ID, r.ID)
}

// relink gives all that is stored about a moved repository to its new self, and forgets the old one.
// Where both have a current card or settings, the new one's stay.
func (r Registry) relink(ctx context.Context, oldID, newID string) error {
	// The tables left out hold what hindsight works out again.
	const tables = `SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND c.name = 'repository_id' AND t.name NOT IN ('outcomes', 'tunings', 'reviewer_calls')`
	return r.DB.Write(ctx, func(tx *store.Tx) {
		for _, table := range store.AllIn(tx, store.ScanString, tables) {
			tx.Exec("UPDATE OR IGNORE "+table+" SET repository_id = ?2 WHERE repository_id = ?1", oldID, newID)
		}
		tx.Exec(`UPDATE repositories SET settings = (SELECT settings FROM repositories WHERE id = ?1)
			WHERE id = ?2 AND settings = '{}'`, oldID, newID)
		Delete(tx, oldID)
	})
}
