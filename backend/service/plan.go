package service

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"quorum/backend/config"
	"quorum/backend/documents/quality"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/model"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/store"
)

// Depth is how much effort a review gets.
type Depth string

// The depths. Fast is one round. The others differ only for a model, since the built-in reviewers read everything.
const (
	Fast   Depth = "fast"
	Normal Depth = "normal"
	Deep   Depth = "deep"
)

// Options say how to evaluate.
type Options struct {
	// Depth is Normal when empty.
	Depth Depth
	// Force evaluates again what already has a card.
	Force bool
	// UseModel asks the provider in the settings, if that is not the built-in one. Without it, nothing is spent.
	UseModel bool
	// MaxCost caps a model's cost in US dollars, unless it is nil.
	MaxCost *float64
	// Observe is told of each reviewer's answer as it comes.
	Observe func(round int, answer panel.Assessment)
}

// grounds are what one repository adds to a plan.
type grounds struct {
	root       string
	repository config.RepositorySettings
	patterns   []quality.Pattern
	lessons
}

// plan is the settings for a run of evaluations, read once.
type plan struct {
	grounds
	panel  panel.Settings
	recipe store.Recipe
	force  bool
	// model is nil for the built-in reviewers.
	model *modelPlan
}

func (s *Service) plan(options Options, g grounds) (plan, error) {
	repository := g.repository
	settings, err := s.Paths.Settings.Load()
	if err != nil {
		return plan{}, err
	}
	p := plan{panel: panel.Settings{MaxRounds: settings.MaxRounds, ConvergenceTarget: settings.ConvergenceTarget}, grounds: g, force: options.Force}
	switch options.Depth {
	case Fast:
		p.panel.MaxRounds = 1
	case "", Normal, Deep:
	default:
		return plan{}, fault.New(fault.Usage, "the depth must be fast, normal or deep, not %q", options.Depth)
	}
	p.recipe, p.panel.Observe = store.Recipe{Engine: panel.Builtin, RuleVersion: builtin.RuleVersion}, options.Observe
	shaping := []any{p.panel, config.RepositorySettings{DisabledRules: repository.DisabledRules, Globs: repository.Globs}}
	if options.UseModel && settings.Provider != panel.Builtin {
		if p.model, err = s.planModel(settings, options); err != nil {
			return plan{}, err
		}
		setup := p.model.setup
		p.recipe = store.Recipe{Engine: setup.Engine, RuleVersion: model.PromptVersion}
		shaping = []any{p.panel, repository.Globs, repository.Pinned, repository.Note, setup.Budget, setup.CoreTokens, setup.MayQuery}
	}
	shaping = append(shaping, g.shaping(p.model != nil)...)
	for _, pattern := range g.patterns {
		shaping = append(shaping, pattern.Source)
	}
	encoded, err := json.Marshal(shaping)
	digest := sha256.Sum256(encoded)
	p.recipe.Settings = hex.EncodeToString(digest[:6])
	return p, err
}

func (p *Project) plan(ctx context.Context, options Options) (plan, error) {
	settings, err := p.Settings(ctx)
	if err != nil {
		return plan{}, err
	}
	g := grounds{root: p.Root(), repository: settings}
	if g.lessons, err = p.lessons(ctx); err != nil {
		return plan{}, err
	}
	if g.patterns, err = p.customPatterns(p.Root()); err != nil {
		// A bad pattern should not stop every review. Assessing documents names it.
		p.Log.Debug("reviewing without the user's patterns", "error", err)
	}
	planned, err := p.Service.plan(options, g)
	if err == nil && planned.model != nil {
		planned.model.project = p
	}
	return planned, err
}
