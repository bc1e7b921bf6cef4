package models

import (
	"cmp"
	"context"
	"fmt"
	"quorum/backend/base/text"
	"quorum/backend/config"
	"quorum/backend/llm"
	"quorum/backend/llm/prices"

	"github.com/samber/lo"
)

// Terms are where a model runs, and what it costs.
type Terms struct {
	llm.Whereabouts
	// Price is nil if it is unknown. Basis says where it is from.
	Price *prices.Price
	Basis string

	listed   prices.Model
	isListed bool
}

func (s Service) termsOf(ctx context.Context, endpoint llm.Endpoint, settings config.Settings) (terms Terms, err error) {
	terms.Whereabouts = endpoint.Locate(ctx)
	table, err := prices.Load(s.Paths.Prices)
	// Azure's deployments are mostly named after OpenAI's models, and cost the same.
	terms.listed, terms.isListed = table.Find(lo.Ternary(endpoint.ID == "azure", "openai", endpoint.ID), endpoint.Model)
	usual := terms.listed.Rates
	if !terms.isListed && endpoint.Wire == llm.AnthropicWire {
		usual = prices.Rates{Input: 1, CacheRead: 0.1, CacheWrite: 1.25}
	}
	terms.Price = prices.Entered(settings.Prices, endpoint.Model, usual)
	switch {
	case terms.Price != nil:
		terms.Basis = "your own price"
	case terms.IsFree:
		terms.Price, terms.Basis = &prices.Price{}, "your own hardware"
	case terms.isListed:
		terms.Price, terms.Basis = &terms.listed.Price, "list prices of "+table.Date
	}
	return terms, err
}

// PriceSentence words the price.
func (t Terms) PriceSentence() string {
	if t.Price == nil {
		return "The price of this model is unknown, so its cost will be too."
	}
	return fmt.Sprintf("Priced at $%v in and $%v out for a million tokens (%s).", t.Price.Input, t.Price.Output, t.Basis)
}

// RenewPrices reads the public list, or the address or file that is given in its place. It returns what to tell the user.
func (s Service) RenewPrices(ctx context.Context, from string) (string, error) {
	table, err := prices.Renew(ctx, cmp.Or(from, prices.Source), s.Paths.Prices, s.Now())
	return fmt.Sprintf("The prices of %s are now those of %s.", text.Count(len(table.Models), "model"), table.Date), err
}
