package jobs

import (
	"log/slog"
	"runtime"
	"runtime/debug"

	"quorum/backend/base/fault"
)

// UsualWorkers is one for each core. More than eight would only wait for the database, each with a cache of its own.
func UsualWorkers() int { return min(8, runtime.GOMAXPROCS(0)) }

// Recover turns a panic into an error, so that a bug met in one piece of work fails that piece only.
func Recover(log *slog.Logger, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Error("recovered from a panic", "cause", cause, "stack", string(debug.Stack()))
			err = fault.OfPanic(cause)
		}
	}()
	return work()
}
