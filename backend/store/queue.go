package store

import (
	"context"
	"time"
)

// Handled is the set of commits that the user has taken off the queue.
func (s *Store) Handled(ctx context.Context, repositoryID string) (map[string]bool, error) {
	targets, err := queryAll(ctx, s.reader, scanString, "SELECT target FROM handled WHERE repository_id = ?", repositoryID)
	handled := make(map[string]bool, len(targets))
	for _, target := range targets {
		handled[target] = true
	}
	return handled, err
}

// SetHandled takes a commit off the queue, or puts it back.
func (s *Store) SetHandled(ctx context.Context, repositoryID, target string, handled bool, now time.Time) error {
	if handled {
		return s.exec(ctx, "INSERT OR IGNORE INTO handled VALUES (?, ?, ?)", repositoryID, target, now.Unix())
	}
	return s.exec(ctx, "DELETE FROM handled WHERE repository_id = ? AND target = ?", repositoryID, target)
}
