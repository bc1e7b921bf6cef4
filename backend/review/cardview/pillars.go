package cardview

import (
	"cmp"
	"math"
	"strings"

	"quorum/backend/base/stats"
	"quorum/backend/card"
	"quorum/backend/render"
	"quorum/backend/render/doc"
)

// Pillar is one of the seven, with each reviewer's working.
type Pillar struct {
	Key   card.Metric `json:"key"`
	Label string      `json:"label"`
	// Meaning says what the value is, and is not.
	Meaning  string `json:"meaning"`
	Assessed bool   `json:"assessed"`
	Value    string `json:"value"`
	// Scale is the range of an estimate, or how to read a score.
	Scale string `json:"scale"`
	// Fill is how much of a gauge to draw, from 0 to 1.
	Fill      float64         `json:"fill"`
	Tone      doc.Tone        `json:"tone"`
	Reviewers []ReviewerScore `json:"reviewers"`
}

// ReviewerScore is one reviewer's value for a pillar.
type ReviewerScore struct {
	Reviewer string `json:"reviewer"`
	Value    string `json:"value"`
	// Share is its weight among those who gave a value.
	Share string `json:"share"`
	Steps []Step `json:"steps"`
	// Note says when the steps add up to more or less than the scale allows.
	Note string `json:"note"`
}

// Step is a reason with its effect, and the place in the change that it rests on.
type Step struct {
	Effect string    `json:"effect"`
	Text   string    `json:"text"`
	File   string    `json:"file"`
	Line   int       `json:"line"`
	Side   card.Side `json:"side"`
}

// PillarWordings lists the pillars in the order in which they are shown.
var PillarWordings = []struct {
	Pillar         card.Metric
	Label, Meaning string
}{
	{card.Quality, "Quality", "How sound the changed code looks: error handling, leftovers, structure and clarity of intent."},
	{card.Tests, "Tests", "Evidence of testing in this change. It is not a measured coverage percentage."},
	{card.Complexity, "Complexity", "How much this change adds to what a reader must keep in mind. Lower is simpler."},
	{card.DebtAdded, "Debt", "Estimated hours of clean-up that the change leaves, less those that it saves."},
	{card.Impact, "Impact", "How much the change is likely to matter to users. It stays out of the commit score."},
	{card.IdealTime, "Ideal time", "An estimate of the work without detours. It stays out of the commit score."},
	{card.ActualTime, "Actual time", "An estimate of the time taken, not a measurement. It stays out of the commit score."},
}

// Pillars words each pillar, with each reviewer's reasons.
func Pillars(metrics card.Metrics, latest []card.Assessment) []Pillar {
	all := make([]Pillar, len(PillarWordings))
	for i, wording := range PillarWordings {
		pillar := Pillar{
			Key:       wording.Pillar,
			Label:     wording.Label,
			Meaning:   wording.Meaning,
			Value:     "not assessed",
			Tone:      doc.Neutral,
			Reviewers: reviewerScores(wording.Pillar, latest),
		}
		if value, assessed := metrics.Pillar(wording.Pillar); assessed {
			pillar.Assessed, pillar.Value = true, wording.Pillar.Format(value)
			pillar.measure(value)
		}
		all[i] = pillar
	}
	return all
}

// Gauges is the pillars as a row of a report.
func Gauges(pillars []Pillar) (row doc.Gauges) {
	for _, p := range pillars {
		gauge := doc.Gauge{Value: p.Value, Label: p.Label, Note: p.Scale, Fill: p.Fill, Tone: p.Tone}
		if !p.Assessed {
			gauge.Value, gauge.Note = "–", p.Value
		}
		row = append(row, gauge)
	}
	return row
}

func (p *Pillar) measure(value float64) {
	const fullGaugeHours = 40
	p.Fill, p.Scale = value/10, "of 10"
	switch p.Key {
	case card.Quality, card.Tests:
		p.Tone = ToneOf(value)
	case card.Complexity:
		p.Tone, p.Scale = ToneOf(11-value), "lower is simpler"
	case card.DebtAdded:
		p.Value, p.Tone = p.Key.Format(math.Abs(value)), doc.Good
		if value < 0 {
			p.Label = "Debt saved"
		}
		if value > 0 {
			p.Tone = doc.Fair
		}
	}
	if p.Key.InHours() {
		p.Fill = min(1, math.Log1p(4*math.Abs(value))/math.Log1p(4*fullGaugeHours))
		p.Scale = HoursRange(p.Key, value)
		if value == 0 {
			p.Scale = "none found"
		}
	}
}

// ToneOf is the colour of a score from 1 to 10.
func ToneOf(score float64) doc.Tone {
	score = stats.Round(score, 1)
	switch { // as it is shown
	case score >= 7:
		return doc.Good
	case score >= card.PassingScore:
		return doc.Fair
	}
	return doc.Poor
}

// reviewerScores puts the pillar's owner first.
func reviewerScores(pillar card.Metric, assessments []card.Assessment) []ReviewerScore {
	weights := 0.0
	for _, assessment := range assessments {
		if _, given := assessment.Metrics.Pillar(pillar); given {
			weights += pillar.Weight(assessment.AgentRole)
		}
	}
	all := []ReviewerScore{}
	for _, assessment := range assessments {
		value, given := assessment.Metrics.Pillar(pillar)
		if !given {
			continue
		}
		voice := ReviewerScore{
			Reviewer: assessment.AgentRole.Name(),
			Value:    pillar.Format(value),
			Share:    render.Percent(pillar.Weight(assessment.AgentRole) / weights),
		}
		sum := voice.addSteps(pillar, assessment.Reasons)
		if len(assessment.Reasons) == 0 {
			voice.Steps = append(voice.Steps, Step{Text: cmp.Or(assessment.Details, assessment.Summary)})
		}
		if pillar == card.DebtAdded {
			voice.Value = card.DescribeDebt(value)
		} else if !pillar.InHours() && len(assessment.Reasons) > 0 && math.Abs(sum-value) > 0.05 {
			voice.Note = "Held to the scale of 1 to 10."
		}
		if assessment.AgentRole == pillar.Owner() {
			all = append([]ReviewerScore{voice}, all...)
		} else {
			all = append(all, voice)
		}
	}
	return all
}

func (v *ReviewerScore) addSteps(pillar card.Metric, reasons []card.Reason) (sum float64) {
	v.Steps = []Step{}
	for _, reason := range reasons {
		if pillar == card.DebtAdded && reason.Metric == card.DebtRemoved && reason.Effect != 0 {
			reason.Metric, reason.Effect = pillar, -reason.Effect
		}
		if reason.Metric != pillar {
			continue
		}
		effect := Signed(pillar, reason.Effect)
		if len(v.Steps) == 0 {
			effect = strings.TrimPrefix(effect, "+")
		}
		v.Steps = append(v.Steps, Step{effect, reason.Text, reason.File, reason.Line, reason.Side})
		sum += reason.Effect
	}
	return sum
}
