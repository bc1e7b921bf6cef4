package service

import (
	"context"
	"fmt"
	"time"

	"quorum/backend/config"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/model"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/retrieval"
	"quorum/backend/fault"
	"quorum/backend/llm"
	"quorum/backend/render"
	"quorum/backend/store"
	"quorum/backend/text"
)

// modelPlan is the part of a plan that a language model needs.
type modelPlan struct {
	endpoint llm.Endpoint
	session  *llm.Session
	price    *llm.Price
	// setup lacks what depends on the change.
	setup model.Setup
	// project is nil for a diff file outside any repository.
	project *Project
}

// depths gives the most of the model's window that each depth uses, and the most of a diff that every reviewer reads.
var depths = map[Depth]struct{ window, core int }{Fast: {16_000, 1500}, Normal: {64_000, 2500}, Deep: {1 << 30, 1 << 30}}

func (s *Service) endpoint(settings config.Settings) (endpoint llm.Endpoint, keySource string, err error) {
	provider, known := llm.ProviderByID(settings.Provider)
	if !known {
		return endpoint, "", fault.New(fault.Invalid, "llm.provider is %s, so there is no model to ask; choose a provider first", settings.Provider)
	}
	endpoint = llm.Endpoint{Provider: provider, Address: settings.BaseURL, Model: settings.Model, ContextTokens: settings.Budget.TotalTokens}
	endpoint.Key, keySource = s.Paths.APIKeys.Get(provider.ID, provider.KeyVariables)
	return endpoint, keySource, nil
}

func (s *Service) planModel(settings config.Settings, options Options) (*modelPlan, error) {
	depth, known := depths[options.Depth]
	if !known {
		depth = depths[Normal]
	}
	settings.Budget.TotalTokens = min(settings.Budget.TotalTokens, depth.window)
	endpoint, _, err := s.endpoint(settings)
	if err != nil {
		return nil, err
	}
	m := &modelPlan{endpoint: endpoint, price: endpoint.Price(settings.Prices)}
	m.session, err = llm.Open(endpoint, llm.Options{
		Memory: s.store, Concurrency: settings.Concurrency, Price: m.price, MaxCost: options.MaxCost, Fresh: options.Force,
		Retry: llm.RetryPolicy{Backoff: time.Second, Silence: 20 * time.Second, Timeout: time.Duration(settings.TimeoutSeconds) * time.Second},
		Record: func(ctx context.Context, prompt llm.Prompt, reply llm.Reply) error {
			s.Log.Debug("the model answered", "asker", prompt.Asker, "input", reply.Input, "output", reply.Output)
			return s.store.RecordCall(ctx, store.Call{
				At: s.Now(), Engine: endpoint.Engine(), Subject: prompt.Subject, Asker: prompt.Asker, InputTokens: reply.Input, OutputTokens: reply.Output, Cost: reply.Cost,
			})
		},
	})
	m.setup = model.Setup{
		Engine: endpoint.Engine(), Model: m.session, Budget: settings.Budget, MaxTokens: settings.MaxTokens, CoreTokens: depth.core, MayQuery: options.Depth == Deep,
		Library: retrieval.Library{Now: s.Now},
	}
	return m, err
}

// setupFor completes the plan's setup with the files pinned as of the change. It also returns that commit's files.
func (p plan) setupFor(measured *facts.Change) (model.Setup, map[string]string) {
	setup, project := p.model.setup, p.model.project
	setup.Panel, setup.Note, setup.Pinned = p.panel, p.repository.Note, map[string]string{}
	setup.Instructions = learning.Instructions(p.constraints)
	if project == nil {
		return setup, nil
	}
	files := project.filesAround(measured.Change)
	for _, path := range p.repository.Pinned {
		if blob, exists := files[path]; exists {
			setup.Pinned[path], _ = project.repo.Text(blob) // a binary file pins nothing
		}
	}
	return setup, files
}

func (p plan) reviewWithModel(ctx context.Context, measured *facts.Change) (card *panel.Card, err error) {
	setup, files := p.setupFor(measured)
	if project := p.model.project; project != nil {
		if setup.Library.Docs, err = project.docs(ctx, files); err != nil {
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
		if setup.Library.Diff, err = retrieval.NewCorpus(ctx, index, paths, func(path string) (string, bool) { return texts[path], true }); err != nil {
			return nil, err
		}
	}
	return model.Evaluate(ctx, measured, setup)
}

// Estimate is what a batch will take if each panel agrees in round 1.
type Estimate struct {
	Commits     int `json:"commits"`
	Calls       int `json:"calls"`
	InputTokens int `json:"inputTokens"`
	// Cost is nil when the model's price is unknown.
	Cost     *float64 `json:"cost"`
	Sentence string   `json:"sentence"`
}

// Estimate builds the batch's prompts, and sends none.
func (b *Batch) Estimate(ctx context.Context) (Estimate, error) {
	const usualReply, docsAndOverview = 600, 900
	estimate, m := Estimate{Commits: len(b.Pending), Cost: new(0.0), Sentence: "The built-in reviewers cost nothing."}, b.plan.model
	if m == nil {
		return estimate, nil
	}
	for _, commit := range b.Pending {
		if ctx.Err() != nil {
			return estimate, ctx.Err()
		}
		// A commit that cannot be read costs nothing, and is reported when the batch reaches it.
		if c, err := b.project.repo.CommitChange(commit); err == nil {
			measured := b.project.reader.Read(c, b.plan.repository.Globs)
			setup, _ := b.plan.setupFor(measured)
			calls, tokens := model.Estimate(measured, setup)
			estimate.Calls, estimate.InputTokens = estimate.Calls+calls, estimate.InputTokens+tokens+calls*docsAndOverview
		}
	}
	host, _ := m.endpoint.Host()
	estimate.Cost = m.price.Cost(llm.Usage{Input: estimate.InputTokens, Output: estimate.Calls * min(usualReply, m.setup.MaxTokens)})
	estimate.Sentence = fmt.Sprintf("%s will take about %s to %s at %s, with %s tokens in. Estimated cost: %s. Further rounds can triple that.",
		text.Count(estimate.Commits, "commit"), text.Count(estimate.Calls, "call"), m.endpoint.Model, host, text.Number(estimate.InputTokens), render.Money(estimate.Cost))
	return estimate, nil
}
