// Package config holds the settings, their keys and the places where Quorum keeps its files.
package config

import (
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"quorum/backend/card"
	"quorum/backend/llm"
	"quorum/backend/llm/budget"
	"quorum/backend/llm/prices"

	"github.com/samber/lo"
)

// Settings are a user's choices for every repository.
type Settings struct {
	Provider             string
	Model                string
	BaseURL              string
	MaxTokens            int
	Budget               budget.Config
	Concurrency          int
	TimeoutSeconds       int
	Prices               []string
	Temperature          float64
	MinRounds, MaxRounds int
	// Reviewers are the roles that sit on the panel.
	Reviewers         []string
	ConvergenceTarget float64
	OutputDirectory   string
	Paper             string
	// Folders hold the transcripts that the window follows.
	Folders    []string
	Retention  string
	Embeddings Embeddings
}

// Embeddings say how semantic search gets its vectors. Provider is Off, Local or a kind of server.
type Embeddings struct{ Provider, BaseURL, Model, Directory string }

// The embedding providers that are not a server.
const (
	Off   = "off"
	Local = "local"
)

func oneOf(allowed ...string) func(string) error {
	return func(value string) error {
		if !slices.Contains(allowed, value) {
			return errors.New("must be one of " + strings.Join(allowed, ", "))
		}
		return nil
	}
}

func isAddress(value string) error {
	if address, err := url.Parse(value); value != "" &&
		(err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https") {
		return errors.New("must be an address that starts with http:// or https://")
	}
	return nil
}

// Defaults are the settings of a new installation.
func Defaults() Settings {
	return Settings{
		Provider:          card.Builtin,
		MaxTokens:         llm.UsualMaxTokens,
		MinRounds:         1,
		Reviewers:         roleIDs(),
		Budget:            budget.Default(128_000),
		Concurrency:       5,
		TimeoutSeconds:    300,
		MaxRounds:         3,
		ConvergenceTarget: 0.75,
		Paper:             "a4",
		Retention:         "manual",
		Embeddings:        Embeddings{Provider: Off, Model: "all-minilm"},
	}
}

func roleIDs() []string {
	return slices.Sorted(slices.Values(lo.Map(card.Roles[:], func(role card.Role, _ int) string { return string(role) })))
}

// AbsentReviewers lists those that agents.enabled leaves out. An empty list leaves out nobody.
func (s Settings) AbsentReviewers() []card.Role {
	return lo.Filter(card.Roles[:], func(role card.Role, _ int) bool {
		return len(s.Reviewers) > 0 && !slices.Contains(s.Reviewers, string(role))
	})
}

func providerIDs() []string {
	ids := []string{card.Builtin}
	for _, provider := range llm.Providers {
		ids = append(ids, provider.ID)
	}
	return ids
}

// Keys are the names under which Settings are read and written.
var Keys = Table[Settings]{
	stringKey("llm.provider", func(s *Settings) *string { return &s.Provider }, oneOf(providerIDs()...)),
	stringKey("llm.model", func(s *Settings) *string { return &s.Model }, nil),
	stringKey("llm.baseUrl", func(s *Settings) *string { return &s.BaseURL }, isAddress),
	numberKey("llm.maxTokens", func(s *Settings) *int { return &s.MaxTokens }, 1, 1_000_000),
	numberKey("llm.contextTokens", func(s *Settings) *int { return &s.Budget.TotalTokens }, 1000, 100_000_000),
	numberKey("llm.temperature", func(s *Settings) *float64 { return &s.Temperature }, 0, 2),
	numberKey("llm.concurrency", func(s *Settings) *int { return &s.Concurrency }, 1, 256),
	numberKey("llm.timeoutSeconds", func(s *Settings) *int { return &s.TimeoutSeconds }, 1, 7200),
	listKey("llm.prices", func(s *Settings) []string { return s.Prices }, func(s *Settings, entries []string) { s.Prices = entries },
		prices.IsEntry, "is not MODEL=INPUT/OUTPUT, in dollars for a million tokens"),
	numberKey("budget.contextFraction", func(s *Settings) *float64 { return &s.Budget.ContextFraction }, 0.01, 0.99),
	numberKey("budget.warningThreshold", func(s *Settings) *float64 { return &s.Budget.WarningThreshold }, 0.01, 1),
	numberKey("budget.hardLimitThreshold", func(s *Settings) *float64 { return &s.Budget.HardLimitThreshold }, 0.01, 1),
	choicesKey("agents.enabled", func(s *Settings) *[]string { return &s.Reviewers }, roleIDs(), "a reviewer"),
	numberKey("agents.minRounds", func(s *Settings) *int { return &s.MinRounds }, 1, 10),
	numberKey("agents.maxRounds", func(s *Settings) *int { return &s.MaxRounds }, 1, 10),
	numberKey("agents.convergenceTarget", func(s *Settings) *float64 { return &s.ConvergenceTarget }, 0, 1),
	stringKey("output.directory", func(s *Settings) *string { return &s.OutputDirectory }, nil),
	stringKey("output.paper", func(s *Settings) *string { return &s.Paper }, oneOf("a4", "letter")),
	listKey(
		"transcripts.folders",
		func(s *Settings) []string { return s.Folders },
		func(s *Settings, folders []string) { s.Folders = folders },
		func(folder string) bool { return filepath.IsAbs(folder) || strings.HasPrefix(folder, "~/") },
		"is not a full path without a comma",
	),
	stringKey("transcripts.retention", func(s *Settings) *string { return &s.Retention }, oneOf("manual", "automatic")),
	stringKey(
		"embeddings.provider",
		func(s *Settings) *string { return &s.Embeddings.Provider },
		oneOf(Off, Local, "ollama", "lm-studio", "openai-compatible"),
	),
	stringKey("embeddings.baseUrl", func(s *Settings) *string { return &s.Embeddings.BaseURL }, isAddress),
	stringKey("embeddings.model", func(s *Settings) *string { return &s.Embeddings.Model }, nil),
	stringKey("embeddings.directory", func(s *Settings) *string { return &s.Embeddings.Directory }, nil),
}
