package risk

import "quorum/backend/base/stats"

// Recalibration fits the published model's risk to one repository. It keeps the order of the commits.
type Recalibration struct {
	// Kept is set if it did better than the published model on the Tested commits, which came after the Fitted ones.
	Kept          bool    `json:"kept"`
	Fitted        int     `json:"fittedCommits"`
	Tested        int     `json:"testedCommits"`
	Intercept     float64 `json:"intercept"`
	Slope         float64 `json:"slope"`
	LossPublished float64 `json:"logLossPublished"`
	Loss          float64 `json:"logLoss"`
}

// Recalibrate takes judged commits, oldest first. It is nil if there are too few.
func Recalibrate(risks []float64, troubled []bool) *Recalibration {
	const fewestCommits, fewestTroubled, fittedShare = 200, 20, 0.7
	split, count := int(fittedShare*float64(len(risks))), 0.0
	rows := make([][]float64, split)
	for i := range rows {
		rows[i], count = []float64{stats.Logit(risks[i])}, count+stats.Indicator(troubled[i])
	}
	if len(risks) < fewestCommits || count < fewestTroubled {
		return nil
	}
	weights := stats.Logistic(rows, troubled)
	if weights == nil {
		return nil
	}
	r := &Recalibration{Kept: true, Fitted: split, Tested: len(risks) - split, Intercept: weights[0], Slope: weights[1]}
	var later []float64
	for _, risk := range risks[split:] {
		later = append(later, r.Apply(risk))
	}
	r.LossPublished = stats.LogLoss(risks[split:], troubled[split:])
	r.Loss = stats.LogLoss(later, troubled[split:])
	r.Kept = r.Slope > 0 && r.Loss < r.LossPublished
	return r
}

// Apply leaves the risk as it is unless the recalibration was kept.
func (r *Recalibration) Apply(risk float64) float64 {
	if r == nil || !r.Kept {
		return risk
	}
	return stats.Round(stats.Sigmoid(r.Intercept+r.Slope*stats.Logit(risk)), 4)
}
