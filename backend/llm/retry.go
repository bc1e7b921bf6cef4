package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/samber/lo"
)

// RetryPolicy is how long to wait for a server.
type RetryPolicy struct {
	// Backoff is the first wait after a failure; each next one is twice as long.
	Backoff time.Duration
	// Silence is how long a call may go unanswered before the server is asked whether it is alive,
	// and how long it has to say so. Timeout ends a call even if it is.
	Silence, Timeout time.Duration
	// Outage is how long a call is tried again while no other is answered. It is a minute if not set.
	Outage time.Duration
}

const (
	maxAttempts = 4
	// longestPause is the most that a Retry-After is waited for. A longer one ends the run, which can be resumed.
	longestPause = 2 * time.Minute
)

// retrying tries a call again, and makes all calls wait when the server asks one to.
type retrying struct {
	next   Model
	policy RetryPolicy
	alive  func(context.Context) bool
	// halted ends once any call has given up, so that the others do not wait on.
	halted context.Context
	halt   context.CancelCauseFunc

	mu                   sync.Mutex
	resumeAt, answeredAt time.Time
}

func newRetrying(next Model, policy RetryPolicy, alive func(context.Context) bool) *retrying {
	r := &retrying{next: next, policy: policy, alive: alive}
	r.policy.Outage = cmp.Or(policy.Outage, time.Minute)
	r.halted, r.halt = context.WithCancelCause(context.Background())
	return r
}

func (r *retrying) Ask(ctx context.Context, prompt Prompt) (Reply, error) {
	var tries []time.Time
	for {
		if err := r.pause(ctx); err != nil {
			return Reply{}, err
		}
		tries = append(tries, time.Now())
		reply, err := r.watched(ctx, prompt)
		observe(ctx, prompt, reply, err)
		failure, _ := errors.AsType[*Error](err)
		if err == nil {
			r.mu.Lock()
			r.answeredAt = time.Now()
			r.mu.Unlock()
		} else if failure != nil && (failure.Kind == Transient || failure.Kind == RateLimited) {
			failure = r.postpone(ctx, failure, tries)
			if failure == nil {
				continue
			}
			err = failure
		}
		if failure != nil && failure.Kind == Halting {
			r.halt(failure)
		}
		return reply, err
	}
}

// pause looks again after each wait, since another call may have been told to wait longer.
func (r *retrying) pause(ctx context.Context) error {
	for {
		r.mu.Lock()
		left := time.Until(r.resumeAt)
		r.mu.Unlock()
		if left <= 0 {
			return cmp.Or(ctx.Err(), context.Cause(r.halted))
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-r.halted.Done():
			return context.Cause(r.halted)
		case <-time.After(left):
		}
	}
}

// postpone sets the time of the next try, or says why there will be none. tries are when those so far began.
func (r *retrying) postpone(ctx context.Context, failure *Error, tries []time.Time) *Error {
	if failure.RetryAfter > longestPause {
		return &Error{Kind: Halting, Message: fmt.Sprintf("%s, and asks for a wait of %v", failure, failure.RetryAfter.Round(time.Second))}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if failure.Kind == RateLimited && failure.RetryAfter > 0 {
		return r.waitForQuota(ctx, failure, tries)
	}
	count := len(tries)
	resumeAt := lo.Latest(r.resumeAt, time.Now().Add(max(failure.RetryAfter, r.policy.Backoff<<(count-1))))
	// A try that fails as slowly as this one must also end in time.
	silent := resumeAt.Sub(lo.Latest(tries[0], r.answeredAt)) + time.Since(tries[count-1])
	if count >= maxAttempts || count > 1 && !r.answeredAt.After(tries[count-2]) && silent > r.policy.Outage {
		return &Error{Kind: Halting, Message: fmt.Sprintf("%s, on each of %d tries", failure, count)}
	}
	r.resumeAt = resumeAt
	return nil
}

// waitForQuota counts only the tries since any call was answered, since calls take turns under a small quota.
func (r *retrying) waitForQuota(ctx context.Context, failure *Error, tries []time.Time) *Error {
	fruitless := lo.Filter(tries, func(began time.Time, _ int) bool { return !began.Before(r.answeredAt) })
	if len(fruitless) >= maxAttempts || len(fruitless) > 1 && time.Since(fruitless[0]) >= r.policy.Outage {
		return &Error{Kind: Halting, Message: fmt.Sprintf("%s, on each of %d tries", failure, len(fruitless))}
	}
	if time.Now().After(r.resumeAt) {
		noticeWait(ctx, failure.RetryAfter)
	}
	r.resumeAt = lo.Latest(r.resumeAt, time.Now().Add(max(failure.RetryAfter, r.policy.Backoff)))
	return nil
}

// watched tells a slow model from a dead server. Replies are not streamed, so silence alone says nothing.
func (r *retrying) watched(parent context.Context, prompt Prompt) (Reply, error) {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	timeout := time.AfterFunc(r.policy.Timeout, func() {
		cancel(&Error{Kind: Transient, Message: fmt.Sprintf("the model did not answer within llm.timeoutSeconds (%v)", r.policy.Timeout)})
	})
	defer timeout.Stop()
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(r.policy.Silence):
			}
			probe, stop := context.WithTimeout(ctx, r.policy.Silence)
			alive := r.alive(probe)
			stop()
			if !alive {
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
