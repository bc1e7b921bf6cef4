package service

import (
	"bytes"
	"context"

	"quorum/backend/files"
	"quorum/backend/lifecycle"
	"quorum/backend/render"
	"quorum/backend/text"
)

// Insights words the tools, calibration or stats of one type of agent, or of all if that is "".
func (s *Service) Insights(ctx context.Context, searchType, agentType string) (render.Insights, error) {
	found, err := s.Search(ctx, Query{SearchType: searchType, AgentType: agentType, Limit: 100})
	insights := render.Insights{Plots: []render.Plot{}, Sheets: []render.Sheet{lifecycle.ToolSheet(found.Tools)}}
	switch {
	case err != nil:
	case found.Stats != nil:
		insights.Sheets = lifecycle.StatsSheets(*found.Stats)
	case searchType == "calibration":
		insights.Sheets = []render.Sheet{lifecycle.CalibrationSheet(found.Calibration)}
		insights.Plots, err = lifecycle.Reliability(found.Calibration)
	}
	return insights, err
}

// SaveTranscript writes a run's archived transcript where the user says. It returns a sentence on that, or "" if they cancelled.
func (s *Service) SaveTranscript(ctx context.Context, id string, ask Dialogs) (string, error) {
	path, err := ask.File(files.Name(id) + ".jsonl")
	if err != nil || path == "" {
		return "", err
	}
	var lines bytes.Buffer
	if err := s.WriteTranscript(ctx, id, &lines); err != nil {
		return "", err
	}
	return "Saved " + text.Code(path) + ".", files.Write(path, lines.Bytes())
}
