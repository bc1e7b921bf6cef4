package review

import (
	"context"
	"path"
	"slices"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/model"
	"quorum/backend/evaluation/retrieval"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/review/cardview"
)

// openedChange keeps the change behind the card on screen, since its files are asked for one by one.
type openedChange struct {
	// stored is set for work that git does not hold, and read for the rest.
	stored cards.Diff
	read   *change.Change
}

// FileDiff returns the highlighted diff of one file of an evaluation.
func (p *Pages) FileDiff(ctx context.Context, id int64, path string) (cardview.FileDiff, error) {
	opened, err := p.changeBehind(ctx, id)
	if err != nil {
		return cardview.FileDiff{}, err
	}
	if hunks, stored := opened.stored[path]; stored {
		return cardview.NewFileDiff(path, hunks, nil), nil
	}
	at := slices.IndexFunc(opened.read.Files, func(file *change.File) bool { return file.Path == path })
	if at < 0 {
		return cardview.FileDiff{}, fault.New(fault.NotFound, "the change does not touch %s", path)
	}
	return cardview.NewFileDiff(path, opened.read.Files[at].SafeHunks(), opened.read.Files[at]), nil
}

// RelatedDocs looks in the docs, as of an evaluation's change, for what the change is about. The search is not tracked.
func (p *Pages) RelatedDocs(ctx context.Context, id int64) ([]retrieval.Passage, error) {
	opened, err := p.changeBehind(ctx, id)
	if err != nil {
		return nil, err
	}
	topic := model.Topic(p.Reviewer.Evaluator.Reader.Read(opened.read, nil))
	for name := range opened.stored {
		topic += " " + path.Base(name)
	}
	docs, err := p.Reviewer.Docs.Corpus(ctx, p.Repo.FilesAround(opened.read))
	if err != nil {
		return nil, err
	}
	passages, _, err := retrieval.Library{Docs: docs, Now: p.Reviewer.Evaluator.Now}.Search(ctx, "", topic, card.InDocs)
	return passages, err
}

func (p *Pages) changeBehind(ctx context.Context, id int64) (openedChange, error) {
	return p.opened.Get(id, func() (openedChange, error) {
		evaluation, err := p.Cards.Get(ctx, p.Repo.ID, id)
		if err != nil {
			return openedChange{}, err
		}
		target, isInGit := repository.TargetOf(evaluation.Card, evaluation.Target)
		if !isInGit {
			stored, err := p.Cards.Diff(ctx, id)
			return openedChange{stored: stored, read: &change.Change{Base: evaluation.Card.Base}}, err
		}
		read, err := p.Repo.Read(target)
		if err != nil {
			return openedChange{}, fault.New(fault.Unavailable, "the repository no longer holds this change: %w", err)
		}
		return openedChange{read: read}, nil
	})
}
