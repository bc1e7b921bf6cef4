package cli

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/transcript"
)

func (p *Program) ingestCommand() *cobra.Command {
	var path, success string
	var labels lifecycle.Labels
	var confidence float64
	command := &cobra.Command{
		Use:   "ingest --transcript FILE|DIR",
		Short: "Read coding agents' transcripts",
		Long: "Read transcripts of " + transcript.Names + ",\nwith their secrets masked. " +
			"A file that was read before is read on from where it was left.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if (path == "") == (len(args) == 0) {
				return fault.New(fault.Usage, "name one file or folder with --transcript")
			}
			if success != "" {
				verdict, err := strconv.ParseBool(success)
				labels.Success = &verdict
				if err != nil {
					return fault.New(fault.Usage, "--success must be true or false, not %q", success)
				}
			}
			if command.Flags().Changed("confidence") {
				labels.Confidence = &confidence
			}
			ctx := command.Context()
			return p.withApp(ctx, func(a *app.App) error {
				bar := p.newBar()
				result, err := a.Ingester.Ingest(ctx, cmp.Or(append(args, path)...), labels, func(done, total int) { bar.show("Reading", done, total) })
				bar.finish()
				for _, note := range append(result.Ignored, result.Problems...) {
					p.warn("%s", note)
				}
				if err != nil {
					return err
				}
				if len(result.Problems) > 0 {
					err = fault.New(fault.Unavailable, "%s could not be read", text.Count(len(result.Problems), "file"))
				}
				printErr := p.tell(result, result.Summary)
				pruneErr := a.Retention.PruneIfDue(ctx)
				return cmp.Or(printErr, pruneErr, err)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&path, "transcript", "", "a transcript, or a folder of them (`PATH`)")
	flags.StringVar(&labels.AgentID, "agent-id", "", "the run's `ID` (default: its session's, or the file's name)")
	flags.StringVar(&labels.AgentType, "agent-type", "", "the `TYPE` of agent, such as coder (default: the format's name)")
	flags.StringVar(&labels.TaskID, "task-id", "", "the `ID` of the task that it worked on")
	flags.StringVar(&success, "success", "", "whether the run succeeded (`true|false`)")
	flags.Float64Var(&confidence, "confidence", 0, "the run's confidence, `X` from 0 to 1; under 0.70 it has failed")
	return command
}

func (p *Program) pruneCommand() *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use:   "prune",
		Short: "Delete old snippets, and failure patterns that never recurred",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return p.withApp(command.Context(), func(a *app.App) error {
				pruned, err := a.Retention.Prune(command.Context(), dryRun)
				if err != nil {
					return err
				}
				return p.tell(pruned, pruned.Summary)
			})
		},
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "say what would go, and delete nothing")
	return command
}

func (p *Program) embedCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "embed",
		Short: "Make the vectors that semantic search needs",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return p.withApp(command.Context(), func(a *app.App) error {
				bar := p.newBar()
				done, err := a.Vectors.Embed(command.Context(), bar.show)
				bar.finish()
				if err != nil {
					return err
				}
				return p.tell(map[string]int{"embedded": done}, fmt.Sprintf("Embedded %s.", text.Count(done, "text")))
			})
		},
	}
}
