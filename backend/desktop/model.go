package desktop

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/base/jobs"
	"quorum/backend/card"
	"quorum/backend/llm"
	"quorum/backend/metrics/history"
	"quorum/backend/models"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cards"
	"quorum/backend/review/cardview"
)

// ModelRun is the work that a model is doing for the window. There is one at a time, and only when the user asks.
type ModelRun struct {
	Running bool `json:"running"`
	// Target and Turns are set for one review; Done, Total and Spent for a batch.
	Target repository.Target `json:"target"`
	Turns  []LiveTurn        `json:"turns,omitempty"`
	Done   int               `json:"done"`
	Total  int               `json:"total"`
	Spent  string            `json:"spent"`
	// WaitsUntil is when the provider's rate limit lets calls go on, if it has held them back.
	WaitsUntil time.Time `json:"waitsUntil,omitzero" ts_type:"string"`
}

// LiveTurn is an answer that has just come.
type LiveTurn struct {
	Round int           `json:"round"`
	Turn  cardview.Turn `json:"turn"`
}

func (w *Workspace) runModel(ctx context.Context, run ModelRun, work func(context.Context) error) error {
	if _, err := w.Models.ChosenEndpoint(); err != nil {
		return err
	}
	err := w.asker.Run(ctx, func(ctx context.Context) error {
		w.update(func(*listing) { w.run = run })
		defer w.update(func(*listing) { w.run = ModelRun{} })
		return work(llm.WithWaitNotice(ctx, func(wait time.Duration) {
			w.update(func(*listing) { w.run.WaitsUntil = time.Now().Add(wait) })
		}))
	})
	if errors.Is(err, jobs.ErrBusy) {
		return fault.New(fault.Invalid, "the model is already at work; wait for it, or cancel it")
	}
	return err
}

// CancelModel stops the model's work. The answers that have come are kept, and will not be paid for again.
func (w *Workspace) CancelModel() { w.asker.Cancel() }

// AskModel has the model review a target, and returns the evaluation's ID, or 0 if it was cancelled.
func (w *Workspace) AskModel(ctx context.Context, target repository.Target, depth review.Depth, again bool) (id int64, err error) {
	err = w.runModel(ctx, ModelRun{Target: target}, func(ctx context.Context) error {
		evaluation, err := w.Reviewer.Evaluate(
			ctx,
			target,
			review.Options{Depth: depth, Force: again, UseModel: true, Observe: func(round int, answer card.Assessment) {
				w.update(func(*listing) {
					w.run.Turns = append(slices.Clip(w.run.Turns), LiveTurn{round, cardview.LiveTurn(answer)})
				})
			}},
		)
		if err == nil {
			id = evaluation.ID
		}
		return err
	})
	return id, err
}

// ModelBatch chooses commits from the top of the filtered list.
type ModelBatch struct {
	Filter history.Filter `json:"filter"`
	Count  int            `json:"count"`
	Depth  review.Depth   `json:"depth"`
	// MaxCost is in US dollars; 0 is no cap.
	MaxCost float64 `json:"maxCost"`
}

func (w *Workspace) modelBatch(ctx context.Context, request ModelBatch) (*review.Batch, error) {
	commits, err := w.History.Match(ctx, w.loaded(), request.Filter)
	if err != nil {
		return nil, err
	}
	options := review.Options{Depth: request.Depth, UseModel: true}
	if request.MaxCost > 0 {
		options.MaxCost = &request.MaxCost
	}
	return w.Reviewer.NewBatch(ctx, lo.Slice(commits, 0, request.Count), options)
}

// EstimateModelBatch says what RunModelBatch would take.
func (w *Workspace) EstimateModelBatch(ctx context.Context, request ModelBatch) (review.Estimate, error) {
	batch, err := w.modelBatch(ctx, request)
	if err != nil {
		return review.Estimate{}, err
	}
	return batch.Estimate(ctx)
}

// RunModelBatch has the model review the commits, and returns when it has.
func (w *Workspace) RunModelBatch(ctx context.Context, request ModelBatch) error {
	batch, err := w.modelBatch(ctx, request)
	if err != nil {
		return err
	}
	return w.runModel(ctx, ModelRun{Total: len(batch.Pending)}, func(ctx context.Context) error {
		err := batch.Run(ctx, 0, func(*cards.Evaluation) {
			w.update(func(*listing) { w.run.Done, w.run.Spent = w.run.Done+1, render.Money(batch.Result.Tokens.TotalCost) })
		})
		if err == nil && batch.Result.Failed > 0 {
			return fault.New(
				fault.Unavailable,
				"%d of the model's cards are partial or failed; each commit's Evaluations has the reason",
				batch.Result.Failed,
			)
		}
		return err
	})
}

// DraftFor makes a draft for one person, with a model only if asked.
func (w *Workspace) DraftFor(ctx context.Context, filter history.Filter, name string, useModel bool) error {
	draft := func(ctx context.Context, session *models.Session) error {
		drafts, _, err := w.Plans.Drafts(ctx, filter, []string{name}, session)
		// A draft with nothing to offer, such as a bot's, is not stored, so its remark has nowhere else to show.
		if err == nil && len(drafts[0].Objectives)+len(drafts[0].Templates) == 0 {
			return errors.New(drafts[0].Remark)
		}
		return err
	}
	if !useModel {
		return draft(ctx, nil)
	}
	return w.runModel(ctx, ModelRun{}, func(ctx context.Context) error {
		session, err := w.Models.OpenChosen(ctx, models.Limits{RepositoryID: w.Repo.ID, Fresh: true})
		if err != nil {
			return err
		}
		return draft(ctx, session)
	})
}
