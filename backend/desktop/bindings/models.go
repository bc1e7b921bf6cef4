package bindings

import (
	"quorum/backend/app"
	"quorum/backend/desktop"
	"quorum/backend/models"
	"quorum/backend/repository"
	"quorum/backend/review"
)

// Models serves the choice of a model, and its reviews.
type Models struct{ Shared }

// ModelChoice describes the provider in the settings.
func (b *Models) ModelChoice() (models.Choice, error) {
	return with(b.Session.App, func(a *app.App) (models.Choice, error) { return a.Models.Choice(b.Ctx) })
}

// SetKey stores the chosen provider's key, or removes it if it is empty.
func (b *Models) SetKey(key string) error {
	return do(b.Session.App, func(a *app.App) error { return a.Models.SetKey(key) })
}

// Models lists the chosen provider's models.
func (b *Models) Models() ([]string, error) {
	return with(b.Session.App, func(a *app.App) ([]string, error) { return a.Models.List(b.Ctx) })
}

// TestConnection asks the chosen model one short question.
func (b *Models) TestConnection() (string, error) {
	return with(b.Session.App, func(a *app.App) (string, error) { return a.Models.TestConnection(b.Ctx) })
}

// ImportBudget asks for AIWG's context-budget.json and takes the budget from it.
func (b *Models) ImportBudget() error {
	file, err := b.Session.Host().PickFile(desktop.Picker{Title: "Import a context budget", ShowHidden: true})
	if err != nil || file == "" {
		return err
	}
	return b.Session.Paths.Settings.ImportBudget(file)
}

// AskModel has the model review a target. It returns the evaluation's ID, or 0 if it was cancelled.
func (b *Models) AskModel(target repository.Target, depth string, again bool) (int64, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (int64, error) {
		return w.AskModel(b.Ctx, target, review.Depth(depth), again)
	})
}

// EstimateModelBatch says what RunModelBatch would take.
func (b *Models) EstimateModelBatch(batch desktop.ModelBatch) (review.Estimate, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (review.Estimate, error) { return w.EstimateModelBatch(b.Ctx, batch) })
}

// RunModelBatch has the model review commits from the top of the list.
func (b *Models) RunModelBatch(batch desktop.ModelBatch) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error { return w.RunModelBatch(b.Ctx, batch) })
}

// CancelModel stops the model's work.
func (b *Models) CancelModel() error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error {
		w.CancelModel()
		return nil
	})
}

// RenewPrices reads the public list of prices.
func (b *Models) RenewPrices() (string, error) {
	return with(b.Session.App, func(a *app.App) (string, error) { return a.Models.RenewPrices(b.Ctx, "") })
}
