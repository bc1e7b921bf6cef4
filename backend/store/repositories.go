package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/google/uuid"

	"quorum/backend/config"
	"quorum/backend/fault"
)

// Repository is what is remembered of a repository.
type Repository struct {
	ID string
	// CommonDir identifies it, so that its worktrees share their cards. Path is the folder last opened.
	CommonDir, Path string
	// RootCommit recognises it after a move. It is empty until its history has been read.
	RootCommit string
	Settings   config.RepositorySettings
	// Branch is the one last shown in the window, or "" for HEAD.
	Branch   string
	OpenedAt time.Time
}

const repositoryColumns = "id, common_dir, path, root_commit, settings, branch, opened_at"

func scanRepository(row scanner) (Repository, error) {
	var r Repository
	var settings string
	var openedAt sql.NullInt64
	if err := row.Scan(&r.ID, &r.CommonDir, &r.Path, &r.RootCommit, &settings, &r.Branch, &openedAt); err != nil {
		return r, err
	}
	if openedAt.Valid {
		r.OpenedAt = time.UnixMilli(openedAt.Int64)
	}
	err := json.Unmarshal([]byte(settings), &r.Settings)
	return r, err
}

// Register returns the repository with the given common directory, adding it if it is new.
func (s *Store) Register(ctx context.Context, commonDir, path string) (Repository, error) {
	// Looking first lets a command that only reads work on a full disk.
	known, err := scanRepository(s.reader.QueryRowContext(ctx, "SELECT "+repositoryColumns+" FROM repositories WHERE common_dir = ?", commonDir))
	if !errors.Is(err, sql.ErrNoRows) {
		return known, err
	}
	return scanRepository(s.writer.QueryRowContext(ctx, `
		INSERT INTO repositories (id, common_dir, path) VALUES (?, ?, ?)
		ON CONFLICT (common_dir) DO UPDATE SET common_dir = common_dir
		RETURNING `+repositoryColumns, uuid.NewString(), commonDir, path))
}

var errRemoved = fault.New(fault.NotFound, "what was stored about this repository has been removed; open it again to start afresh")

// Repository returns one repository as it is stored now.
func (s *Store) Repository(ctx context.Context, id string) (Repository, error) {
	r, err := scanRepository(s.reader.QueryRowContext(ctx, "SELECT "+repositoryColumns+" FROM repositories WHERE id = ?", id))
	if errors.Is(err, sql.ErrNoRows) {
		return r, errRemoved
	}
	return r, err
}

// Repositories lists them all, the most recently opened first.
func (s *Store) Repositories(ctx context.Context) ([]Repository, error) {
	return queryAll(ctx, s.reader, scanRepository, "SELECT "+repositoryColumns+" FROM repositories ORDER BY opened_at DESC, path")
}

// UpdateRepository reads, changes and saves a repository in one transaction.
func (s *Store) UpdateRepository(ctx context.Context, id string, update func(*Repository) error) error {
	return s.write(ctx, func(w *writing) {
		r, found := firstRow(w, scanRepository, "SELECT "+repositoryColumns+" FROM repositories WHERE id = ?", id)
		if !found {
			w.fail(errRemoved)
			return
		}
		w.fail(update(&r))
		w.exec("UPDATE repositories SET path = ?, root_commit = ?, settings = ?, branch = ?, opened_at = ? WHERE id = ?",
			r.Path, r.RootCommit, asJSON(r.Settings), r.Branch, sql.NullInt64{Int64: r.OpenedAt.UnixMilli(), Valid: !r.OpenedAt.IsZero()}, id)
	})
}

// Relink gives all that is stored about a moved repository to its new self, and forgets the old one.
// Where both have a current card or settings, the new one's stay.
func (s *Store) Relink(ctx context.Context, oldID, newID string) error {
	return s.write(ctx, func(w *writing) {
		for _, statement := range []string{
			"UPDATE evaluations SET repository_id = ?2 WHERE repository_id = ?1",
			"UPDATE OR IGNORE current_cards SET repository_id = ?2 WHERE repository_id = ?1",
			"UPDATE OR IGNORE visits SET repository_id = ?2 WHERE repository_id = ?1",
			"UPDATE OR IGNORE handled SET repository_id = ?2 WHERE repository_id = ?1",
			"UPDATE OR IGNORE credits SET repository_id = ?2 WHERE repository_id = ?1",
			"UPDATE OR IGNORE finding_marks SET repository_id = ?2 WHERE repository_id = ?1",
			"UPDATE OR IGNORE constraints SET repository_id = ?2 WHERE repository_id = ?1",
			"UPDATE OR IGNORE traces SET repository_id = ?2 WHERE repository_id = ?1",
			"UPDATE plans SET repository_id = ?2 WHERE repository_id = ?1",
			"UPDATE repositories SET settings = (SELECT settings FROM repositories WHERE id = ?1) WHERE id = ?2 AND settings = '{}'",
			"DELETE FROM repositories WHERE id = ?1 AND id != ?2",
		} {
			w.exec(statement, oldID, newID)
		}
	})
}

// Visit is the tip that a branch had when the user last looked at it.
type Visit struct {
	Tip string
	At  time.Time
}

// SwapVisit records a visit to a branch and returns the one before, which is zero for the first.
func (s *Store) SwapVisit(ctx context.Context, repositoryID, branch string, now Visit) (previous Visit, err error) {
	err = s.write(ctx, func(w *writing) {
		previous, _ = firstRow(w, func(row scanner) (v Visit, err error) {
			var at int64
			err = row.Scan(&v.Tip, &at)
			v.At = time.Unix(at, 0)
			return v, err
		}, "SELECT tip, visited_at FROM visits WHERE repository_id = ? AND branch = ?", repositoryID, branch)
		w.exec("INSERT OR REPLACE INTO visits VALUES (?, ?, ?, ?)", repositoryID, branch, now.Tip, now.At.Unix())
	})
	return previous, err
}
