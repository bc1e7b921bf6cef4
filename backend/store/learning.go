package store

import (
	"context"

	"quorum/backend/evaluation/learning"
	"quorum/backend/fault"
)

// FindingFeedback lists what the user has said of a repository's findings, oldest first.
func (s *Store) FindingFeedback(ctx context.Context, repositoryID string) ([]learning.Feedback, error) {
	return queryAll(ctx, s.reader, scanJSON[learning.Feedback], "SELECT feedback FROM finding_marks WHERE repository_id = ? ORDER BY rowid", repositoryID)
}

// SaveMark forgets the marks with some keys and saves another, unless it has no judgement, together with the card that results.
// That card must have the summary of the current one, whose place it takes, and is given its new ID.
func (s *Store) SaveMark(
	ctx context.Context, repositoryID string, forget []string, f learning.Feedback, rescored *Evaluation, diff Diff,
) error {
	replaced := rescored.ID
	rescored.Rescores = rescored.Original()
	e, err := encode(rescored, diff)
	if err != nil {
		return err
	}
	return s.write(ctx, func(w *writing) {
		if e.rival(w, repositoryID).ID != replaced {
			w.fail(fault.New(fault.Invalid, "this work has a later evaluation, so mark the finding there"))
		}
		for _, key := range forget {
			w.exec("DELETE FROM finding_marks WHERE repository_id = ? AND target = ? AND finding = ?", repositoryID, f.Target, key)
		}
		if f.Judgement != "" {
			w.exec("INSERT INTO finding_marks VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET feedback = ?4", repositoryID, f.Target, f.Key, asJSON(f))
		}
		e.insert(w, repositoryID)
		e.makeCurrent(w, repositoryID)
	})
}

// Constraints lists those that the user has decided on, oldest first.
func (s *Store) Constraints(ctx context.Context, repositoryID string) ([]learning.Constraint, error) {
	return queryAll(ctx, s.reader, scanJSON[learning.Constraint], "SELECT decision FROM constraints WHERE repository_id = ? ORDER BY rowid", repositoryID)
}

// SaveConstraint records a decision.
func (s *Store) SaveConstraint(ctx context.Context, repositoryID string, c learning.Constraint) error {
	return s.exec(ctx, "INSERT INTO constraints VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET decision = ?3", repositoryID, c.ID, asJSON(c))
}
