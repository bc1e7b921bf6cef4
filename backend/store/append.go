package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"quorum/backend/digest"
	"quorum/backend/panel"
)

// encoded is an evaluation made ready for its rows, outside the one transaction that all workers wait for.
type encoded struct {
	*Evaluation
	card, diff, digest, trace []byte
}

// encode also fills in the evaluation's summary from its card.
func encode(e *Evaluation, diff Diff) (row encoded, err error) {
	card := e.Card
	e.Status, e.EvaluatedAt, e.Recommendation = card.Status, card.EvaluatedAt, card.Recommendation
	e.Score, e.Convergence, e.Risk = card.Metrics.CommitScore, card.ConvergenceScore, card.Risk
	row.Evaluation = e
	if row.card, err = pack(card); err == nil {
		row.digest, err = json.Marshal(digest.Of(card))
	}
	if err == nil && e.Trace != nil {
		row.trace, err = pack(e.Trace)
	}
	if err == nil && diff != nil {
		row.diff, err = pack(diff)
	}
	if err != nil {
		return row, fmt.Errorf("encode the card: %w", err)
	}
	return row, nil
}

func (e encoded) insert(ctx context.Context, tx statements, repositoryID string) error {
	result, err := tx.ExecContext(ctx, "INSERT INTO evaluations VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		repositoryID, string(e.Card.Origin), e.Target, e.Fingerprint, e.Engine, e.RuleVersion, e.Settings, e.Provisional, string(e.Status),
		e.EvaluatedAt.Unix(), e.Card.Date.Unix(), e.Score, e.Convergence, string(e.Recommendation), e.card, e.diff, e.Rescores, e.Risk)
	if err == nil && e.trace != nil {
		_, err = tx.ExecContext(ctx, saveTrace, repositoryID, e.Target, e.trace)
	}
	if err == nil {
		e.ID, err = result.LastInsertId()
	}
	return err
}

func (e encoded) makeCurrent(ctx context.Context, tx statements, repositoryID string) error {
	if e.Card.Model != nil {
		queries, _ := json.Marshal(e.Card.Model.Queries) // the whole card has just been encoded
		if _, err := tx.ExecContext(ctx, "INSERT INTO retrieval_queries VALUES (?, ?)", e.ID, string(queries)); err != nil {
			return err
		}
	}
	if _, err := tx.ExecContext(ctx, "INSERT OR REPLACE INTO current_cards VALUES (?, ?, ?, ?)", e.ID, repositoryID, e.Target, e.Engine); err != nil {
		return err
	}
	return saveDigest(ctx, tx, e.ID, e.digest)
}

// rival is the current card that e might displace, or the zero Summary.
func (e encoded) rival(ctx context.Context, tx statements, repositoryID string) (Summary, error) {
	current, err := scanSummary(tx.QueryRowContext(ctx, currentQuery+" AND c.target = ? AND c.engine = ?", repositoryID, e.Target, e.Engine))
	if errors.Is(err, sql.ErrNoRows) {
		return Summary{}, nil
	}
	return current, err
}

// Append adds an evaluation and fills in its summary from its card. It becomes the current card for its
// engine, unless it would displace a complete one while being incomplete itself. Unless forced, an
// evaluation that only repeats the current one is not added, and takes that one's ID.
func (s *Store) Append(ctx context.Context, repositoryID string, evaluation *Evaluation, diff Diff, force bool) error {
	e, err := encode(evaluation, diff)
	if err != nil {
		return err
	}
	return s.appendAll(ctx, repositoryID, []encoded{e}, force)
}

// AppendCommits is Append for several commits in one transaction, which is much quicker than one each.
func (s *Store) AppendCommits(ctx context.Context, repositoryID string, evaluations []*Evaluation, force bool) (err error) {
	rows := make([]encoded, len(evaluations))
	for i, evaluation := range evaluations {
		if rows[i], err = encode(evaluation, nil); err != nil {
			return err
		}
	}
	return s.appendAll(ctx, repositoryID, rows, force)
}

// appendAll goes on if ctx ends: the work is done, and saving it is quick.
func (s *Store) appendAll(ctx context.Context, repositoryID string, rows []encoded, force bool) error {
	ctx = context.WithoutCancel(ctx)
	err := s.inTransaction(ctx, func(tx *sql.Tx) error {
		reused := &reusing{tx, map[string]*sql.Stmt{}}
		for _, e := range rows {
			if err := e.append(ctx, reused, repositoryID, force); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("save the evaluation: %w", err)
	}
	return nil
}

func (e encoded) append(ctx context.Context, tx statements, repositoryID string, force bool) error {
	current, err := e.rival(ctx, tx, repositoryID)
	if err != nil {
		return err
	}
	// A model's second failure may differ from its first, and was paid for.
	if !force && (e.Card.Model == nil || e.Complete()) && current.Recipe == e.Recipe && current.Fingerprint == e.Fingerprint && current.Status == e.Status && current.Provisional == e.Provisional {
		e.ID = current.ID
		return nil
	}
	if err := e.insert(ctx, tx, repositoryID); err != nil || current.Complete() && !e.Complete() {
		return err
	}
	return e.makeCurrent(ctx, tx, repositoryID)
}

// Import adds another tool's evaluation, unless it is here already: Settings must identify it. One that was
// stored as provisional, for want of its commit, is replaced once the commit is known. The latest complete
// evaluation of a target is its current card, in whatever order they come.
func (s *Store) Import(ctx context.Context, repositoryID string, evaluation *Evaluation) (added bool, err error) {
	e, err := encode(evaluation, nil)
	if err != nil {
		return false, err
	}
	err = s.inTransaction(ctx, func(tx *sql.Tx) error {
		known, err := scanSummary(tx.QueryRowContext(ctx, "SELECT "+summaryColumns+
			" FROM evaluations e WHERE e.engine = '"+panel.Imported+"' AND e.settings = ? AND +e.repository_id = ?", e.Settings, repositoryID))
		switch added = errors.Is(err, sql.ErrNoRows); {
		case added:
		case err != nil || !known.Provisional || e.Provisional:
			e.ID = known.ID
			return err
		default:
			if _, err := tx.ExecContext(ctx, "DELETE FROM evaluations WHERE id = ?", known.ID); err != nil {
				return err
			}
		}
		current, err := e.rival(ctx, tx, repositoryID)
		if err == nil {
			err = e.insert(ctx, tx, repositoryID)
		}
		if err != nil || current.Complete() && (!e.Complete() || current.EvaluatedAt.After(e.EvaluatedAt)) {
			return err
		}
		return e.makeCurrent(ctx, tx, repositoryID)
	})
	if err != nil {
		return false, fmt.Errorf("save the imported evaluation: %w", err)
	}
	return added, nil
}
