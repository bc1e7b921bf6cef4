//go:build !desktop && !dev && !bindings

package main

import (
	"context"

	"quorum/backend/fault"
	"quorum/backend/service"
)

func openWindow(context.Context, service.Environment, string) error {
	return fault.New(fault.Unavailable, "this build has no window; `make run` builds one that has, and `quorum --help` lists the commands")
}
