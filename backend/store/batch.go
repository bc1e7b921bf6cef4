package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strconv"
	"time"

	"quorum/backend/lifecycle"
)

// writing is a transaction that remembers its first error, so that a long series of statements checks once.
type writing struct {
	ctx context.Context
	tx  *sql.Tx
	err error
}

func (w *writing) exec(statement string, args ...any) (result sql.Result) {
	if w.err == nil {
		result, w.err = w.tx.ExecContext(w.ctx, statement, args...)
	}
	return result
}

// expectChange takes a statement that changes no row to mean that another process got there first.
func (w *writing) expectChange(statement string, args ...any) {
	if result := w.exec(statement, args...); w.err == nil {
		if changed, _ := result.RowsAffected(); changed == 0 {
			w.err = ErrOvertaken
		}
	}
}

// each runs one statement for many rows.
func (w *writing) each(statement string, count int, args func(i int) []any) {
	if w.err != nil || count == 0 {
		return
	}
	prepared, err := w.tx.PrepareContext(w.ctx, statement)
	if w.err = err; err != nil {
		return
	}
	defer prepared.Close()
	// A context that can end costs the driver a goroutine for each row, and the transaction ends with it anyway.
	ctx := context.WithoutCancel(w.ctx)
	for i := 0; i < count && w.err == nil; i++ {
		_, w.err = prepared.ExecContext(ctx, args(i)...)
	}
}

func (w *writing) strings(query string, args ...any) (all []string) {
	if w.err == nil {
		all, w.err = queryAll(w.ctx, w.tx, scanString, query, args...)
	}
	return all
}

func sqlTime(moment time.Time) string { return moment.UTC().Format(time.DateTime) }

func (w *writing) runs(source string, runs []lifecycle.SavedRun) {
	types := map[string]bool{}
	for _, r := range runs {
		// A run may also have lost its confidence, with a later message that gave none.
		if len(w.strings("SELECT id FROM agents WHERE id = ? AND confidence IS NOT NULL", r.ID)) > 0 || r.Confidence != nil {
			types[r.AgentType] = true
		}
		w.expectChange(`INSERT INTO agents VALUES (?1, ?2, nullif(?3, ''), ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)
			ON CONFLICT (id) DO UPDATE SET status = ?4, confidence = ?5, ended_at = ?7, tool_calls = ?8, errors = ?9, recoveries = ?10,
				input_tokens = ?11, output_tokens = ?12, held = ?13, run = ?16, state = ?17 WHERE source = ?14 AND key = ?15`,
			r.ID, r.AgentType, r.TaskID, map[bool]string{true: "succeeded", false: "failed"}[r.Success], r.Confidence, sqlTime(r.StartedAt), sqlTime(r.EndedAt),
			r.ToolCalls, r.Errors, r.Recoveries, r.InputTokens, r.OutputTokens, r.Held, source, r.Key, asJSON(r.Run), r.State)
	}
	w.calibrate(slices.Collect(maps.Keys(types)))
}

func (w *writing) snippets(snippets []*lifecycle.Snippet, outcomes map[string]lifecycle.Outcome) {
	before := w.strings("SELECT coalesce(max(seq), 0) FROM agent_transcripts")
	w.each("INSERT INTO agent_transcripts VALUES (?, ?, ?, nullif(?, ''), ?, ?, NULL, ?, ?, 0, ?, NULL)", len(snippets), func(i int) []any {
		s := snippets[i]
		metadata := `{"tool":` + asJSON(s.Tool) + `,"outcome":"` + string(s.Outcome) + `","timestamp":"` + s.At.Format(time.RFC3339) + `","line_number":` + strconv.Itoa(s.Line) + "}"
		return []any{s.ID, s.RunID, s.AgentType, s.TaskID, s.Text, string(s.Type), metadata, s.Outcome == lifecycle.Succeeded, sqlTime(s.At)}
	})
	if w.err == nil {
		w.exec("INSERT INTO snippet_index (rowid, words) SELECT seq, snippet || ' ' || replace(snippet_type, 'tool_use', '') || ' 0' || hex(agent_type) || '0' FROM agent_transcripts WHERE seq > CAST(? AS INTEGER)", before[0])
	}
	for id, outcome := range outcomes {
		w.exec("UPDATE agent_transcripts SET metadata = json_set(metadata, '$.outcome', ?), success_rate = ? WHERE id = ?", string(outcome), outcome == lifecycle.Succeeded, id)
	}
}

