package vectors

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/jobs"
	"quorum/backend/base/secrets"
	"quorum/backend/config"
	"quorum/backend/llm"
	"quorum/backend/llm/embedding"
)

// Embedder is nil when semantic search is off. It downloads the local model only if it may tell of the progress.
func (x *Index) Embedder(ctx context.Context, progress jobs.Progress) (embedding.Embedder, error) {
	settings, err := x.Paths.Settings.Load()
	wanted := settings.Embeddings
	if err != nil || wanted.Provider == config.Off {
		return nil, err
	}
	folder := cmp.Or(wanted.Directory, x.Paths.Model)
	if wanted.Provider == config.Local && wanted.Directory == "" && progress != nil {
		hub := cmp.Or(os.Getenv("HF_ENDPOINT"), embedding.Hub)
		if err := embedding.Download(
			ctx,
			hub,
			folder,
			func(done, total int) { progress("Downloading the model", done>>20, total>>20+1) },
		); err != nil {
			return nil, err
		}
	}
	return x.embedder.Get(wanted, func() (embedding.Embedder, error) { return x.openEmbedder(ctx, settings, folder) })
}

func (x *Index) openEmbedder(ctx context.Context, settings config.Settings, folder string) (_ embedding.Embedder, err error) {
	wanted := settings.Embeddings
	var made embedding.Embedder
	name := config.Local
	if provider, isServer := llm.ProviderByID(wanted.Provider); isServer {
		endpoint := llm.Endpoint{Provider: provider, Address: wanted.BaseURL, Model: wanted.Model}
		if endpoint.URL() == "" {
			return nil, fault.New(fault.Invalid, "embeddings.baseUrl must be set for an OpenAI-compatible server")
		}
		if wanted.BaseURL == settings.BaseURL && wanted.Provider == settings.Provider {
			x.Paths.APIKeys.Fill(&endpoint) // a key goes only to the server that it was given for
		}
		made, name = endpoint, endpoint.Engine()
	} else if files.IsMissing(filepath.Join(folder, "model.onnx")) {
		return nil, fault.WithRemedy(fault.New(fault.NotFound, "%s has no model.onnx yet", folder),
			fault.OpenSettings, "`quorum embed` downloads it, unless embeddings.directory is set")
	} else {
		made, err = embedding.OpenLocal(folder)
		if err != nil {
			return nil, err
		}
	}
	if err := x.useEmbedder(ctx, name+" "+wanted.Directory); err != nil {
		return nil, err
	}
	return made, nil
}

// VectorOf is nil when semantic search is off.
func (x *Index) VectorOf(ctx context.Context, query string) (embedding.Vector, error) {
	embedder, err := x.Embedder(ctx, nil)
	if embedder == nil {
		return nil, err
	}
	values, err := embedder.Embed(ctx, []string{secrets.MaskLines(query)})
	if err != nil {
		return nil, err
	}
	return embedding.NewVector(values[0]), nil
}
