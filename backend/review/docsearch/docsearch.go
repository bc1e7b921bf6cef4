// Package docsearch indexes a repository's docs for the reviewers, and reports on their searches.
package docsearch

import (
	"context"
	"log/slog"
	"time"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/retrieval"
	"quorum/backend/llm/embedding"
	"quorum/backend/llm/vectors"
	"quorum/backend/repository"
	"quorum/backend/store"
)

// Search serves one repository.
type Search struct {
	Repo    *repository.Repository
	DB      *store.DB
	Vectors *vectors.Index
	Now     func() time.Time
	Log     *slog.Logger
}

// Corpus indexes the docs among some files, which map paths to blobs.
func (d *Search) Corpus(ctx context.Context, files map[string]string) (retrieval.Corpus, error) {
	docs := map[string]string{}
	for name, blob := range files {
		if facts.IsProse(name) && (docs[blob] == "" || name < docs[blob]) {
			docs[blob] = name
		}
	}
	corpus, err := retrieval.NewCorpus(ctx, Index{d.DB}, docs, d.Repo.Git.Text)
	corpus.Near = d.nearPassages
	return corpus, err
}

// nearPassages adds meaning to a search of the docs, as far as they have vectors. A review goes on without it if the embedder fails.
func (d *Search) nearPassages(ctx context.Context, query string, blobs []string, most int) ([]retrieval.Passage, error) {
	vector, err := d.Vectors.VectorOf(ctx, query)
	if vector == nil {
		if err != nil {
			d.Log.Warn("the docs were searched by words only", "error", err)
		}
		return nil, nil
	}
	return d.nearest(ctx, vector, blobs, most)
}

// nearest lists the passages of some blobs that are nearest in meaning to a vector. Their relevance is the similarity.
func (d *Search) nearest(ctx context.Context, to embedding.Vector, blobs []string, most int) ([]retrieval.Passage, error) {
	near, err := vectors.Nearest(
		ctx,
		d.DB,
		to,
		most,
		"SELECT passage, embedding FROM passage_vectors JOIN passages p ON p.rowid = passage WHERE p.blob IN (SELECT value FROM json_each(?))",
		store.JSONList(blobs),
	)
	if err != nil {
		return nil, err
	}
	return store.All(ctx, d.DB.Reader, func(row store.Row) (p retrieval.Passage, err error) {
		place := 0
		err = row.Scan(&place, &p.Blob, &p.Line, &p.Text)
		p.Relevance = near[place].Similarity
		return p, err
	}, "SELECT j.key, p.blob, p.line, p.text FROM json_each(?) j JOIN passages p ON p.rowid = j.value ORDER BY j.key", vectors.InOrder(near))
}
