package models

import (
	"cmp"
	"context"
	"strings"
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
	// Concurrency takes the place of the setting.
	Concurrency int
	// Effort is medium unless it is set.
	Effort llm.Effort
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
	Terms
	// Window is the part of the model's that prompts are fitted to.
	Window int
	Room   llm.ReplyRoom
}

// OpenChosen starts a session with the provider in the settings. It is nil if that is the built-in one.
func (s Service) OpenChosen(ctx context.Context, limits Limits) (*Session, error) {
	settings, err := s.Paths.Settings.Load()
	if err != nil || settings.Provider == card.Builtin {
		return nil, err
	}
	return s.Open(ctx, settings, limits)
}

// Open starts a session, and asks no model.
func (s Service) Open(ctx context.Context, settings config.Settings, limits Limits) (*Session, error) {
	endpoint, _, err := s.endpoint(settings)
	if err != nil {
		return nil, err
	}
	terms, err := s.termsOf(ctx, endpoint, settings)
	if err != nil {
		return nil, err
	}
	whole, used := settings.Budget.TotalTokens, settings.Budget
	used.TotalTokens = min(whole, cmp.Or(limits.Window, UsualWindow))
	room := llm.ReplyRoom{
		Setting: settings.MaxTokens,
		Most:    min(whole-used.Context(), cmp.Or(terms.listed.MaxOutput, whole)),
		Effort:  cmp.Or(limits.Effort, llm.Medium),
		Reasons: terms.listed.Reasons || strings.Contains(endpoint.Model, "gpt-oss"),
	}
	endpoint.TakesNoEffort = terms.isListed && !terms.listed.Reasons
	endpoint.ContextTokens = min(whole, max(used.TotalTokens, used.Context()+room.Limit()))
	session := &Session{Endpoint: endpoint, Terms: terms, Window: used.TotalTokens, Room: room}
	session.Session, err = llm.Open(endpoint, llm.Options{
		Memory:      Memory{DB: s.Calls.DB},
		Room:        room,
		Concurrency: cmp.Or(limits.Concurrency, settings.Concurrency),
		Price:       session.Price,
		MaxCost:     limits.MaxCost,
		Fresh:       limits.Fresh,
		Retry: llm.RetryPolicy{
			Backoff: time.Second,
			Silence: 20 * time.Second,
			Timeout: time.Duration(settings.TimeoutSeconds) * time.Second,
		},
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
