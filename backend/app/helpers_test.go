package app_test

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"quorum/backend/app"
	"quorum/backend/config"
	"quorum/backend/gittest"
	"quorum/backend/llm"
	"quorum/backend/metrics/history"
	"quorum/backend/review"
	"quorum/backend/review/cards"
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

func scratchEnvironment(t testing.TB) config.Environment {
	dir := t.TempDir()
	return config.Environment{
		Paths: config.Paths{
			Settings: config.File(filepath.Join(dir, "config.json")),
			APIKeys:  config.APIKeys(filepath.Join(dir, "keys")),
			Prices:   filepath.Join(t.TempDir(), "prices.json"),
			Database: filepath.Join(dir, "quorum.db"),
			Log:      filepath.Join(t.TempDir(), "quorum.log"),
		},
		Now: time.Now,
		Log: slog.New(slog.DiscardHandler),
	}
}

func newApp(t testing.TB) *app.App {
	s := must(app.Open(t.Context(), scratchEnvironment(t)))
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func openProject(t testing.TB, s *app.App, dir string) *app.Project {
	p := must(s.OpenProject(t.Context(), dir))
	t.Cleanup(p.Close)
	return p
}

func evaluateAll(t testing.TB, p *app.Project, each func(*cards.Evaluation)) review.BatchResult {
	batch := must(p.Reviewer.NewBatch(t.Context(), must(p.History.Commits(t.Context(), history.Filter{})), review.Options{}))
	check(t, batch.Run(t.Context(), 0, each))
	return batch.Result
}

func ignore(*cards.Evaluation) {}
