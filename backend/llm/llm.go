// Package llm asks language models. Retry, limit, cost and cache are layers around one small interface.
// It is the only importer of langchaingo.
package llm

import (
	"context"
	"time"

	"quorum/backend/llm/budget"
)

// Prompt is one question. Shared comes before Own, so that providers can cache what several prompts have in common.
type Prompt struct {
	System, Shared, Own string
	MaxTokens           int
	// Key identifies the question for the cache, and Asker and Subject for the log of calls.
	Key, Asker, Subject string
	// Check says why a reply cannot be used. Only replies that pass are cached.
	Check func(reply string) error
}

func (p Prompt) tokens() int {
	return budget.Tokens(p.System) + budget.Tokens(p.Shared) + budget.Tokens(p.Own)
}

// Usage is the tokens of one call. Input includes the two cache counts.
type Usage struct {
	Input, Output         int
	CacheRead, CacheWrite int
}

// Reply is a model's answer.
type Reply struct {
	Text string
	Usage
	// Cost is in US dollars, and nil when the model's price is unknown.
	Cost *float64
	// Cached is set for an answer that was paid for earlier. It has no usage.
	Cached bool
	// CutOff is set for an answer that the limit on tokens ended. It has no text.
	CutOff bool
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
	// Transient may pass if tried again.
	Transient
	// Halting would meet every other call too: a bad setting, an outage or the cap on cost.
	Halting
)
