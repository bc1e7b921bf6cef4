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
	return s.Exec(ctx, "INSERT OR REPLACE INTO marks VALUES (?, ?)", name, value)
}
