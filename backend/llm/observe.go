package llm

import (
	"context"
	"fmt"
	"time"
)

// Attempt is one try at a prompt. Err is why it failed, or why its reply could not be used.
type Attempt struct {
	Prompt Prompt
	Reply  Reply
	Err    error
}

type observerKey struct{}

// WithObserver has each attempt made under the context told to a function, from any goroutine.
func WithObserver(ctx context.Context, observer func(Attempt)) context.Context {
	return context.WithValue(ctx, observerKey{}, observer)
}

func observe(ctx context.Context, prompt Prompt, reply Reply, err error) {
	observer, watched := ctx.Value(observerKey{}).(func(Attempt))
	if !watched || ctx.Err() != nil {
		return
	}
	if flaw := reply.Flaw(); flaw != nil {
		err = fmt.Errorf("the reply could not be used: %w", flaw)
	} else if err == nil {
		if unusable := prompt.Check(reply.Text); unusable != nil {
			err = fmt.Errorf("the reply could not be used: %w", unusable)
		}
	}
	observer(Attempt{prompt, reply, err})
}

type waitNoticeKey struct{}

// WithWaitNotice has a function told whenever calls made under the context are held back by the provider's rate limit.
func WithWaitNotice(ctx context.Context, notify func(wait time.Duration)) context.Context {
	return context.WithValue(ctx, waitNoticeKey{}, notify)
}

func noticeWait(ctx context.Context, wait time.Duration) {
	if notify, isWatched := ctx.Value(waitNoticeKey{}).(func(time.Duration)); isWatched {
		notify(wait)
	}
}
