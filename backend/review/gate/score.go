package gate

import (
	"quorum/backend/base/fault"
	"quorum/backend/card"
	"quorum/backend/review/cardview"
)

// ByScore is the gate of `evaluate --fail-under`. It fails a card whose review failed, or whose score is under the least allowed.
// Work with no score has not fallen under any gate, and gets a warning instead.
func ByScore(reportCard *card.Card, failUnder float64) (warning string, err error) {
	switch score := reportCard.Metrics.CommitScore; {
	case reportCard.Status == card.Failed || reportCard.Status == card.Partial:
		return "", fault.New(fault.Internal, "%s", reportCard.Reason)
	case reportCard.Status == card.Skipped:
		return "skipped: " + reportCard.Reason, nil
	case score == nil && failUnder > 0:
		return "there is no score, so --fail-under does not apply", nil
	case score != nil && *score < failUnder:
		return "", fault.New(fault.Gate, "the score, %s, is under %v", cardview.Score(score), failUnder)
	}
	return "", nil
}
