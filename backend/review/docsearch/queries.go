package docsearch

import (
	"context"
	"slices"
	"time"

	"quorum/backend/card"
	"quorum/backend/evaluation/retrieval"
	"quorum/backend/store"
)

// Report reports on the queries behind the current cards of one revision, or of all if that is "".
func (d *Search) Report(ctx context.Context, revision string, since time.Time) (retrieval.Summary, error) {
	target, err := d.Repo.TargetKey(revision)
	if err != nil {
		return retrieval.Summary{}, err
	}
	queries, err := d.queries(ctx, d.Repo.ID, target, since)
	return retrieval.Summarize(queries, d.Now()), err
}

// Clear forgets the queries of one revision, or of all if that is "".
func (d *Search) Clear(ctx context.Context, revision string) error {
	target, err := d.Repo.TargetKey(revision)
	if err != nil {
		return err
	}
	return d.deleteQueries(ctx, d.Repo.ID, target)
}

// queries lists the tracked queries behind a repository's current cards: those of one target, or of all if that is "".
func (d *Search) queries(ctx context.Context, repositoryID, target string, since time.Time) ([]card.Search, error) {
	lists, err := store.All(
		ctx,
		d.DB.Reader,
		store.ScanJSON[[]card.Search],
		`SELECT q.queries FROM retrieval_queries q JOIN current_cards c USING (evaluation_id)
		WHERE c.repository_id = ? AND ? IN ('', c.target) ORDER BY q.evaluation_id`,
		repositoryID,
		target,
	)
	return slices.DeleteFunc(slices.Concat(lists...), func(q card.Search) bool { return time.UnixMilli(q.Timestamp).Before(since) }), err
}

// deleteQueries forgets the tracked queries of one target, or of all if that is "". Cards keep their own copy.
func (d *Search) deleteQueries(ctx context.Context, repositoryID, target string) error {
	return d.DB.Exec(ctx, `DELETE FROM retrieval_queries
		WHERE evaluation_id IN (SELECT id FROM evaluations WHERE repository_id = ? AND ? IN ('', target))`, repositoryID, target)
}
