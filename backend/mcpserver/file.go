package mcpserver

import (
	"context"
	"fmt"
	"path/filepath"
	"quorum/backend/app"
	"quorum/backend/base/dates"
	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/change"
	"quorum/backend/evaluation/grade"
	"quorum/backend/lifecycle/search"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/review/cards"
	"time"

	"github.com/samber/lo"
)

type pathInput struct {
	Path string `json:"path" jsonschema:"the file's path from the top of the repository"`
}

type fix struct {
	Commit  string `json:"commit"`
	Date    string `json:"date"`
	Subject string `json:"subject"`
}

// fileAnswer names no author, since an agent has no use for one.
type fileAnswer struct {
	Note        string                 `json:"note"`
	Path        string                 `json:"path"`
	Summary     string                 `json:"summary"`
	Health      *float64               `json:"health" jsonschema:"from 1 to 10, or null if it is not known"`
	IsHotspot   bool                   `json:"hotspot"`
	Worst       []grade.CostlyFunction `json:"worstFunctions"`
	RecentFixes []fix                  `json:"recentFixes"`
	CoupledWith []codemap.Coupled      `json:"coupledWith" jsonschema:"files that are in this share of its changes"`
	Failures    []search.Recollection  `json:"failures"`
	Omitted     int                    `json:"omitted"`
}

func (a *fileAnswer) shorten() bool {
	return dropLast(&a.Failures, &a.Omitted) || dropLast(&a.RecentFixes, &a.Omitted) || dropLast(&a.CoupledWith, &a.Omitted)
}

func fileHistory(ctx context.Context, project *app.Project, in pathInput) (*fileAnswer, error) {
	const most = 5
	path, err := inside(project, in.Path)
	if err != nil {
		return nil, err
	}
	failures, err := project.Searcher.RecallOnFile(ctx, runsIn(project), path)
	if err != nil {
		return nil, err
	}
	m, caveat, err := lastYearsMap(ctx, project)
	if err != nil {
		return nil, err
	}
	answer := &fileAnswer{Note: quotedNote, Path: path, Summary: "It is not among the committed source files, so only failures are known."}
	file := m.File(path)
	switch {
	case file != nil:
		answer.Summary = fmt.Sprintf("From %s: %s.%s", render.Days(m.Period.Since, m.Period.Until), file.Facts(), caveat)
	case len(failures) == 0 && files.IsMissing(filepath.Join(project.Repo.Root(), path)):
		return nil, fault.New(fault.NotFound, "there is no file %s in the repository", path)
	default:
		file = &codemap.File{}
	}
	fixes := lo.FilterMap(file.History, func(c *digest.Commit, _ int) (fix, bool) {
		return fix{change.ShortHash(c.Hash), c.Date.Format(time.DateOnly), c.Subject}, c.Intent == change.Fix
	})
	answer.Health, answer.IsHotspot = file.Health, file.IsHotspot
	answer.Worst = firstFew(file.Worst, most, &answer.Omitted)
	answer.RecentFixes = firstFew(fixes, most, &answer.Omitted)
	answer.CoupledWith = firstFew(file.CoupledWith, most, &answer.Omitted)
	answer.Failures = firstFew(failures, most, &answer.Omitted)
	return answer, nil
}

// lastYearsMap is of the year up to the last commit. It makes the built-in cards that are missing, for as long as an agent will wait.
func lastYearsMap(ctx context.Context, project *app.Project) (m codemap.Map, caveat string, err error) {
	const longestWait = 20 * time.Second
	var filter history.Filter
	period, err := history.Filter{Months: codemap.UsualMonths}.RecentPeriod(project.Now())
	if err != nil {
		return m, "", err
	}
	filter.Until, err = project.History.LastActiveBefore(ctx, period)
	if err != nil {
		return m, "", err
	}
	period, err = history.Filter{Months: codemap.UsualMonths, Until: filter.Until}.RecentPeriod(project.Now())
	if err != nil {
		return m, "", err
	}
	backlog, err := project.Reviewer.Backlog(ctx, dates.Period{Since: period.Since})
	if err != nil {
		return m, "", err
	}
	limited, cancel := context.WithTimeout(ctx, longestWait)
	defer cancel()
	err = backlog.Run(limited, 0, func(*cards.Evaluation) {})
	if limited.Err() != nil {
		caveat = " Not all of that history has been read yet; ask again for more."
	} else if err != nil {
		return m, "", err
	}
	m, err = project.CodeMap.Map(ctx, filter)
	return m, caveat, err
}
