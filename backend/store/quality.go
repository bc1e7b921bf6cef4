package store

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"quorum/backend/documents/quality"
)

// Artifact is one version of a document, as it was assessed.
type Artifact struct {
	// ID is 0 for a version that is not stored yet.
	ID                    int64
	Place, Digest, Recipe string
	Score                 *float64
	Record                quality.TokenRecord
	// Checkout is what its repository had checked out when it was last seen.
	Checkout Checkout
}

// Checkout has no Branch when HEAD is detached, and nothing outside a repository.
type Checkout struct {
	Branch string `json:"branch"`
	Commit string `json:"commit"`
}

// storedRecord is the JSON in a row.
type storedRecord struct {
	quality.TokenRecord
	Checkout Checkout `json:"checkout,omitzero"`
}

// LatestArtifacts gives the last version that was assessed at each of some places.
func (s *Store) LatestArtifacts(ctx context.Context, places []string) (map[string]Artifact, error) {
	latest := map[string]Artifact{}
	err := eachRow(ctx, s.reader, func(row scanner) (err error) {
		var a Artifact
		var record []byte
		var stored storedRecord
		if err = row.Scan(&a.ID, &a.Place, &a.Digest, &a.Recipe, &a.Score, &record); err == nil {
			err = json.Unmarshal(record, &stored)
		}
		a.Record, a.Checkout = stored.TokenRecord, stored.Checkout
		latest[a.Place] = a
		return err
	}, "SELECT max(id), place, digest, recipe, score, record FROM token_records WHERE place IN (SELECT value FROM json_each(?)) GROUP BY place", jsonList(places))
	return latest, err
}

// SaveQuality stores versions and feedback together, and counts the rows that that adds. What is there already is not added again.
func (s *Store) SaveQuality(ctx context.Context, artifacts []Artifact, feedback []quality.Feedback) (added int, err error) {
	const rows = "SELECT (SELECT count(*) FROM token_records) + (SELECT count(*) FROM feedback_records)"
	err = s.write(ctx, func(w *writing) {
		before, _ := firstRow(w, scanValue[int], rows)
		for _, a := range artifacts {
			w.exec("INSERT OR REPLACE INTO token_records VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)",
				a.ID, a.Place, a.Record.At.UnixMilli(), s.session, a.Digest, a.Recipe, a.Score, asJSON(storedRecord{a.Record, a.Checkout}))
		}
		for _, f := range feedback {
			f.ID = ""
			w.exec("INSERT OR IGNORE INTO feedback_records VALUES (NULL, ?, ?)", f.At.UnixMilli(), asJSON(f))
		}
		after, _ := firstRow(w, scanValue[int], rows)
		added = after - before
	})
	return added, err
}

// Span chooses records: those of one agent, or of all if that is "", since a moment, or of the last session that had any.
type Span struct {
	Agent     string
	Since     time.Time
	LatestRun bool
}

// TokenRecords lists some in order of time.
func (s *Store) TokenRecords(ctx context.Context, span Span) ([]quality.TokenRecord, error) {
	return queryAll(ctx, s.reader, scanJSON[quality.TokenRecord], `WITH own AS (SELECT * FROM token_records WHERE ?1 IN ('', record ->> 'agent') AND at >= ?2)
		SELECT record FROM own WHERE NOT ?3 OR session = (SELECT max(session) FROM own) ORDER BY at, id`, span.Agent, span.Since.UnixMilli(), span.LatestRun)
}

// Feedback lists some in order of time.
func (s *Store) Feedback(ctx context.Context, span Span) ([]quality.Feedback, error) {
	return queryAll(ctx, s.reader, func(row scanner) (f quality.Feedback, err error) {
		var id int
		var record []byte
		if err = row.Scan(&id, &record); err == nil {
			err = json.Unmarshal(record, &f)
		}
		f.ID = fmt.Sprintf("fb-%04d", id)
		return f, err
	}, "SELECT id, record FROM feedback_records WHERE ? IN ('', record ->> 'agent') AND at >= ? ORDER BY at, id", span.Agent, span.Since.UnixMilli())
}
