// Package models is the language model that the user chose: its settings, its sessions, and the record of what it did and cost.
package models

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/config"
	"quorum/backend/documents"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/llm"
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

// Choice reads the settings. It makes no call.
func (s Service) Choice() (Choice, error) {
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
	choice.KeySource = keySource
	if endpoint.Model != "" {
		choice.Engine = endpoint.Engine()
	}
	where, local := endpoint.Host()
	if local {
		where += ", on this machine"
	} else if where == "" {
		where = "the server that you name"
	}
	choice.Disclosure = "Only when you ask for a model's review, these go to " + where + ": the commit's message and diff, " +
		"the names of its files, passages of the repository's docs, and your pinned files and note. " +
		"What looks like a key or a password is masked first."
	choice.Price = "The price of this model is unknown, so its cost will be too."
	if price := endpoint.Price(settings.Prices); price != nil {
		choice.Price = fmt.Sprintf("Priced at $%v in and $%v out for a million tokens.", price.Input, price.Output)
	}
	return choice, err
}

// ChosenEndpoint fails unless the settings name a provider.
func (s Service) ChosenEndpoint() (llm.Endpoint, error) {
	settings, err := s.Paths.Settings.Load()
	if err != nil {
		return llm.Endpoint{}, err
	}
	endpoint, _, err := s.endpoint(settings)
	return endpoint, err
}

// SetKey stores the chosen provider's key, or removes it if it is empty.
func (s Service) SetKey(key string) error {
	endpoint, err := s.ChosenEndpoint()
	if err != nil {
		return err
	}
	return s.Paths.APIKeys.Set(endpoint.ID, key)
}

// List asks the chosen provider which models it has.
func (s Service) List(ctx context.Context) ([]string, error) {
	endpoint, err := s.ChosenEndpoint()
	if err != nil {
		return nil, err
	}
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
	session, err := s.Open(settings, Limits{Fresh: true})
	if err != nil {
		return "", err
	}
	started := s.Now()
	_, err = session.Ask(
		ctx,
		llm.Prompt{
			System:    "Answer briefly.",
			Own:       `Reply with {"ok": true}.`,
			MaxTokens: 32,
			Asker:     "Connection test",
			Check:     func(string) error { return nil },
		},
	)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s answered in %.1f s.", session.Endpoint.Engine(), s.Now().Sub(started).Seconds()), nil
}

func (s Service) endpoint(settings config.Settings) (endpoint llm.Endpoint, keySource string, err error) {
	provider, known := llm.ProviderByID(settings.Provider)
	if !known {
		return endpoint, "", fault.New(
			fault.Invalid,
			"llm.provider is %s, so there is no model to ask; choose a provider first",
			settings.Provider,
		)
	}
	endpoint = llm.Endpoint{Provider: provider, Address: settings.BaseURL, Model: settings.Model, ContextTokens: settings.Budget.TotalTokens}
	endpoint.Key, keySource = s.Paths.APIKeys.Get(provider.ID, provider.KeyVariables)
	return endpoint, keySource, nil
}
