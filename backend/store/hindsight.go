package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/hindsight"
	"quorum/backend/metrics/outcomes"
	"quorum/backend/metrics/risk"
)

const saveTrace = "INSERT OR REPLACE INTO traces VALUES (NULL, ?, ?, ?)"

// Traces returns a repository's traces by commit. A damaged one is left out.
func (s *Store) Traces(ctx context.Context, repositoryID string) (map[string]*outcomes.Trace, error) {
	traces := map[string]*outcomes.Trace{}
	return traces, eachRow(ctx, s.reader, func(row scanner) (err error) {
		target, packed, trace := "", sql.RawBytes(nil), &outcomes.Trace{}
		if err = row.Scan(&target, &packed); err == nil && unpack(packed, trace) == nil {
			traces[target] = trace
		}
		return err
	}, "SELECT target, trace FROM traces WHERE repository_id = ?", repositoryID)
}

// SaveTraces adds some, by commit.
func (s *Store) SaveTraces(ctx context.Context, repositoryID string, traces map[string]*outcomes.Trace) error {
	return s.write(ctx, func(w *writing) {
		for target, trace := range traces {
			packed, err := pack(trace)
			w.fail(err)
			w.exec(saveTrace, repositoryID, target, packed)
		}
	})
}

const outcomesQuery = "SELECT target, outcome FROM outcomes WHERE repository_id = ?"

// Outcomes returns a repository's outcomes by commit.
func (s *Store) Outcomes(ctx context.Context, repositoryID string) (map[string]panel.Outcome, error) {
	outcomes := map[string]panel.Outcome{}
	return outcomes, eachRow(ctx, s.reader, func(row scanner) (err error) {
		target, encoded, outcome := "", sql.RawBytes(nil), panel.Outcome{}
		if err = row.Scan(&target, &encoded); err == nil {
			err = json.Unmarshal(encoded, &outcome)
			outcomes[target] = outcome
		}
		return err
	}, outcomesQuery, repositoryID)
}

// Followed gives the inputs of a repository's outcomes: as they were when those were saved, and as they are now with some tip.
// A mark is among them only on a model's card, where it changes a reviewer's call.
func (s *Store) Followed(ctx context.Context, repositoryID, tip string) (then, now string, err error) {
	var lastCard int64
	err = s.reader.QueryRowContext(ctx, `SELECT coalesce((SELECT followed FROM tunings WHERE repository_id = ?1), ''),
		coalesce((SELECT id FROM evaluations WHERE +repository_id = ?1 AND origin = 'commit' AND (rescores = 0 OR engine != 'builtin') ORDER BY id DESC LIMIT 1), 0)`, repositoryID).Scan(&then, &lastCard)
	return then, fmt.Sprint(tip, " ", lastCard), err
}

// Pass is all that one pass over a history found.
type Pass struct {
	Followed      string
	Outcomes      map[string]panel.Outcome
	Recalibration *risk.Recalibration
	Calls         []hindsight.Call
}

// SaveOutcomes replaces a repository's, and writes only those that differ.
func (s *Store) SaveOutcomes(ctx context.Context, repositoryID string, found Pass) error {
	return s.write(ctx, func(w *writing) {
		unchanged := map[string]bool{}
		w.fail(eachRow(w.ctx, w.tx, func(row scanner) error {
			target, encoded := "", sql.RawBytes(nil)
			err := row.Scan(&target, &encoded)
			outcome, stays := found.Outcomes[target]
			unchanged[target] = stays && asJSON(outcome) == string(encoded)
			return err
		}, outcomesQuery, repositoryID))
		for target, same := range unchanged {
			if !same {
				w.exec("DELETE FROM outcomes WHERE repository_id = ? AND target = ?", repositoryID, target)
			}
		}
		for _, target := range slices.Sorted(maps.Keys(found.Outcomes)) {
			if !unchanged[target] {
				w.exec("INSERT INTO outcomes VALUES (?, ?, ?)", repositoryID, target, asJSON(found.Outcomes[target]))
			}
		}
		w.exec("INSERT INTO tunings VALUES (?1, ?2, ?3, 1) ON CONFLICT DO UPDATE SET followed = ?2, recalibration = ?3", repositoryID, found.Followed, asJSON(found.Recalibration))
		w.replaceCalls(repositoryID, found.Calls)
	})
}

func (w *writing) replaceCalls(repositoryID string, calls []hindsight.Call) {
	w.exec("DELETE FROM reviewer_calls WHERE repository_id = ?", repositoryID)
	for _, call := range calls {
		w.exec("INSERT INTO reviewer_calls VALUES (?, ?, ?, ?)", repositoryID, hindsight.AgentType(call.Reviewer), call.Confidence, call.Held)
	}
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
	Recalibration *risk.Recalibration `json:"recalibration"`
	HoursScale    float64             `json:"scale"`
	EnteredHours  float64             `json:"entered"`
	Outcome       *panel.Outcome      `json:"outcome"`
}

// Layers returns those of a target, or with "" only the repository's own.
func (s *Store) Layers(ctx context.Context, repositoryID, target string) (Layers, error) {
	return scanJSON[Layers](s.reader.QueryRowContext(ctx, `SELECT json_object(
		'recalibration', json((SELECT recalibration FROM tunings WHERE repository_id = ?1)),
		'scale', coalesce((SELECT hours_scale FROM tunings WHERE repository_id = ?1), 1),
		'entered', (SELECT credit ->> 'hours' FROM credits WHERE repository_id = ?1 AND target = ?2),
		'outcome', json((SELECT outcome FROM outcomes WHERE repository_id = ?1 AND target = ?2)))`, repositoryID, target))
}
