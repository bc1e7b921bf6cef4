package lifecycle

import (
	"context"
	"database/sql"
	"encoding/hex"
	"errors"
	"strings"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/store"
)

// Store is the lifecycle database. It belongs to no one repository.
type Store struct{ DB *store.DB }

// Runs lists up to a number of runs, the latest first.
func (s Store) Runs(ctx context.Context, filter Filter, onlyFailed bool, most int) ([]Run, error) {
	query := "SELECT run FROM agents a WHERE" + filter.onRuns() + "AND (NOT ?5 OR status = 'failed') ORDER BY ended_at DESC LIMIT ?6"
	return store.All(ctx, s.DB.Reader, store.ScanJSON[Run], query, filter.args(onlyFailed, most)...)
}

// AgentTypes lists them by name. The stamp changes whenever a transcript is read.
func (s Store) AgentTypes(ctx context.Context) (stamp string, types []string, err error) {
	stamp, err = store.ScanString(s.DB.Reader.QueryRowContext(ctx, "SELECT count(*) || ' ' || total(version) FROM transcript_sources"))
	if err == nil {
		types, err = store.All(ctx, s.DB.Reader, store.ScanString, "SELECT DISTINCT type FROM agents ORDER BY type")
	}
	return stamp, types, err
}

// Run finds one by its ID, or by a start of it. The IDs of a run's subagents start with its own, and do not make that ambiguous.
func (s Store) Run(ctx context.Context, id string) (Run, error) {
	run, err := store.ScanJSON[Run](s.DB.Reader.QueryRowContext(ctx, `
		WITH ends AS (SELECT min(id) AS lowest, max(id) AS highest FROM agents WHERE id >= ?1 AND id < ?1 || char(1114111))
		SELECT run FROM agents, ends WHERE id = lowest AND instr(highest, lowest) = 1`, id))
	if errors.Is(err, sql.ErrNoRows) {
		return run, fault.WithRemedy(fault.New(fault.NotFound, "there is no single run %q", id), "", "`quorum runs` lists them")
	}
	return run, err
}

// Subagents lists the runs that a session started.
func (s Store) Subagents(ctx context.Context, parent Run) ([]Run, error) {
	return store.All(ctx, s.DB.Reader, store.ScanJSON[Run],
		"SELECT run FROM agents WHERE ended_at >= ? AND run ->> 'parentId' = ? ORDER BY started_at", store.Time(parent.StartedAt), parent.ID)
}

// ofRun is the condition that t is a snippet of a run, in a form that the index on ids serves.
func ofRun(id string) string {
	return " t.id > " + id + " || '#' AND t.id < " + id + " || '$' AND t.agent_id = " + id + " "
}

const snippetColumns = `t.id, t.agent_id, t.agent_type, coalesce(t.task_id, ''), t.snippet_type, t.snippet,
	t.metadata ->> 'tool', t.metadata ->> 'outcome', unixepoch(t.created_at), t.metadata ->> 'line_number'`

func scanSnippet(row store.Row) (s Snippet, err error) {
	var at int64
	err = row.Scan(&s.ID, &s.RunID, &s.AgentType, &s.TaskID, &s.Type, &s.Text, &s.Tool, &s.Outcome, &at, &s.Line)
	s.At = time.Unix(at, 0).UTC()
	return s, err
}

// Timeline lists a run's snippets in order.
func (s Store) Timeline(ctx context.Context, runID string) ([]Snippet, error) {
	return store.All(
		ctx,
		s.DB.Reader,
		scanSnippet,
		"SELECT "+snippetColumns+" FROM agent_transcripts t WHERE"+ofRun("?1")+"ORDER BY t.seq",
		runID,
	)
}

