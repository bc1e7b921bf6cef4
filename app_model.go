//go:build desktop || dev || bindings

package main

import (
	"time"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"quorum/backend/evaluation/retrieval"
	"quorum/backend/service"
)

// ModelChoice describes the provider in the settings.
func (a *App) ModelChoice() (service.ModelChoice, error) {
	return with(a.ready().Service, (*service.Service).ModelChoice)
}

// SetKey stores the chosen provider's key, or removes it if it is empty.
func (a *App) SetKey(key string) error {
	_, err := with(a.ready().Service, func(s *service.Service) (any, error) { return nil, s.SetKey(key) })
	return err
}

// Models lists the chosen provider's models.
func (a *App) Models() ([]string, error) {
	return with(a.ready().Service, func(s *service.Service) ([]string, error) { return s.Models(a.ctx) })
}

// TestConnection asks the chosen model one short question.
func (a *App) TestConnection() (string, error) {
	return with(a.ready().Service, func(s *service.Service) (string, error) { return s.TestConnection(a.ctx) })
}

// ImportBudget asks for AIWG's context-budget.json and takes the budget from it.
func (a *App) ImportBudget() error {
	a.ready()
	file, err := runtime.OpenFileDialog(a.window, runtime.OpenDialogOptions{Title: "Import a context budget", ShowHiddenFiles: true})
	if err != nil || file == "" {
		return err
	}
	return a.env.Paths.Settings.ImportBudget(file)
}

// AskModel has the model review a target. It returns the evaluation's ID, or 0 if it was cancelled.
func (a *App) AskModel(target service.Target, depth string, again bool) (int64, error) {
	return ask(a, func(w *service.Workspace) (int64, error) {
		return w.AskModel(a.ctx, target, service.Depth(depth), again)
	})
}

// EstimateModelBatch says what RunModelBatch would take.
func (a *App) EstimateModelBatch(batch service.ModelBatch) (service.Estimate, error) {
	return ask(a, func(w *service.Workspace) (service.Estimate, error) { return w.EstimateModelBatch(a.ctx, batch) })
}

// RunModelBatch has the model review commits from the top of the list.
func (a *App) RunModelBatch(batch service.ModelBatch) error {
	return tell(a, func(w *service.Workspace) error { return w.RunModelBatch(a.ctx, batch) })
}

// CancelModel stops the model's work.
func (a *App) CancelModel() error {
	return tell(a, func(w *service.Workspace) error {
		w.CancelModel()
		return nil
	})
}

// RelatedDocs looks in the docs for what an evaluation's change is about.
func (a *App) RelatedDocs(id int64) ([]retrieval.Passage, error) {
	return ask(a, func(w *service.Workspace) ([]retrieval.Passage, error) { return w.RelatedDocs(a.ctx, id) })
}

// Retrieval reports on the searches behind all of the repository's model cards.
func (a *App) Retrieval() (retrieval.Summary, error) {
	return ask(a, func(w *service.Workspace) (retrieval.Summary, error) { return w.Retrieval(a.ctx, "", time.Time{}) })
}
