package history

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/digest"
	"quorum/backend/render/doc"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/review/cardview"
)

// Page is part of the filtered list.
type Page struct {
	// Total counts the rows. Matching leaves out those that are listed under a change, and Unfiltered is what it would be with no filter.
	Total      int   `json:"total"`
	Matching   int   `json:"matching"`
	Unfiltered int   `json:"unfiltered"`
	Rows       []Row `json:"rows"`
}

// Row is a commit or a change in the list. Its Status is empty until it has a card.
type Row struct {
	Hash string `json:"hash"`
	// Target opens its card.
	Target repository.Target `json:"target"`
	// Parts counts the commits of a change that has several. IsPart is set on each of those, where they are listed under it.
	Parts  int  `json:"parts"`
	IsPart bool `json:"isPart"`
	// EvaluationID is the card that the score is from, or 0.
	EvaluationID int64       `json:"evaluationId"`
	Subject      string      `json:"subject"`
	Author       string      `json:"author"`
	Date         time.Time   `json:"date" ts_type:"string"`
	Merge        bool        `json:"merge"`
	New          bool        `json:"new"`
	Status       card.Status `json:"status"`
	Score        string      `json:"score"`
	// Risk is set in a list that is sorted by it.
	Risk           string              `json:"risk"`
	Tone           doc.Tone            `json:"tone"`
	Recommendation card.Recommendation `json:"recommendation"`
	// Verdict is the recommendation as people read it, and CloseReads the reasons for a close read. Label says what a change with no score is.
	Verdict    string `json:"verdict"`
	CloseReads string `json:"closeReads"`
	Label      string `json:"label"`
	// Kind words the kind of work, in a list of changes that were added up.
	Kind           string `json:"kind"`
	LowConvergence bool   `json:"lowConvergence"`
	ByModel        bool   `json:"byModel"`
	Imported       bool   `json:"imported"`
	// These are set in a profile's lists. Repository names another than the open one.
	Repository string        `json:"repository"`
	Credit     people.Credit `json:"credit"`
}

func (r *Row) setVerdict(verdict digest.Verdict) {
	r.Recommendation = verdict.Recommendation
	r.Tone = cardview.RecommendationTone(verdict.Recommendation)
	r.Verdict = cardview.VerdictName(r.Status, verdict)
	r.CloseReads = cardview.Reasons(verdict.CloseReads)
	r.Label = verdict.Label
}

// rowsListed bounds a list that is not virtualised.
const rowsListed = 200

// PageOf lists the first of some commits, as an engine scored them.
func PageOf(commits []*digest.Commit, engine string) Page {
	page := Page{Total: len(commits), Rows: []Row{}}
	for _, c := range commits[:min(rowsListed, len(commits))] {
		page.Rows = append(page.Rows, rowOf(c, engine))
	}
	return page
}

func rowOf(c *digest.Commit, engine string) Row {
	row := Row{
		Target: repository.Target{Origin: lo.Ternary(c.Parts == nil, change.FromCommit, change.FromLanding), Name: c.Key()}, Parts: len(c.Parts),
		Hash: c.Hash, EvaluationID: c.ID, Subject: c.Subject, Author: c.Author.Name, Date: c.Date, Status: c.Status, Kind: c.Kind(),
		Score: cardview.Score(c.Metrics.CommitScore), LowConvergence: IsLowConvergence(c.Convergence),
		ByModel: card.IsModel(engine), Imported: engine == card.Imported,
	}
	row.setVerdict(c.Verdict())
	return row
}

// IsLowConvergence is false for a convergence that was not measured.
func IsLowConvergence(convergence *float64) bool {
	return convergence != nil && *convergence < card.LowConvergence
}

// RowOf lists a card that has its overlays.
func RowOf(evaluation *cards.Evaluation) Row {
	gist := digest.Of(evaluation.Card)
	gist.ID, gist.Hash = evaluation.ID, evaluation.Target
	row := rowOf(gist, evaluation.Engine)
	row.setVerdict(digest.VerdictOf(evaluation.Card))
	return row
}

// Page gives up to limit rows of the loaded commits that match a filter, from offset on.
func (h *History) Page(ctx context.Context, loaded Loaded, filter Filter, offset, limit int) (Page, error) {
	matching, err := h.Match(ctx, loaded, filter)
	if err != nil {
		return Page{}, err
	}
	page := Page{Matching: len(matching), Unfiltered: len(loaded.listed(filter)), Rows: []Row{}}
	matching, isPart := withParts(matching, filter.Opened)
	page.Total = len(matching)
	matching = lo.Slice(matching, max(0, offset), max(0, offset)+limit)
	shown, err := h.Cards.ShownOf(ctx, h.Repo.ID, lo.Map(matching, func(commit *change.Commit, _ int) string { return commit.Key() }))
	overlays, overlaysErr := h.Overlays(ctx, "")
	threshold, thresholdErr := h.RiskThreshold(ctx)
	for _, commit := range matching {
		reportCard := shown[commit.Key()]
		row := Row{
			Hash:           commit.Hash,
			Target:         repository.Target{Origin: commit.Origin(), Name: commit.Key()},
			Parts:          len(commit.Parts()),
			IsPart:         isPart[commit],
			Subject:        text.Clip(secrets.Mask(commit.Subject()), 200),
			Author:         h.Repo.Mailmap.Load().Apply(commit.Author).Name,
			Date:           commit.Date,
			Merge:          commit.IsMerge(),
			New:            loaded.New[commit.Hash],
			EvaluationID:   reportCard.ID,
			Status:         reportCard.Status,
			Score:          cardview.Score(reportCard.Score),
			LowConvergence: IsLowConvergence(reportCard.Convergence),
			ByModel:        card.IsModel(reportCard.Engine),
			Imported:       reportCard.Engine == card.Imported,
		}
		row.setVerdict(ShownVerdict(reportCard, threshold))
		if filter.ByRisk && reportCard.Risk != nil {
			row.Risk = cardview.Risk(new(overlays.Recalibration.Apply(*reportCard.Risk)))
		}
		page.Rows = append(page.Rows, row)
	}
	return page, cmp.Or(err, overlaysErr, thresholdErr)
}

// withParts puts the commits of each opened change after it.
func withParts(changes []*change.Commit, opened []string) (rows []*change.Commit, isPart map[*change.Commit]bool) {
	if len(opened) == 0 {
		return changes, nil
	}
	isPart = map[*change.Commit]bool{}
	for _, c := range changes {
		rows = append(rows, c)
		if c.Landing != nil && slices.Contains(opened, c.Key()) {
			rows = append(rows, c.Parts()...)
			maps.Copy(isPart, lo.Associate(c.Parts(), func(part *change.Commit) (*change.Commit, bool) { return part, true }))
		}
	}
	return rows, isPart
}
