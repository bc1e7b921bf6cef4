package service

import (
	"context"

	"quorum/backend/change"
	"quorum/backend/fault"
	"quorum/backend/files"
	"quorum/backend/text"
)

// ExportRequest is what the window asks to have written. Subject says which of the other fields counts.
type ExportRequest struct {
	Style Style `json:"style"`
	// Subject is "card", "list", "trends" or "profiles".
	Subject      string `json:"subject"`
	EvaluationID int64  `json:"evaluationId"`
	Filter       Filter `json:"filter"`
	Scope        Scope  `json:"scope"`
	Lens         Lens   `json:"lens"`
	// Person is "" for everyone.
	Person string `json:"person"`
}

// Dialogs ask the user where to write. They return "" when cancelled.
type Dialogs struct {
	File   func(suggestedName string) (string, error)
	Folder func() (string, error)
}

// Save writes an export where the user says, and returns a sentence on it, or "" if they cancelled.
func (w *Workspace) Save(ctx context.Context, export ExportRequest, ask Dialogs) (string, error) {
	if export.Style.Format == CodeWave {
		return w.saveTree(ctx, export, ask)
	}
	file, err := w.export(ctx, export)
	if err != nil {
		return "", err
	}
	path, err := ask.File(file.Name)
	if err != nil || path == "" {
		return "", err
	}
	return "Saved " + text.Code(path) + ".", files.Write(path, file.Data)
}

// ExportText returns an export for the clipboard.
func (w *Workspace) ExportText(ctx context.Context, export ExportRequest) (string, error) {
	file, err := w.export(ctx, export)
	return string(file.Data), err
}

func (w *Workspace) export(ctx context.Context, export ExportRequest) (File, error) {
	if export.Style.Format.ListsCards() {
		cards, err := w.cardsToExport(ctx, export)
		if err != nil {
			return File{}, err
		}
		return w.ExportList(cards, "", export.Style.Format)
	}
	switch export.Subject {
	case "trends":
		return w.ExportTeam(ctx, export.Scope, export.Style)
	case "card":
		owner, evaluation, err := w.anyEvaluation(ctx, export.EvaluationID)
		if err != nil {
			return File{}, err
		}
		return owner.ExportCard(ctx, evaluation, export.Style)
	case "profiles":
		return w.ExportProfiles(ctx, export.Lens, export.Person, export.Style)
	}
	return File{}, fault.New(fault.Usage, "%q cannot be exported as %s", export.Subject, export.Style.Format)
}

func (w *Workspace) saveTree(ctx context.Context, export ExportRequest, ask Dialogs) (string, error) {
	cards, err := w.cardsToExport(ctx, export)
	if err != nil {
		return "", err
	}
	root, err := ask.Folder()
	if err != nil || root == "" {
		return "", err
	}
	result, err := w.WriteTree(ctx, root, cards)
	return result.Sentence(), err
}

func (w *Workspace) cardsToExport(ctx context.Context, export ExportRequest) (Cards, error) {
	var commits []*change.Commit
	switch export.Subject {
	case "card":
		evaluation, err := w.Evaluation(ctx, export.EvaluationID)
		return One(evaluation), err
	case "trends":
		return w.CardsIn(ctx, export.Scope)
	}
	page, err := w.Commits(ctx, export.Filter, 0, w.Status().Commits)
	for _, row := range page.Rows {
		if !row.Merge {
			commits = append(commits, &change.Commit{Hash: row.Hash})
		}
	}
	return w.CardsOf(ctx, commits, ""), err
}

// Import is Project.Import, after which the page looks again.
func (w *Workspace) Import(ctx context.Context, path string) (ImportResult, error) {
	defer w.touch()
	return w.Project.Import(ctx, path)
}
