package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"quorum/backend/hindsight"
	"quorum/backend/panel"
)

const saveTrace = "INSERT OR REPLACE INTO traces VALUES (NULL, ?, ?, ?)"

// Traces returns a repository's traces by commit. A damaged one is left out.
func (s *Store) Traces(ctx context.Context, repositoryID string) (map[string]*hindsight.Trace, error) {
	traces := map[string]*hindsight.Trace{}
	_, err := queryAll(ctx, s.reader, func(row scanner) (none struct{}, err error) {
		target, packed, trace := "", sql.RawBytes(nil), &hindsight.Trace{}
		if err = row.Scan(&target, &packed); err == nil && unpack(packed, trace) == nil {
			traces[target] = trace
		}
		return none, err
	}, "SELECT target, trace FROM traces WHERE repository_id = ?", repositoryID)
	return traces, err
}

// SaveTraces adds some, by commit.
func (s *Store) SaveTraces(ctx context.Context, repositoryID string, traces map[string]*hindsight.Trace) error {
	return s.inTransaction(ctx, func(tx *sql.Tx) error {
		for target, trace := range traces {
			packed, err := pack(trace)
			if err == nil {
				_, err = tx.ExecContext(ctx, saveTrace, repositoryID, target, packed)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Outcomes returns a repository's outcomes by commit.
func (s *Store) Outcomes(ctx context.Context, repositoryID string) (map[string]panel.Outcome, error) {
	outcomes := map[string]panel.Outcome{}
	_, err := queryAll(ctx, s.reader, func(row scanner) (none struct{}, err error) {
		target, encoded, outcome := "", sql.RawBytes(nil), panel.Outcome{}
		if err = row.Scan(&target, &encoded); err == nil {
			err = json.Unmarshal(encoded, &outcome)
			outcomes[target] = outcome
		}
		return none, err
	}, "SELECT target, outcome FROM outcomes WHERE repository_id = ?", repositoryID)
	return outcomes, err
}

// Followed gives the inputs of a repository's outcomes: as they were when those were saved, and as they are now with some tip.
func (s *Store) Followed(ctx context.Context, repositoryID, tip string) (then, now string, err error) {
	var lastCard int64
	err = s.reader.QueryRowContext(ctx, `SELECT coalesce((SELECT followed FROM tunings WHERE repository_id = ?1), ''),
		coalesce((SELECT id FROM evaluations WHERE +repository_id = ?1 AND origin = 'commit' ORDER BY id DESC LIMIT 1), 0)`, repositoryID).Scan(&then, &lastCard)
	return then, fmt.Sprint(tip, " ", lastCard), err
}

// Pass is all that one pass over a history found.
type Pass struct {
	Followed      string
	Outcomes      map[string]panel.Outcome
	Recalibration *hindsight.Recalibration
	Calls         []hindsight.Call
}

// SaveOutcomes replaces a repository's, and writes only those that differ.
func (s *Store) SaveOutcomes(ctx context.Context, repositoryID string, found Pass) error {
	return s.inTransaction(ctx, func(tx *sql.Tx) error {
		unchanged := map[string]bool{}
		stored, err := queryAll(ctx, tx, func(row scanner) (target string, err error) {
			var encoded sql.RawBytes
			err = row.Scan(&target, &encoded)
			outcome, stays := found.Outcomes[target]
			unchanged[target] = stays && asJSON(outcome) == string(encoded)
			return target, err
		}, "SELECT target, outcome FROM outcomes WHERE repository_id = ?", repositoryID)
		w, stale := &writing{ctx: ctx, tx: tx, err: err}, slices.DeleteFunc(stored, func(target string) bool { return unchanged[target] })
		w.each("DELETE FROM outcomes WHERE repository_id = ? AND target = ?", len(stale), func(i int) []any { return []any{repositoryID, stale[i]} })
		fresh := slices.DeleteFunc(slices.Sorted(maps.Keys(found.Outcomes)), func(target string) bool { return unchanged[target] })
		w.each("INSERT INTO outcomes VALUES (?, ?, ?)", len(fresh), func(i int) []any { return []any{repositoryID, fresh[i], asJSON(found.Outcomes[fresh[i]])} })
		w.exec("INSERT INTO tunings VALUES (?1, ?2, ?3, 1) ON CONFLICT DO UPDATE SET followed = ?2, recalibration = ?3", repositoryID, found.Followed, asJSON(found.Recalibration))
		w.replaceCalls(repositoryID, found.Calls)
		return w.err
	})
}

func (w *writing) replaceCalls(repositoryID string, calls []hindsight.Call) {
	w.exec("DELETE FROM reviewer_calls WHERE repository_id = ?", repositoryID)
	w.each("INSERT INTO reviewer_calls VALUES (?, ?, ?, ?)", len(calls), func(i int) []any {
		return []any{repositoryID, hindsight.AgentType(calls[i].Reviewer), calls[i].Confidence, calls[i].Held}
	})
	var types []string
	for _, role := range panel.Roles {
		types = append(types, hindsight.AgentType(role))
	}
	w.calibrate(types)
}

// SetHoursScale records what a repository's estimates of actual time are multiplied by.
func (s *Store) SetHoursScale(ctx context.Context, repositoryID string, scale float64) error {
	return s.exec(ctx, "INSERT INTO tunings (repository_id, hours_scale) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET hours_scale = ?2", repositoryID, scale)
}

// Layers are what history and the user lay over one target's cards.
type Layers struct {
	Recalibration *hindsight.Recalibration `json:"recalibration"`
	HoursScale    float64                  `json:"scale"`
	EnteredHours  float64                  `json:"entered"`
	Outcome       *panel.Outcome           `json:"outcome"`
}

// Layers returns those of a target, or with "" only the repository's own.
func (s *Store) Layers(ctx context.Context, repositoryID, target string) (Layers, error) {
	return scanJSON[Layers](s.reader.QueryRowContext(ctx, `SELECT json_object(
		'recalibration', json((SELECT recalibration FROM tunings WHERE repository_id = ?1)),
		'scale', coalesce((SELECT hours_scale FROM tunings WHERE repository_id = ?1), 1),
		'entered', (SELECT credit ->> 'hours' FROM credits WHERE repository_id = ?1 AND target = ?2),
		'outcome', json((SELECT outcome FROM outcomes WHERE repository_id = ?1 AND target = ?2)))`, repositoryID, target))
}
