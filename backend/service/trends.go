package service

import (
	"context"
	"fmt"
	"slices"

	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/trends"
	"quorum/backend/render"
	"quorum/backend/review/cardview"
	"quorum/backend/text"
)

// TrendsPage is all that the Trends screen shows, but for its lists of commits.
type TrendsPage struct {
	Trends trends.View `json:"trends"`
	// Basis says which commits were added up, and who scored them.
	Basis   string   `json:"basis"`
	Engines []string `json:"engines"`
	Authors []string `json:"authors"`
}

// Trends adds up the commits in a scope.
func (p *Project) Trends(ctx context.Context, scope Scope) (page TrendsPage, err error) {
	s, err := p.narrow(ctx, scope)
	if err != nil {
		return page, err
	}
	if page.Engines, err = p.store.Engines(ctx, p.id); err != nil {
		return page, err
	}
	page.Authors = []string{}
	for _, person := range s.directory.People {
		if s.team.Has(person) {
			page.Authors = append(page.Authors, person.Label)
		}
	}
	page.Basis = fmt.Sprintf("%s on %s, scored by %s.", text.Count(len(s.commits), "commit"), text.Code(s.branch), cardview.EngineName(s.engine))
	if s.unreviewed > 0 {
		page.Basis += fmt.Sprintf(" Without such a card: %s more.", text.Number(s.unreviewed))
	}
	commits, err := p.commitsToTally(ctx, s)
	if err != nil {
		return page, err
	}
	page.Trends, err = trends.NewView(trends.Summarize(commits, p.Now().Location()))
	return page, err
}

// rowsListed bounds a list that is not virtualised.
const rowsListed = 200

func pageOf(commits []*digest.Commit, engine string) Page {
	page := Page{Total: len(commits), Rows: []Row{}}
	for _, c := range commits[:min(rowsListed, len(commits))] {
		page.Rows = append(page.Rows, rowOf(c, engine))
	}
	return page
}

func rowOf(c *digest.Commit, engine string) Row {
	row := Row{
		Hash: c.Hash, EvaluationID: c.ID, Subject: c.Subject, Author: c.Author.Name, Date: c.Date, Status: c.Status,
		Score: cardview.Score(c.Metrics.CommitScore), LowConvergence: isLow(c.Convergence),
		ByModel: panel.IsModel(engine), Imported: engine == panel.Imported,
	}
	row.setVerdict(c.Verdict())
	return row
}

// Behind lists the commits behind a point or a row of the trends, the lowest score first.
func (p *Project) Behind(ctx context.Context, scope Scope, slice render.Slice) (Page, error) {
	s, err := p.narrow(ctx, scope)
	if err != nil {
		return Page{}, err
	}
	commits, err := p.withCloseReads(ctx, trends.InSlice(s.commits, slice))
	slices.SortStableFunc(commits, digest.WorstFirst)
	return pageOf(commits, s.engine), err
}

// Queue is the commits that need work, discussion or a close read, newest first.
type Queue struct {
	Open    Page `json:"open"`
	Handled Page `json:"handled"`
}

// Queue lists those in a scope.
func (p *Project) Queue(ctx context.Context, scope Scope) (Queue, error) {
	s, err := p.narrow(ctx, scope)
	if err != nil {
		return Queue{}, err
	}
	commits, err := p.withCloseReads(ctx, s.commits)
	if err != nil {
		return Queue{}, err
	}
	handled, err := p.store.Handled(ctx, p.id)
	where := func(done bool) Page {
		return pageOf(digest.Where(commits, func(c *digest.Commit) bool { return c.NeedsAttention() && handled[c.Hash] == done }), s.engine)
	}
	return Queue{where(false), where(true)}, err
}

// SetHandled takes the commit of an evaluation off the queue, or puts it back. Its card does not change.
func (p *Project) SetHandled(ctx context.Context, evaluationID int64, handled bool) error {
	owner, evaluation, err := p.anyEvaluation(ctx, evaluationID)
	if err != nil {
		return err
	}
	return p.store.SetHandled(ctx, owner.id, evaluation.Target, handled, p.Now())
}
