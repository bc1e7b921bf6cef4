// Package config holds the settings, their keys and the places where Quorum keeps its files.
package config

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"quorum/backend/panel/builtin"
	"quorum/backend/signals"
)

// Settings are a user's choices for every repository.
type Settings struct {
	Provider          string
	Model             string
	BaseURL           string
	MaxTokens         int
	ContextTokens     int
	MaxRounds         int
	ConvergenceTarget float64
	OutputDirectory   string
}

// Defaults are the settings of a new installation.
func Defaults() Settings {
	return Settings{Provider: builtin.Engine, MaxTokens: 4096, ContextTokens: 128_000, MaxRounds: 3, ConvergenceTarget: 0.75}
}

var providers = []string{builtin.Engine, "anthropic", "openai", "google", "xai", "groq", "ollama", "lm-studio", "openai-compatible"}

// Keys are the names under which Settings are read and written.
var Keys = Table[Settings]{
	stringKey("llm.provider", func(s *Settings) *string { return &s.Provider }, func(value string) error {
		if !slices.Contains(providers, value) {
			return errors.New("must be one of " + strings.Join(providers, ", "))
		}
		return nil
	}),
	stringKey("llm.model", func(s *Settings) *string { return &s.Model }, nil),
	stringKey("llm.baseUrl", func(s *Settings) *string { return &s.BaseURL }, func(value string) error {
		if address, err := url.Parse(value); value != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https") {
			return errors.New("must be an address that starts with http:// or https://")
		}
		return nil
	}),
	numberKey("llm.maxTokens", func(s *Settings) *int { return &s.MaxTokens }, 1, 1_000_000),
	numberKey("llm.contextTokens", func(s *Settings) *int { return &s.ContextTokens }, 1000, 100_000_000),
	numberKey("agents.maxRounds", func(s *Settings) *int { return &s.MaxRounds }, 1, 10),
	numberKey("agents.convergenceTarget", func(s *Settings) *float64 { return &s.ConvergenceTarget }, 0, 1),
	stringKey("output.directory", func(s *Settings) *string { return &s.OutputDirectory }, nil),
}

// RepositorySettings are a user's choices for one repository. They are stored with its cards, never inside it.
type RepositorySettings struct {
	DisabledRules []string      `json:"disabledRules,omitempty"`
	Globs         signals.Globs `json:"globs,omitempty"`
}

// RepositoryPrefix starts the name of each of RepositoryKeys.
const RepositoryPrefix = "repository."

// RepositoryKeys are the names under which RepositorySettings are read and written.
var RepositoryKeys = Table[RepositorySettings]{
	listKey(RepositoryPrefix+"disabledRules",
		func(s *RepositorySettings) []string { return s.DisabledRules },
		func(s *RepositorySettings, ids []string) { s.DisabledRules = ids },
		builtin.IsRule, "is not a rule; `quorum rules` lists them"),
	globKey(signals.Source), globKey(signals.Test), globKey(signals.Docs),
	globKey(signals.Config), globKey(signals.Generated), globKey(signals.Vendored),
}

func globKey(kind signals.Kind) Key[RepositorySettings] {
	return listKey(RepositoryPrefix+"files."+string(kind),
		func(s *RepositorySettings) []string { return s.Globs[kind] },
		func(s *RepositorySettings, globs []string) {
			if s.Globs == nil {
				s.Globs = signals.Globs{}
			}
			if s.Globs[kind] = globs; len(globs) == 0 {
				delete(s.Globs, kind)
			}
		},
		doublestar.ValidatePattern, "is not a valid glob")
}
