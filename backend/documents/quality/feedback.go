package quality

import (
	"fmt"
	"math"
	"time"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
)

// Feedback is a document's score before and after one round of feedback, in AIWG's shape.
type Feedback struct {
	ID       string    `json:"id"`
	Path     string    `json:"artifactPath"`
	Agent    string    `json:"agent"`
	Before   float64   `json:"scoreBefore"`
	After    float64   `json:"scoreAfter"`
	Delta    float64   `json:"delta"`
	Improved bool      `json:"improved"`
	At       time.Time `json:"timestamp" ts_type:"string"`
	Category string    `json:"category"`
	Strategy string    `json:"strategy,omitempty"`
}

// Settle works out the change.
func (f *Feedback) Settle() {
	f.Delta = round(f.After - f.Before)
	f.Improved = f.Delta > 0
}

// Accuracy sums up feedback. The two rates are percentages of all rounds, those that changed nothing included.
type Accuracy struct {
	Agent          string  `json:"agent,omitempty"`
	Records        int     `json:"records"`
	Accuracy       float64 `json:"accuracy"`
	FalsePositives float64 `json:"falsePositiveRate"`
	Mean           float64 `json:"averageDelta"`
	Median         float64 `json:"medianDelta"`
}

// Accuracies gives that of all the records, which is nil if there are none, and each agent's.
func Accuracies(records []Feedback) (overall *Accuracy, each []Accuracy) {
	each = []Accuracy{}
	agents, groups := byAgent(records, func(f Feedback) string { return f.Agent })
	for _, agent := range agents {
		each = append(each, accuracyOf(agent, groups[agent]))
	}
	if len(records) > 0 {
		overall = new(accuracyOf("", records))
	}
	return overall, each
}

func accuracyOf(agent string, records []Feedback) Accuracy {
	var deltas []float64
	var better, worse float64
	for _, f := range records {
		deltas = append(deltas, f.Delta)
		if f.Delta > 0 {
			better++
		} else if f.Delta < 0 {
			worse++
		}
	}
	n := float64(len(records))
	return Accuracy{
		agent,
		len(records),
		round(100 * better / n),
		round(100 * worse / n),
		round(*stats.Mean(deltas)),
		round(*stats.Median(deltas)),
	}
}

// Variant is one side of an A/B test.
type Variant struct {
	Name   string
	Deltas []float64
}

// Trial is the outcome of an A/B test, with signs as A minus B. The figures are nil if it could not be run.
type Trial struct {
	T           *float64  `json:"t"`
	DF          *float64  `json:"df"`
	P           *float64  `json:"pValue"`
	Significant bool      `json:"significant"`
	D           *float64  `json:"cohensD"`
	Effect      *string   `json:"effectInterpretation"`
	Interval    []float64 `json:"confidenceInterval"`
	Samples     [2]int    `json:"samples"`
	Needed      [2]int    `json:"samplesNeeded"`
	Verdict     string    `json:"verdict"`
}

// An A/B test is run with these, unless others are given.
const (
	UsualAlpha  = 0.05
	UsualFewest = 10
)

// Compare runs Welch's test, if each side has the fewest samples.
func Compare(a, b Variant, alpha float64, fewest int) Trial {
	trial := Trial{Samples: [2]int{len(a.Deltas), len(b.Deltas)}, Needed: [2]int{max(0, fewest-len(a.Deltas)), max(0, fewest-len(b.Deltas))}}
	var needs []string
	for i, name := range []string{a.Name, b.Name} {
		if trial.Needed[i] > 0 {
			needs = append(needs, fmt.Sprintf("%d more of %s", trial.Needed[i], text.Code(name)))
		}
	}
	w, possible := stats.Compare(a.Deltas, b.Deltas)
	if needs != nil {
		trial.Verdict = fmt.Sprintf("Too few samples to test. To have %d on each side, it needs %s.", fewest, text.List(needs, 2))
		return trial
	}
	if !possible {
		trial.Verdict = "This cannot be tested: neither sample varies."
		return trial
	}
	low, high := w.Interval(alpha)
	trial.T = &w.T
	trial.DF = &w.DF
	trial.P = &w.P
	trial.D = &w.D
	trial.Effect = new(Effect(w.D))
	trial.Significant, trial.Interval = w.P < alpha, []float64{low, high}
	if w.Difference < 0 {
		a, b, low, high = b, a, -high, -low
	}
	trial.Verdict = fmt.Sprintf(
		"%s is ahead of %s by %.2f points (%.4g%% interval: %.2f to %.2f), ",
		text.Code(a.Name),
		text.Code(b.Name),
		math.Abs(w.Difference),
		100*(1-alpha),
		low,
		high,
	)
	if trial.Significant {
		trial.Verdict += fmt.Sprintf("a %s effect that chance is unlikely to give (p = %.3g).", *trial.Effect, w.P)
	} else {
		trial.Verdict += fmt.Sprintf("but chance could well give that (p = %.3g). Neither is shown to be better.", w.P)
	}
	return trial
}

// Effect words Cohen's d.
func Effect(d float64) string {
	switch size := math.Abs(d); {
	case size >= 0.8:
		return "large"
	case size >= 0.5:
		return "medium"
	case size >= 0.2:
		return "small"
	}
	return "negligible"
}
