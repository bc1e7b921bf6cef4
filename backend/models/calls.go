package models

import (
	"context"
	"time"

	"quorum/backend/documents"
	"quorum/backend/store"
)

// CallLog holds every paid call.
type CallLog struct{ DB *store.DB }

// Call is a paid call to a model.
type Call struct {
	At                     time.Time
	Engine, Subject, Asker string
	// RepositoryID is "" for work outside any repository.
	RepositoryID              string
	InputTokens, OutputTokens int
	Cost                      *float64
}

// RecordCall adds a call to the log.
func (s CallLog) RecordCall(ctx context.Context, c Call) error {
	return s.DB.Exec(ctx, "INSERT INTO model_calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT id FROM repositories WHERE id = ?))",
		c.At.Unix(), c.Engine, c.Subject, c.Asker, c.InputTokens, c.OutputTokens, c.Cost, s.DB.Session, c.RepositoryID)
}

// list lists paid calls in order of time. An agent is a reviewer's name, in any letter case.
func (s CallLog) list(ctx context.Context, query documents.RecordQuery) ([]Call, error) {
	return store.All(ctx, s.DB.Reader, func(row store.Row) (c Call, err error) {
		var at int64
		err = row.Scan(&at, &c.Engine, &c.Asker, &c.InputTokens, &c.OutputTokens, &c.Cost)
		c.At = time.Unix(at, 0)
		return c, err
	}, `WITH own AS (SELECT * FROM model_calls WHERE lower(?1) IN ('', lower(asker)) AND called_at >= ?2)
		SELECT called_at, engine, asker, input_tokens, output_tokens, cost FROM own WHERE NOT ?3 OR session = (SELECT max(session) FROM own) ORDER BY called_at`,
		query.Agent, query.Since.Unix(), query.LatestRun)
}

// Costs adds up the paid calls of some records.
func (s CallLog) Costs(ctx context.Context, query documents.RecordQuery) (Costs, error) {
	calls, err := s.list(ctx, query)
	var costs CostTally
	for _, c := range calls {
		costs.Add(c.At, c.Engine, c.Asker, c.InputTokens, c.OutputTokens, c.Cost)
	}
	return costs.Costs(), err
}
