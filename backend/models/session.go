package models

import (
	"cmp"
	"context"
	"time"

	"quorum/backend/card"
	"quorum/backend/config"
	"quorum/backend/llm"
)

// UsualWindow is the most of a model's window that is used, in tokens, unless the Limits say otherwise.
const UsualWindow = 64_000

// Limits may all be zero.
type Limits struct {
	Window int
	// MaxCost is in US dollars.
	MaxCost *float64
	// RepositoryID says whose the costs are.
	RepositoryID string
	// Fresh asks again what has been answered before.
	Fresh bool
}

// Session is a run of calls to the chosen model, under one cap on cost.
type Session struct {
	*llm.Session
	Endpoint llm.Endpoint
	// Price is nil if it is unknown.
	Price *llm.Price
	// MaxTokens is the longest reply.
	MaxTokens int
}

// OpenChosen starts a session with the provider in the settings. It is nil if that is the built-in one.
func (s Service) OpenChosen(limits Limits) (*Session, error) {
	settings, err := s.Paths.Settings.Load()
	if err != nil || settings.Provider == card.Builtin {
		return nil, err
	}
	return s.Open(settings, limits)
}

// Open starts a session, and makes no call.
func (s Service) Open(settings config.Settings, limits Limits) (*Session, error) {
	settings.Budget.TotalTokens = min(settings.Budget.TotalTokens, cmp.Or(limits.Window, UsualWindow))
	endpoint, _, err := s.endpoint(settings)
	if err != nil {
		return nil, err
	}
	session := &Session{Endpoint: endpoint, Price: endpoint.Price(settings.Prices), MaxTokens: settings.MaxTokens}
	session.Session, err = llm.Open(endpoint, llm.Options{
		Memory: s.Calls, Concurrency: settings.Concurrency, Price: session.Price, MaxCost: limits.MaxCost, Fresh: limits.Fresh,
		Retry: llm.RetryPolicy{Backoff: time.Second, Silence: 20 * time.Second, Timeout: time.Duration(settings.TimeoutSeconds) * time.Second},
		Record: func(ctx context.Context, prompt llm.Prompt, reply llm.Reply) error {
			s.Log.Debug("the model answered", "asker", prompt.Asker, "input", reply.Input, "output", reply.Output)
			return s.Calls.RecordCall(ctx, Call{
				At: s.Now(), Engine: endpoint.Engine(), Subject: prompt.Subject, Asker: prompt.Asker, RepositoryID: limits.RepositoryID,
				InputTokens: reply.Input, OutputTokens: reply.Output, Cost: reply.Cost,
			})
		},
	})
	return session, err
}
