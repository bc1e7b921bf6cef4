package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/evaluation/learning"
	"quorum/backend/repository"
	"quorum/backend/review/cardview"
	"quorum/backend/review/marks"
)

func (p *Program) markCommand() *cobra.Command {
	var reason, engine string
	command := &cobra.Command{
		Use:     "mark REV FINDING useful|wrong|undo",
		Short:   "Say that a finding is useful, or that it is wrong and should not count",
		Args:    cobra.ExactArgs(3),
		Example: `  quorum feedback mark HEAD 2 wrong --reason "the caller logs this error"`,
		RunE: func(command *cobra.Command, args []string) error {
			finding, err := strconv.Atoi(strings.TrimPrefix(args[1], "#"))
			if err != nil {
				return fault.New(fault.Usage, "name the finding by its number on the card, not %q", args[1])
			}
			judgement, known := map[string]card.Judgement{"useful": card.Useful, "wrong": card.Wrong, "undo": ""}[args[2]]
			if !known {
				return fault.New(fault.Usage, "say useful, wrong or undo, not %q", args[2])
			}
			ctx := command.Context()
			return p.withProject(ctx, func(project *app.Project) error {
				before, err := project.Reviewer.Shown(ctx, repository.RevisionTarget(args[0]), engine)
				if err != nil {
					return err
				}
				after, err := project.Marks.Mark(ctx, before.ID, finding, judgement, reason)
				if err != nil {
					return err
				}
				return p.tell(after.Card, fmt.Sprintf("Finding %d is %s. The card was %s (%s), and is %s (%s).",
					finding, cmp.Or(string(judgement), "unmarked"), cardview.Score(before.Score), cardview.CardVerdictName(before.Card),
					cardview.Score(after.Score), cardview.CardVerdictName(after.Card)))
			})
		},
	}
	command.Flags().StringVar(&reason, "reason", "", "why, in a few `WORDS`")
	command.Flags().StringVar(&engine, "engine", "", "the card made by `ENGINE` (default: the one that is shown)")
	return command
}

func (p *Program) precisionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "precision", Short: "Report how often each rule and reviewer was marked useful", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return p.withProject(command.Context(), func(project *app.Project) error {
				l, err := project.Marks.Learning(command.Context())
				if err != nil {
					return err
				}
				if p.json {
					return p.printJSON(l, true)
				}
				return p.printBlocks(
					sheetBlocks(marks.PrecisionSheets(l.Rules, l.Reviewers)),
					"no finding has been marked; `quorum feedback mark` does that",
				)
			})
		},
	}
}

func (p *Program) proposalsCommand() *cobra.Command {
	var wording string
	ids := map[learning.State]*string{learning.Approved: new(""), learning.Declined: new(""), learning.Withdrawn: new("")}
	command := &cobra.Command{
		Use: "proposals", Short: "List the constraints that recurring marks suggest, and decide on them", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			var decision marks.Decision
			for state, id := range ids {
				if *id != "" {
					decision = marks.Decision{ID: *id, State: state}
				}
			}
			if command.Flags().Changed("as") {
				decision.Wording = &wording
				if decision.State != learning.Approved {
					return fault.New(fault.Usage, "--as goes with --approve")
				}
			}
			return p.withProject(command.Context(), func(project *app.Project) error {
				if decision.ID != "" {
					return p.decide(command, project, decision)
				}
				l, err := project.Marks.Learning(command.Context())
				if err != nil {
					return err
				}
				if p.json {
					return p.printJSON(l.Constraints, true)
				}
				return p.printBlocks(
					marks.ConstraintBlocks(l.Constraints),
					"nothing is proposed; that takes three like marks, or two if one finding is critical",
				)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(ids[learning.Approved], "approve", "", "put the proposal `ID` into effect")
	flags.StringVar(ids[learning.Declined], "decline", "", "turn the proposal `ID` down")
	flags.StringVar(ids[learning.Withdrawn], "withdraw", "", "end the effect of the constraint `ID`")
	flags.StringVar(&wording, "as", "", "approve with this `TEXT` as the instruction, or as the folder of a mute (. for all)")
	command.MarkFlagsMutuallyExclusive("approve", "decline", "withdraw")
	return command
}

func (p *Program) decide(command *cobra.Command, project *app.Project, decision marks.Decision) error {
	c, err := project.Marks.Decide(command.Context(), decision)
	if err != nil {
		return err
	}
	said := fmt.Sprintf("%s is %s: %s", c.ID, c.State, c.Text)
	if c.Rule != "" && c.State != learning.Declined {
		said += "\nStored cards follow when they are next evaluated; `quorum batch --all` does them all."
	}
	return p.tell(c, said)
}
