package cards

import (
	"context"
	"fmt"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/metrics/digest"
	"quorum/backend/store"
)

// encoded is an evaluation made ready for its rows, outside the one transaction that all workers wait for.
type encoded struct {
	*Evaluation
	card, diff, digest, trace []byte
}

// encode also fills in the evaluation's summary from its card.
func encode(e *Evaluation, diff Diff) (row encoded, err error) {
	card := e.Card
	e.Status = card.Status
	e.EvaluatedAt = card.EvaluatedAt
	e.Verdict = digest.VerdictOf(card)
	e.Score = card.Metrics.CommitScore
	e.Convergence = card.ConvergenceScore
	e.Risk = card.Risk
	row.Evaluation = e
	row.card, err = store.Pack(card)
	if err == nil {
		row.digest, err = store.Pack(digest.Of(card))
	}
	if err == nil && e.Trace != nil {
		row.trace, err = store.Pack(e.Trace)
	}
	if err == nil && diff != nil {
		row.diff, err = store.Pack(diff)
	}
	if err != nil {
		return row, fmt.Errorf("encode the card: %w", err)
	}
	return row, nil
}

func (e encoded) insert(tx *store.Tx, repositoryID string) {
	e.ID = tx.Insert("INSERT INTO evaluations VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		repositoryID, string(e.Card.Origin), e.Target, e.Fingerprint, e.Engine, e.RuleVersion, e.Settings, e.Provisional, string(e.Status),
		e.EvaluatedAt.Unix(), e.Card.Date.Unix(), e.Score, e.Convergence, string(e.Recommendation), e.card, e.diff, e.Rescores, e.Risk,
		joinReasons(e.CloseReads), e.Label)
	if e.trace != nil && e.Provisional && len(e.Trace.Files) == 0 {
		// The commit could not be read this time, which is no reason to forget what an earlier try saw.
		tx.Exec("INSERT OR IGNORE INTO traces VALUES (NULL, ?, ?, ?)", repositoryID, e.Target, e.trace)
	} else if e.trace != nil {
		tx.Exec(SaveTraceSQL, repositoryID, e.Target, e.trace)
	}
}

func (e encoded) makeCurrent(tx *store.Tx, repositoryID string) {
	if e.Card.Model != nil {
		tx.Exec("INSERT INTO retrieval_queries VALUES (?, ?)", e.ID, store.JSON(e.Card.Model.Queries))
	}
	tx.Exec("INSERT OR REPLACE INTO current_cards VALUES (?, ?, ?, ?)", e.ID, repositoryID, e.Target, e.Engine)
	for _, part := range e.Card.Commits {
		tx.Exec("INSERT OR IGNORE INTO landed_commits VALUES (?, ?)", repositoryID, part.Commit)
	}
	saveDigest(tx, e.ID, e.digest)
}

// displacedCard is the current card that e might displace, or the zero Summary.
func (e encoded) displacedCard(tx *store.Tx, repositoryID string) Summary {
	current, _ := store.First(tx, scanSummary, currentOfEngine, repositoryID, e.Target, e.Engine)
	return current
}

// Append adds an evaluation and fills in its summary from its card. It becomes the current card for its
// engine, unless it would displace a complete one while being incomplete itself. Unless forced, an
// evaluation that only repeats the current one is not added, and takes that one's ID.
func (s Store) Append(ctx context.Context, repositoryID string, evaluation *Evaluation, diff Diff, force bool) error {
	e, err := encode(evaluation, diff)
	if err != nil {
		return err
	}
	return s.save(ctx, func(tx *store.Tx) { e.append(tx, repositoryID, force) })
}

// AppendCommits is Append for several commits in one transaction, which is much quicker than one each.
// It also drops the cards that they supersede, so that new rules or settings do not grow the database.
func (s Store) AppendCommits(ctx context.Context, repositoryID string, evaluations []*Evaluation, force bool) (err error) {
	rows := make([]encoded, len(evaluations))
	for i, evaluation := range evaluations {
		rows[i], err = encode(evaluation, nil)
		if err != nil {
			return err
		}
	}
	return s.save(ctx, func(tx *store.Tx) {
		for _, e := range rows {
			earlier := e.append(tx, repositoryID, force)
			if earlier.ID != 0 {
				e.dropSuperseded(tx, repositoryID)
			}
		}
	})
}

// save goes on if ctx ends: the work is done, and saving it is quick.
func (s Store) save(ctx context.Context, write func(*store.Tx)) error {
	if err := s.DB.Write(context.WithoutCancel(ctx), write); err != nil {
		return fmt.Errorf("save the evaluation: %w", err)
	}
	return nil
}

// append returns the card that was current before.
func (e encoded) append(tx *store.Tx, repositoryID string, force bool) Summary {
	current := e.displacedCard(tx, repositoryID)
	repeats := current.EngineVersion == e.EngineVersion && current.Fingerprint == e.Fingerprint && current.Status == e.Status &&
		current.Provisional == e.Provisional
	// A model's second failure may differ from its first, and was paid for.
	if repeats && !force && (e.Card.Model == nil || e.Complete()) {
		e.ID = current.ID
		return current
	}
	e.insert(tx, repositoryID)
	if e.Complete() || !current.Complete() {
		e.makeCurrent(tx, repositoryID)
	}
	return current
}

// Import adds another tool's evaluation, unless it is here already: Settings must identify it. One that was
// stored as provisional, for want of its commit, is replaced once the commit is known. The latest complete
// evaluation of a target is its current card, in whatever order they come.
func (s Store) Import(ctx context.Context, repositoryID string, evaluation *Evaluation) (added bool, err error) {
	e, err := encode(evaluation, nil)
	if err != nil {
		return false, err
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) {
		known, found := store.First(tx, scanSummary, "SELECT "+summaryColumns+
			" FROM evaluations e WHERE e.engine = '"+card.Imported+"' AND e.settings = ? AND +e.repository_id = ?", e.Settings, repositoryID)
		added = !found
		if found && (!known.Provisional || e.Provisional) {
			e.ID = known.ID
			return
		}
		if found {
			tx.Exec("DELETE FROM evaluations WHERE id = ?", known.ID)
		}
		current := e.displacedCard(tx, repositoryID)
		e.insert(tx, repositoryID)
		if !current.Complete() || e.Complete() && !current.EvaluatedAt.After(e.EvaluatedAt) {
			e.makeCurrent(tx, repositoryID)
		}
	})
	if err != nil {
		return false, fmt.Errorf("save the imported evaluation: %w", err)
	}
	return added, nil
}

// SaveTraceSQL takes a repository, a commit and its packed trace.
const SaveTraceSQL = "INSERT OR REPLACE INTO traces VALUES (NULL, ?, ?, ?)"

// Rescore stores a current card with other marks on it in that card's place, and gives it its new ID.
// saveMarks runs in the same transaction.
func (s Store) Rescore(ctx context.Context, repositoryID string, rescored *Evaluation, saveMarks func(*store.Tx)) error {
	replaced := rescored.ID
	diff, err := s.Diff(ctx, replaced)
	if err != nil {
		return err
	}
	rescored.Rescores = rescored.Original()
	e, err := encode(rescored, diff)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *store.Tx) {
		if e.displacedCard(tx, repositoryID).ID != replaced {
			tx.Fail(fault.New(fault.Invalid, "this work has a later evaluation, so mark the finding there"))
		}
		saveMarks(tx)
		e.insert(tx, repositoryID)
		e.makeCurrent(tx, repositoryID)
	})
}
