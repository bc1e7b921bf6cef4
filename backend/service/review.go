package service

import (
	"context"
	"slices"
	"time"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/growth/people"
	"quorum/backend/render"
	"quorum/backend/review/cardview"
	"quorum/backend/scanner"
	"quorum/backend/store"
)

// Review is a card as the window shows it, with what surrounds it in the repository.
type Review struct {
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
	// Writers are the agents' runs that wrote the commit.
	Writers []Writer `json:"writers"`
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
	ID             int64        `json:"id"`
	EvaluatedAt    time.Time    `json:"evaluatedAt" ts_type:"string"`
	Engine         string       `json:"engine"`
	RuleVersion    int          `json:"ruleVersion"`
	Status         panel.Status `json:"status"`
	Score          string       `json:"score"`
	Convergence    string       `json:"convergence"`
	LowConvergence bool         `json:"lowConvergence"`
	// Verdict is the recommendation as people read it, or the status of a review that is not whole.
	Verdict string `json:"verdict"`
}

// Review evaluates a target at once with the built-in reviewers, whatever the background job is doing.
// It shows a model's card instead if there is one, unless the evaluation was forced.
func (w *Workspace) Review(ctx context.Context, target Target, options Options) (Review, error) {
	w.awaited.Add(1)
	defer w.awaited.Add(-1)
	evaluation, err := w.Evaluate(ctx, target, options)
	if err != nil {
		return Review{}, err
	}
	w.touch()
	shown, err := w.store.Shown(ctx, w.id, evaluation.Target)
	if err != nil {
		return Review{}, err
	} else if shown.Engine != evaluation.Engine && !options.Force {
		return w.PastReview(ctx, shown.ID)
	}
	return w.present(ctx, evaluation)
}

// PastReview shows one stored evaluation.
func (w *Workspace) PastReview(ctx context.Context, id int64) (Review, error) {
	owner, evaluation, err := w.anyEvaluation(ctx, id)
	if err != nil {
		return Review{}, err
	}
	return owner.present(ctx, evaluation)
}

func (p *Project) present(ctx context.Context, evaluation *store.Evaluation) (review Review, err error) {
	card := evaluation.Card
	review = Review{
		ID: evaluation.ID, Original: evaluation.Original(), View: cardview.New(card), CoAuthors: []CoAuthor{},
		PullRequestURL: scanner.PullRequestURL(p.repo.RemoteURL(), card.PullRequest),
		AuthorKey:      people.Key(p.mailmap.Load().Apply(card.Author)),
	}
	for _, person := range card.CoAuthors {
		review.CoAuthors = append(review.CoAuthors, CoAuthor{person.Name, person.IsTool()})
	}
	if review.Chart, err = cardview.ConvergencePlot(card); err != nil {
		return review, err
	}
	if review.SameChange, err = p.store.SameChange(ctx, p.id, evaluation.Summary); err != nil {
		return review, err
	}
	if review.Writers, err = p.writersOf(ctx, card); err != nil {
		return review, err
	}
	threshold, err := p.riskThreshold(ctx)
	if err != nil {
		return review, err
	}
	history, err := p.store.History(ctx, p.id, evaluation.Target)
	for _, past := range history {
		if past.Engine == evaluation.Engine && past.ID > max(evaluation.ID, review.Superseded) && !past.EvaluatedAt.Before(evaluation.EvaluatedAt) && (past.Complete() || !evaluation.Complete()) {
			review.Superseded = past.ID
		}
		review.History = append(review.History, PastEvaluation{
			past.ID, past.EvaluatedAt, past.Engine, past.RuleVersion, past.Status,
			cardview.Score(past.Score), cardview.Convergence(past.Convergence), isLow(past.Convergence),
			cardview.ListedVerdict(past.Status, shownVerdict(past, threshold)),
		})
	}
	history = slices.DeleteFunc(history, func(past store.Summary) bool {
		return past.Engine == panel.Imported && evaluation.Engine != panel.Imported
	})
	review.StaysLow = len(history) >= 2 && isLow(history[0].Convergence) && isLow(history[1].Convergence)
	return review, err
}

// openedChange keeps the change behind the card on screen, since its files are asked for one by one.
type openedChange struct {
	id    int64
	owner *Project
	// stored is set for work that git does not hold, and read for the rest.
	stored store.Diff
	read   *change.Change
}

// FileDiff returns the highlighted diff of one file of an evaluation.
func (w *Workspace) FileDiff(ctx context.Context, id int64, path string) (cardview.FileDiff, error) {
	opened, err := w.changeBehind(ctx, id)
	if err != nil {
		return cardview.FileDiff{}, err
	}
	if hunks, stored := opened.stored[path]; stored {
		return cardview.NewFileDiff(path, hunks, nil), nil
	}
	at := slices.IndexFunc(opened.read.Files, func(file *change.File) bool { return file.Path == path })
	if at < 0 {
		return cardview.FileDiff{}, fault.New(fault.NotFound, "the change does not touch %s", path)
	}
	return cardview.NewFileDiff(path, opened.read.Files[at].SafeHunks(), opened.read.Files[at]), nil
}

func (w *Workspace) changeBehind(ctx context.Context, id int64) (openedChange, error) {
	w.openedMu.Lock()
	defer w.openedMu.Unlock()
	if w.opened.id == id {
		return w.opened, nil
	}
	owner, evaluation, err := w.anyEvaluation(ctx, id)
	if err != nil {
		return openedChange{}, err
	}
	opened := openedChange{id: id, owner: owner, read: &change.Change{Base: evaluation.Card.Base}}
	if origin := evaluation.Card.Origin; origin == change.FromCommit || origin == change.FromRange {
		c, err := owner.read(Target{origin, evaluation.Target})
		if err != nil {
			return openedChange{}, fault.New(fault.Unavailable, "the repository no longer holds this change: %w", err)
		}
		opened.read = c
	} else if opened.stored, err = w.store.Diff(ctx, id); err != nil {
		return openedChange{}, err
	}
	w.opened = opened
	return opened, nil
}
