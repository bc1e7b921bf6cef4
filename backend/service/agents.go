package service

import (
	"bytes"
	"context"

	"quorum/backend/files"
	"quorum/backend/report"
	"quorum/backend/text"
)

// Insights is a screen's tab of figures.
type Insights struct {
	Plots  []report.Plot  `json:"plots"`
	Sheets []report.Sheet `json:"sheets"`
	// Strategies are the kinds of feedback that can be compared.
	Strategies []string `json:"strategies"`
}

// Insights words the tools, calibration or stats of one type of agent, or of all if that is "".
func (s *Service) Insights(ctx context.Context, searchType, agentType string) (Insights, error) {
	found, err := s.Search(ctx, Query{SearchType: searchType, AgentType: agentType, Limit: 100})
	insights := Insights{Plots: []report.Plot{}, Sheets: []report.Sheet{report.ToolSheet(found.Tools)}}
	switch {
	case err != nil:
	case found.Stats != nil:
		insights.Sheets = report.StatsSheets(*found.Stats)
	case searchType == "calibration":
		insights.Sheets = []report.Sheet{report.CalibrationSheet(found.Calibration)}
		insights.Plots, err = report.Reliability(found.Calibration)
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
