package lifecycle

import (
	"context"
	"fmt"
	"time"

	"quorum/backend/store"
)

// clustered adds up the errors that a condition lets through, by pattern. The cause is the latest one's, and the strategy the commonest.
func clustered(condition string) string {
	return `WITH counted AS (
			SELECT pattern_id, count(*) AS occurrences, count(strategy) AS recovered, min(at) AS first_at, max(at) AS last_at,
				CAST(substr(max(printf('%020d%020d', at, rowid)), 21) AS INTEGER) AS latest_row
			FROM agent_errors WHERE ` + condition + ` GROUP BY pattern_id),
		strategies AS (SELECT pattern_id, strategy, count(*) AS uses, max(rowid) AS latest FROM agent_errors WHERE strategy IS NOT NULL AND ` + condition + ` GROUP BY 1, 2),
		best AS (SELECT pattern_id, strategy, uses, latest, max(uses * 1e12 + latest) FROM strategies GROUP BY pattern_id),
		patterns AS (
			SELECT c.pattern_id AS id, e.agent_type, e.mode AS failure_mode, e.cause AS root_cause, coalesce(b.strategy, '') AS recovery_strategy,
				c.occurrences AS occurrence_count, datetime(c.last_at, 'unixepoch') AS last_seen, round(1.0 * c.recovered / c.occurrences, 4) AS resolution_rate,
				json_object('tool', e.tool, 'last_agent_id', e.agent_id, 'strategy_uses', coalesce(b.uses, 0), 'example', coalesce(x.example, '')) AS metadata,
				datetime(c.first_at, 'unixepoch') AS created_at
			FROM counted c JOIN agent_errors e ON e.rowid = c.latest_row
			LEFT JOIN best b ON b.pattern_id = c.pattern_id LEFT JOIN agent_errors x ON x.rowid = b.latest) `
}

func refreshPatterns(tx *store.Tx, ids []string) {
	const among = " IN (SELECT value FROM json_each(?1))"
	if len(ids) == 0 {
		return
	}
	tx.Exec(
		"DELETE FROM agent_failure_patterns AS p WHERE id"+among+" AND NOT EXISTS (SELECT 1 FROM agent_errors WHERE pattern_id = p.id)",
		store.JSON(ids),
	)
	tx.Exec(clustered("pattern_id"+among)+`INSERT INTO agent_failure_patterns
		SELECT id, agent_type, failure_mode, root_cause, recovery_strategy, NULL, occurrence_count, last_seen, resolution_rate, metadata, created_at FROM patterns WHERE true
		ON CONFLICT DO UPDATE SET embedding = iif(root_cause = excluded.root_cause, embedding, NULL),
			(root_cause, recovery_strategy, occurrence_count, last_seen, resolution_rate, metadata, created_at) =
			(excluded.root_cause, excluded.recovery_strategy, excluded.occurrence_count, excluded.last_seen, excluded.resolution_rate, excluded.metadata, excluded.created_at)`, store.JSON(ids))
}

const patternColumns = `id, agent_type, failure_mode, root_cause, recovery_strategy, occurrence_count, unixepoch(last_seen), resolution_rate,
	metadata ->> 'tool', metadata ->> 'last_agent_id', metadata ->> 'strategy_uses', metadata ->> 'example'`

const commonestFirst = " ORDER BY occurrence_count DESC, last_seen DESC, id"

func scanPattern(row store.Row) (p FailurePattern, err error) {
	var lastSeen int64
	err = row.Scan(
		&p.ID,
		&p.AgentType,
		&p.Mode,
		&p.RootCause,
		&p.RecoveryStrategy,
		&p.Occurrences,
		&lastSeen,
		&p.ResolutionRate,
		&p.Tool,
		&p.LastRunID,
		&p.StrategyUses,
		&p.RecoveryExample,
	)
	p.LastSeen = time.Unix(lastSeen, 0).UTC()
	return p, err
}

// FailurePatterns lists them, the commonest first.
func (s Store) FailurePatterns(ctx context.Context, filter Filter) ([]FailurePattern, error) {
	if !filter.IsByTypeAlone() {
		return s.ClusterErrors(ctx, filter, 1)
	}
	query := "SELECT " + patternColumns + " FROM agent_failure_patterns WHERE ? IN ('', agent_type)" + commonestFirst
	return store.All(ctx, s.DB.Reader, scanPattern, query, filter.AgentType)
}

// ClusterErrors makes patterns of only the errors that a filter lets through.
func (s Store) ClusterErrors(ctx context.Context, filter Filter, fewest int) ([]FailurePattern, error) {
	query := clustered(filter.onErrors()) + "SELECT " + patternColumns + " FROM patterns WHERE occurrence_count >= ?5" + commonestFirst
	return store.All(ctx, s.DB.Reader, scanPattern, query, filter.args(fewest)...)
}

