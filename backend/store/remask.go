package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"quorum/backend/base/secrets"
)

// remaskVersion is the migration that masks again what earlier versions stored, since they knew fewer secrets.
// It needs Go, so it has no file among the others.
const remaskVersion = 11

// quotingColumns hold text from diffs, messages and transcripts. What the user typed, such as notes and plans, is left alone.
var quotingColumns = []struct {
	table, column string
	mask          func(string) string
	isCompressed  bool
}{
	{"evaluations", "card", secrets.MaskJSON, true},
	{"evaluations", "diff", secrets.MaskJSON, true},
	{"digests", "digest", secrets.MaskJSON, false},
	{"finding_marks", "feedback", secrets.MaskJSON, false},
	{"retrieval_queries", "queries", secrets.MaskJSON, false},
	{"model_memory", "value", secrets.MaskLines, false},
	{"passages", "text", secrets.MaskLines, false},
	{"transcript_archive", "lines", maskJSONLines, true},
	{"agents", "run", secrets.MaskJSON, false},
	{"agents", "state", secrets.MaskJSON, true},
	{"agent_transcripts", "snippet", secrets.MaskLines, false},
	{"agent_errors", "cause", secrets.MaskLines, false},
	{"agent_errors", "strategy", secrets.MaskLines, false},
	{"agent_errors", "example", secrets.MaskLines, false},
	{"agent_failure_patterns", "root_cause", secrets.MaskLines, false},
	{"agent_failure_patterns", "recovery_strategy", secrets.MaskLines, false},
	{"agent_failure_patterns", "metadata", secrets.MaskJSON, false},
}

func maskJSONLines(lines string) string {
	var masked strings.Builder
	for line := range strings.Lines(lines) {
		masked.WriteString(secrets.MaskJSON(line))
	}
	return masked.String()
}

// The index of snippets holds no text, so it must be told the old words and the new.
const followSnippets = `CREATE TEMP TRIGGER follow_snippets AFTER UPDATE OF snippet ON agent_transcripts BEGIN
	INSERT INTO snippet_index (snippet_index, rowid, words)
	VALUES ('delete', old.seq, old.snippet || ' ' || replace(old.snippet_type, 'tool_use', '') || ' 0' || hex(old.agent_type) || '0');
	INSERT INTO snippet_index (rowid, words)
	VALUES (new.seq, new.snippet || ' ' || replace(new.snippet_type, 'tool_use', '') || ' 0' || hex(new.agent_type) || '0');
END`

// remask works on any earlier format, so that the copy which is kept before an upgrade holds no secret either.
func remask(ctx context.Context, sqlTx *sql.Tx) error {
	tx := &Tx{ctx: ctx, sqlTx: sqlTx, prepared: map[string]*sql.Stmt{}}
	definitionOf := func(name string) (string, bool) {
		return First(tx, ScanString, "SELECT sql FROM sqlite_schema WHERE name = ?", name)
	}
	immutability, _ := definitionOf("evaluations_are_immutable")
	tx.Exec("DROP TRIGGER evaluations_are_immutable")
	_, hasSnippets := definitionOf("snippet_index")
	if hasSnippets {
		tx.Exec(followSnippets)
	}
	for _, c := range quotingColumns {
		if _, exists := definitionOf(c.table); exists {
			remaskColumn(tx, c.table, c.column, c.mask, c.isCompressed)
		}
	}
	tx.Exec(immutability)
	if hasSnippets {
		tx.Exec("DROP TRIGGER follow_snippets")
		// Until its segments are merged, a full-text index keeps the words that were taken out.
		tx.Exec("INSERT INTO snippet_index (snippet_index) VALUES ('optimize')")
		tx.Exec("INSERT INTO passages (passages) VALUES ('optimize')")
	}
	return tx.err
}

func remaskColumn(tx *Tx, table, column string, mask func(string) string, isCompressed bool) {
	changed := map[int64]any{}
	tx.Fail(tx.Each(func(row Row) error {
		var id int64
		var value []byte
		err := row.Scan(&id, &value)
		if err != nil {
			return err
		}
		if isCompressed {
			value, _ = Decompress(value) // a damaged value stays as it is, and must not stop the upgrade
		}
		masked := mask(string(value))
		switch {
		case masked == string(value):
		case isCompressed:
			changed[id] = Compress([]byte(masked))
		default:
			changed[id] = masked
		}
		return nil
	}, fmt.Sprintf("SELECT rowid, %[2]s FROM %[1]s WHERE %[2]s IS NOT NULL", table, column)))
	for id, value := range changed {
		tx.Exec(fmt.Sprintf("UPDATE %s SET %s = ? WHERE rowid = ?", table, column), value, id)
	}
}

// remaskCopy masks a copy in an earlier format, and leaves nothing in its free pages.
func remaskCopy(ctx context.Context, db *sql.DB) error {
	err := (&DB{Writer: db}).Write(ctx, func(tx *Tx) { tx.Fail(remask(ctx, tx.sqlTx)) })
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "VACUUM")
	return err
}
