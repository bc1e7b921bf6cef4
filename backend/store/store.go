// Package store keeps repositories and their evaluations in SQLite. It is the only package with SQL.
package store

import (
	"context"
	"database/sql"
)

// Store is safe for concurrent use, and for use by several processes at once.
type Store struct {
	// writer has one connection, so that this process's writes queue here and not on SQLite's lock.
	writer, reader *sql.DB
	// session tells this start of the program from earlier ones.
	session int64
	// file is nil for a store in memory.
	file *heldFile
}

func (s *Store) exec(ctx context.Context, statement string, args ...any) error {
	_, err := s.writer.ExecContext(ctx, statement, args...)
	return err
}

// scanner is what sql.Row and sql.Rows share.
type scanner interface{ Scan(into ...any) error }

func scanValue[T any](row scanner) (value T, err error) {
	err = row.Scan(&value)
	return value, err
}

var scanString = scanValue[string]

// querier is what sql.DB and sql.Tx share.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func eachRow(ctx context.Context, db querier, read func(scanner) error, query string, args ...any) error {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := read(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

func queryAll[T any](ctx context.Context, db querier, scan func(scanner) (T, error), query string, args ...any) ([]T, error) {
	all := []T{}
	if err := eachRow(ctx, db, func(row scanner) error {
		one, err := scan(row)
		all = append(all, one)
		return err
	}, query, args...); err != nil {
		return nil, err
	}
	return all, nil
}
