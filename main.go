// Quorum reviews the commits of a git repository, in a window or on the command line.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"quorum/backend/cli"
	"quorum/backend/config"
	"quorum/backend/service"
)

var version = "0.1.0"

func main() { os.Exit(run()) }

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	env := service.Environment{Paths: config.UserPaths(), Now: time.Now}
	program := cli.Program{
		Environment: env, Version: version, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		OpenWindow: func(dir string) error { return openWindow(ctx, env, dir) },
	}
	return program.Run(ctx, os.Args[1:])
}
