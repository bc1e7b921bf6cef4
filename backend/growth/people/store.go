package people

import (
	"context"
	"encoding/json"

	"quorum/backend/store"
)

// Store holds what the user has said about people, teams and whose each commit is.
type Store struct{ DB *store.DB }

// Credits returns what the user has said about a repository's commits, by hash.
func (s Store) Credits(ctx context.Context, repositoryID string) (map[string]Credit, error) {
	credits := map[string]Credit{}
	encoded, err := store.ScanString(
		s.DB.Reader.QueryRowContext(ctx, "SELECT json_group_object(target, json(credit)) FROM credits WHERE repository_id = ?", repositoryID),
	)
	if err != nil {
		return nil, err
	}
	return credits, json.Unmarshal([]byte(encoded), &credits)
}

// SetCredit records a credit, or forgets it if it says nothing.
func (s Store) SetCredit(ctx context.Context, repositoryID, target string, credit Credit) error {
	if credit == (Credit{}) {
		return s.DB.Exec(ctx, "DELETE FROM credits WHERE repository_id = ? AND target = ?", repositoryID, target)
	}
	return s.DB.Exec(ctx, "INSERT OR REPLACE INTO credits VALUES (?, ?, ?)", repositoryID, target, store.JSON(credit))
}
