package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type fixture struct {
	*store.DB
	t          *testing.T
	path, repo string
}

func newFixture(t *testing.T) fixture {
	path := filepath.Join(t.TempDir(), "my data?#%", "quorum.db")
	s := must(store.Open(t.Context(), path))
	t.Cleanup(func() { _ = s.Close() })
	return fixture{DB: s, t: t, path: path, repo: must(repository.Registry{DB: s}.Register(t.Context(), "/repo/.git", "/repo")).ID}
}

func (f fixture) add(status card.Status, subject string, force bool) int64 {
	e := &cards.Evaluation{
		Summary: cards.Summary{Target: "abc", EngineVersion: cards.EngineVersion{Engine: "builtin"}},
		Card:    &card.Card{Origin: change.FromCommit, Status: status, Subject: subject},
	}
	if err := f.cards().Append(f.t.Context(), f.repo, e, nil, force); err != nil {
		f.t.Fatal(err)
	}
	return e.ID
}

func (f fixture) currentSubject() string {
	ctx := f.t.Context()
	return must(f.cards().Get(ctx, f.repo, must(f.cards().Current(ctx, f.repo, "abc", "builtin")).ID)).Card.Subject
}

func TestEvaluationsAreAppendedAndAFailureDisplacesNothing(t *testing.T) {
	f := newFixture(t)
	first := f.add(card.Evaluated, "first", false)
	if repeat := f.add(card.Evaluated, "repeat", false); repeat != first {
		t.Errorf("an unforced repeat was stored as %d", repeat)
	}
	f.add(card.Evaluated, "second", true)
	f.add(card.Partial, "partial", true)
	f.add(card.Failed, "failed", true)
	if history := must(f.cards().AllOf(t.Context(), f.repo, "abc")); len(history) != 4 || f.currentSubject() != "second" {
		t.Errorf("%d evaluations, and %q is current", len(history), f.currentSubject())
	}
	if _, err := f.Writer.ExecContext(t.Context(), "UPDATE evaluations SET score = 10"); err == nil {
		t.Error("an evaluation was overwritten")
	}
}

func TestTheDatabaseIsPrivateAndReopens(t *testing.T) {
	f := newFixture(t)
	f.add(card.Evaluated, "kept", false)
	_ = f.Close()
	f.DB = must(store.Open(t.Context(), f.path))
	defer f.Close()
	if mode := must(os.Stat(f.path)).Mode().Perm(); mode != 0o600 || f.currentSubject() != "kept" {
		t.Errorf("mode %o, subject %q", mode, f.currentSubject())
	}
}

func TestManyOpenANewDatabaseAtOnce(t *testing.T) {
	path, ids := filepath.Join(t.TempDir(), "quorum.db"), make([]string, 8)
	var group sync.WaitGroup
	for i := range ids {
		group.Go(func() {
			s := must(store.Open(t.Context(), path))
			defer s.Close()
			ids[i] = must(repository.Registry{DB: s}.Register(t.Context(), "/repo/.git", "/repo")).ID
		})
	}
	group.Wait()
	if strings.Count(strings.Join(ids, " "), ids[0]) != len(ids) {
		t.Errorf("ids = %v", ids)
	}
}

func TestANewerOrDamagedDatabaseIsLeftAlone(t *testing.T) {
	f := newFixture(t)
	must(f.Writer.ExecContext(t.Context(), "INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)"))
	_ = f.Close()
	damaged := filepath.Join(t.TempDir(), "quorum.db")
	if err := os.WriteFile(damaged, []byte(strings.Repeat("not a database", 100)), 0o600); err != nil {
		t.Fatal(err)
	}
	for path, words := range map[string]string{f.path: "a newer Quorum", damaged: "not a database"} {
		before := string(must(os.ReadFile(path)))
		if _, err := store.Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), words) ||
			string(must(os.ReadFile(path))) != before {
			t.Errorf("error = %v", err)
		}
	}
}

func (f fixture) cards() cards.Store { return cards.Store{DB: f.DB} }
