// Package codemap sets today's source beside its history: which files change and are fixed most, their health, and who knows them.
package codemap

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/dates"
	"quorum/backend/change"
	"quorum/backend/evaluation/grade"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
)

// Service serves one repository.
type Service struct {
	Repo    *repository.Repository
	History *history.History
	Now     func() time.Time

	sources sourceCache
}

// The map counts changes over UsualMonths, unless it is given dates. Who knows a file goes by KnowledgeMonths.
const (
	UsualMonths     = 12
	KnowledgeMonths = 36
)

// Map is the source as it stood at the end of a period.
type Map struct {
	Period dates.Period
	// Files are worst first. Risks are largest first.
	Files []*File
	Risks []AreaRisk

	// changes are all those up to the period's end, newest first.
	changes []*digest.Commit
	// lastActive is the day of the last commit, if that was before the period.
	lastActive string
}

// File is a source file. Its JSON keys may be added to, and never renamed.
type File struct {
	Path  string `json:"path"`
	Lines int    `json:"lines"`
	// Changes, Commits and Fixes count those of the period.
	Changes int `json:"changes"`
	Commits int `json:"commits"`
	Fixes   int `json:"fixes"`
	// Health is nil for a language whose functions are not known.
	Health    *float64               `json:"health"`
	IsHotspot bool                   `json:"hotspot"`
	Worst     []grade.CostlyFunction `json:"worstFunctions"`
	// Authors and CoupledWith have the largest share first.
	Authors     []Author  `json:"authors"`
	CoupledWith []Coupled `json:"coupledWith"`

	// History lists the period's changes to it, newest first.
	History []*digest.Commit `json:"-"`
	// today is its name in the digests, which differs from Path if it was renamed after the period.
	today string
	// activity counts the changes that were no sweep, and a fix more than once.
	activity float64
}

// poorHealth is the level under which a file can be a hotspot.
const poorHealth = 7.5

// weight ranks a file: what it costs to work in, times how often people do.
func (f *File) weight() float64 {
	const pointsThatDouble = 2
	return f.activity * (1 + (10-lo.FromPtrOr(f.Health, 10))/pointsThatDouble)
}

// Map takes the filter's dates, team and path.
func (s *Service) Map(ctx context.Context, filter history.Filter) (m Map, err error) {
	filter.Months = cmp.Or(filter.Months, UsualMonths)
	m.Period, err = filter.RecentPeriod(s.Now())
	if err != nil {
		return m, err
	}
	paths, err := digest.ParsePaths(filter.Path)
	if err != nil {
		return m, err
	}
	team, err := s.History.People.Team(ctx, filter.Team)
	if err != nil {
		return m, err
	}
	// All authors and files count toward who knows a file and what changes with it, whichever are shown.
	all, err := s.History.Select(ctx, history.Filter{Until: filter.Until})
	if err != nil {
		return m, err
	}
	m.changes = all.Changes
	files, err := s.filesAt(ctx, all.Period.Until, all.Changes)
	if err != nil {
		return m, err
	}
	isOfTeam := func(c *digest.Commit) bool { return team.Has(all.Directory.Of(c.Author)) }
	files.count(
		digest.Where(history.InPeriod(all.Changes, m.Period), isOfTeam),
		digest.Where(history.InPeriod(all.Commits, m.Period), isOfTeam),
	)
	m.Files = lo.Filter(lo.Values(files), func(f *File, _ int) bool { return paths.Hold(f.Path) && digest.Paths(team.Paths).Hold(f.Path) })
	m.rank()
	known := newKnowledge(all.Directory, all.Commits, m.Period.Until)
	for _, f := range m.Files {
		f.Authors, f.CoupledWith = known.authorsOf(f), coupledWith(f)
	}
	m.Risks = known.risks(m.Files)
	if len(m.Changed()) == 0 {
		m.lastActive, err = s.History.LastActiveBefore(ctx, m.Period)
	}
	return m, err
}

// fileSet has files by their names in the digests.
type fileSet map[string]*File

func (files fileSet) count(changes, commits []*digest.Commit) {
	const weightOfFix = 3
	for _, c := range changes {
		isFix, isSweeping := c.Intent == change.Fix, c.IsSweeping()
		for _, touched := range c.Files {
			f := files[touched.Path]
			if f == nil {
				continue
			}
			f.Changes, f.History = f.Changes+1, append(f.History, c)
			if isFix {
				f.Fixes++
			}
			if !isSweeping && touched.IsWork() {
				f.activity += lo.Ternary[float64](isFix, weightOfFix, 1)
			}
		}
	}
	for _, c := range commits {
		for _, touched := range c.Files {
			if f := files[touched.Path]; f != nil {
				f.Commits++
			}
		}
	}
}

func (m Map) rank() {
	const mostHotspots, leastActivity = 10, 5
	slices.SortFunc(m.Files, func(a, b *File) int {
		return cmp.Or(cmp.Compare(b.weight(), a.weight()), b.Changes-a.Changes, cmp.Compare(a.Path, b.Path))
	})
	for _, f := range lo.Slice(m.Files, 0, mostHotspots) {
		f.IsHotspot = f.activity >= leastActivity && lo.FromPtrOr(f.Health, 10) < poorHealth
	}
}

// Hotspots lists them, worst first.
func (m Map) Hotspots() []*File {
	return lo.Filter(m.Files, func(f *File, _ int) bool { return f.IsHotspot })
}

// Changed lists the files that changed in the period, worst first.
func (m Map) Changed() []*File {
	return lo.Filter(m.Files, func(f *File, _ int) bool { return f.Changes > 0 })
}

// File is nil for a path that is no source file on the map.
func (m Map) File(path string) *File {
	found, _ := lo.Find(m.Files, func(f *File) bool { return f.Path == path })
	return found
}
