// Package cli is the command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/config"
	"quorum/backend/llm"
	"quorum/backend/store"
)

// Program is the command line with what it takes from the world around it.
type Program struct {
	config.Environment
	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// OpenWindow runs the window until it is closed, on the given folder if that is not "".
	OpenWindow func(dir string) error

	repo          string
	json, verbose bool
}

// The exit codes.
const (
	exitDone = iota
	exitFailed
	exitUsage
	exitGate
)

// Run runs one command and returns its exit code.
func (p *Program) Run(ctx context.Context, args []string) int {
	// Whatever goes wrong before a command starts is a mistake in how it was called.
	started := false
	root := p.rootCommand()
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		level := slog.LevelError
		if p.verbose {
			level = slog.LevelDebug
		}
		p.Log = slog.New(slog.NewTextHandler(p.Stderr, &slog.HandlerOptions{Level: level}))
		err := checkFlagGroups(command)
		started = err == nil
		return err
	}
	root.SetArgs(append([]string{}, args...))
	root.SetOut(p.Stdout)
	root.SetErr(p.Stderr)
	ctx = store.WithWaitNotice(ctx, func(waiting bool) {
		if waiting {
			p.warn("%s", store.WaitNotice)
		}
	})
	ctx = llm.WithWaitNotice(ctx, func(wait time.Duration) {
		p.warn("the provider's rate limit is reached; waiting %v", max(time.Second, wait.Round(time.Second)))
	})
	command, err := root.ExecuteContextC(ctx)
	err = store.Explain(err)
	switch {
	case err == nil:
		return exitDone
	case command.Name() == hookName:
		p.warn("%s", fault.InTerminal(err))
		return exitDone
	case errors.Is(err, context.Canceled):
		p.warn("interrupted; what was finished is saved")
		return exitFailed
	case !started || fault.Is(err, fault.Usage):
		p.warn("%s\nRun `%s --help` for usage.", fault.InTerminal(err), command.CommandPath())
		return exitUsage
	}
	p.warn("%s", fault.InTerminal(err))
	if fault.Is(err, fault.Gate) {
		return exitGate
	}
	return exitFailed
}

func (p *Program) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "quorum [DIR]",
		Short: "Five reviewers score each commit of a git repository",
		Long: "Five reviewers score each commit of a git repository, and say why.\n" +
			"With no command, quorum opens its window, on DIR if one is given.",
		Args: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
				return cobra.MaximumNArgs(1)(command, args)
			}
			if similar := command.SuggestionsFor(args[0]); len(similar) > 0 {
				return fmt.Errorf("%q is neither a command nor a folder; did you mean %q?", args[0], similar[0])
			}
			return fmt.Errorf("%q is neither a command nor a folder", args[0])
		},
		RunE: func(command *cobra.Command, args []string) error {
			if command.Flags().Changed("repo") {
				args = append(args, p.repo)
			}
			return p.OpenWindow(lo.FirstOrEmpty(args))
		},
		Version:                    p.Version,
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
	}
	flags := root.PersistentFlags()
	flags.StringVarP(&p.repo, "repo", "r", ".", "the repository, or any `DIR` inside it")
	flags.BoolVar(&p.json, "json", false, "print JSON")
	flags.BoolVar(&p.verbose, "verbose", false, "print more: each reviewer's working, and a log on standard error")
	root.AddCommand(
		p.evaluateCommand(),
		p.checkCommand(),
		p.batchCommand(),
		p.listCommand(),
		p.exportCommand(),
		p.importCommand(),
		p.overviewCommand(),
		p.hotspotsCommand(),
		p.peopleCommand(),
		p.generateOKRCommand(),
		p.teamsCommand(),
		p.hindsightCommand(),
		p.hoursCommand(),
		p.ingestCommand(),
		p.hookCommand(),
		p.mcpCommand(),
		p.runsCommand(),
		p.queryCommand(),
		p.analyzeFailuresCommand(),
		p.embedCommand(),
		p.pruneCommand(),
		p.assessCommand(),
		p.tokensCommand(),
		p.costCommand("cost-report"),
		p.costCommand("cost-history"),
		p.feedbackCommand(),
		p.configCommand(),
		p.retrievalCommand(),
		p.rulesCommand(),
		p.relinkCommand(),
		p.backupCommand(),
		p.restoreCommand(),
		p.removeCommand(),
	)
	for _, command := range root.Commands() {
		command.Version = p.Version
	}
	explainArguments(root)
	root.SetFlagErrorFunc(explainFlag)
	root.SetVersionTemplate("quorum {{.Version}}\n")
	return root
}

func (p *Program) withApp(ctx context.Context, work func(*app.App) error) error {
	a, err := app.Open(ctx, p.Environment)
	if err != nil {
		return err
	}
	if warning := store.NetworkWarning(p.Paths.Database); warning != "" {
		p.warn("%s", warning)
	}
	return errors.Join(work(a), a.Close())
}

func (p *Program) withProject(ctx context.Context, work func(*app.Project) error) error {
	return p.withApp(ctx, func(a *app.App) error {
		project, err := a.OpenProject(ctx, p.repo)
		if err != nil {
			return err
		}
		defer project.Close()
		return work(project)
	})
}

// advise mentions what would otherwise surprise: cards left behind by a move.
func (p *Program) advise(ctx context.Context, project *app.Project) {
	if old, err := project.Repo.MovedFrom(ctx); err == nil && old != "" {
		p.warn("this repository seems to have been moved from %s; `quorum relink` brings its cards and settings along", old)
	}
}
