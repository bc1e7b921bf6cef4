package desktop

import (
	"context"

	"quorum/backend/base/fault"
	"quorum/backend/exchange"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/render/markdown"
	"quorum/backend/review/cards"
)

// ExportRequest is what the window asks to have written. Subject says which of the other fields counts.
type ExportRequest struct {
	Style render.Style `json:"style"`
	// Subject is "card", "list", "overview", "trends" or "profiles".
	Subject      string         `json:"subject"`
	EvaluationID int64          `json:"evaluationId"`
	Filter       history.Filter `json:"filter"`
	// Person is "" for everyone.
	Person string `json:"person"`
}

// Save writes an export where the user says, and returns a sentence on it, or "" if they cancelled.
func (w *Workspace) Save(ctx context.Context, export ExportRequest, host Host) (string, error) {
	if export.Style.Format == exchange.CodeWave {
		return w.saveTree(ctx, export, host)
	}
	file, err := w.export(ctx, export)
	if err != nil {
		return "", err
	}
	return SaveAs(host, "Export", file)
}

// ExportText returns an export for the clipboard.
func (w *Workspace) ExportText(ctx context.Context, export ExportRequest) (string, error) {
	file, err := w.export(ctx, export)
	return string(file.Data), err
}

func (w *Workspace) export(ctx context.Context, export ExportRequest) (render.File, error) {
	if exchange.ListsCards(export.Style.Format) {
		cards, err := w.cardsToExport(ctx, export)
		if err != nil {
			return render.File{}, err
		}
		return w.Exporter.List(cards, "", export.Style.Format)
	}
	switch export.Subject {
	case "overview":
		o, err := w.Overview.Overview(ctx, export.Filter)
		return render.File{Name: "overview.md", Data: []byte(markdown.Render(o.Document(), 2))}, err
	case "trends":
		return w.Trends.ExportTeam(ctx, export.Filter, export.Style)
	case "card":
		owner, err := w.Owner(ctx, export.EvaluationID)
		if err != nil {
			return render.File{}, err
		}
		evaluation, err := owner.History.Card(ctx, export.EvaluationID)
		if err != nil {
			return render.File{}, err
		}
		return owner.Exporter.Card(ctx, evaluation, export.Style)
	case "profiles":
		return w.Profiles.Export(ctx, export.Filter, export.Person, export.Style)
	}
	return render.File{}, fault.New(fault.Usage, "%q cannot be exported as %s", export.Subject, export.Style.Format)
}

func (w *Workspace) saveTree(ctx context.Context, export ExportRequest, host Host) (string, error) {
	cards, err := w.cardsToExport(ctx, export)
	if err != nil {
		return "", err
	}
	root, err := host.PickFolder(AnyFolder("Export into a folder"))
	if err != nil || root == "" {
		return "", err
	}
	result, err := w.Exporter.WriteTree(ctx, root, cards)
	return result.Sentence(), err
}

func (w *Workspace) cardsToExport(ctx context.Context, export ExportRequest) (cards.List, error) {
	switch export.Subject {
	case "card":
		evaluation, err := w.History.Card(ctx, export.EvaluationID)
		return cards.One(evaluation), err
	case "trends":
		return w.History.CardsIn(ctx, export.Filter)
	}
	commits, err := w.History.Match(ctx, w.loaded(), export.Filter)
	return w.History.CardsOf(ctx, commits, ""), err
}
