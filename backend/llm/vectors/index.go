// Package vectors keeps an embedding of each text in some tables, and finds those nearest in meaning to a query.
package vectors

import (
	"cmp"
	"context"
	"slices"

	"quorum/backend/base/cache"
	"quorum/backend/base/fault"
	"quorum/backend/base/jobs"
	"quorum/backend/config"
	"quorum/backend/llm/embedding"
	"quorum/backend/store"
)

// Index serves the tables that it is given.
type Index struct {
	DB    *store.DB
	Paths config.Paths
	// Tables are in the order in which their texts get vectors.
	Tables []Table

	// embedder keeps the one in use, since the local model is slow to load.
	embedder cache.Memo[config.Embeddings, embedding.Embedder]
}

// Table is the SQL for a feature's texts.
type Table struct {
	// Waiting selects the rowid and the text of the rows that have no vector.
	Waiting string
	// Save takes a vector, a rowid, and the text that the row must still have.
	Save string
	// Clear drops every vector.
	Clear string
}

// Waiting counts the texts that wait for a vector. It is 0 when semantic search is off.
func (x *Index) Waiting(ctx context.Context) (int, error) {
	settings, err := x.Paths.Settings.Load()
	if err != nil || settings.Embeddings.Provider == config.Off {
		return 0, err
	}
	return x.countWaiting(ctx)
}

// Embed gives a vector to each snippet, failure pattern and passage of docs that has none, and counts them.
// It saves as it goes, so it can be stopped at any time.
func (x *Index) Embed(ctx context.Context, progress jobs.Progress) (done int, err error) {
	const listed, atATime = 512, 8
	embedder, err := x.Embedder(ctx, progress)
	if embedder == nil {
		return 0, cmp.Or(err, errOff)
	}
	total, err := x.countWaiting(ctx)
	for err == nil {
		pending, err := x.waiting(ctx, listed)
		if err != nil || len(pending) == 0 {
			return done, err
		}
		// Agents repeat themselves, and a text is embedded once.
		known := map[string]embedding.Vector{}
		for some := range slices.Chunk(pending, atATime) {
			progress("Embedding", done, max(total, done+len(some)))
			if err := x.embedSome(ctx, embedder, some, known); err != nil {
				return done, cmp.Or(ctx.Err(), err)
			}
			done += len(some)
		}
	}
	return done, err
}

func (x *Index) embedSome(ctx context.Context, embedder embedding.Embedder, some []waitingText, known map[string]embedding.Vector) error {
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
	return x.save(ctx, some, vectors)
}

var errOff = fault.WithRemedy(fault.New(fault.Invalid, "semantic search is off"),
	fault.OpenSettings, "`quorum config --set embeddings.provider=local` switches it on")
