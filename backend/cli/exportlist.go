package cli

import (
	"cmp"
	"context"
	"strings"

	"quorum/backend/app"
	"quorum/backend/base/dates"
	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/exchange"
	"quorum/backend/metrics/history"
	"quorum/backend/review"
	"quorum/backend/review/cards"

	"github.com/samber/lo"
)

func (p *Program) exportList(ctx context.Context, project *app.Project, f exportFlags) error {
	cards, err := p.chooseCards(ctx, project, f)
	if err != nil {
		return err
	}
	if f.style.Format == exchange.CodeWave {
		directory, err := project.Trees.OutputDirectory(project.Repo.Root())
		if err != nil {
			return err
		}
		result, err := project.Exporter.WriteTree(ctx, cmp.Or(f.output, directory, ".evaluated-commits"), cards)
		if err != nil {
			return err
		}
		if result.Written+result.Unreviewed == 0 {
			return exchange.ErrNoCards
		}
		return p.tell(result, result.Sentence())
	}
	var covers []string
	for _, part := range [][2]string{{"in", f.revision}, {"since", f.filter.Since}, {"until", f.filter.Until}} {
		if part[1] != "" {
			covers = append(covers, part[0]+" "+part[1])
		}
	}
	file, err := project.Exporter.List(cards, strings.Join(covers, ", "), f.style.Format)
	if err != nil {
		return err
	}
	return p.save(file, f)
}

func (p *Program) chooseCards(ctx context.Context, project *app.Project, f exportFlags) (cards.List, error) {
	if f.namesWork() && f.target().Origin != change.FromRange {
		evaluation, err := project.Reviewer.Shown(ctx, f.target(), f.filter.Engine)
		return cards.One(evaluation), err
	}
	period, err := dates.ParsePeriod(f.filter.Since, f.filter.Until, p.Now())
	if err != nil {
		return nil, err
	}
	if f.filter.Team != "" {
		f.filter, err = p.evaluateOutdated(ctx, project, f.filter, f.months)
		if err != nil {
			return nil, err
		}
		return project.History.CardsIn(ctx, f.filter)
	}
	selection := history.Filter{Branch: f.revision, Since: f.filter.Since, Until: f.filter.Until, Engine: f.filter.Engine}
	if f.filter.Author != "" {
		selection.AuthorParts = []string{f.filter.Author}
	}
	if !f.namesWork() && !f.narrows() && f.style.Format != exchange.Changelog && project.History.HasCards(ctx) {
		backlog, err := project.Reviewer.Backlog(ctx, period)
		if err != nil {
			return nil, err
		}
		if missing := lo.CountBy(backlog.Pending, func(commit *change.Commit) bool { return commit.Landing == nil }); missing > 0 {
			p.warn(
				"this covers the stored cards; `quorum batch --all` adds the %s without an up-to-date one",
				text.Count(missing, "commit"),
			)
		}
		return project.History.StoredCards(ctx, selection), nil
	}
	commits, err := project.History.Commits(ctx, selection)
	if err != nil {
		return nil, err
	}
	batch, err := project.Reviewer.NewBatch(ctx, commits, review.Options{})
	if err != nil {
		return nil, err
	}
	return project.History.CardsOf(ctx, commits, f.filter.Engine), p.runWithBar(ctx, batch, 0, nil)
}

func (p *Program) exportAIWG(ctx context.Context, folder string) error {
	if folder == "" || folder == "-" {
		return fault.New(fault.Usage, "--format aiwg needs a folder, such as --output .aiwg")
	}
	return p.withApp(ctx, func(a *app.App) error {
		summary, err := a.AIWG.Export(ctx, folder)
		if err != nil {
			return err
		}
		return p.tell(map[string]string{"summary": summary}, summary)
	})
}
