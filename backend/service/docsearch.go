package service

import (
	"cmp"
	"context"
	"path"
	"time"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/model"
	"quorum/backend/evaluation/retrieval"
)

// filesAround maps paths to blobs as of a change: in its commit, or in HEAD for work that has none.
// It is empty where the clone cannot say, since a review can go on without docs.
func (p *Project) filesAround(c *change.Change) map[string]string {
	commit, err := p.repo.Resolve(cmp.Or(c.Commit.Hash, "HEAD"))
	if err != nil {
		return nil
	}
	files, _ := p.repo.FilesAt(commit.Hash)
	return files
}

func (p *Project) docs(ctx context.Context, files map[string]string) (retrieval.Corpus, error) {
	docs := map[string]string{}
	for name, blob := range files {
		if facts.IsProse(name) && (docs[blob] == "" || name < docs[blob]) {
			docs[blob] = name
		}
	}
	corpus, err := retrieval.NewCorpus(ctx, p.store, docs, p.repo.Text)
	corpus.Near = p.nearPassages
	return corpus, err
}

// RelatedDocs looks in the docs, as of an evaluation's change, for what the change is about. The search is not tracked.
func (w *Workspace) RelatedDocs(ctx context.Context, id int64) ([]retrieval.Passage, error) {
	opened, err := w.changeBehind(ctx, id)
	if err != nil {
		return nil, err
	}
	topic := model.Topic(w.reader.Read(opened.read, nil))
	for name := range opened.stored {
		topic += " " + path.Base(name)
	}
	docs, err := opened.owner.docs(ctx, opened.owner.filesAround(opened.read))
	if err != nil {
		return nil, err
	}
	passages, _, err := retrieval.Library{Docs: docs, Now: w.Now}.Search(ctx, "", topic, retrieval.Docs)
	return passages, err
}

func (p *Project) targetOf(revision string) (string, error) {
	if revision == "" {
		return "", nil
	}
	if target := RevisionTarget(revision); target.Origin == change.FromRange {
		c, err := p.read(target)
		if err != nil {
			return "", err
		}
		return rangeKey(c), nil
	}
	commit, err := p.repo.Resolve(revision)
	if err != nil {
		return "", err
	}
	return commit.Hash, nil
}

// Retrieval reports on the queries behind the current cards of one revision, or of all if that is "".
func (p *Project) Retrieval(ctx context.Context, revision string, since time.Time) (retrieval.Summary, error) {
	target, err := p.targetOf(revision)
	if err != nil {
		return retrieval.Summary{}, err
	}
	queries, err := p.store.Queries(ctx, p.id, target, since)
	return retrieval.Summarize(queries, p.Now()), err
}

// ClearRetrieval forgets the queries of one revision, or of all if that is "".
func (p *Project) ClearRetrieval(ctx context.Context, revision string) error {
	target, err := p.targetOf(revision)
	if err != nil {
		return err
	}
	return p.store.ClearQueries(ctx, p.id, target)
}
