package service

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"quorum/backend/config"
	"quorum/backend/gittest"
	"quorum/backend/llm"
	"quorum/backend/store"
)

// The tests must never reach the user's keyring or keys.
func TestMain(m *testing.M) {
	keyring.MockInitWithError(errors.New("no keyring"))
	for _, provider := range llm.Providers {
		for _, name := range provider.KeyVariables {
			_ = os.Unsetenv(name)
		}
	}
	gittest.RunInScratchHome(m)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newService(t testing.TB) *Service {
	dir := t.TempDir()
	s := must(New(t.Context(), Environment{
		Paths: config.Paths{Settings: config.File(filepath.Join(dir, "config.json")), APIKeys: config.APIKeys(filepath.Join(dir, "keys")), Database: filepath.Join(dir, "quorum.db")},
		Now:   time.Now, Log: slog.New(slog.DiscardHandler),
	}))
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func openProject(t testing.TB, s *Service, dir string) *Project {
	p := must(s.Open(t.Context(), dir))
	t.Cleanup(p.Close)
	return p
}

func evaluateAll(t testing.TB, p *Project, each func(*store.Evaluation)) BatchResult {
	batch := must(p.NewBatch(t.Context(), must(p.Select(t.Context(), Selection{})), Options{}))
	check(t, batch.Run(t.Context(), 0, each))
	return batch.Result
}

func ignore(*store.Evaluation) {}
