package documents

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"quorum/backend/documents/quality"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/store"
)

// Records holds each assessed version of a document, and each round of feedback.
type Records struct {
	DB  *store.DB
	Now func() time.Time
}

// Artifact is one version of a document, as it was assessed.
type Artifact struct {
	// ID is 0 for a version that is not stored yet.
	ID                            int64
	Place, Digest, PatternVersion string
	Score                         *float64
	Record                        quality.TokenRecord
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
func (s Records) LatestArtifacts(ctx context.Context, places []string) (map[string]Artifact, error) {
	latest := map[string]Artifact{}
	err := store.Each(ctx, s.DB.Reader, func(row store.Row) (err error) {
		var a Artifact
		var record []byte
		var stored storedRecord
		err = row.Scan(&a.ID, &a.Place, &a.Digest, &a.PatternVersion, &a.Score, &record)
		if err == nil {
			err = json.Unmarshal(record, &stored)
		}
		a.Record, a.Checkout = stored.TokenRecord, stored.Checkout
		latest[a.Place] = a
		return err
	}, "SELECT max(id), place, digest, recipe, score, "+
		"record FROM token_records WHERE place IN (SELECT value FROM json_each(?)) GROUP BY place", store.JSONList(places))
	return latest, err
}

// Save stores versions and feedback together, and counts the rows that that adds. What is there already is not added again.
func (s Records) Save(ctx context.Context, artifacts []Artifact, feedback []quality.Feedback) (added int, err error) {
	const rows = "SELECT (SELECT count(*) FROM token_records) + (SELECT count(*) FROM feedback_records)"
	err = s.DB.Write(ctx, func(tx *store.Tx) {
		before, _ := store.First(tx, store.ScanValue[int], rows)
		for _, a := range artifacts {
			tx.Exec(
				"INSERT OR REPLACE INTO token_records VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)",
				a.ID,
				a.Place,
				a.Record.At.UnixMilli(),
				s.DB.Session,
				a.Digest,
				a.PatternVersion,
				a.Score,
				store.JSON(storedRecord{a.Record, a.Checkout}),
			)
		}
		for _, f := range feedback {
			f.ID = ""
			tx.Exec("INSERT OR IGNORE INTO feedback_records VALUES (NULL, ?, ?)", f.At.UnixMilli(), store.JSON(f))
		}
		after, _ := store.First(tx, store.ScanValue[int], rows)
		added = after - before
	})
	return added, err
}

// RecordQuery chooses records: those of one agent, or of all if that is "", since a moment, or of the last session that had any.
type RecordQuery struct {
	Agent     string
	Since     time.Time
	LatestRun bool
}

// TokenRecords lists some in order of time.
func (s Records) TokenRecords(ctx context.Context, query RecordQuery) ([]quality.TokenRecord, error) {
	return store.All(
		ctx,
		s.DB.Reader,
		store.ScanJSON[quality.TokenRecord],
		`WITH own AS (SELECT * FROM token_records WHERE ?1 IN ('', record ->> 'agent') AND at >= ?2)
		SELECT record FROM own WHERE NOT ?3 OR session = (SELECT max(session) FROM own) ORDER BY at, id`,
		query.Agent,
		query.Since.UnixMilli(),
		query.LatestRun,
	)
}

// Feedback lists some in order of time.
func (s Records) Feedback(ctx context.Context, query RecordQuery) ([]quality.Feedback, error) {
	return store.All(ctx, s.DB.Reader, func(row store.Row) (f quality.Feedback, err error) {
		var id int
		var record []byte
		err = row.Scan(&id, &record)
		if err == nil {
			err = json.Unmarshal(record, &f)
		}
		f.ID = fmt.Sprintf("fb-%04d", id)
		return f, err
	}, "SELECT id, record FROM feedback_records WHERE ? IN ('', record ->> 'agent') AND at >= ? ORDER BY at, id", query.Agent, query.Since.UnixMilli())
}

// Forget deletes the records of the documents in a repository's folder, and of the models' replies about its commits.
func Forget(tx *store.Tx, repositoryID string) {
	isInside := repository.HoldsPathSQL("place")
	tx.Exec(`DELETE FROM feedback_records WHERE (at, record ->> 'artifactPath') IN
		(SELECT at, record ->> 'artifactPath' FROM token_records WHERE `+isInside+`)`, repositoryID)
	tx.Exec(`DELETE FROM token_records WHERE `+isInside+` OR place = '' AND substr(record ->> 'artifactPath', 1, 15) IN
		(SELECT 'Review ' || substr(target, 1, 8) FROM (`+cards.TargetsSQL+`))`, repositoryID)
}
