package app_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/card"
	"quorum/backend/evaluation/retrieval"
	"quorum/backend/gittest"
)

func unwatched(string, int, int) {}

// findsByMeaning asks questions that share no word with their answers.
func findsByMeaning(t *testing.T, s *app.App) {
	ingested(t, s, newSession("one", "/shop", time.Now()).says("The login password was rejected.").says("Buttons need rounder corners.").
		says("I will rename this variable.").String(), unlabelled)
	repo := gittest.New(t)
	repo.Commit(
		"Write guides",
		gittest.Files{"docs/a.md": "# Login\n\nA wrong password locks the account.\n", "docs/b.md": "# Colours\n\nButtons are blue.\n"},
	)
	p := openProject(t, s, repo.Dir)
	docs := must(p.Docs.Corpus(t.Context(), must(p.Repo.Git.FilesAt(must(p.Repo.Git.Resolve("HEAD")).Hash))))
	if found := searchFor(t, s, "all", "authentication credentials"); len(found.Transcripts) != 0 {
		t.Fatalf("found with no vectors: %+v", found)
	}
	if done := must(s.Vectors.Embed(t.Context(), unwatched)); done != 6 || must(s.Vectors.Waiting(t.Context())) != 0 {
		t.Fatalf("embedded %d", done)
	}
	if found := searchFor(t, s, "all", "authentication credentials"); !found.Semantic || len(found.Transcripts) != 1 ||
		!strings.Contains(found.Transcripts[0].Text, "login") {
		t.Errorf("%+v", found)
	}
	passages, _, err := retrieval.Library{Docs: docs, Now: s.Now}.Search(t.Context(), "", "authentication credentials", card.InDocs)
	check(t, err)
	if len(passages) != 1 || passages[0].File != "docs/a.md" {
		t.Errorf("%+v", passages)
	}
}

func TestAServersVectorsFindByMeaning(t *testing.T) {
	for _, provider := range []string{"ollama", "openai-compatible"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var asked struct{ Input []string }
			_ = json.NewDecoder(r.Body).Decode(&asked)
			var vectors, data []any
			for _, words := range asked.Input {
				vector := map[bool][]float32{true: {3, 0}, false: {0, 2}}[strings.Contains(words, "password") || strings.Contains(words, "credentials")]
				vectors, data = append(vectors, vector), append(data, object{"embedding": vector})
			}
			_ = json.NewEncoder(w).
				Encode(map[string]object{"/api/embed": {"embeddings": vectors}, "/embeddings": {"data": data}}[strings.TrimPrefix(r.URL.Path, "/v1")])
		}))
		s := newApp(t)
		check(t, s.Paths.Settings.Set("embeddings.baseUrl", server.URL))
		check(t, s.Paths.Settings.Set("embeddings.provider", provider))
		findsByMeaning(t, s)
		server.Close()
		if found := searchFor(t, s, "all", "buttons"); len(found.Transcripts) != 1 || found.Semantic || found.Warning == "" {
			t.Errorf("with the server gone: %+v", found)
		}
	}
}

func TestTheRealModelFindsByMeaning(t *testing.T) {
	s := newApp(t)
	s.Vectors.Paths.Model = os.Getenv("QUORUM_EMBEDDINGS")
	if s.Vectors.Paths.Model == "" {
		t.Skip("QUORUM_EMBEDDINGS does not name a folder to download the model into")
	}
	check(t, s.Paths.Settings.Set("embeddings.provider", "local"))
	if _, err := s.Vectors.Embedder(t.Context(), unwatched); fault.Is(err, fault.Unavailable) {
		t.Skip(err)
	}
	findsByMeaning(t, s)
}

func TestADownloadThatIsNotTheModelIsRefused(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, 1000)) }))
	defer server.Close()
	t.Setenv("HF_ENDPOINT", server.URL)
	s := newApp(t)
	s.Vectors.Paths.Model = t.TempDir()
	check(t, s.Paths.Settings.Set("embeddings.provider", "local"))
	if _, err := s.Vectors.Embed(t.Context(), unwatched); err == nil || !strings.Contains(err.Error(), "not the file that was expected") ||
		!files.IsMissing(filepath.Join(s.Vectors.Paths.Model, "config.json")) {
		t.Error(err)
	}
}