// ToolPatterns lists up to a number of sequences, the most used first.
func (s Store) ToolPatterns(ctx context.Context, filter Filter, most int) ([]ToolPattern, error) {
	query := `SELECT agent_type, tool_sequence, round(success_rate, 4), usage_count, round(avg_duration_ms) FROM tool_patterns
		WHERE ?2 IN ('', agent_type)`
	if !filter.IsByTypeAlone() {
		query = `SELECT a.type, tools AS tool_sequence, round(1.0 * sum(successes) / sum(uses), 4), sum(uses), round(1.0 * sum(milliseconds) / sum(timed))
			FROM run_sequences JOIN agents a ON a.id = agent_id WHERE` + filter.onRuns() + "GROUP BY 1, 2"
	}
	return store.All(ctx, s.DB.Reader, func(row store.Row) (p ToolPattern, err error) {
		err = row.Scan(&p.AgentType, &p.Sequence, &p.SuccessRate, &p.Uses, &p.Duration)
		return p, err
	}, query+" ORDER BY 4 DESC, length(tool_sequence), 1, 2 LIMIT ?5", filter.args(most)...)
}

func scanCalibration(row store.Row) (c Calibration, err error) {
	err = row.Scan(&c.AgentType, &c.Reported, &c.Actual, &c.ContextSize, &c.Runs)
	c.Judge()
	return c, err
}

// Calibrate works out again how confidence bore out for some types of agent.
func Calibrate(tx *store.Tx, types []string) {
	for _, agentType := range types {
		tx.Exec("DELETE FROM confidence_calibration WHERE agent_type = ?", agentType)
		tenths := store.AllIn(tx, scanCalibration, `
			SELECT type, round(avg(confidence), 4), round(avg(held), 4), CAST(avg(input_tokens) AS INTEGER), count(*)
			FROM (SELECT type, confidence, held, input_tokens FROM agents UNION ALL SELECT type, confidence, held, 0 FROM reviewer_calls)
			WHERE type = ? AND confidence IS NOT NULL GROUP BY min(9, CAST(10 * confidence + 1e-9 AS INTEGER))`, agentType)
		for _, c := range tenths {
			tx.Exec(
				"INSERT INTO confidence_calibration VALUES (?, ?, ?, ?, ?, ?, ?)",
				fmt.Sprint(agentType, ":", c.Tenth()),
				agentType,
				c.Reported,
				c.Actual,
				c.ContextSize,
				c.Outcome,
				c.Runs,
			)
		}
	}
}

// Calibration lists the rows of one type of agent, or of all if that is "".
func (s Store) Calibration(ctx context.Context, agentType string) ([]Calibration, error) {
	return store.All(ctx, s.DB.Reader, scanCalibration, `SELECT agent_type, confidence_reported, confidence_actual, context_size, runs
		FROM confidence_calibration WHERE ? IN ('', agent_type) ORDER BY 1, 2`, agentType)
}

// Stats sums up the runs that a filter lets through.
func (s Store) Stats(ctx context.Context, filter Filter, recently time.Time) (stats Stats, err error) {
	stats.ByType, err = store.All(ctx, s.DB.Reader, func(row store.Row) (t TypeStats, err error) {
		var recent int
		err = row.Scan(&t.AgentType, &t.Runs, &t.Failed, &t.ToolCalls, &t.Errors, &t.Recoveries, &t.InputTokens, &t.OutputTokens, &recent)
		stats.Runs, stats.RecentFailures = stats.Runs+t.Runs, stats.RecentFailures+recent
		return t, err
	}, `SELECT type, count(*), sum(status = 'failed'), sum(tool_calls), sum(errors), sum(recoveries), sum(input_tokens), sum(output_tokens),
		sum(status = 'failed' AND ended_at >= ?5) FROM agents a WHERE`+filter.onRuns()+`GROUP BY type ORDER BY 2 DESC, 1`,
		filter.args(store.Time(recently))...)
	if err != nil {
		return stats, err
	}
	stats.Modes, err = store.All(ctx, s.DB.Reader, func(row store.Row) (m ModeStats, err error) {
		err = row.Scan(&m.Mode, &m.Occurrences, &m.Recovered)
		return m, err
	}, `SELECT mode, count(*), count(strategy) FROM agent_errors
		WHERE pattern_id IN (SELECT id FROM agent_failure_patterns) AND`+filter.onErrors()+`GROUP BY 1 ORDER BY 2 DESC, 1`, filter.args()...)
	return stats, err
}
