package hindsight

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"quorum/backend/card"
	"quorum/backend/lifecycle"
	"quorum/backend/metrics/outcomes"
	"quorum/backend/metrics/risk"
	"quorum/backend/review/cards"
	"quorum/backend/store"
)

// traces returns a repository's traces by commit. A damaged one is left out.
func (s Service) traces(ctx context.Context, repositoryID string) (map[string]*outcomes.Trace, error) {
	var targets []string
	var packed [][]byte
	err := store.Each(ctx, s.DB.Reader, func(row store.Row) error {
		target, trace := "", []byte(nil)
		err := row.Scan(&target, &trace)
		targets, packed = append(targets, target), append(packed, trace)
		return err
	}, "SELECT target, trace FROM traces WHERE repository_id = ?", repositoryID)
	traces := make(map[string]*outcomes.Trace, len(targets))
	for i, trace := range store.UnpackAll[outcomes.Trace](packed) {
		if trace != nil {
			traces[targets[i]] = trace
		}
	}
	return traces, err
}

// saveTraces adds some, by commit.
func (s Service) saveTraces(ctx context.Context, repositoryID string, traces map[string]*outcomes.Trace) error {
	return s.DB.Write(ctx, func(tx *store.Tx) {
		for target, trace := range traces {
			packed, err := store.Pack(trace)
			tx.Fail(err)
			tx.Exec(cards.SaveTraceSQL, repositoryID, target, packed)
		}
	})
}

const outcomesQuery = "SELECT target, outcome FROM outcomes WHERE repository_id = ?"

// outcomes returns a repository's outcomes by commit.
func (s Service) outcomes(ctx context.Context, repositoryID string) (map[string]card.Outcome, error) {
	outcomes := map[string]card.Outcome{}
	return outcomes, store.Each(ctx, s.DB.Reader, func(row store.Row) (err error) {
		target, encoded, outcome := "", sql.RawBytes(nil), card.Outcome{}
		err = row.Scan(&target, &encoded)
		if err == nil {
			err = json.Unmarshal(encoded, &outcome)
			outcomes[target] = outcome
		}
		return err
	}, outcomesQuery, repositoryID)
}

// followed gives the inputs of a repository's outcomes: as they were when those were saved, and as they are now with some tip.
// A mark is among them only on a model's card, where it changes a reviewer's call.
func (s Service) followed(ctx context.Context, repositoryID, tip string) (then, now string, err error) {
	var lastCard int64
	err = s.DB.Reader.QueryRowContext(ctx, `SELECT coalesce((SELECT followed FROM tunings WHERE repository_id = ?1), ''),
		coalesce((SELECT id FROM evaluations WHERE +repository_id = ?1 AND origin = 'commit' AND (rescores = 0 OR engine != 'builtin') ORDER BY id DESC LIMIT 1), 0)`, repositoryID).Scan(&then, &lastCard)
	return then, fmt.Sprint(tip, " ", lastCard), err
}

// replayResult is all that one pass over a history found.
type replayResult struct {
	Followed      string
	Outcomes      map[string]card.Outcome
	Recalibration *risk.Recalibration
	Calls         []Call
}

// saveOutcomes replaces a repository's, and writes only those that differ.
func (s Service) saveOutcomes(ctx context.Context, repositoryID string, found replayResult) error {
	return s.DB.Write(ctx, func(tx *store.Tx) {
		unchanged := map[string]bool{}
		tx.Fail(tx.Each(func(row store.Row) error {
			target, encoded := "", sql.RawBytes(nil)
			err := row.Scan(&target, &encoded)
			outcome, stays := found.Outcomes[target]
			unchanged[target] = stays && store.JSON(outcome) == string(encoded)
			return err
		}, outcomesQuery, repositoryID))
		for target, same := range unchanged {
			if !same {
				tx.Exec("DELETE FROM outcomes WHERE repository_id = ? AND target = ?", repositoryID, target)
			}
		}
		for _, target := range slices.Sorted(maps.Keys(found.Outcomes)) {
			if !unchanged[target] {
				tx.Exec("INSERT INTO outcomes VALUES (?, ?, ?)", repositoryID, target, store.JSON(found.Outcomes[target]))
			}
		}
		tx.Exec(
			"INSERT INTO tunings VALUES (?1, ?2, ?3, 1) ON CONFLICT DO UPDATE SET followed = ?2, recalibration = ?3",
			repositoryID,
			found.Followed,
			store.JSON(found.Recalibration),
		)
		replaceCalls(tx, repositoryID, found.Calls)
	})
}

func replaceCalls(tx *store.Tx, repositoryID string, calls []Call) {
	tx.Exec("DELETE FROM reviewer_calls WHERE repository_id = ?", repositoryID)
	for _, call := range calls {
		tx.Exec("INSERT INTO reviewer_calls VALUES (?, ?, ?, ?)", repositoryID, AgentType(call.Reviewer), call.Confidence, call.Held)
	}
	var types []string
	for _, role := range card.Roles {
		types = append(types, AgentType(role))
	}
	lifecycle.Calibrate(tx, types)
}

// Forget takes a repository's calls out of the reviewers' calibration.
func Forget(tx *store.Tx, repositoryID string) { replaceCalls(tx, repositoryID, nil) }
