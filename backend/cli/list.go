package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quorum/backend/app"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/review"
	"quorum/backend/review/cards"
	"quorum/backend/review/cardview"
)

func (p *Program) listCommand() *cobra.Command {
	var filters selectionFlags
	var engine, order string
	var closeRead, changes bool
	command := &cobra.Command{
		Use:   "list",
		Short: "List the stored cards, newest first",
		Long:  "List the current card of each stored commit, newest first. With --json, each is one line, without its rounds.",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			selection, err := filters.selection(command, p.Now())
			if err != nil {
				return err
			}
			selection.CloseRead = closeRead
			selection.Engine = engine
			selection.ByRisk = order == "risk"
			if order != "date" && order != "risk" {
				return fault.New(fault.Usage, "--sort takes date or risk, not %q", order)
			}
			return p.withProject(command.Context(), func(project *app.Project) error {
				p.advise(command.Context(), project)
				if changes {
					return p.listChanges(command.Context(), project, selection)
				}
				return p.printCards(command.Context(), project, project.History.StoredCards(command.Context(), selection))
			})
		},
	}
	filters.addTo(command)
	command.Flags().StringVar(&engine, "engine", "", "only cards made by `ENGINE`, such as builtin")
	command.Flags().StringVar(&order, "sort", "date", "by date, or by risk to see what to review first")
	command.Flags().BoolVar(&closeRead, "close-read", false, "only cards that ask for a close read")
	command.Flags().
		BoolVar(&changes, "changes", false, "list changes, with a merged branch as one, and make the built-in cards that they lack")
	return command
}

func (p *Program) listChanges(ctx context.Context, project *app.Project, filter history.Filter) error {
	changes, err := project.History.Changes(ctx, filter)
	if err != nil {
		return err
	}
	batch, err := project.Reviewer.NewBatch(ctx, changes, review.Options{})
	if err == nil {
		err = p.runWithBar(ctx, batch, 0, nil)
	}
	if err == nil {
		changes, err = project.History.Match(ctx, history.Loaded{Changes: changes}, filter)
	}
	if err != nil {
		return err
	}
	return p.printCards(ctx, project, project.History.CardsOf(ctx, changes, filter.Engine))
}

func (p *Program) printCards(ctx context.Context, project *app.Project, cards cards.List) error {
	isOutdated := project.Reviewer.Outdated(ctx)
	out, listed, outdated := p.newPrinter(), 0, 0
	for evaluation, err := range cards {
		if err != nil {
			return err
		}
		listed++
		if isOutdated(evaluation) {
			outdated++
		}
		if p.json {
			evaluation.Card.Rounds = nil
			err = p.printJSON(evaluation.Card, false)
		} else {
			out.cardRow(evaluation.Card, listed == 1)
		}
		err = cmp.Or(err, out.err)
		if err != nil {
			return err
		}
	}
	if listed == 0 {
		p.warn("no stored card matches; `quorum batch` evaluates commits")
	} else if outdated > 0 {
		p.warn("made with other rules, settings or mutes than today's: %s; `quorum batch --all` renews them", text.Count(outdated, "card"))
	}
	return nil
}

func (p *printer) cardRow(reportCard *card.Card, first bool) {
	const columns, fixedWidth = "%-8s  %-10s  %5s  %5s  %4s  ", 82
	if first {
		p.line(p.paint(dim, fmt.Sprintf(columns+"%-20s  %-16s  %s", "commit", "date", "score", "conv.", "risk", "verdict", "author", "subject")))
	}
	verdict := digest.VerdictOf(reportCard)
	subject := reportCard.Subject
	if reportCard.Engine == card.Imported {
		subject = "(imported) " + subject
	}
	reasons := ""
	if len(verdict.CloseReads) > 0 {
		reasons = "  [" + cardview.Reasons(verdict.CloseReads) + "]"
	}
	hash := change.ShortHash(*cmp.Or(reportCard.Commit, new("–")))
	score := cardview.Score(reportCard.Metrics.CommitScore)
	convergence := cardview.Convergence(reportCard.ConvergenceScore)
	risk := strings.Replace(cmp.Or(cardview.Risk(reportCard.Risk), "–"), "under ", "<", 1)
	p.line(
		fmt.Sprintf(columns, hash, reportCard.Date.Format(time.DateOnly), score, convergence, risk),
		p.paint(
			toneStyles[cardview.RecommendationTone(reportCard.Recommendation)],
			fmt.Sprintf("%-20s", cardview.ListedVerdict(reportCard.Status, verdict)),
		),
		p.paint(
			plain,
			fmt.Sprintf("  %-16s  %s", text.Clip(reportCard.Author.Name, 16), text.Clip(subject, max(40, p.width-fixedWidth-len(reasons)))),
		),
		p.paint(yellow, reasons),
	)
}
