package lifecycle

import (
	"context"
	"quorum/backend/lifecycle/errortext"
	"quorum/backend/store"
	"time"
)

// Occurrence is one error with all that was kept of it.
type Occurrence struct {
	PatternID string
	// Words has the call and the telling lines. It is the cause alone once retention has taken the snippet.
	Cause, Words string
	Mode         errortext.Mode
	At           time.Time
	// Recovery is the steps that led to a success, or "".
	Recovery string
}

// Occurrences lists the latest errors whose words hold some text, which may be "". Searches that found nothing are no errors here.
func (s Store) Occurrences(ctx context.Context, filter Filter, holding string, most int) ([]Occurrence, error) {
	return store.All(ctx, s.DB.Reader, func(row store.Row) (o Occurrence, err error) {
		var at int64
		err = row.Scan(&o.PatternID, &o.Cause, &o.Words, &o.Mode, &at, &o.Recovery)
		o.At = time.Unix(at, 0).UTC()
		return o, err
	}, `SELECT pattern_id, cause, words, mode, at, coalesce(example, '')
		FROM (SELECT *, coalesce((SELECT snippet FROM agent_transcripts t WHERE t.id = agent_errors.id), cause) AS words
			FROM agent_errors WHERE`+filter.onErrors()+`AND mode != ?5)
		WHERE instr(words, ?6) ORDER BY at DESC LIMIT ?7`, filter.args(string(errortext.NoMatch), holding, most)...)
}
