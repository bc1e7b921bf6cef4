package service

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"quorum/backend/config"
	"quorum/backend/evaluation/retrieval"
	"quorum/backend/fault"
	"quorum/backend/llm"
	"quorum/backend/llm/embedding"
	"quorum/backend/secrets"
	"quorum/backend/store"
)

// embedders keeps the one in use, since the local model is slow to load.
type embedders struct {
	mu       sync.Mutex
	settings config.Embeddings
	current  embedding.Embedder
}

// Progressing is told how far some long work is.
type Progressing func(stage string, done, total int)

// embedder is nil when semantic search is off. It downloads the local model only if it may tell of the progress.
func (s *Service) embedder(ctx context.Context, progress Progressing) (embedding.Embedder, error) {
	settings, err := s.Paths.Settings.Load()
	wanted := settings.Embeddings
	if err != nil || wanted.Provider == config.Off {
		return nil, err
	}
	folder := cmp.Or(wanted.Directory, s.Paths.Model)
	if wanted.Provider == config.Local && wanted.Directory == "" && progress != nil {
		hub := cmp.Or(os.Getenv("HF_ENDPOINT"), embedding.Hub)
		if err := embedding.Download(ctx, hub, folder, func(done, total int) { progress("Downloading the model", done>>20, total>>20+1) }); err != nil {
			return nil, err
		}
	}
	e := &s.embedders
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.current != nil && e.settings == wanted {
		return e.current, nil
	}
	var made embedding.Embedder
	name := config.Local
	if provider, isServer := llm.ProviderByID(wanted.Provider); isServer {
		endpoint := llm.Endpoint{Provider: provider, Address: wanted.BaseURL, Model: wanted.Model}
		if endpoint.Key, _ = s.Paths.APIKeys.Get(provider.ID, provider.KeyVariables); endpoint.URL() == "" {
			return nil, fault.New(fault.Invalid, "embeddings.baseUrl must be set for an OpenAI-compatible server")
		} else if wanted.BaseURL != settings.BaseURL || wanted.Provider != settings.Provider {
			endpoint.Key = "" // a key goes only to the server that it was given for
		}
		made, name = endpoint, endpoint.Engine()
	} else if isGone(filepath.Join(folder, "model.onnx")) {
		return nil, fault.New(fault.NotFound, "%s has no model.onnx yet; `quorum embed` downloads it, unless embeddings.directory is set", folder)
	} else if made, err = embedding.OpenLocal(folder); err != nil {
		return nil, err
	}
	if err := s.store.UseEmbedder(ctx, name+" "+wanted.Directory); err != nil {
		return nil, err
	}
	e.settings, e.current = wanted, made
	return made, nil
}

// vectorOf is nil when semantic search is off.
func (s *Service) vectorOf(ctx context.Context, query string) (embedding.Vector, error) {
	embedder, err := s.embedder(ctx, nil)
	if embedder == nil {
		return nil, err
	}
	values, err := embedder.Embed(ctx, []string{secrets.MaskLines(query)})
	if err != nil {
		return nil, err
	}
	return embedding.NewVector(values[0]), nil
}

// Unembedded counts the texts that wait for a vector. It is 0 when semantic search is off.
func (s *Service) Unembedded(ctx context.Context) (int, error) {
	settings, err := s.Paths.Settings.Load()
	if err != nil || settings.Embeddings.Provider == config.Off {
		return 0, err
	}
	return s.store.CountUnembedded(ctx)
}

// Embed gives a vector to each snippet, failure pattern and passage of docs that has none, and counts them.
// It saves as it goes, so it can be stopped at any time.
func (s *Service) Embed(ctx context.Context, progress Progressing) (done int, err error) {
	const listed, atATime = 512, 8
	embedder, err := s.embedder(ctx, progress)
	if embedder == nil {
		return 0, cmp.Or(err, fault.New(fault.Invalid, "semantic search is off; `quorum config --set embeddings.provider=local` switches it on"))
	}
	total, err := s.store.CountUnembedded(ctx)
	for err == nil {
		pending, err := s.store.Unembedded(ctx, listed)
		if err != nil || len(pending) == 0 {
			return done, err
		}
		// Agents repeat themselves, and a text is embedded once.
		known := map[string]embedding.Vector{}
		for some := range slices.Chunk(pending, atATime) {
			progress("Embedding", done, max(total, done+len(some)))
			if err := s.embedSome(ctx, embedder, some, known); err != nil {
				return done, cmp.Or(ctx.Err(), err)
			}
			done += len(some)
		}
	}
	return done, err
}

func (s *Service) embedSome(ctx context.Context, embedder embedding.Embedder, some []store.Unembedded, known map[string]embedding.Vector) error {
	var texts []string
	for _, u := range some {
		if known[u.Text] == nil && !slices.Contains(texts, u.Text) {
			texts = append(texts, u.Text)
		}
	}
	if len(texts) > 0 {
		values, err := embedder.Embed(ctx, texts)
		if err != nil {
			return err
		}
		for i, content := range texts {
			known[content] = embedding.NewVector(values[i])
		}
	}
	vectors := make([]embedding.Vector, len(some))
	for i, u := range some {
		vectors[i] = known[u.Text]
	}
	return s.store.SaveVectors(ctx, some, vectors)
}

// nearPassages adds meaning to a search of the docs, as far as they have vectors. A review goes on without it if the embedder fails.
func (s *Service) nearPassages(ctx context.Context, query string, blobs []string, most int) ([]retrieval.Passage, error) {
	vector, err := s.vectorOf(ctx, query)
	if vector == nil {
		if err != nil {
			s.Log.Warn("the docs were searched by words only", "error", err)
		}
		return nil, nil
	}
	return s.store.NearPassages(ctx, vector, blobs, most)
}
