// Package models is the language model that the user chose: its settings, its sessions, and the record of what it did and cost.
package models

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/config"
	"quorum/backend/documents"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/llm"

	"github.com/samber/lo"
)

// Service reaches the provider in the settings.
type Service struct {
	Calls    CallLog
	Records  documents.Records
	Ingester ingest.Ingester
	Paths    config.Paths
	Now      func() time.Time
	Log      *slog.Logger
}

// Choice describes the provider in the settings. It never holds the key.
type Choice struct {
	// Engine is "" unless a provider and a model are both chosen.
	Engine string `json:"engine"`
	// Disclosure says what will be sent, and where.
	Disclosure string `json:"disclosure"`
	KeySource  string `json:"keySource"`
	Price      string `json:"price"`
	// Providers lists all that can be chosen.
	Providers []ProviderOption `json:"providers"`
}

// ProviderOption is a provider to choose.
type ProviderOption struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	BaseURL string `json:"baseUrl"`
}

// Choice reads the settings. It asks no model, though it asks Ollama where its model runs.
func (s Service) Choice(ctx context.Context) (Choice, error) {
	choice := Choice{
		Disclosure: "Nothing leaves this machine.",
		Providers:  []ProviderOption{{ID: card.Builtin, Name: "None: built-in reviewers only"}},
	}
	for _, provider := range llm.Providers {
		choice.Providers = append(choice.Providers, ProviderOption{provider.ID, provider.Name, provider.BaseURL})
	}
	settings, err := s.Paths.Settings.Load()
	if err != nil || settings.Provider == card.Builtin {
		return choice, err
	}
	endpoint, keySource, err := s.endpoint(settings)
	if err != nil {
		return choice, err
	}
	choice.KeySource = keySource
	if endpoint.Model != "" {
		choice.Engine = endpoint.Engine()
	}
	terms, err := s.termsOf(ctx, endpoint, settings)
	choice.Disclosure = "Only when you ask for a model's review, these go to " + terms.Destination + ": the commit's message and diff, " +
		"the names of its files, passages of the repository's docs, and your pinned files and note. " +
		"What looks like a key or a password is masked first."
	choice.Price = terms.PriceSentence()
	return choice, err
}

// ChosenEndpoint fails unless the settings name a provider. It has no key.
func (s Service) ChosenEndpoint() (llm.Endpoint, error) {
	settings, err := s.Paths.Settings.Load()
	if err != nil {
		return llm.Endpoint{}, err
	}
	return endpointIn(settings)
}

// SetKey stores the chosen provider's key, or removes it if it is empty.
func (s Service) SetKey(key string) error {
	endpoint, err := s.ChosenEndpoint()
	if err != nil {
		return err
	}
	return s.Paths.APIKeys.Set(endpoint, key)
}

// List asks the chosen provider which models it has.
func (s Service) List(ctx context.Context) ([]string, error) {
	endpoint, err := s.ChosenEndpoint()
	if err != nil {
		return nil, err
	}
	s.Paths.APIKeys.Fill(&endpoint)
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	return llm.ListModels(ctx, endpoint)
}

// TestConnection asks the chosen model one short question, with nothing from any repository in it.
func (s Service) TestConnection(ctx context.Context) (string, error) {
	settings, err := s.Paths.Settings.Load()
	if err != nil {
		return "", err
	}
	session, err := s.Open(ctx, settings, Limits{Fresh: true, Effort: llm.Low})
	if err != nil {
		return "", err
	}
	started := s.Now()
	isSaid := func(reply string) error {
		return lo.Ternary(strings.TrimSpace(reply) == "", errors.New("the reply was empty"), nil)
	}
	reply, err := session.Ask(
		ctx,
		llm.Prompt{System: "Answer briefly.", Own: `Reply with {"ok": true}.`, Asker: "Connection test", Check: isSaid},
	)
	if flaw := cmp.Or(reply.Flaw(), isSaid(reply.Text)); err == nil && flaw != nil {
		err = fault.New(fault.Unavailable, "%s was reached, but %w", session.Endpoint.Engine(), flaw)
	}
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s answered in %.1f s.", session.Endpoint.Engine(), s.Now().Sub(started).Seconds()), nil
}

func (s Service) endpoint(settings config.Settings) (endpoint llm.Endpoint, keySource string, err error) {
	endpoint, err = endpointIn(settings)
	if err == nil {
		keySource = s.Paths.APIKeys.Fill(&endpoint)
	}
	return endpoint, keySource, err
}

func endpointIn(settings config.Settings) (llm.Endpoint, error) {
	provider, known := llm.ProviderByID(settings.Provider)
	if !known {
		return llm.Endpoint{}, fault.New(
			fault.Invalid,
			"llm.provider is %s, so there is no model to ask; choose a provider first",
			settings.Provider,
		)
	}
	endpoint := llm.Endpoint{Provider: provider, Address: settings.BaseURL, Temperature: settings.Temperature}
	endpoint.Model = cmp.Or(settings.Model, endpoint.Deployment())
	return endpoint, nil
}
