package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

// Sigmoid turns log-odds into a probability, and Logit turns it back.
func Sigmoid(logit float64) float64 { return 1 / (1 + math.Exp(-logit)) }

// Logit is finite even at 0 and 1.
func Logit(probability float64) float64 {
	const margin = 1e-6
	probability = max(margin, min(1-margin, probability))
	return math.Log(probability / (1 - probability))
}

// Logistic fits a logistic regression by Newton's method, with a ridge of 1 on all but the intercept, which comes first.
// It is nil if that does not converge.
func Logistic(rows [][]float64, labels []bool) []float64 {
	const mostSteps, settled = 50, 1e-9
	width := len(rows[0]) + 1
	weights := make([]float64, width)
	for range mostSteps {
		gradient, hessian := make([]float64, width), mat.NewSymDense(width, nil)
		for i := 1; i < width; i++ {
			gradient[i] = -weights[i]
			hessian.SetSym(i, i, 1)
		}
		for i, row := range rows {
			x := append([]float64{1}, row...)
			p := Sigmoid(floats.Dot(weights, x))
			floats.AddScaled(gradient, Indicator(labels[i])-p, x)
			hessian.SymRankOne(hessian, p*(1-p), mat.NewVecDense(width, x))
		}
		var step mat.VecDense
		if step.SolveVec(hessian, mat.NewVecDense(width, gradient)) != nil {
			return nil
		}
		floats.Add(weights, step.RawVector().Data)
		if mat.Norm(&step, 2) < settled {
			return weights
		}
	}
	return nil
}

// Indicator is 1 or 0.
func Indicator(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

// LogLoss is the mean surprise at the labels. It takes one.
func LogLoss(probabilities []float64, labels []bool) (loss float64) {
	for i, p := range probabilities {
		loss += (math.Log1p(math.Exp(Logit(p))) - Indicator(labels[i])*Logit(p)) / float64(len(labels))
	}
	return loss
}

// Estimate is a figure with its 95% interval.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Ranking holds, for each case, the share of the other class that a score puts on the right side of it.
type Ranking struct{ positives, negatives []float64 }

// Rank is nil unless each class has two cases. Higher scores should go with true labels.
func Rank(scores []float64, labels []bool) *Ranking {
	var positives, negatives []float64
	for i, score := range scores {
		if labels[i] {
			positives = append(positives, score)
		} else {
			negatives = append(negatives, -score)
		}
	}
	if len(positives) < 2 || len(negatives) < 2 {
		return nil
	}
	return &Ranking{placements(positives, negatives), placements(negatives, positives)}
}

// placements takes the others negated, and counts ties as half.
func placements(own, others []float64) []float64 {
	sorted, shares := slices.Sorted(slices.Values(others)), make([]float64, len(own))
	for i, score := range own {
		first, _ := slices.BinarySearch(sorted, -score)
		past, _ := slices.BinarySearchFunc(sorted, -score, func(a, b float64) int { return cmp.Or(cmp.Compare(a, b), -1) })
		shares[i] = 1 - float64(first+past)/2/float64(len(sorted))
	}
	return shares
}

// AUC is the chance that a true case outranks a false one, with DeLong's interval.
func (r *Ranking) AUC() Estimate {
	e := r.estimate()
	return Estimate{e.Value, max(0, e.Low), min(1, e.High)}
}

// Gain is how far the AUC is above that of another score on the same cases.
func (r *Ranking) Gain(over *Ranking) Estimate {
	less := func(a, b []float64) []float64 { return floats.SubTo(make([]float64, len(a)), a, b) }
	return (&Ranking{less(r.positives, over.positives), less(r.negatives, over.negatives)}).estimate()
}

func (r *Ranking) estimate() Estimate {
	mean, variance := stat.MeanVariance(r.positives, nil)
	margin := z * math.Sqrt(max(0, variance/float64(len(r.positives))+stat.Variance(r.negatives, nil)/float64(len(r.negatives))))
	return Estimate{mean, mean - margin, mean + margin}
}

// Spearman is the correlation of two series' ranks.
func Spearman(a, b []float64) float64 { return stat.Correlation(ranks(a), ranks(b), nil) }

// ranks gives tied values their mean rank.
func ranks(values []float64) []float64 {
	sorted, all := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, value := range values {
		first, _ := slices.BinarySearch(sorted, value)
		past, _ := slices.BinarySearchFunc(sorted, value, func(a, b float64) int { return cmp.Or(cmp.Compare(a, b), -1) })
		all[i] = float64(first+past) / 2
	}
	return all
}
