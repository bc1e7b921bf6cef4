package lifecycle

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/samber/lo"

	"quorum/backend/store"
)

// expectChange takes a statement that changes no row to mean that another process got there first.
func expectChange(tx *store.Tx, statement string, args ...any) {
	if tx.Exec(statement, args...) == 0 {
		tx.Fail(ErrOvertaken)
	}
}

func saveProgress(tx *store.Tx, source Source, progress Progress) {
	expectChange(tx, `INSERT INTO transcript_sources VALUES (?1, ?2, ?3, ?4 + 1, ?5)
		ON CONFLICT DO UPDATE SET path = ?2, version = ?4 + 1, progress = ?5 WHERE version = ?4`,
		source.Key, source.Path, source.Head, source.Version, store.JSON(progress))
}

func saveSteps(tx *store.Tx, source string, batch Batch) {
	saveRuns(tx, source, batch.Runs)
	saveSnippets(tx, batch.Snippets, batch.Outcomes)
	saveFailures(tx, batch.Failures, batch.Mendings)
	saveSequences(tx, batch.Sequences)
	saveLinks(tx, batch.Edits, batch.Commits)
	for _, key := range batch.Openings {
		tx.Exec("INSERT OR IGNORE INTO transcript_openings VALUES (?, ?)", key, source)
	}
}

func saveRuns(tx *store.Tx, source string, runs []SavedRun) {
	types := map[string]bool{}
	for _, r := range runs {
		// A run may also have lost its confidence, with a later message that gave none.
		if _, had := store.First(tx, store.ScanString, "SELECT id FROM agents WHERE id = ? AND confidence IS NOT NULL", r.ID); had ||
			r.Confidence != nil {
			types[r.AgentType] = true
		}
		expectChange(tx, `INSERT INTO agents VALUES (?1, ?2, nullif(?3, ''), ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)
			ON CONFLICT (id) DO UPDATE SET status = ?4, confidence = ?5, ended_at = ?7, tool_calls = ?8, errors = ?9, recoveries = ?10,
				input_tokens = ?11, output_tokens = ?12, held = ?13, run = ?16, state = ?17 WHERE source = ?14 AND key = ?15`,
			r.ID, r.AgentType, r.TaskID, lo.Ternary(r.Success, "succeeded", "failed"), r.Confidence, store.Time(r.StartedAt), store.Time(r.EndedAt),
			r.ToolCalls, r.Errors, r.Recoveries, r.InputTokens, r.OutputTokens, r.Held, source, r.Key, store.JSON(r.Run), r.State)
	}
	Calibrate(tx, slices.Collect(maps.Keys(types)))
}

func saveSnippets(tx *store.Tx, snippets []*Snippet, outcomes map[string]Outcome) {
	before, _ := store.First(tx, store.ScanValue[int64], "SELECT coalesce(max(seq), 0) FROM agent_transcripts")
	for _, s := range snippets {
		metadata := `{"tool":` + store.JSON(s.Tool) + `,"outcome":"` + string(s.Outcome) + `","timestamp":"` +
			s.At.Format(time.RFC3339) + `","line_number":` + strconv.Itoa(s.Line) + "}"
		tx.Exec("INSERT INTO agent_transcripts VALUES (?, ?, ?, nullif(?, ''), ?, ?, NULL, ?, ?, 0, ?, NULL)",
			s.ID, s.RunID, s.AgentType, s.TaskID, s.Text, string(s.Type), metadata, s.Outcome == Succeeded, store.Time(s.At))
	}
	tx.Exec(`INSERT INTO snippet_index (rowid, words)
		SELECT seq, snippet || ' ' || replace(snippet_type, 'tool_use', '') || ' 0' || hex(agent_type) || '0' FROM agent_transcripts WHERE seq > ?`, before)
	for id, outcome := range outcomes {
		tx.Exec(
			"UPDATE agent_transcripts SET metadata = json_set(metadata, '$.outcome', ?), success_rate = ? WHERE id = ?",
			string(outcome),
			outcome == Succeeded,
			id,
		)
	}
}

func saveFailures(tx *store.Tx, failures []Failure, mendings []RecoveryRecord) {
	touched := map[string]bool{}
	for _, f := range failures {
		touched[f.PatternID] = true
		tx.Exec(
			"INSERT INTO agent_errors VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
			f.ID,
			f.RunID,
			f.PatternID,
			f.AgentType,
			string(f.Mode),
			f.Tool,
			f.Cause,
			f.At.Unix(),
		)
	}
	for _, m := range mendings {
		touched[m.PatternID] = true
		tx.Exec("UPDATE agent_errors SET strategy = ?, example = ? WHERE id = ?", m.Strategy, m.Example, m.FailureID)
	}
	refreshPatterns(tx, slices.Collect(maps.Keys(touched)))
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

func saveSequences(tx *store.Tx, sequences map[Sequence]SequenceUses) {
	byType := map[Sequence]SequenceUses{}
	for key, uses := range sequences {
		tx.Exec(`INSERT INTO run_sequences VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
			SET uses = uses + ?3, successes = successes + ?4, timed = timed + ?5, milliseconds = milliseconds + ?6, reached = reached + ?7`,
			key.RunID, key.Tools, uses.Uses, uses.Successes, uses.Timed, uses.Milliseconds, uses.Reached)
		key.RunID = ""
		sum := byType[key]
		byType[key] = SequenceUses{
			Uses:         sum.Uses + uses.Uses,
			Successes:    sum.Successes + uses.Successes,
			Timed:        sum.Timed + uses.Timed,
			Milliseconds: sum.Milliseconds + uses.Milliseconds,
		}
	}
	add := addUses("VALUES (?, ?, ?, ?, ?, ?)")
	for key, uses := range byType {
		tx.Exec(add, key.AgentType, key.Tools, uses.Uses, uses.Successes, uses.Timed, uses.Milliseconds)
	}
}

func saveLinks(tx *store.Tx, edits []Edit, commits []Commit) {
	for _, edit := range edits {
		tx.Exec("INSERT INTO run_edits VALUES (?1, ?2, ?3, ?3) ON CONFLICT DO UPDATE SET last_at = ?3", edit.RunID, edit.Path, edit.At.Unix())
	}
	for _, commit := range commits {
		tx.Exec("INSERT OR IGNORE INTO run_commits VALUES (?, ?)", commit.RunID, commit.Hash)
	}
}
