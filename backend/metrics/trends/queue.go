package trends

import (
	"context"

	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/store"
)

// Queue is the commits that need work, discussion or a close read, newest first.
type Queue struct {
	Open    history.Page `json:"open"`
	Handled history.Page `json:"handled"`
}

// Queue lists those in a selection.
func (t Service) Queue(ctx context.Context, filter history.Filter) (Queue, error) {
	s, err := t.History.Select(ctx, filter)
	if err != nil {
		return Queue{}, err
	}
	commits, err := t.History.WithCloseReads(ctx, s.Changes)
	if err != nil {
		return Queue{}, err
	}
	handled, err := t.History.Handled(ctx)
	where := func(done bool) history.Page {
		return history.PageOf(
			digest.Where(commits, func(c *digest.Commit) bool { return c.NeedsAttention() && c.IsHandled(handled) == done }),
			s.Engine,
		)
	}
	return Queue{where(false), where(true)}, err
}

// SetHandled takes the commit of an evaluation off the queue, or puts it back. Its card does not change.
func (t Service) SetHandled(ctx context.Context, evaluationID int64, handled bool) error {
	evaluation, err := t.Cards.Get(ctx, t.Repo.ID, evaluationID)
	if err != nil {
		return err
	}
	if handled {
		return t.DB.Exec(ctx, "INSERT OR IGNORE INTO handled VALUES (?, ?, ?)", t.Repo.ID, evaluation.Target, t.Now().Unix())
	}
	const unhandle = "DELETE FROM handled WHERE repository_id = ? AND target IN (SELECT value FROM json_each(?))"
	return t.DB.Exec(ctx, unhandle, t.Repo.ID, store.JSONList(append(evaluation.Card.Hashes(), evaluation.Target)))
}
