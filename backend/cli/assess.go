package cli

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/documents"
	"quorum/backend/documents/quality"
)

func (p *Program) assessCommand() *cobra.Command {
	var options documents.AssessOptions
	var failUnder float64
	command := &cobra.Command{
		Use:   "quality-assess PATH",
		Short: "Score a Markdown document, or a folder of them",
		Long:  "Score ADRs, use cases, test plans and architecture documents by the sections that they have.",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if !(failUnder >= 0 && failUnder <= 100) {
				return fault.New(fault.Usage, "--fail-under must be from 0 to 100")
			}
			return p.withApp(command.Context(), func(a *app.App) error {
				result, err := a.Assessor.Assess(command.Context(), args[0], options)
				if err != nil {
					return err
				}
				for _, problem := range result.Problems {
					p.warn("%s", problem)
					err = fault.New(fault.Invalid, "%s could not be read", text.Count(len(result.Problems), "file"))
				}
				var under []string
				for _, d := range result.Documents {
					if d.Score != nil && *d.Score < failUnder {
						under = append(under, d.Path)
					}
				}
				if under != nil {
					err = cmp.Or(err, fault.New(fault.Gate, "%s scored under %v: %s", text.Count(len(under), "document"), failUnder, text.List(under, 5)))
				}
				printErr := p.printAssessments(result.Documents)
				return cmp.Or(printErr, err)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Type, "type", "", "adr, use-case, test-plan, sad, or the `ID` of your own pattern (default: detected)")
	flags.StringVar(&options.PatternFile, "pattern", "", "score by the pattern in this JSON `FILE`")
	flags.StringVar(&options.Agent, "agent", "", "the `NAME` of who wrote it (default: the agent whose run did, or else its last author)")
	flags.StringVar(&options.Strategy, "strategy", "", "the `NAME` of the feedback that led to the edits since the last assessment")
	flags.Float64Var(&failUnder, "fail-under", 0, "exit with 3 if a document's `SCORE` is lower")
	command.MarkFlagsMutuallyExclusive("type", "pattern")
	return command
}

// printAssessments only counts a folder's documents of no known type, since most are such.
func (p *Program) printAssessments(all []quality.Assessment) error {
	scored := slices.DeleteFunc(slices.Clone(all), func(a quality.Assessment) bool { return a.Type == nil })
	if len(scored) < len(all) {
		p.warn("not scored, as of no known type: %s; --type names one", text.Count(len(all)-len(scored), "document"))
	}
	if p.json {
		return p.printJSON(all, true)
	}
	if len(all) == 1 || p.verbose {
		scored = all
	}
	return p.printBlocks(documents.AssessmentBlocks(scored), "there is no Markdown document to score there")
}
