package service

import (
	"context"
	"errors"
	"slices"

	"quorum/backend/change"
	"quorum/backend/evaluation/panel"
	"quorum/backend/fault"
	"quorum/backend/render"
	"quorum/backend/review/cardview"
	"quorum/backend/store"
)

// ModelRun is the work that a model is doing for the window. There is one at a time, and only when the user asks.
type ModelRun struct {
	Running bool `json:"running"`
	// Target and Turns are set for one review; Done, Total and Spent for a batch.
	Target Target     `json:"target"`
	Turns  []LiveTurn `json:"turns,omitempty"`
	Done   int        `json:"done"`
	Total  int        `json:"total"`
	Spent  string     `json:"spent"`
}

// LiveTurn is an answer that has just come.
type LiveTurn struct {
	Round int           `json:"round"`
	Turn  cardview.Turn `json:"turn"`
}

func (w *Workspace) runModel(ctx context.Context, run ModelRun, work func(context.Context) error) error {
	if _, err := w.chosenEndpoint(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	busy := false
	w.update(func(*listing) {
		if busy = w.run.Running; !busy {
			run.Running, w.cancelRun = true, cancel
			w.run = run
		}
	})
	if busy {
		return fault.New(fault.Invalid, "the model is already at work; wait for it, or cancel it")
	}
	defer w.update(func(*listing) { w.run, w.cancelRun = ModelRun{}, nil })
	if err := work(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// CancelModel stops the model's work. The answers that have come are kept, and will not be paid for again.
func (w *Workspace) CancelModel() {
	w.update(func(*listing) {
		if w.cancelRun != nil {
			w.cancelRun()
		}
	})
}

// AskModel has the model review a target, and returns the evaluation's ID, or 0 if it was cancelled.
func (w *Workspace) AskModel(ctx context.Context, target Target, depth Depth, again bool) (id int64, err error) {
	err = w.runModel(ctx, ModelRun{Target: target}, func(ctx context.Context) error {
		evaluation, err := w.Evaluate(ctx, target, Options{Depth: depth, Force: again, UseModel: true, Observe: func(round int, answer panel.Assessment) {
			w.update(func(*listing) {
				w.run.Turns = append(slices.Clip(w.run.Turns), LiveTurn{round, cardview.LiveTurn(answer)})
			})
		}})
		if err == nil {
			id = evaluation.ID
		}
		return err
	})
	return id, err
}

// ModelBatch chooses commits from the top of the filtered list.
type ModelBatch struct {
	Filter Filter `json:"filter"`
	Count  int    `json:"count"`
	Depth  Depth  `json:"depth"`
	// MaxCost is in US dollars; 0 is no cap.
	MaxCost float64 `json:"maxCost"`
}

func (w *Workspace) modelBatch(ctx context.Context, request ModelBatch) (*Batch, error) {
	page, err := w.Commits(ctx, request.Filter, 0, request.Count)
	if err != nil {
		return nil, err
	}
	commits := make([]*change.Commit, len(page.Rows))
	for i, row := range page.Rows {
		if commits[i], err = w.repo.Commit(row.Hash); err != nil {
			return nil, err
		}
	}
	options := Options{Depth: request.Depth, UseModel: true}
	if request.MaxCost > 0 {
		options.MaxCost = &request.MaxCost
	}
	return w.NewBatch(ctx, commits, options)
}

// EstimateModelBatch says what RunModelBatch would take.
func (w *Workspace) EstimateModelBatch(ctx context.Context, request ModelBatch) (Estimate, error) {
	batch, err := w.modelBatch(ctx, request)
	if err != nil {
		return Estimate{}, err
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
		err := batch.Run(ctx, 0, func(*store.Evaluation) {
			w.update(func(*listing) { w.run.Done, w.run.Spent = w.run.Done+1, render.Money(batch.Result.Tokens.TotalCost) })
		})
		if err == nil && batch.Result.Failed > 0 {
			return fault.New(fault.Unavailable, "%d of the model's cards are partial or failed; each commit's Evaluations has the reason", batch.Result.Failed)
		}
		return err
	})
}