func (w *writing) failures(failures []lifecycle.Failure, mendings []lifecycle.Mending) {
	touched := map[string]bool{}
	w.each("INSERT INTO agent_errors VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", len(failures), func(i int) []any {
		f := failures[i]
		touched[f.PatternID] = true
		return []any{f.ID, f.RunID, f.PatternID, f.AgentType, string(f.Mode), f.Tool, f.Cause, f.At.Unix()}
	})
	w.each("UPDATE agent_errors SET strategy = ?, example = ? WHERE id = ?", len(mendings), func(i int) []any {
		touched[mendings[i].PatternID] = true
		return []any{mendings[i].Strategy, mendings[i].Example, mendings[i].FailureID}
	})
	w.refreshPatterns(slices.Collect(maps.Keys(touched)))
}

// addUses adds to tool_patterns the rows of a query: a type, tools, uses, successes, timed uses and their milliseconds.
func addUses(query string) string {
	const uses = "usage_count + excluded.usage_count"
	total := func(field string) string {
		return "((metadata ->> '" + field + "') + (excluded.metadata ->> '" + field + "'))"
	}
	return `WITH more (type, tools, uses, successes, timed, milliseconds) AS (` + query + `)
		INSERT INTO tool_patterns SELECT type || ':' || tools, type, tools, 1.0 * successes / uses, uses, 1.0 * milliseconds / nullif(timed, 0),
			json_object('successes', successes, 'timed', timed, 'milliseconds', milliseconds) FROM more WHERE true
		ON CONFLICT DO UPDATE SET usage_count = ` + uses + `, success_rate = 1.0 * ` + total("successes") + ` / max(1, ` + uses + `),
			avg_duration_ms = 1.0 * ` + total("milliseconds") + ` / nullif(` + total("timed") + `, 0),
			metadata = json_object('successes', ` + total("successes") + `, 'timed', ` + total("timed") + `, 'milliseconds', ` + total("milliseconds") + `)`
}

func (w *writing) sequences(sequences map[lifecycle.Sequence]lifecycle.SequenceUses) {
	keys := slices.Collect(maps.Keys(sequences))
	row := func(owner, tools string, uses lifecycle.SequenceUses) []any {
		return []any{owner, tools, uses.Uses, uses.Successes, uses.Timed, uses.Milliseconds}
	}
	w.each(`INSERT INTO run_sequences VALUES (?1, ?2, ?3, ?4, ?5, ?6)
		ON CONFLICT DO UPDATE SET uses = uses + ?3, successes = successes + ?4, timed = timed + ?5, milliseconds = milliseconds + ?6`,
		len(keys), func(i int) []any { return row(keys[i].RunID, keys[i].Tools, sequences[keys[i]]) })
	byType := map[lifecycle.Sequence]lifecycle.SequenceUses{}
	for key, uses := range sequences {
		key.RunID = ""
		sum := byType[key]
		byType[key] = lifecycle.SequenceUses{Uses: sum.Uses + uses.Uses, Successes: sum.Successes + uses.Successes, Timed: sum.Timed + uses.Timed, Milliseconds: sum.Milliseconds + uses.Milliseconds}
	}
	keys = slices.Collect(maps.Keys(byType))
	w.each(addUses("VALUES (?, ?, ?, ?, ?, ?)"), len(keys), func(i int) []any { return row(keys[i].AgentType, keys[i].Tools, byType[keys[i]]) })
}

func (w *writing) links(edits []lifecycle.Edit, commits []lifecycle.Commit) {
	w.each("INSERT INTO run_edits VALUES (?1, ?2, ?3, ?3) ON CONFLICT DO UPDATE SET last_at = ?3", len(edits), func(i int) []any {
		return []any{edits[i].RunID, edits[i].Path, edits[i].At.Unix()}
	})
	w.each("INSERT OR IGNORE INTO run_commits VALUES (?, ?)", len(commits), func(i int) []any { return []any{commits[i].RunID, commits[i].Hash} })
}
