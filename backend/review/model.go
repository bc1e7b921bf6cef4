package review

import (
	"cmp"
	"context"
	"strings"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/config"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/model"
	"quorum/backend/evaluation/retrieval"
	"quorum/backend/llm"
	"quorum/backend/models"
	"quorum/backend/review/docsearch"
	"quorum/backend/store"
)

// modelPlan is the part of a plan that a language model needs.
type modelPlan struct {
	session *models.Session
	// setup lacks what depends on the change.
	setup model.Setup
}

// depths gives the most of the model's window that each depth uses, the most of a diff that every reviewer reads, and the effort.
var depths = map[Depth]struct {
	window, core int
	effort       llm.Effort
}{Fast: {16_000, 1500, llm.Low}, Normal: {models.UsualWindow, 2500, llm.Medium}, Deep: {1 << 30, 1 << 30, llm.High}}

func (e Evaluator) planModel(ctx context.Context, settings config.Settings, options Options, repositoryID string) (*modelPlan, error) {
	depth := depths[cmp.Or(options.Depth, Normal)]
	limits := models.Limits{
		Window:       depth.window,
		Effort:       depth.effort,
		MaxCost:      options.MaxCost,
		RepositoryID: repositoryID,
		Fresh:        options.Force,
	}
	session, err := e.Models.Open(ctx, settings, limits)
	if err != nil {
		return nil, err
	}
	settings.Budget.TotalTokens = session.Window
	return &modelPlan{session, model.Setup{
		Engine: session.Endpoint.Engine(), Model: session.Session, Budget: settings.Budget,
		CoreTokens: depth.core, MayQuery: options.Depth == Deep, Library: retrieval.Library{Now: e.Now},
	}}, nil
}

// setupFor completes the plan's setup with the files pinned as of the change. It also returns that commit's files.
func (p plan) setupFor(measured *facts.Change) (model.Setup, map[string]string) {
	setup := p.model.setup
	setup.Panel, setup.Note, setup.Pinned = p.panel, p.repository.Note, map[string]string{}
	setup.Instructions = learning.Instructions(p.Constraints)
	if p.docs == nil {
		return setup, nil
	}
	files := p.docs.Repo.FilesAround(measured.Change)
	for _, path := range p.repository.Pinned {
		if blob, exists := files[path]; exists {
			setup.Pinned[path], _ = p.docs.Repo.Git.Text(blob) // a binary file pins nothing
		}
	}
	return setup, files
}

func (p plan) reviewWithModel(ctx context.Context, measured *facts.Change) (card *card.Card, err error) {
	setup, files := p.setupFor(measured)
	if p.docs != nil {
		setup.Library.Docs, err = p.docs.Corpus(ctx, files)
		if err != nil {
			return nil, err
		}
	}
	if setup.MayQuery {
		index, err := store.OpenInMemory(ctx)
		if err != nil {
			return nil, err
		}
		defer index.Close()
		texts, paths := model.DiffTexts(measured), map[string]string{}
		for path := range texts {
			paths[path] = path
		}
		setup.Library.Diff, err = retrieval.NewCorpus(
			ctx,
			docsearch.Index{DB: index},
			paths,
			func(path string) (string, bool) { return texts[path], true },
		)
		if err != nil {
			return nil, err
		}
	}
	return model.Evaluate(ctx, measured, setup)
}

func reviewTitle(c *change.Change) string {
	return strings.TrimSpace("Review " + cmp.Or(change.ShortHash(c.Commit.Hash), string(c.Origin)+" work") + " " + c.Commit.Subject())
}
