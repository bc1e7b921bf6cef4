// Package okr drafts objectives from a profile, checks them, and tracks them against later commits.
// The JSON keys here are stored and exported: they may be added to, and never renamed.
package okr

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"math"
	"strings"
	"time"

	"quorum/backend/base/dates"
	"quorum/backend/growth/measures"
	"quorum/backend/metrics/digest"
)

// Manual is the metric of a key result whose status someone sets by hand.
const Manual = "manual"

// Plan is one person's or one team's objectives for a quarter. Its dates are days, as 2025-03-31, and include their ends.
type Plan struct {
	Start string `json:"start"`
	End   string `json:"end"`
	Basis Basis  `json:"basis"`
	// Source is the engine that drafted it. Remark says what went wrong with a model's draft, or was corrected in it.
	Source string `json:"source"`
	Remark string `json:"remark"`
	// Narrative is a model's account of the profile.
	Narrative  string      `json:"narrative"`
	Objectives []Objective `json:"objectives"`
	// Templates are offered with a draft of few objectives. They are for what commits cannot show.
	Templates []Objective `json:"templates,omitempty"`
	Notes     string      `json:"notes"`
	// Review is what the two wrote when the quarter was over.
	Review string `json:"review"`
}

// Basis is the commits that baselines are read from.
type Basis struct {
	Since  time.Time `json:"since" ts_type:"string"`
	Until  time.Time `json:"until" ts_type:"string"`
	Engine string    `json:"engine"`
	Paths  []string  `json:"paths"`
}

// Objective is something to improve, or a strength to keep.
type Objective struct {
	ID         string      `json:"id"`
	Title      string      `json:"title"`
	Kind       Kind        `json:"kind"`
	Why        string      `json:"why"`
	KeyResults []KeyResult `json:"keyResults"`
}

// Kind says why an objective is there.
type Kind string

// The kinds.
const (
	Improve Kind = "improve"
	Keep    Kind = "keep"
)

// KeyResult is a target for one measure.
type KeyResult struct {
	ID string `json:"id"`
	// Text is "" in a stored plan until someone rewords it, so that it follows the numbers.
	Text   string `json:"text"`
	Metric string `json:"metric"`
	// Place is a file, or an area with a slash at its end. Knower is the key of the one person who knew that area.
	Place  string `json:"place,omitempty"`
	Knower string `json:"knower,omitempty"`
	// Baseline is the value when the metric was chosen. It and Target are nil for a manual result.
	Baseline *float64 `json:"baseline"`
	Target   *float64 `json:"target"`
	// Due is "" in a stored plan for the plan's end.
	Due      string   `json:"due"`
	Steps    []string `json:"steps"`
	Evidence []string `json:"evidence"`
	Notes    string   `json:"notes"`
	// Status is set by hand for a manual result, and is computed for the others.
	Status Status `json:"status"`
}

// Quarter starts a plan on a day.
func Quarter(start time.Time) Plan {
	return Plan{Start: start.Format(time.DateOnly), End: dates.LastDayOf(start, 3).Format(time.DateOnly), Objectives: []Objective{}}
}

// NewID names an objective or a key result.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }

// wording says what a key result asks, from its numbers.
func wording(m *measures.Measure, place string, baseline *float64, target float64) string {
	name, verb, side := m.Name, "Raise", "higher"
	if m.Sign() < 0 {
		verb, side = "Lower", "lower"
	}
	if place != "" {
		name += " " + cmp.Or(m.Before, "in") + " " + digest.AreaName(place)
	}
	switch {
	case baseline == nil:
		return fmt.Sprintf("Bring %s to %s or %s", name, m.Format(target), side)
	case m.Lead(target, *baseline) <= 0:
		return fmt.Sprintf("Keep %s at %s or %s (it was %s)", name, m.Format(target), side, m.Format(*baseline))
	}
	return fmt.Sprintf("%s %s from %s to %s", verb, name, m.Format(*baseline), m.Format(target))
}

// Problem is a value that cannot be saved. ID is the objective's or key result's, or "" for the plan.
type Problem struct {
	ID      string `json:"id"`
	Field   string `json:"field"`
	Message string `json:"message"`
}

// Check lists what keeps the plan from being saved.
func (p Plan) Check() []Problem {
	problems, seen := []Problem{}, map[string]bool{}
	note := func(wrong bool, id, field, message string) {
		if wrong {
			problems = append(problems, Problem{id, field, message})
		}
	}
	const dayForm = "Write a day as 2025-03-31."
	start, startErr := time.Parse(time.DateOnly, p.Start)
	end, endErr := time.Parse(time.DateOnly, p.End)
	note(startErr != nil, "", "start", dayForm)
	note(endErr != nil, "", "end", dayForm)
	note(startErr == nil && endErr == nil && end.Before(start), "", "end", "The plan cannot end before it starts.")
	for _, objective := range p.Objectives {
		for _, kr := range objective.KeyResults {
			note(kr.ID == "" || seen[kr.ID], kr.ID, "id", "Each key result needs an id of its own.")
			seen[kr.ID] = true
			if kr.Due != "" {
				due, err := time.Parse(time.DateOnly, kr.Due)
				note(err != nil, kr.ID, "due", dayForm)
				note(err == nil && startErr == nil && due.Before(start), kr.ID, "due", "It cannot be due before the plan starts.")
			}
			if m := measures.MeasureByID(kr.Metric); m != nil {
				complaint := checkTarget(m, kr.Target)
				note(complaint != "", kr.ID, "target", complaint)
				note(m.NeedsPlace() && kr.Place == "", kr.ID, "metric", "This metric needs a file or an area.")
			} else {
				note(kr.Metric != Manual, kr.ID, "metric", fmt.Sprintf("Quorum has no metric %q.", kr.Metric))
			}
		}
	}
	return problems
}

func checkTarget(m *measures.Measure, target *float64) string {
	if least, most := m.Range(); target == nil || math.IsNaN(*target) || *target < least || *target > most {
		return fmt.Sprintf("The target must be a number from %s to %s.", m.Format(least), m.Format(most))
	}
	return ""
}

// Results calls a function on each key result, which it may change.
func (p *Plan) Results(each func(*KeyResult)) {
	for _, objective := range p.Objectives {
		for i := range objective.KeyResults {
			each(&objective.KeyResults[i])
		}
	}
}
