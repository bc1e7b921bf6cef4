package documents

import (
	"context"

	"quorum/backend/documents/quality"
)

// TokenReport is the token efficiency of some artifacts.
type TokenReport struct {
	Benchmark int                   `json:"benchmark"`
	Agents    []quality.Efficiency  `json:"agents"`
	Records   []quality.TokenRecord `json:"records"`
	// Recommendations are for the artifacts that are red.
	Recommendations []quality.Recommendation `json:"recommendations"`
}

// TokenReport reports on some records.
func (s Records) TokenReport(ctx context.Context, query RecordQuery) (TokenReport, error) {
	records, err := s.TokenRecords(ctx, query)
	return TokenReport{quality.Benchmark, quality.Efficiencies(records), records, quality.Recommend(records)}, err
}

// FeedbackReport says whether feedback has helped. Overall is nil if none is recorded.
type FeedbackReport struct {
	Overall *quality.Accuracy  `json:"overall"`
	Agents  []quality.Accuracy `json:"agents"`
	Records []quality.Feedback `json:"records"`
}

// FeedbackReport reports on some records.
func (s Records) FeedbackReport(ctx context.Context, query RecordQuery) (result FeedbackReport, err error) {
	result.Records, err = s.Feedback(ctx, query)
	result.Overall, result.Agents = quality.Accuracies(result.Records)
	return result, err
}
