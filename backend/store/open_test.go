package store_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/review/cards"
	"quorum/backend/store"
)

func TestEveryEarlierFormatIsCopiedAndThenUpgraded(t *testing.T) {
	ctx := t.Context()
	for version := range int64(len(must(store.Migrations.ReadDir("migrations"))) - 1) {
		path := filepath.Join(t.TempDir(), "quorum.db")
		db := must(store.Connect(path, ""))
		must(must(store.Migrator(db)).UpTo(ctx, version+1))
		must(db.ExecContext(ctx, "INSERT INTO repositories (id, common_dir, path) VALUES ('r', '/r/.git', '/r')"))
		must(
			db.ExecContext(
				ctx,
				`INSERT INTO evaluations (repository_id, origin, target, fingerprint, engine, rule_version, settings, provisional, status, evaluated_at, authored_at, recommendation, card)
			VALUES ('r', 'commit', 'abc', '', 'builtin', ?, '', 0, 'evaluated', 0, 0, 'ship', ?)`,
				builtin.RuleVersion,
				must(store.Pack(card.Card{Origin: change.FromCommit, Subject: "kept", Status: card.Evaluated})),
			),
		)
		must(db.ExecContext(ctx, "INSERT INTO current_cards VALUES (1, 'r', 'abc', 'builtin')"))
		_ = db.Close()

		f := fixture{DB: must(store.Open(ctx, path)), t: t, path: path, repo: "r"}
		copied := must(store.Connect(fmt.Sprint(path, ".format-", version+1), ""))
		if was := must(must(store.Migrator(copied)).GetDBVersion(ctx)); f.currentSubject() != "kept" || was != version+1 ||
			must(f.cards().Digests(ctx, "r", "builtin", 0))[0].Subject != "kept" {
			t.Errorf("from format %d: the subject is %q, and the copy has format %d", version+1, f.currentSubject(), was)
		}
		_, _ = f.Close(), copied.Close()
	}
}

func TestDamageDeepInTheFileIsFoundBeforeAnythingIsWritten(t *testing.T) {
	f := newFixture(t)
	f.add(card.Evaluated, "kept", false)
	page := 0
	if err := f.Reader.QueryRowContext(t.Context(), "SELECT rootpage FROM sqlite_schema WHERE name = 'meetings'").Scan(&page); err != nil {
		t.Fatal(err)
	}
	_ = f.Close()
	content := must(os.ReadFile(f.path))
	copy(content[(page-1)*4096:], bytes.Repeat([]byte{0xAB}, 4096))
	if err := os.WriteFile(f.path, append(content, make([]byte, 4096)...), 0o600); err != nil {
		t.Fatal(err)
	}
	before := must(os.ReadFile(f.path))
	for range 2 {
		if _, err := store.Open(t.Context(), f.path); err == nil || !strings.Contains(err.Error(), "is damaged") ||
			!bytes.Equal(must(os.ReadFile(f.path)), before) {
			t.Errorf("error = %v", err)
		}
	}
}

func TestAFullDatabaseSaysSoAndKeepsWhatItHad(t *testing.T) {
	f := newFixture(t)
	f.add(card.Evaluated, "kept", false)
	must(f.Writer.ExecContext(t.Context(), "PRAGMA max_page_count = 1"))
	var numbers strings.Builder
	for i := range 50_000 {
		fmt.Fprint(&numbers, i*i)
	}
	err := f.cards().
		Append(t.Context(), f.repo, &cards.Evaluation{Summary: cards.Summary{Target: "abc", EngineVersion: cards.EngineVersion{Engine: "builtin"}}, Card: &card.Card{Status: card.Evaluated, Body: numbers.String()}}, nil, true)
	if err == nil || !strings.Contains(store.Explain(err).Error(), "disk is full") || f.currentSubject() != "kept" {
		t.Errorf("error = %v", err)
	}
	must(f.Writer.ExecContext(t.Context(), "PRAGMA max_page_count = 100000"))
	f.add(card.Evaluated, "later", true)
	if f.currentSubject() != "later" {
		t.Error("with room again, nothing is saved")
	}
}

