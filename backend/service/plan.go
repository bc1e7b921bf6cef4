package service

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"quorum/backend/config"
	"quorum/backend/fault"
	"quorum/backend/panel"
	"quorum/backend/panel/builtin"
	"quorum/backend/store"
)

// Depth is how much effort a review gets.
type Depth string

// The depths. The built-in reviewers always read everything, so for them Deep is Normal.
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
}

// plan is the settings for a run of evaluations, read once.
type plan struct {
	panel      panel.Settings
	repository config.RepositorySettings
	recipe     store.Recipe
	force      bool
}

func (s *Service) plan(options Options, repository config.RepositorySettings) (plan, error) {
	settings, err := s.Paths.Settings.Load()
	if err != nil {
		return plan{}, err
	}
	p := plan{panel: panel.Settings{MaxRounds: settings.MaxRounds, ConvergenceTarget: settings.ConvergenceTarget}, repository: repository, force: options.Force}
	switch options.Depth {
	case Fast:
		p.panel.MaxRounds = 1
	case "", Normal, Deep:
	default:
		return plan{}, fault.New(fault.Usage, "the depth must be fast, normal or deep, not %q", options.Depth)
	}
	encoded, err := json.Marshal([]any{p.panel, p.repository})
	digest := sha256.Sum256(encoded)
	p.recipe = store.Recipe{Engine: builtin.Engine, RuleVersion: builtin.RuleVersion, Settings: hex.EncodeToString(digest[:6])}
	return p, err
}

func (p *Project) plan(ctx context.Context, options Options) (plan, error) {
	settings, err := p.Settings(ctx)
	if err != nil {
		return plan{}, err
	}
	return p.Service.plan(options, settings)
}
