package bindings

import (
	"quorum/backend/desktop"
	"quorum/backend/documents"
	"quorum/backend/documents/quality"
	"quorum/backend/render"
)

// Documents serves documents, tokens and feedback.
type Documents struct{ Shared }

// Documents assesses the repository's documents as they are on disk.
func (b *Documents) Documents() (documents.Assessed, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (documents.Assessed, error) { return w.Documents.List(b.Ctx) })
}

// Document renders one, with its checklist.
func (b *Documents) Document(how documents.Preview) (documents.Page, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (documents.Page, error) { return w.Documents.Page(how) })
}

// DocumentHistory charts its score by commit, or gives nil.
func (b *Documents) DocumentHistory(how documents.Preview) (*render.Plot, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (*render.Plot, error) { return w.Documents.ScoreHistory(b.Ctx, how) })
}

// SavePattern keeps a pattern for every repository, and says where.
func (b *Documents) SavePattern(source string) (string, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (string, error) { return w.Assessor.SavePattern(source) })
}

// Usage words the tokens, feedback or cost of the last so many days, or of all time if that is 0.
func (b *Documents) Usage(tab string, days int) (render.Report, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (render.Report, error) { return w.Usage(b.Ctx, tab, days) })
}

// RecordFeedback keeps a round that the user has scored.
func (b *Documents) RecordFeedback(round quality.Feedback) (quality.Feedback, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (quality.Feedback, error) { return w.Records.RecordFeedback(b.Ctx, round) })
}

// CompareFeedback tests one strategy against another.
func (b *Documents) CompareFeedback(first, second string) (quality.Trial, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (quality.Trial, error) {
		return w.Records.CompareFeedback(b.Ctx, first, second, quality.UsualAlpha, quality.UsualFewest)
	})
}
