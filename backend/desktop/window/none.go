//go:build !desktop && !dev && !bindings

package window

import (
	"context"

	"quorum/backend/base/fault"
	"quorum/backend/config"
)

// Run says that there is no window.
func Run(context.Context, config.Environment, Spec) error {
	return fault.New(fault.Unavailable, "this build has no window; `make run` builds one that has, and `quorum --help` lists the commands")
}
