package store

import (
	"context"
	"database/sql"
	"errors"
)

// Tx is a transaction. It remembers its first error and does nothing after it, so that a series of
// statements is checked once. It prepares each statement once, since most are run for many rows.
type Tx struct {
	ctx      context.Context
	sqlTx    *sql.Tx
	prepared map[string]*sql.Stmt
	err      error
}

// Write commits all that work does, or none of it.
func (s *DB) Write(ctx context.Context, work func(*Tx)) error {
	// The one connection is taken first, since waiting for our own work needs no notice.
	connection, err := s.Writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer connection.Close()
	waited := watchWait(ctx)
	sqlTx, err := connection.BeginTx(ctx, nil)
	waited()
	if err != nil {
		return err
	}
	defer sqlTx.Rollback() //nolint:errcheck // it fails after a commit, and otherwise the first error is the one to report
	// A context that can end costs the driver a goroutine for each row, and the transaction ends with it anyway.
	tx := &Tx{ctx: context.WithoutCancel(ctx), sqlTx: sqlTx, prepared: map[string]*sql.Stmt{}}
	work(tx)
	if tx.err == nil {
		tx.err = sqlTx.Commit()
	}
	if tx.err != nil && ctx.Err() != nil {
		return ctx.Err() // the driver words a cancellation in its own way
	}
	return tx.err
}

// Fail does nothing for a nil error.
func (tx *Tx) Fail(err error) {
	if tx.err == nil {
		tx.err = err
	}
}

// prepare is false once the transaction has failed. Ending the transaction closes the statements.
func (tx *Tx) prepare(statement string) bool {
	if tx.err == nil && tx.prepared[statement] == nil {
		tx.prepared[statement], tx.err = tx.sqlTx.PrepareContext(tx.ctx, statement) //nolint:sqlclosecheck // see above
	}
	return tx.err == nil
}

func (tx *Tx) run(statement string, args []any, outcome func(sql.Result) (int64, error)) (number int64) {
	if !tx.prepare(statement) {
		return 0
	}
	result, err := tx.prepared[statement].ExecContext(tx.ctx, args...)
	if err == nil {
		number, err = outcome(result)
	}
	tx.Fail(err)
	return number
}

// Exec runs a statement.
func (tx *Tx) Exec(statement string, args ...any) (changedRows int64) {
	return tx.run(statement, args, sql.Result.RowsAffected)
}

// Insert runs a statement that adds a row.
func (tx *Tx) Insert(statement string, args ...any) (id int64) {
	return tx.run(statement, args, sql.Result.LastInsertId)
}

// First reads within the transaction.
func First[T any](tx *Tx, scan func(Row) (T, error), query string, args ...any) (value T, found bool) {
	if !tx.prepare(query) {
		return value, false
	}
	read, err := scan(tx.prepared[query].QueryRowContext(tx.ctx, args...))
	if err == nil {
		return read, true
	}
	if !errors.Is(err, sql.ErrNoRows) {
		tx.Fail(err)
	}
	return value, false
}

// AllIn reads within the transaction.
func AllIn[T any](tx *Tx, scan func(Row) (T, error), query string, args ...any) (all []T) {
	if tx.err == nil {
		all, tx.err = All(tx.ctx, tx.sqlTx, scan, query, args...)
	}
	return all
}

// Each reads rows within the transaction.
func (tx *Tx) Each(read func(Row) error, query string, args ...any) error {
	return Each(tx.ctx, tx.sqlTx, read, query, args...)
}
