package store

import (
	"context"
	"time"
)

// WaitNotice says what is being waited for.
const WaitNotice = "waiting for the database, which another Quorum or some other program is writing to"

type waitNoticeKey struct{}

// WithWaitNotice has notify called when work under the context has waited a second for the database, and again when that wait ends.
func WithWaitNotice(ctx context.Context, notify func(waiting bool)) context.Context {
	return context.WithValue(ctx, waitNoticeKey{}, notify)
}

// watchWait returns the function to call once the lock is taken, or given up.
func watchWait(ctx context.Context) (done func()) {
	notify, isWatched := ctx.Value(waitNoticeKey{}).(func(bool))
	if !isWatched {
		return func() {}
	}
	told := make(chan struct{})
	timer := time.AfterFunc(time.Second, func() {
		notify(true)
		close(told)
	})
	return func() {
		if !timer.Stop() {
			<-told
			notify(false)
		}
	}
}
