package marks

import (
	"context"

	"quorum/backend/evaluation/learning"
	"quorum/backend/store"
)

// List lists what the user has said of a repository's findings, oldest first.
func (m Service) List(ctx context.Context, repositoryID string) ([]learning.Feedback, error) {
	return store.All(
		ctx,
		m.DB.Reader,
		store.ScanJSON[learning.Feedback],
		"SELECT feedback FROM finding_marks WHERE repository_id = ? ORDER BY rowid",
		repositoryID,
	)
}

// replaceMarks forgets some marks and saves another, unless it has no judgement.
func replaceMarks(tx *store.Tx, repositoryID string, old []learning.Feedback, mark learning.Feedback) {
	for _, replaced := range old {
		tx.Exec("DELETE FROM finding_marks WHERE repository_id = ? AND target = ? AND finding = ?", repositoryID, replaced.Target, replaced.Key)
	}
	if mark.Judgement != "" {
		tx.Exec("INSERT INTO finding_marks VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET feedback = ?4",
			repositoryID, mark.Target, mark.Key, store.JSON(mark))
	}
}

// Decided lists those that the user has decided on, oldest first.
func (m Service) Decided(ctx context.Context, repositoryID string) ([]learning.Constraint, error) {
	return store.All(
		ctx,
		m.DB.Reader,
		store.ScanJSON[learning.Constraint],
		"SELECT decision FROM constraints WHERE repository_id = ? ORDER BY rowid",
		repositoryID,
	)
}

// saveConstraint records a decision.
func (m Service) saveConstraint(ctx context.Context, repositoryID string, c learning.Constraint) error {
	return m.DB.Exec(
		ctx,
		"INSERT INTO constraints VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET decision = ?3",
		repositoryID,
		c.ID,
		store.JSON(c),
	)
}
