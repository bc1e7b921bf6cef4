package repository

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/uuid"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/config"
	"quorum/backend/scanner"
	"quorum/backend/store"
)

// Registry lists the repositories that Quorum knows.
type Registry struct{ DB *store.DB }

// Record is what is remembered of a repository.
type Record struct {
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

func scanRepository(row store.Row) (Record, error) {
	var r Record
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
func (r Registry) Register(ctx context.Context, commonDir, path string) (Record, error) {
	// Looking first lets a command that only reads work on a full disk.
	known, err := scanRepository(
		r.DB.Reader.QueryRowContext(ctx, "SELECT "+repositoryColumns+" FROM repositories WHERE common_dir = ?", commonDir),
	)
	if !errors.Is(err, sql.ErrNoRows) {
		return known, err
	}
	err = r.DB.Write(ctx, func(tx *store.Tx) {
		known, _ = store.First(tx, scanRepository, `
			INSERT INTO repositories (id, common_dir, path) VALUES (?, ?, ?)
			ON CONFLICT (common_dir) DO UPDATE SET common_dir = common_dir
			RETURNING `+repositoryColumns, uuid.NewString(), commonDir, path)
	})
	return known, err
}

var errRemoved = fault.New(fault.NotFound, "what was stored about this repository has been removed; open it again to start afresh")

// Get returns one repository as it is stored now.
func (r Registry) Get(ctx context.Context, id string) (Record, error) {
	record, err := scanRepository(r.DB.Reader.QueryRowContext(ctx, "SELECT "+repositoryColumns+" FROM repositories WHERE id = ?", id))
	if errors.Is(err, sql.ErrNoRows) {
		return record, errRemoved
	}
	return record, err
}

// List lists them all, the most recently opened first.
func (r Registry) List(ctx context.Context) ([]Record, error) {
	return store.All(ctx, r.DB.Reader, scanRepository, "SELECT "+repositoryColumns+" FROM repositories ORDER BY opened_at DESC, path")
}

// Update reads, changes and saves a repository in one transaction.
func (r Registry) Update(ctx context.Context, id string, update func(*Record) error) error {
	return r.DB.Write(ctx, func(tx *store.Tx) {
		record, found := store.First(tx, scanRepository, "SELECT "+repositoryColumns+" FROM repositories WHERE id = ?", id)
		if !found {
			tx.Fail(errRemoved)
			return
		}
		tx.Fail(update(&record))
		tx.Exec(
			"UPDATE repositories SET path = ?, root_commit = ?, settings = ?, branch = ?, opened_at = ? WHERE id = ?",
			record.Path,
			record.RootCommit,
			store.JSON(record.Settings),
			record.Branch,
			sql.NullInt64{Int64: record.OpenedAt.UnixMilli(), Valid: !record.OpenedAt.IsZero()},
			id,
		)
	})
}

// Find finds the ID and the folder of the stored repository at or above dir, or of one that was at dir and is gone.
func (r Registry) Find(ctx context.Context, dir string) (id, folder string, err error) {
	repositories, err := r.List(ctx)
	if err != nil {
		return "", "", err
	}
	folder, commonDir := filepath.FromSlash(files.FullPath(dir)), ""
	if repo, err := scanner.Open(dir); err == nil {
		commonDir = repo.CommonDir
		repo.Close()
	}
	for _, matches := range []func(Record) bool{
		func(record Record) bool { return record.Path == folder }, func(record Record) bool { return record.CommonDir == commonDir },
	} {
		if at := slices.IndexFunc(repositories, matches); at >= 0 {
			return repositories[at].ID, repositories[at].Path, nil
		}
	}
	return "", "", fault.New(fault.NotFound, "nothing is stored about %s", folder)
}

// Recent is a repository that the window has opened before.
type Recent struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Path     string    `json:"path"`
	OpenedAt time.Time `json:"openedAt" ts_type:"string"`
	Missing  bool      `json:"missing"`
}

// Recent lists them, the latest first.
func (r Registry) Recent(ctx context.Context) ([]Recent, error) {
	records, err := r.List(ctx)
	recent := []Recent{}
	for _, record := range records {
		if !record.OpenedAt.IsZero() {
			recent = append(recent, Recent{record.ID, nameOf(record.Path), record.Path, record.OpenedAt, files.IsMissing(record.Path)})
		}
	}
	return recent, err
}

// Forget takes a repository off the recent list. Its cards stay.
func (r Registry) Forget(ctx context.Context, id string) error {
	return r.Update(ctx, id, func(record *Record) error {
		record.OpenedAt = time.Time{}
		return nil
	})
}

// Delete takes a repository out, with the rows of every table that refers to it.
func Delete(tx *store.Tx, id string) { tx.Exec("DELETE FROM repositories WHERE id = ?", id) }

// HoldsPathSQL is the condition that a path is in the repository ?1, and in no other that lies within it.
func HoldsPathSQL(path string) string {
	return `(SELECT r.id FROM repositories r WHERE ` + UnderSQL(path, "r.path") + ` ORDER BY length(r.path) DESC LIMIT 1) = ?1`
}

// UnderSQL is the condition that a path is a folder, or inside it.
func UnderSQL(path, folder string) string {
	return fmt.Sprintf(`instr(replace(%s, '\', '/') || '/', replace(%s, '\', '/') || '/') = 1`, path, folder)
}