func TestARestoreHappensWholeAndAtOnceOrNotAtAll(t *testing.T) {
	f, ctx, backup := newFixture(t), t.Context(), filepath.Join(t.TempDir(), "b")
	f.add(card.Evaluated, "then", false)
	if err := f.Backup(ctx, backup, map[string][]byte{"a": []byte("b"), "empty": {}}); err != nil {
		t.Fatal(err)
	}
	f.add(card.Evaluated, "now", true)
	subjectAt := func(path string) string {
		other := fixture{DB: must(store.Open(ctx, path)), t: t, path: path, repo: f.repo}
		defer other.Close()
		return other.currentSubject()
	}
	var restored map[string][]byte
	restore := func(failure error) error {
		return store.Restore(ctx, backup, f.path, func(files map[string][]byte) (func(), error) {
			restored = files
			return func() { restored = nil }, failure
		})
	}
	whileOpen := restore(nil)
	_ = f.Close()
	if whileOpen == nil || restore(os.ErrPermission) == nil || restored != nil || subjectAt(f.path) != "now" {
		t.Fatalf("a restore that failed (%v) left its mark: %q", whileOpen, restored)
	}
	// The first release left a restore waiting in this way.
	if err := os.WriteFile(f.path+".restored", must(os.ReadFile(backup)), 0o600); err != nil || subjectAt(f.path) != "now" {
		t.Fatalf("a restore that was left waiting replaced newer work (%v)", err)
	}
	if err := restore(nil); err != nil || subjectAt(f.path) != "then" || len(restored) != 2 {
		t.Errorf("%v, with the files %q", err, restored)
	}
	if kept := must(filepath.Glob(strings.ReplaceAll(f.path, "?", `\?`) + ".before-*")); subjectAt(kept[0]) != "now" {
		t.Errorf("the database that was replaced is not in %q", kept)
	}
}

func TestAWaitForTheDatabaseIsAnnounced(t *testing.T) {
	f := newFixture(t)
	holder := must(must(store.Connect(f.path, "_txlock=immediate")).BeginTx(t.Context(), nil))
	var told []bool
	ctx := store.WithWaitNotice(t.Context(), func(waiting bool) {
		told = append(told, waiting)
		_ = holder.Rollback()
	})
	if err := f.Exec(ctx, "DELETE FROM handled"); err != nil || fmt.Sprint(told) != "[true false]" {
		t.Errorf("%v, after the notices %v", err, told)
	}
}

func TestWhatTheFirstReleaseStoredIsMaskedAgain(t *testing.T) {
	secret := "Xk39d" + "hQpz7"
	line := "url = amqp://:" + secret + "@db/0"
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "quorum.db")
	db := must(store.Connect(path, ""))
	must(must(store.Migrator(db)).UpTo(ctx, 8))
	archived := store.Compress([]byte(`{"text":"` + line + `"}` + "\n"))
	for _, row := range [][]any{
		{"INSERT INTO repositories (id, common_dir, path) VALUES ('r', '/r/.git', '/r')"},
		{`INSERT INTO evaluations (repository_id, origin, target, fingerprint, engine, rule_version, settings, provisional, status, evaluated_at,
			authored_at, recommendation, card) VALUES ('r', 'staged', 'abc', '', 'a/b', 1, '', 0, 'evaluated', 60, 0, 'ship', ?)`,
			must(store.Pack(card.Card{Subject: "kept", Body: line}))},
		{"INSERT INTO model_calls VALUES (1, 50, 'a/b', '', 'SDET', 1, 1, 0.5, 0)"},
		{"INSERT INTO transcript_sources VALUES ('s', '', '', 1, '{}')"},
		{"INSERT INTO transcript_archive VALUES (1, 's', ?)", archived},
		{"INSERT INTO agent_transcripts (id, agent_id, agent_type, snippet, snippet_type, seq) VALUES ('a#1', 'a', 't', ?, 'error', 1)", line},
		{"INSERT INTO snippet_index (rowid, words) VALUES (1, ? || ' error 0' || hex('t') || '0')", line},
		{"INSERT INTO passages VALUES (?, 'b', 1)", line},
		{"INSERT INTO meetings VALUES (1, 'ana', NULL, 'password: in the safe')"},
	} {
		must(db.ExecContext(ctx, row[0].(string), row[1:]...))
	}
	_ = db.Close()

	upgraded := must(store.Open(ctx, path))
	value := func(query string) string { return must(store.ScanString(upgraded.Reader.QueryRowContext(ctx, query))) }
	for _, query := range []string{"SELECT card FROM evaluations", "SELECT lines FROM transcript_archive"} {
		if stored := string(
			must(store.Decompress([]byte(value(query)))),
		); strings.Contains(stored, secret) ||
			!strings.Contains(stored, "@db/0") {
			t.Errorf("%s: %s", query, stored)
		}
	}
	for query, want := range map[string]string{
		"SELECT count(*) FROM snippet_index('amqp')": "1", "SELECT notes FROM meetings": "password: in the safe",
		"SELECT repository_id FROM model_calls": "r",
	} {
		if got := value(query); got != want {
			t.Errorf("%s: %s", query, got)
		}
	}
	if upgraded.Exec(ctx, "UPDATE evaluations SET score = 1") == nil {
		t.Error("evaluations can be overwritten now")
	}
	_ = upgraded.Close()
	for _, file := range must(filepath.Glob(path + "*")) {
		if bytes.Contains(bytes.ToLower(must(os.ReadFile(file))), bytes.ToLower([]byte(secret))) {
			t.Errorf("%s holds the secret", filepath.Base(file))
		}
	}
}
