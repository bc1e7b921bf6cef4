package store

import (
	"context"
	"database/sql"
	"errors"
)

// Value returns one of the single values, such as when retention last ran, or "".
func (s *DB) Value(ctx context.Context, name string) (string, error) {
	value, err := ScanString(s.Reader.QueryRowContext(ctx, "SELECT value FROM marks WHERE name = ?", name))
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return value, err
}

// SetValue stores a single value.
func (s *DB) SetValue(ctx context.Context, name, value string) error {
	return s.Write(ctx, func(tx *Tx) { tx.SetValue(name, value) })
}

// SetValue stores a single value within the transaction.
func (tx *Tx) SetValue(name, value string) {
	tx.Exec("INSERT OR REPLACE INTO marks VALUES (?, ?)", name, value)
}
