package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/growth"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/history"
	"quorum/backend/models"
	"quorum/backend/render/doc"
)

func (p *Program) generateOKRCommand() *cobra.Command {
	var filter history.Filter
	var author, authors, output string
	var force, wholeTeam bool
	var latest, concurrency int
	command := &cobra.Command{
		Use:   "generate-okr",
		Short: "Draft next quarter's OKRs from each person's commits",
		Long: "Draft next quarter's OKRs from each person's commits. If llm.provider names a model, it is asked once for each person.\n" +
			"The drafts wait in the window, and never change a plan that was adopted.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if latest < 0 || concurrency < 0 {
				return fault.New(fault.Usage, "--count and --concurrency cannot be negative")
			}
			if latest > 0 && !command.Flags().Changed("months") {
				filter.Months = codemap.KnowledgeMonths
			}
			names := commaList(authors)
			if author != "" {
				names = append(names, author)
			}
			if wholeTeam {
				names = []string{growth.WholeTeam + filter.Team}
			}
			return p.withPeople(command.Context(), filter, codemap.KnowledgeMonths, func(project *app.Project) error {
				session, err := project.Models.OpenChosen(
					command.Context(),
					models.Limits{RepositoryID: project.Repo.ID, Fresh: force, Concurrency: concurrency},
				)
				if err != nil {
					return err
				}
				drafts, hint, err := project.Plans.DraftsOfLatest(command.Context(), filter, names, latest, session)
				if err != nil {
					return err
				}
				if p.json {
					err = p.printJSON(drafts, true)
				}
				deliverErr := p.deliverDrafts(project, drafts, hint, output)
				return cmp.Or(err, deliverErr)
			})
		},
	}
	addPeopleFlags(command, &filter)
	flags := command.Flags()
	flags.StringVar(&author, "author", "", "only for `NAME`")
	flags.StringVar(&authors, "authors", "", "only for these, as `\"A,B\"`")
	flags.BoolVar(&wholeTeam, "whole-team", false, "one draft for the team of --team, or for everyone together")
	command.MarkFlagsMutuallyExclusive("whole-team", "author")
	command.MarkFlagsMutuallyExclusive("whole-team", "authors")
	flags.IntVar(&latest, "count", 0, "go by each person's latest `N` changes, within three years unless a period is given")
	flags.IntVarP(&concurrency, "concurrency", "c", 0, "ask the model about `N` people at a time (default: the setting llm.concurrency)")
	flags.BoolVar(&force, "force", false, "ask the model again, even about the same evidence")
	flags.StringVar(&output, "output", "", "also write CodeWave's OKR files in `DIR` (default: the setting output.directory)")
	return command
}

// deliverDrafts prints drafts unless JSON was asked for, and writes them into CodeWave's tree if there is one.
func (p *Program) deliverDrafts(project *app.Project, drafts []growth.OKRs, hint, output string) error {
	if hint != "" {
		p.warn("%s", hint)
	}
	out, few, failed := p.newPrinter(), []string{}, 0
	for _, draft := range drafts {
		if strings.HasPrefix(draft.Remark, growth.ModelFailed) {
			failed++
			p.warn("%s: %s", draft.Label, draft.Remark)
		}
		switch {
		case p.json:
		case !draft.Profile.Enough && len(drafts) > 1:
			few = append(few, draft.Label)
		case len(draft.Objectives)+len(draft.Templates) == 0:
			out.paragraph(plain, "", draft.Label+": "+draft.Remark)
		default:
			out.blocks(
				"",
				doc.Section{
					Title:  draft.Label + ": " + draft.Title(),
					Blocks: append([]doc.Block{doc.Paragraph{Text: doc.Sentence(draft.Narrative)}}, draft.Blocks()...),
				},
			)
		}
	}
	if len(few) > 0 {
		out.line()
		out.paragraph(dim, "", "Too few commits for a plan: "+text.List(few, 30)+".")
	}
	writeErr := project.Exporter.WritePlans(output, drafts)
	err := cmp.Or(out.err, writeErr)
	if failed > 0 {
		return cmp.Or(err, fault.New(fault.Unavailable, "the model failed on %s", text.Count(failed, "plan")))
	}
	return err
}
