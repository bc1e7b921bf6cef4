package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/exchange"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cards"
	"quorum/backend/review/cardview"
	"quorum/backend/review/gate"
)

func addOptionFlags(command *cobra.Command, options *review.Options, output *string) {
	options.UseModel = true
	command.Flags().StringVarP((*string)(&options.Depth), "depth", "d", string(review.Normal), "fast (one round), normal or deep")
	command.Flags().Bool("no-stream", false, "changes nothing, since replies are never streamed; CodeWave's scripts pass it")
	command.Flags().BoolVar(&options.Force, "force", false, "evaluate again, even if an up-to-date card is stored")
	command.Flags().StringVar(output, "output", "", "also write CodeWave's tree in `DIR` (default: the setting output.directory)")
}

func (p *Program) evaluateCommand() *cobra.Command {
	var options review.Options
	var commit, file, output string
	var staged, current bool
	var failUnder float64
	var reports reportFlags
	command := &cobra.Command{
		Use:   "evaluate [REV | BASE...REV]",
		Short: "Print the report card of a commit, a branch, uncommitted work or a diff file",
		Example: `  quorum evaluate                 the latest commit
  quorum evaluate main...topic    a branch as one change, as a pull request is
  quorum evaluate --staged --fail-under 6`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) > 0 && (commit != "" || file != "" || staged || current) {
				return fault.New(fault.Usage, "give a revision or one of --commit, --staged, --current and --file, not both")
			}
			if err := checkLeastScore(failUnder); err != nil {
				return err
			}
			var err error
			options.Reports, err = reports.read()
			if err != nil {
				return err
			}
			target := repository.RevisionTarget(cmp.Or(append(args, commit, "HEAD")...))
			switch {
			case staged:
				target = repository.Target{Origin: change.FromStaged}
			case current:
				target = repository.Target{Origin: change.FromWorktree}
			case command.Flags().Changed("file"):
				target = repository.Target{Origin: change.FromPatch, Name: file}
			}
			// The card is printed even if the tree could not be written.
			card, failure := p.evaluate(command.Context(), target, options, output, command.Flags().Changed("repo"))
			if card == nil {
				return failure
			}
			for _, warning := range card.Warnings {
				p.warn("%s", warning)
			}
			if p.json {
				err = p.printJSON(card, true)
			} else {
				err = p.printCard(cardview.New(card))
			}
			gateErr := p.judge(card, failUnder)
			return cmp.Or(err, failure, gateErr)
		},
	}
	flags := command.Flags()
	flags.StringVar(&commit, "commit", "", "the `REV` to evaluate")
	flags.BoolVar(&staged, "staged", false, "evaluate the staged work")
	flags.BoolVar(&current, "current", false, "evaluate all uncommitted work, new files included")
	flags.StringVar(&file, "file", "", "evaluate the diff in `FILE`")
	flags.Float64Var(&failUnder, "fail-under", 0, "exit with 3 if the commit score is under `SCORE`")
	addOptionFlags(command, &options, &output)
	reports.addTo(command)
	command.MarkFlagsMutuallyExclusive("commit", "staged", "current", "file")
	return command
}

func (p *Program) evaluate(
	ctx context.Context,
	target repository.Target,
	options review.Options,
	output string,
	repoNamed bool,
) (card *card.Card, err error) {
	err = p.withApp(ctx, func(a *app.App) error {
		project, err := a.OpenProject(ctx, p.repo)
		if fault.Is(err, fault.NotFound) && target.Origin == change.FromPatch && !repoNamed {
			card, err = a.Evaluator.EvaluateFile(ctx, target.Name, options)
			if err != nil {
				return err
			}
			return p.alsoWriteTree(
				a,
				output,
				".",
				func(root string) (exchange.TreeResult, error) { return a.Trees.WriteFileTree(root, target.Name, card) },
			)
		}
		if err != nil {
			return err
		}
		defer project.Close()
		p.advise(ctx, project)
		evaluation, err := project.Reviewer.Evaluate(ctx, target, options)
		if err != nil {
			return err
		}
		card = evaluation.Card
		return p.alsoWriteTree(a, output, project.Repo.Root(), func(root string) (exchange.TreeResult, error) {
			return project.Exporter.WriteTree(ctx, root, cards.One(evaluation))
		})
	})
	return card, err
}

// judge turns a card into the command's outcome.
func (p *Program) judge(card *card.Card, failUnder float64) error {
	warning, err := gate.ByScore(card, failUnder)
	if warning != "" {
		p.warn("%s", warning)
	}
	return err
}
