package cli

import (
	"cmp"
	"context"
	"strings"

	"quorum/backend/change"
	"quorum/backend/fault"
	"quorum/backend/service"
	"quorum/backend/text"
)

func (p *Program) exportList(ctx context.Context, project *service.Project, f exportFlags) error {
	cards, err := p.chooseCards(ctx, project, f)
	if err != nil {
		return err
	}
	if f.style.Format == service.CodeWave {
		directory, err := project.OutputDirectory(project.Root())
		if err != nil {
			return err
		}
		result, err := project.WriteTree(ctx, cmp.Or(f.output, directory, ".evaluated-commits"), cards)
		if err != nil {
			return err
		} else if result.Written+result.Unreviewed == 0 {
			return service.ErrNoCards
		}
		return p.tell(result, result.Sentence())
	}
	var covers []string
	for _, part := range [][2]string{{"in", f.revision}, {"since", f.scope.Since}, {"until", f.scope.Until}} {
		if part[1] != "" {
			covers = append(covers, part[0]+" "+part[1])
		}
	}
	file, err := project.ExportList(cards, strings.Join(covers, ", "), f.style.Format)
	if err != nil {
		return err
	}
	return p.save(file, f)
}

func (p *Program) chooseCards(ctx context.Context, project *service.Project, f exportFlags) (service.Cards, error) {
	if f.namesWork() && f.target().Origin != change.FromRange {
		evaluation, err := project.Shown(ctx, f.target(), f.scope.Engine)
		return service.One(evaluation), err
	}
	period, err := service.ParsePeriod(f.scope.Since, f.scope.Until, p.Now())
	if err != nil {
		return nil, err
	}
	if f.scope.Team != "" {
		if f.scope, err = p.catchUp(ctx, project, f.scope, f.months); err != nil {
			return nil, err
		}
		return project.CardsIn(ctx, f.scope)
	}
	selection := service.Selection{Branch: f.revision, Period: period}
	if f.scope.Author != "" {
		selection.Authors = []string{f.scope.Author}
	}
	if !f.namesWork() && !f.narrows() && f.style.Format != service.Changelog && project.HasCards(ctx) {
		backlog, err := project.Backlog(ctx, period)
		if err == nil && len(backlog.Pending) > 0 {
			p.warn("this covers the stored cards; `quorum batch --all` adds the %s without an up-to-date one", text.Count(len(backlog.Pending), "commit"))
		}
		return project.Cards(ctx, selection, f.scope.Engine), err
	}
	commits, err := project.Select(ctx, selection)
	if err != nil {
		return nil, err
	}
	batch, err := project.NewBatch(ctx, commits, service.Options{})
	if err != nil {
		return nil, err
	}
	return project.CardsOf(ctx, commits, f.scope.Engine), p.runWithBar(ctx, batch, 0, nil)
}

func (p *Program) exportAIWG(ctx context.Context, folder string) error {
	if folder == "" || folder == "-" {
		return fault.New(fault.Usage, "--format aiwg needs a folder, such as --output .aiwg")
	}
	return p.withService(ctx, func(s *service.Service) error {
		summary, err := s.ExportAIWG(ctx, folder)
		if err != nil {
			return err
		}
		return p.tell(map[string]string{"summary": summary}, summary)
	})
}
