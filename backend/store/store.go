// Package store opens, migrates and backs up the SQLite database, and runs queries. It knows no feature: each has its own SQL.
package store

import (
	"context"
	"database/sql"
)

// DB is safe for concurrent use, and for use by several processes at once.
type DB struct {
	// Writer has one connection, so that this process's writes queue here and not on SQLite's lock.
	Writer, Reader *sql.DB
	// Session tells this start of the program from earlier ones.
	Session int64
	// file is nil for a store in memory.
	file *fileLock
}

// Exec runs one statement.
func (s *DB) Exec(ctx context.Context, statement string, args ...any) error {
	return s.Write(ctx, func(tx *Tx) {
		_, err := tx.sqlTx.ExecContext(ctx, statement, args...)
		tx.Fail(err)
	})
}

// Row is what sql.Row and sql.Rows share.
type Row interface{ Scan(into ...any) error }

// ScanValue reads a row of one column.
func ScanValue[T any](row Row) (value T, err error) {
	err = row.Scan(&value)
	return value, err
}

// ScanString reads a row of one text.
var ScanString = ScanValue[string]

// Querier is what sql.DB and sql.Tx share.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Each reads the rows of a query one by one.
func Each(ctx context.Context, db Querier, read func(Row) error, query string, args ...any) error {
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

// All gathers the rows of a query. The list is never nil.
func All[T any](ctx context.Context, db Querier, scan func(Row) (T, error), query string, args ...any) ([]T, error) {
	all := []T{}
	if err := Each(ctx, db, func(row Row) error {
		one, err := scan(row)
		all = append(all, one)
		return err
	}, query, args...); err != nil {
		return nil, err
	}
	return all, nil
}

// Size is the database's, in bytes, with how much of that is free for new data.
func (s *DB) Size(ctx context.Context) (total, free int64, err error) {
	err = s.Reader.QueryRowContext(ctx, "SELECT page_count * page_size, freelist_count * page_size FROM pragma_page_count, "+
		"pragma_page_size, pragma_freelist_count").
		Scan(&total, &free)
	return total, free, err
}

// Shrink rewrites the file, in which deleted rows stay readable until then.
func (s *DB) Shrink(ctx context.Context) error {
	_, err := s.Writer.ExecContext(ctx, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}

// ShrinkIfSparse gives the free space back once it is a fifth of the file.
func (s *DB) ShrinkIfSparse(ctx context.Context) error {
	total, free, err := s.Size(ctx)
	if err != nil || free < total/5 {
		return err
	}
	return s.Shrink(ctx)
}
