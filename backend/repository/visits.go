package repository

import (
	"context"
	"time"

	"quorum/backend/store"
)

// Visit is the tip that a branch had when the user last looked at it.
type Visit struct {
	Tip string
	At  time.Time
}

// SwapVisit records a visit to a branch and returns the one before, which is zero for the first.
func (r *Repository) SwapVisit(ctx context.Context, branch string, now Visit) (previous Visit, err error) {
	err = r.registry.DB.Write(ctx, func(tx *store.Tx) {
		previous, _ = store.First(tx, func(row store.Row) (v Visit, err error) {
			var at int64
			err = row.Scan(&v.Tip, &at)
			v.At = time.Unix(at, 0)
			return v, err
		}, "SELECT tip, visited_at FROM visits WHERE repository_id = ? AND branch = ?", r.ID, branch)
		tx.Exec("INSERT OR REPLACE INTO visits VALUES (?, ?, ?, ?)", r.ID, branch, now.Tip, now.At.Unix())
	})
	return previous, err
}
