package store

import (
	"context"
	"database/sql"
	"errors"
)

// Value returns one of the single values, such as when retention last ran, or "".
func (s *Store) Value(ctx context.Context, name string) (string, error) {
	value, err := scanString(s.reader.QueryRowContext(ctx, "SELECT value FROM marks WHERE name = ?", name))
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return value, err
}

// SetValue stores a single value.
func (s *Store) SetValue(ctx context.Context, name, value string) error {
	return s.exec(ctx, "INSERT OR REPLACE INTO marks VALUES (?, ?)", name, value)
}
