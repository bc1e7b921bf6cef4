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

func (s *Store) inTransaction(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback() // the first error is the one to report
		return err
	}
	return tx.Commit()
}

func (s *Store) exec(ctx context.Context, statement string, args ...any) error {
	_, err := s.writer.ExecContext(ctx, statement, args...)
	return err
}

// statements is the part of sql.Tx that reusing stands in for.
type statements interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// reusing prepares each statement once for its transaction, which closes them.
type reusing struct {
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
}

// prepare gives nil for a failure, which running the query unprepared then reports.
func (r *reusing) prepare(ctx context.Context, query string) *sql.Stmt {
	if r.prepared[query] == nil {
		r.prepared[query], _ = r.tx.PrepareContext(ctx, query) //nolint:sqlclosecheck // the transaction closes it
	}
	return r.prepared[query]
}

func (r *reusing) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if statement := r.prepare(ctx, query); statement != nil { //nolint:sqlclosecheck // as above
		return statement.ExecContext(ctx, args...)
	}
	return r.tx.ExecContext(ctx, query, args...)
}

func (r *reusing) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	if statement := r.prepare(ctx, query); statement != nil { //nolint:sqlclosecheck // as above
		return statement.QueryRowContext(ctx, args...)
	}
	return r.tx.QueryRowContext(ctx, query, args...)
}

// scanner is what sql.Row and sql.Rows share.
type scanner interface{ Scan(into ...any) error }

func scanString(row scanner) (value string, err error) {
	err = row.Scan(&value)
	return value, err
}

// querier is what sql.DB and sql.Tx share.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func queryAll[T any](ctx context.Context, db querier, scan func(scanner) (T, error), query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all := []T{}
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}
