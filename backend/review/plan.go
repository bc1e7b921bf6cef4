package review

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/config"
	"quorum/backend/documents/quality"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/evidence"
	"quorum/backend/evaluation/model"
	"quorum/backend/evaluation/panel"
	"quorum/backend/review/cards"
	"quorum/backend/review/docsearch"
	"quorum/backend/review/marks"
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
	// Reports are other tools' on this one change.
	Reports []*evidence.Report
	// Observe is told of each reviewer's answer as it comes.
	Observe func(round int, answer card.Assessment)

	// wholePanel is for the gate, which no one's own choice of reviewers may blind.
	wholePanel bool
}

// repositoryInputs are what one repository adds to a plan.
type repositoryInputs struct {
	// id and root are "" and docs is nil for a diff file outside any repository.
	id, root   string
	docs       *docsearch.Search
	repository config.RepositorySettings
	patterns   []quality.Pattern
	// attributes are the clone's own, which no commit records.
	attributes string
	marks.Lessons
}

// plan is the settings for a run of evaluations, read once.
type plan struct {
	repositoryInputs
	panel   panel.Settings
	version cards.EngineVersion
	force   bool
	reports []*evidence.Report
	// model is nil for the built-in reviewers.
	model *modelPlan
}

func (e Evaluator) plan(ctx context.Context, options Options, inputs repositoryInputs) (plan, error) {
	repository := inputs.repository
	settings, err := e.Paths.Settings.Load()
	if err != nil {
		return plan{}, err
	}
	p := plan{
		panel:            panel.Settings{MaxRounds: settings.MaxRounds, ConvergenceTarget: settings.ConvergenceTarget},
		repositoryInputs: inputs,
		force:            options.Force,
		reports:          options.Reports,
	}
	if settings.MinRounds > 1 {
		p.panel.MinRounds = settings.MinRounds
	}
	if !options.wholePanel {
		p.panel.Absent = settings.AbsentReviewers()
	}
	switch options.Depth {
	case Fast:
		p.panel.MaxRounds = 1
	case "", Normal, Deep:
	default:
		return plan{}, fault.New(fault.Usage, "the depth must be fast, normal or deep, not %q", options.Depth)
	}
	p.version = cards.EngineVersion{Engine: card.Builtin, RuleVersion: builtin.RuleVersion}
	p.panel.Observe = options.Observe
	shaping := []any{p.panel, config.RepositorySettings{DisabledRules: repository.DisabledRules, Globs: repository.Globs}}
	if options.UseModel && settings.Provider != card.Builtin {
		p.model, err = e.planModel(ctx, settings, options, inputs.id)
		if err != nil {
			return plan{}, err
		}
		setup := p.model.setup
		p.version = cards.EngineVersion{Engine: setup.Engine, RuleVersion: model.PromptVersion}
		shaping = []any{p.panel, repository.Globs, repository.Pinned, repository.Note, setup.Budget, setup.CoreTokens, setup.MayQuery}
		if settings.Temperature != 0 {
			shaping = append(shaping, settings.Temperature)
		}
	}
	shaping = append(shaping, inputs.Effects(p.model != nil)...)
	if inputs.attributes != "" {
		shaping = append(shaping, inputs.attributes)
	}
	for _, pattern := range inputs.patterns {
		shaping = append(shaping, pattern.Source)
	}
	for _, report := range options.Reports {
		shaping = append(shaping, report.Digest)
	}
	encoded, err := json.Marshal(shaping)
	digest := sha256.Sum256(encoded)
	p.version.Settings = hex.EncodeToString(digest[:6])
	if len(options.Reports) > 0 {
		p.version.Settings += cards.WithReports
	}
	return p, err
}

func (r *Reviewer) plan(ctx context.Context, options Options) (plan, error) {
	team, err := r.Repo.Team()
	if err != nil {
		return plan{}, err
	}
	return r.planUnder(ctx, team, options)
}

func (r *Reviewer) planUnder(ctx context.Context, team config.Team, options Options) (plan, error) {
	own, err := r.Repo.OwnSettings(ctx)
	if err != nil {
		return plan{}, err
	}
	inputs := repositoryInputs{root: r.Repo.Root(), docs: r.Docs, repository: own.Over(team.Repository)}
	inputs.Lessons, err = r.Marks.LessonsUnder(ctx, team)
	if err != nil {
		return plan{}, err
	}
	inputs.patterns, err = r.Assessor.CustomPatterns(r.Repo.Root())
	if err != nil {
		// A bad pattern should not stop every review. Assessing documents names it.
		r.Log.Debug("reviewing without the user's patterns", "error", err)
	}
	inputs.id, inputs.attributes = r.Repo.ID, r.Repo.Git.OwnAttributes()
	return r.Evaluator.plan(ctx, options, inputs)
}
