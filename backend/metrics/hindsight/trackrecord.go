package hindsight

import (
	"cmp"
	"context"

	"quorum/backend/render"
)

// TrackRecord sets each engine's cards against the outcomes found so far.
func (s Service) TrackRecord(ctx context.Context) (record TrackRecord, err error) {
	branch, _, err := s.Repo.IntegrationBranch(ctx)
	if err != nil {
		return record, err
	}
	outcomes, outcomesErr := s.outcomes(ctx, s.Repo.ID)
	overlays, layersErr := s.History.Overlays(ctx, "")
	engines, err := s.Cards.Engines(ctx, s.Repo.ID)
	err = cmp.Or(err, outcomesErr, layersErr)
	if err != nil {
		return record, err
	}
	record = NewTrackRecord(branch, outcomes, overlays.Recalibration)
	for _, engine := range engines {
		h, err := s.History.Branch(ctx, engine)
		if err != nil {
			return record, err
		}
		commits, err := s.History.WithCloseReads(ctx, h.Commits)
		if err != nil {
			return record, err
		}
		record.Engines = append(record.Engines, NewRecord(engine, commits, outcomes))
	}
	record.Summary = TrackSummary(record)
	record.Assisted, err = s.assisted(ctx)
	return record, err
}

// Page is the track record as the window shows it.
type Page struct {
	Summary  []string      `json:"summary"`
	Insights render.Report `json:"insights"`
}

// Page words the track record.
func (s Service) Page(ctx context.Context) (page Page, err error) {
	record, err := s.TrackRecord(ctx)
	if err != nil {
		return page, err
	}
	page.Summary, page.Insights.Sheets = record.Summary, TrackSheets(record)
	page.Insights.Plots, err = TrackPlots(record)
	return page, err
}
