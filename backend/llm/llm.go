// Package llm asks language models. Retry, limit, cost and cache are layers around one small interface.
// It is the only importer of langchaingo.
package llm

import (
	"context"
	"errors"
	"time"

	"quorum/backend/llm/budget"
	"quorum/backend/llm/prices"
)

// Prompt is one question. Shared comes before Own, so that providers can cache what several prompts have in common.
type Prompt struct {
	System, Shared, Own string
	// The session sets MaxTokens and Effort.
	MaxTokens int
	Effort    Effort
	// Key identifies the question for the cache, and Asker and Subject for the log of calls.
	Key, Asker, Subject string
	// Check says why a reply cannot be used. Only replies that pass are cached.
	Check func(reply string) error
}

func (p Prompt) tokens() int {
	return budget.Tokens(p.System) + budget.Tokens(p.Shared) + budget.Tokens(p.Own)
}

// Reply is a model's answer.
type Reply struct {
	Text string
	prices.Usage
	// Cost is in US dollars, and nil when the model's price is unknown.
	Cost *float64
	// Cached is set for an answer that was paid for earlier. It has no usage.
	Cached bool
	// CutOff is set for an answer that the limit on tokens ended. It has no text.
	CutOff bool
	// Refusal is why the model, or its provider's filter, would not answer.
	Refusal string
	// isRemote is set if the local server says that it passed the call on.
	isRemote bool
}

// Flaw says why a reply has no text to check, or is nil.
func (r Reply) Flaw() error {
	switch {
	case r.Refusal != "":
		return errors.New("the model refused: " + r.Refusal)
	case r.CutOff:
		return errors.New("the reply was cut off at llm.maxTokens")
	}
	return nil
}

// Model is a language model, or a layer around one.
type Model interface {
	Ask(ctx context.Context, prompt Prompt) (Reply, error)
}

// Error is a failed call.
type Error struct {
	Kind    ErrorKind
	Message string
	// RetryAfter is the wait that the server asked for.
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Message }

// ErrorKind says what to do about an error.
type ErrorKind int

// The kinds of error.
const (
	// Rejected concerns this prompt only.
	Rejected ErrorKind = iota
	// TooLarge is a prompt that may pass if it is made smaller, and LimitTooHigh one that asks for too long a reply.
	TooLarge
	LimitTooHigh
	// Transient may pass if tried again, and so may RateLimited, which shows that the server is well.
	Transient
	RateLimited
	// Halting would meet every other call too: a bad setting, an outage or the cap on cost.
	Halting
)
