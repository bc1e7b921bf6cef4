package store

import (
	"context"
	"encoding/json"

	"quorum/backend/fault"
	"quorum/backend/growth/people"
)

// Decisions lists what the user has said about identities, oldest first.
func (s *Store) Decisions(ctx context.Context) ([]people.Decision, error) {
	return queryAll(ctx, s.reader, func(row scanner) (d people.Decision, err error) {
		err = row.Scan(&d.ID, &d.Kind, &d.A, &d.B)
		return d, err
	}, "SELECT id, kind, a, b FROM identity_decisions ORDER BY id")
}

// Decide records a decision, and returns its ID.
func (s *Store) Decide(ctx context.Context, d people.Decision) (id int64, err error) {
	err = s.writer.QueryRowContext(ctx, "INSERT INTO identity_decisions VALUES (NULL, ?, ?, ?) RETURNING id", string(d.Kind), d.A, d.B).Scan(&id)
	return id, err
}

// Undecide deletes a decision.
func (s *Store) Undecide(ctx context.Context, id int64) error {
	return s.exec(ctx, "DELETE FROM identity_decisions WHERE id = ?", id)
}

// Teams lists them by name.
func (s *Store) Teams(ctx context.Context) ([]people.Team, error) {
	return queryAll(ctx, s.reader, scanJSON[people.Team], "SELECT team FROM teams ORDER BY name")
}

// SaveTeam puts a team in the place of the one with the old name, which may be "".
func (s *Store) SaveTeam(ctx context.Context, oldName string, team people.Team) error {
	return s.write(ctx, func(w *writing) {
		w.exec("DELETE FROM teams WHERE name = ?", oldName)
		if w.exec("INSERT OR IGNORE INTO teams VALUES (?, ?)", team.Name, asJSON(team)) == 0 {
			w.fail(fault.New(fault.Invalid, "there is already a team called %q", team.Name))
		}
	})
}

// DeleteTeam forgets a team.
func (s *Store) DeleteTeam(ctx context.Context, name string) error {
	return s.exec(ctx, "DELETE FROM teams WHERE name = ?", name)
}

// Credits returns what the user has said about a repository's commits, by hash.
func (s *Store) Credits(ctx context.Context, repositoryID string) (map[string]people.Credit, error) {
	credits := map[string]people.Credit{}
	encoded, err := scanString(s.reader.QueryRowContext(ctx, "SELECT json_group_object(target, json(credit)) FROM credits WHERE repository_id = ?", repositoryID))
	if err != nil {
		return nil, err
	}
	return credits, json.Unmarshal([]byte(encoded), &credits)
}

// SetCredit records a credit, or forgets it if it says nothing.
func (s *Store) SetCredit(ctx context.Context, repositoryID, target string, credit people.Credit) error {
	if credit == (people.Credit{}) {
		return s.exec(ctx, "DELETE FROM credits WHERE repository_id = ? AND target = ?", repositoryID, target)
	}
	return s.exec(ctx, "INSERT OR REPLACE INTO credits VALUES (?, ?, ?)", repositoryID, target, asJSON(credit))
}
