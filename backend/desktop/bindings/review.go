package bindings

import (
	"time"

	"quorum/backend/app"
	"quorum/backend/card"
	"quorum/backend/desktop"
	"quorum/backend/evaluation/learning"
	"quorum/backend/evaluation/retrieval"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cardview"
	"quorum/backend/review/marks"
)

// Review serves the report card.
type Review struct{ Shared }

// Review returns the card of a piece of work, evaluating it first if it has none or again is set.
// reportPaths are the files of other tools to take in.
func (b *Review) Review(target repository.Target, again bool, reportPaths []string) (review.Page, error) {
	reports, err := review.ReadReports(reportPaths)
	if err != nil {
		return review.Page{}, err
	}
	return with(b.Session.Workspace, func(w *desktop.Workspace) (review.Page, error) {
		defer w.Touch()
		return w.Pages.Open(b.Ctx, target, review.Options{Force: again, Reports: reports})
	})
}

// Stamp changes whenever the work that a target names does.
func (b *Review) Stamp(target repository.Target) (string, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (string, error) { return w.Pages.Stamp(target) })
}

// PastReview returns one stored evaluation.
func (b *Review) PastReview(id int64) (review.Page, error) {
	return with(b.owner(id), func(p *app.Project) (review.Page, error) { return p.Pages.Stored(b.Ctx, id) })
}

// FileDiff returns the highlighted diff of one file of an evaluation.
func (b *Review) FileDiff(id int64, path string) (cardview.FileDiff, error) {
	return with(b.owner(id), func(p *app.Project) (cardview.FileDiff, error) { return p.Pages.FileDiff(b.Ctx, id, path) })
}

// RelatedDocs looks in the docs for what an evaluation's change is about.
func (b *Review) RelatedDocs(id int64) ([]retrieval.Passage, error) {
	return with(b.owner(id), func(p *app.Project) ([]retrieval.Passage, error) { return p.Pages.RelatedDocs(b.Ctx, id) })
}

// PickDiffFile shows the native file picker. It returns "" if that is cancelled.
func (b *Review) PickDiffFile() (string, error) {
	picker := desktop.Picker{Title: "Review a diff file", FilterName: "Diffs and patches", FilterPattern: "*.diff;*.patch"}
	return b.Session.Host().PickFile(picker)
}

// PickReport is PickDiffFile for a coverage report or a SARIF file.
func (b *Review) PickReport() (string, error) {
	return b.Session.Host().PickFile(desktop.Picker{Title: "Add a coverage report or SARIF"})
}

// MarkFinding says that a finding is useful or wrong, or with "" takes that back. It returns the ID of the card that results.
func (b *Review) MarkFinding(evaluationID int64, findingID int, judgement, reason string) (int64, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (int64, error) {
		owner, err := w.Owner(b.Ctx, evaluationID)
		if err != nil {
			return 0, err
		}
		marked, err := owner.Marks.Mark(b.Ctx, evaluationID, findingID, card.Judgement(judgement), reason)
		if err != nil {
			return 0, err
		}
		w.Touch()
		return marked.ID, nil
	})
}

// EnterHours records the time that an evaluation's work really took, or with 0 forgets it.
func (b *Review) EnterHours(evaluationID int64, hours float64) error {
	return do(b.owner(evaluationID), func(p *app.Project) error { return p.Hours.Enter(b.Ctx, evaluationID, hours) })
}

// Precision words how often each rule and reviewer was marked useful.
func (b *Review) Precision() (render.Report, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (render.Report, error) { return w.Marks.Precision(b.Ctx) })
}

// Constraints lists the proposals, and then those that were decided on.
func (b *Review) Constraints() ([]learning.Constraint, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) ([]learning.Constraint, error) {
		l, err := w.Marks.Learning(b.Ctx)
		return l.Constraints, err
	})
}

// DecideConstraint approves, declines or withdraws one.
func (b *Review) DecideConstraint(decision marks.Decision) error {
	return do(b.Session.Workspace, func(w *desktop.Workspace) error {
		defer w.Refresh()
		_, err := w.Marks.Decide(b.Ctx, decision)
		return err
	})
}

// Retrieval reports on the searches behind all of the repository's model cards.
func (b *Review) Retrieval() (retrieval.Summary, error) {
	return with(b.Session.Workspace, func(w *desktop.Workspace) (retrieval.Summary, error) { return w.Docs.Report(b.Ctx, "", time.Time{}) })
}
