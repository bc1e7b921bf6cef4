package models

import (
	"context"

	"quorum/backend/store"
)

// Memory holds the replies that need not be paid for again, and the parameters that a model has refused.
type Memory struct{ DB *store.DB }

// Recall returns what was remembered under a key. If it cannot be read, it is as good as unknown.
func (m Memory) Recall(ctx context.Context, key string) (value string, known bool) {
	err := m.DB.Reader.QueryRowContext(ctx, "SELECT value FROM model_memory WHERE key = ?", key).Scan(&value)
	return value, err == nil
}

// Remember keeps a value under a key.
func (m Memory) Remember(ctx context.Context, key, value string) error {
	return m.DB.Exec(ctx, "INSERT OR REPLACE INTO model_memory VALUES (?, ?)", key, value)
}

// Forget deletes the remembered replies. They do not say which repository they are about, so all of them go with any one.
func Forget(tx *store.Tx) { tx.Exec("DELETE FROM model_memory") }
