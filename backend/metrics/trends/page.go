package trends

import (
	"context"
	"fmt"
	"slices"
	"time"

	"quorum/backend/base/text"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/review/cardview"
	"quorum/backend/store"
)

// Service serves one repository.
type Service struct {
	Repo     *repository.Repository
	DB       *store.DB
	Cards    cards.Store
	History  *history.History
	CodeMap  *codemap.Service
	Plans    PlanStandings
	Renderer render.Renderer
	Now      func() time.Time
}

// Page is all that the Trends screen shows, but for its lists of commits.
type Page struct {
	Trends View `json:"trends"`
	// Basis says which commits were added up, and who scored them.
	Basis   string   `json:"basis"`
	Engines []string `json:"engines"`
	Authors []string `json:"authors"`
}

// Page adds up the commits in a selection.
func (t Service) Page(ctx context.Context, filter history.Filter) (page Page, err error) {
	s, err := t.History.Select(ctx, filter)
	if err != nil {
		return page, err
	}
	page.Engines, err = t.Cards.Engines(ctx, t.Repo.ID)
	if err != nil {
		return page, err
	}
	page.Authors = []string{}
	for _, person := range s.Directory.People {
		if s.Team.Has(person) {
			page.Authors = append(page.Authors, person.Label)
		}
	}
	page.Basis = fmt.Sprintf(
		"%s on %s, scored by %s.",
		text.Count(len(s.Changes), "change"),
		text.Code(s.Branch),
		cardview.EngineName(s.Engine),
	)
	if s.Unreviewed > 0 {
		page.Basis += fmt.Sprintf(" Without such a card: %s more.", text.Number(s.Unreviewed))
	}
	commits, err := t.History.ChangesToTally(ctx, s)
	if err != nil {
		return page, err
	}
	page.Trends, err = NewView(Summarize(commits, t.Now().Location()))
	return page, err
}

// CommitsBehind lists the commits behind a point or a row of the trends, the lowest score first.
func (t Service) CommitsBehind(ctx context.Context, filter history.Filter, slice render.CommitSubset) (history.Page, error) {
	s, err := t.History.Select(ctx, filter)
	if err != nil {
		return history.Page{}, err
	}
	commits, err := t.History.WithCloseReads(ctx, InSlice(s.Changes, slice))
	slices.SortStableFunc(commits, digest.WorstFirst)
	return history.PageOf(commits, s.Engine), err
}
