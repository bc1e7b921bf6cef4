package llm

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// Patience is how long to wait for a server.
type Patience struct {
	// Backoff is the first wait after a failure; each next one is twice as long.
	Backoff time.Duration
	// Silence is how long a call may go unanswered before the server is asked whether it is alive,
	// and how long it has to say so. Timeout ends a call even if it is.
	Silence, Timeout time.Duration
}

const (
	maxAttempts = 4
	// longestPause is the most that a Retry-After is waited for. A longer one ends the run, which can be resumed.
	longestPause = time.Minute
)

// retrying tries a call again, and makes all calls wait when the server asks one to.
type retrying struct {
	next     Model
	patience Patience
	alive    func(context.Context) bool

	mu       sync.Mutex
	resumeAt time.Time
}

func (r *retrying) Ask(ctx context.Context, prompt Prompt) (Reply, error) {
	for attempt := 1; ; attempt++ {
		r.mu.Lock()
		pause := time.Until(r.resumeAt)
		r.mu.Unlock()
		select {
		case <-ctx.Done():
			return Reply{}, ctx.Err()
		case <-time.After(pause):
		}
		reply, err := r.watched(ctx, prompt)
		observe(ctx, prompt, reply, err)
		failure, _ := errors.AsType[*Error](err)
		switch {
		case failure == nil || failure.Kind != Transient:
			return reply, err
		case failure.RetryAfter > longestPause:
			return reply, &Error{Kind: Halting, Message: fmt.Sprintf("%s, and asks for a wait of %v", failure, failure.RetryAfter.Round(time.Second))}
		case attempt == maxAttempts:
			return reply, &Error{Kind: Halting, Message: fmt.Sprintf("%s, on each of %d tries", failure, attempt)}
		}
		r.mu.Lock()
		if resumeAt := time.Now().Add(max(failure.RetryAfter, r.patience.Backoff<<(attempt-1))); resumeAt.After(r.resumeAt) {
			r.resumeAt = resumeAt
		}
		r.mu.Unlock()
	}
}

// watched tells a slow model from a dead server. Replies are not streamed, so silence alone says nothing.
func (r *retrying) watched(parent context.Context, prompt Prompt) (Reply, error) {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	timeout := time.AfterFunc(r.patience.Timeout, func() {
		cancel(&Error{Kind: Transient, Message: fmt.Sprintf("the model did not answer within llm.timeoutSeconds (%v)", r.patience.Timeout)})
	})
	defer timeout.Stop()
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(r.patience.Silence):
			}
			probe, stop := context.WithTimeout(ctx, r.patience.Silence)
			alive := r.alive(probe)
			if stop(); !alive {
				cancel(&Error{Kind: Halting, Message: "the server has stopped answering; check it, or llm.baseUrl"})
			}
		}
	}()
	reply, err := r.next.Ask(ctx, prompt)
	if err != nil && ctx.Err() != nil && parent.Err() == nil {
		return reply, context.Cause(ctx)
	}
	return reply, err
}
