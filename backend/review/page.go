package review

import (
	"context"
	"slices"
	"time"

	"quorum/backend/base/cache"
	"quorum/backend/card"
	"quorum/backend/growth/people"
	"quorum/backend/lifecycle"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/review/cardview"
	"quorum/backend/scanner"
)

// Pages shows one repository's cards in the window.
type Pages struct {
	Repo      *repository.Repository
	Cards     cards.Store
	History   *history.History
	Reviewer  *Reviewer
	Lifecycle lifecycle.Store

	opened cache.Memo[int64, openedChange]
}

// Page is a card as the window shows it, with what surrounds it in the repository.
type Page struct {
	ID int64 `json:"id"`
	// Original stays the same when marks rescore the card.
	Original int64         `json:"original"`
	View     cardview.View `json:"view"`
	// Chart is nil if there is no convergence to draw.
	Chart          *render.Plot `json:"chart"`
	CoAuthors      []CoAuthor   `json:"coAuthors"`
	PullRequestURL string       `json:"pullRequestUrl"`
	// AuthorKey finds the author's profile.
	AuthorKey string `json:"authorKey"`
	// SameChange lists other commits with the same edits.
	SameChange []string `json:"sameChange"`
	// History lists every evaluation of the same work, newest first.
	History []PastEvaluation `json:"history"`
	// AuthoringRuns are the agents' runs that wrote the commit.
	AuthoringRuns []lifecycle.AuthoringRun `json:"authoringRuns"`
	// StaysLow is set when the last two evaluations both ended with low convergence.
	StaysLow bool `json:"staysLow"`
	// Superseded is the ID of a later evaluation by the same engine, or 0.
	Superseded int64 `json:"superseded"`
}

// CoAuthor is someone, or some tool, that a commit credits.
type CoAuthor struct {
	Name string `json:"name"`
	Tool bool   `json:"tool"`
}

// PastEvaluation is a row of a card's history.
type PastEvaluation struct {
	ID             int64       `json:"id"`
	EvaluatedAt    time.Time   `json:"evaluatedAt" ts_type:"string"`
	Engine         string      `json:"engine"`
	RuleVersion    int         `json:"ruleVersion"`
	Status         card.Status `json:"status"`
	Score          string      `json:"score"`
	Convergence    string      `json:"convergence"`
	LowConvergence bool        `json:"lowConvergence"`
	// Verdict is the recommendation as people read it, or the status of a review that is not whole.
	Verdict string `json:"verdict"`
}

// Open evaluates a target at once with the built-in reviewers, whatever the background job is doing.
// It shows a model's card instead if there is one, unless the evaluation was forced.
func (p *Pages) Open(ctx context.Context, target repository.Target, options Options) (Page, error) {
	p.Reviewer.awaited.Add(1)
	defer p.Reviewer.awaited.Add(-1)
	evaluation, err := p.Reviewer.Evaluate(ctx, target, options)
	if err != nil {
		return Page{}, err
	}
	shown, err := p.Cards.Shown(ctx, p.Repo.ID, evaluation.Target)
	if err != nil {
		return Page{}, err
	}
	if shown.Engine != evaluation.Engine && !options.Force && options.Reports == nil {
		return p.Stored(ctx, shown.ID)
	}
	return p.present(ctx, evaluation)
}

// Stamp changes whenever the work that a target names does, so that the window knows when to review it again.
func (p *Pages) Stamp(target repository.Target) (string, error) {
	c, err := p.Repo.Read(target)
	if err != nil {
		return "", err
	}
	return c.Base + c.Commit.Hash + c.Identity(), nil
}

// Stored shows one stored evaluation.
func (p *Pages) Stored(ctx context.Context, id int64) (Page, error) {
	evaluation, err := p.History.Card(ctx, id)
	if err != nil {
		return Page{}, err
	}
	return p.present(ctx, evaluation)
}

func (p *Pages) present(ctx context.Context, evaluation *cards.Evaluation) (page Page, err error) {
	reportCard := evaluation.Card
	page = Page{
		ID: evaluation.ID, Original: evaluation.Original(), View: cardview.New(reportCard), CoAuthors: []CoAuthor{},
		PullRequestURL: scanner.PullRequestURL(p.Repo.Git.RemoteURL(), reportCard.PullRequest),
		AuthorKey:      people.Key(p.Repo.Mailmap.Load().Apply(reportCard.Author)),
	}
	for _, person := range reportCard.CoAuthors {
		if person.Assistant() == "" { // the card lists those apart
			page.CoAuthors = append(page.CoAuthors, CoAuthor{person.Name, person.IsTool()})
		}
	}
	page.Chart, err = cardview.ConvergencePlot(reportCard)
	if err != nil {
		return page, err
	}
	page.SameChange, err = p.Cards.SameChange(ctx, p.Repo.ID, evaluation.Summary)
	if err != nil {
		return page, err
	}
	page.AuthoringRuns, err = p.Lifecycle.AuthoringRunsOf(ctx, p.Repo.Root(), reportCard)
	if err != nil {
		return page, err
	}
	threshold, err := p.History.RiskThreshold(ctx)
	if err != nil {
		return page, err
	}
	all, err := p.Cards.AllOf(ctx, p.Repo.ID, evaluation.Target)
	for _, past := range all {
		if past.Engine == evaluation.Engine && past.ID > max(evaluation.ID, page.Superseded) &&
			!past.EvaluatedAt.Before(evaluation.EvaluatedAt) &&
			(past.Complete() || !evaluation.Complete()) {
			page.Superseded = past.ID
		}
		page.History = append(page.History, PastEvaluation{
			past.ID, past.EvaluatedAt, past.Engine, past.RuleVersion, past.Status,
			cardview.Score(past.Score), cardview.Convergence(past.Convergence), history.IsLowConvergence(past.Convergence),
			cardview.ListedVerdict(past.Status, history.ShownVerdict(past, threshold)),
		})
	}
	all = slices.DeleteFunc(all, func(past cards.Summary) bool {
		return past.Engine == card.Imported && evaluation.Engine != card.Imported
	})
	page.StaysLow = len(all) >= 2 && history.IsLowConvergence(all[0].Convergence) && history.IsLowConvergence(all[1].Convergence)
	return page, err
}
