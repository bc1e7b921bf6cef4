package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
)

// writing is a transaction. It remembers its first error and does nothing after it, so that a series of
// statements is checked once. It prepares each statement once, since most are run for many rows.
type writing struct {
	ctx      context.Context
	tx       *sql.Tx
	prepared map[string]*sql.Stmt
	err      error
}

// write commits all that work does, or none of it.
func (s *Store) write(ctx context.Context, work func(*writing)) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails after a commit, and otherwise the first error is the one to report
	// A context that can end costs the driver a goroutine for each row, and the transaction ends with it anyway.
	w := &writing{ctx: context.WithoutCancel(ctx), tx: tx, prepared: map[string]*sql.Stmt{}}
	if work(w); w.err == nil {
		w.err = tx.Commit()
	}
	if w.err != nil {
		return cmp.Or(ctx.Err(), w.err)
	}
	return nil
}

// fail does nothing for a nil error.
func (w *writing) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// prepare is false once the transaction has failed. Ending the transaction closes the statements.
func (w *writing) prepare(statement string) bool {
	if w.err == nil && w.prepared[statement] == nil {
		w.prepared[statement], w.err = w.tx.PrepareContext(w.ctx, statement) //nolint:sqlclosecheck // see above
	}
	return w.err == nil
}

func (w *writing) run(statement string, args []any, outcome func(sql.Result) (int64, error)) (number int64) {
	if !w.prepare(statement) {
		return 0
	}
	result, err := w.prepared[statement].ExecContext(w.ctx, args...)
	if err == nil {
		number, err = outcome(result)
	}
	w.fail(err)
	return number
}

func (w *writing) exec(statement string, args ...any) (changedRows int64) {
	return w.run(statement, args, sql.Result.RowsAffected)
}

func (w *writing) insert(statement string, args ...any) (id int64) {
	return w.run(statement, args, sql.Result.LastInsertId)
}

// firstRow reads within the transaction.
func firstRow[T any](w *writing, scan func(scanner) (T, error), query string, args ...any) (value T, found bool) {
	if !w.prepare(query) {
		return value, false
	}
	read, err := scan(w.prepared[query].QueryRowContext(w.ctx, args...))
	if err == nil {
		return read, true
	} else if !errors.Is(err, sql.ErrNoRows) {
		w.fail(err)
	}
	return value, false
}

// allRows reads within the transaction.
func allRows[T any](w *writing, scan func(scanner) (T, error), query string, args ...any) (all []T) {
	if w.err == nil {
		all, w.err = queryAll(w.ctx, w.tx, scan, query, args...)
	}
	return all
}
