// Quorum reviews the commits of a git repository, in a window or on the command line.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/tidwall/gjson"

	"quorum/backend/base/system"
	"quorum/backend/cli"
	"quorum/backend/config"
)

// Wails stamps the packages with the version in its project file, so the program reads it from there too.
//
//go:embed wails.json
var project string

func main() { os.Exit(run()) }

func run() int {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		system.BudgetMemory()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	go exitSoonAfterSignal(ctx, stop)
	cobra.MousetrapHelpText = "" // or a double click on Windows is told to use a terminal
	env := config.Environment{Paths: config.UserPaths(), Now: time.Now}
	version := gjson.Get(project, "info.productVersion").String()
	program := cli.Program{
		Environment: env, Version: version, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
		OpenWindow: func(dir string) error { return openWindow(ctx, env, dir) },
	}
	return program.Run(ctx, os.Args[1:])
}

// exitSoonAfterSignal gives a command most of a second to stop by itself. Whatever it has saved is whole, since each save is a transaction.
func exitSoonAfterSignal(ctx context.Context, restoreSignals func()) {
	const grace = 900 * time.Millisecond
	<-ctx.Done()
	restoreSignals() // so that a second one ends the program at once
	time.Sleep(grace)
	fmt.Fprintln(os.Stderr, "quorum: interrupted; what was finished is saved")
	os.Exit(1)
}