// Matches lists up to a number of the snippets that hold all of some words, which are letters and digits only. The latest added come first.
func (s Store) Matches(ctx context.Context, words []string, filter Filter, most int) ([]Snippet, error) {
	query := `"` + strings.Join(words, `" AND "`) + `"`
	if filter.AgentType != "" {
		query += ` AND "0` + hex.EncodeToString([]byte(filter.AgentType)) + `0"`
	}
	return store.All(ctx, s.DB.Reader, scanSnippet, "SELECT "+snippetColumns+` FROM snippet_index CROSS JOIN agent_transcripts t
		WHERE snippet_index MATCH ?5 AND t.seq = snippet_index.rowid AND`+filter.onSnippets()+`ORDER BY snippet_index.rowid DESC LIMIT ?6`,
		filter.args(query, most)...)
}

// NoteUse counts that a search returned some snippets.
func (s Store) NoteUse(ctx context.Context, ids []string) error {
	return s.DB.Exec(
		ctx,
		"UPDATE agent_transcripts SET usage_count = usage_count + 1 WHERE id IN (SELECT value FROM json_each(?))",
		store.JSONList(ids),
	)
}

// RunsThatCommitted lists those to which git gave a commit's hash.
func (s Store) RunsThatCommitted(ctx context.Context, hash string) ([]Run, error) {
	return store.All(ctx, s.DB.Reader, store.ScanJSON[Run], `SELECT run FROM run_commits JOIN agents ON id = agent_id
		WHERE substr(hash, 1, 7) = substr(?1, 1, 7) AND hash = substr(?1, 1, length(hash)) ORDER BY ended_at`, hash)
}

// CommittingAgents gives, for those of some commits whose hash git gave to a run, its type and model as "TYPE:MODEL".
func (s Store) CommittingAgents(ctx context.Context, hashes []string) (map[string][]string, error) {
	agents := map[string][]string{}
	return agents, store.Each(ctx, s.DB.Reader, func(row store.Row) error {
		var hash, agent string
		err := row.Scan(&hash, &agent)
		agents[hash] = append(agents[hash], agent)
		return err
	}, `SELECT j.value, a.type || ':' || (a.run ->> 'model') FROM json_each(?) j CROSS JOIN run_commits CROSS JOIN agents a
		WHERE substr(hash, 1, 7) = substr(j.value, 1, 7) AND hash = substr(j.value, 1, length(hash)) AND a.id = agent_id`, store.JSONList(hashes))
}

// CommitsOfRun lists the hashes that git gave a run.
func (s Store) CommitsOfRun(ctx context.Context, runID string) ([]string, error) {
	return store.All(ctx, s.DB.Reader, store.ScanString, "SELECT hash FROM run_commits WHERE agent_id = ?", runID)
}

// EditsOf lists when runs changed any of some files.
func (s Store) EditsOf(ctx context.Context, paths []string) ([]EditPeriod, error) {
	return store.All(
		ctx,
		s.DB.Reader,
		scanEditPeriod,
		"SELECT * FROM run_edits WHERE path IN (SELECT value FROM json_each(?))",
		store.JSONList(paths),
	)
}

// EditsBy lists the files that a run changed.
func (s Store) EditsBy(ctx context.Context, runID string) ([]EditPeriod, error) {
	return store.All(ctx, s.DB.Reader, scanEditPeriod, "SELECT * FROM run_edits WHERE agent_id = ?", runID)
}

func scanEditPeriod(row store.Row) (e EditPeriod, err error) {
	var first, last int64
	err = row.Scan(&e.RunID, &e.Path, &first, &last)
	e.First, e.Last = time.Unix(first, 0), time.Unix(last, 0)
	return e, err
}

// Editor is who changed a file, and when.
type Editor struct {
	Name string
	At   time.Time
}

// LastEditors gives the type of the agent that last changed each of some files, where one has.
func (s Store) LastEditors(ctx context.Context, paths []string) (map[string]Editor, error) {
	editors := map[string]Editor{}
	err := store.Each(ctx, s.DB.Reader, func(row store.Row) (err error) {
		var at int64
		var path, agentType string
		err = row.Scan(&path, &agentType, &at)
		editors[path] = Editor{agentType, time.Unix(at, 0)}
		return err
	}, "SELECT path, type, max(last_at) FROM run_edits JOIN agents ON id = agent_id WHERE path IN (SELECT value FROM "+
		"json_each(?)) GROUP BY path", store.JSONList(paths))
	return editors, err
}
