package models

import (
	"maps"
	"slices"
	"time"

	"quorum/backend/base/text"
	"quorum/backend/render"
	"quorum/backend/render/chart"
)

// Spent adds up some paid calls. Cost is nil if any had no known price, and Priced is the cost of the rest.
type Spent struct {
	Name         string   `json:"name,omitempty"`
	Calls        int      `json:"calls"`
	InputTokens  int      `json:"inputTokens"`
	OutputTokens int      `json:"outputTokens"`
	Cost         *float64 `json:"totalCost"`
	Priced       float64  `json:"pricedCost"`
	Unpriced     int      `json:"unpricedCalls"`
}

// Costs are paid calls added up in three ways. A day is named by its local date.
type Costs struct {
	Total     Spent   `json:"total"`
	Models    []Spent `json:"models"`
	Reviewers []Spent `json:"reviewers"`
	Days      []Spent `json:"days"`
	byDay     map[dayOf]Spent
}

// dayOf is one model's day, or one reviewer's.
type dayOf struct{ day, model, reviewer string }

// CostTally gathers calls. Its zero value is ready.
type CostTally struct{ sums map[dayOf]Spent }

// Add counts one call.
func (t *CostTally) Add(at time.Time, model, reviewer string, input, output int, cost *float64) {
	if t.sums == nil {
		t.sums = map[dayOf]Spent{}
	}
	day := at.Local().Format(time.DateOnly)
	for _, key := range []dayOf{{}, {day: day}, {model: model}, {reviewer: reviewer}, {day: day, model: model}, {day: day, reviewer: reviewer}} {
		sum := t.sums[key]
		sum.Calls++
		sum.InputTokens += input
		sum.OutputTokens += output
		if cost == nil {
			sum.Unpriced++
		} else {
			sum.Priced += *cost
		}
		t.sums[key] = sum
	}
}

// Costs gives the sums.
func (t *CostTally) Costs() Costs {
	named := func(key dayOf) Spent {
		sum := t.sums[key]
		sum.Name = key.day + key.model + key.reviewer
		if sum.Unpriced == 0 {
			sum.Cost = new(sum.Priced)
		}
		return sum
	}
	costs := Costs{Total: named(dayOf{}), Models: []Spent{}, Reviewers: []Spent{}, Days: []Spent{}, byDay: t.sums}
	for _, key := range slices.SortedFunc(maps.Keys(t.sums), func(a, b dayOf) int { return text.CompareNames(a.day+a.model+a.reviewer, b.day+b.model+b.reviewer) }) {
		switch key {
		case dayOf{}:
		case dayOf{day: key.day}:
			costs.Days = append(costs.Days, named(key))
		case dayOf{model: key.model}:
			costs.Models = append(costs.Models, named(key))
		case dayOf{reviewer: key.reviewer}:
			costs.Reviewers = append(costs.Reviewers, named(key))
		}
	}
	return costs
}

func (s Spent) money() string {
	if s.Cost == nil && s.Priced > 0 {
		return render.Money(&s.Priced) + " and " + text.Count(s.Unpriced, "unpriced call")
	}
	return render.Money(s.Cost)
}

// Sheets lists the sums by model and by reviewer, and perhaps by day.
func (c Costs) Sheets(withDays bool) []render.Sheet {
	sheet := func(title, column string, sums []Spent) render.Sheet {
		s := render.Sheet{Title: title, Head: []string{column, "Calls", "Tokens in", "Tokens out", "Cost"}, Words: 1, Rows: [][]string{}}
		for _, sum := range sums {
			s.Rows = append(
				s.Rows,
				[]string{sum.Name, text.Number(sum.Calls), text.Number(sum.InputTokens), text.Number(sum.OutputTokens), sum.money()},
			)
		}
		return s
	}
	sheets := []render.Sheet{sheet("Cost by model", "Model", c.Models), sheet("Cost by reviewer", "Asked by", c.Reviewers)}
	sheets[0].Note = "In all: " + text.Count(c.Total.Calls, "call") + ", cost " + c.Total.money() + "."
	if withDays {
		sheets = append(sheets, sheet("Cost by day", "Day", c.Days))
	}
	return sheets
}

// Plots draws the whole cost, each model's and each reviewer's, on the days that had calls.
func (c Costs) Plots() ([]render.Plot, error) {
	plots := []render.Plot{}
	draw := func(title string, key dayOf) {
		plot := render.Plot{
			Chart: chart.Chart{
				Title:  title,
				Note:   "US dollars, on the days with calls",
				Kind:   chart.Bars,
				Series: []chart.Series{{Name: "Cost"}},
				Scale:  chart.Scale{FromZero: true, LeastSpan: 0.05},
			},
		}
		if c.byDay[key].Priced == 0 {
			return
		}
		for _, day := range c.Days {
			key.day = day.Name
			point := chart.Point{}
			if cost := c.byDay[key].Priced; cost > 0 {
				point = chart.Point{Value: &cost, Text: render.Money(&cost)}
			}
			plot.Labels = append(plot.Labels, day.Name)
			plot.Picks = append(plot.Picks, render.ChartLink{Title: day.Name})
			plot.Series[0].Points = append(plot.Series[0].Points, point)
		}
		plots = append(plots, plot)
	}
	draw("All calls", dayOf{})
	for _, sum := range c.Models {
		draw(sum.Name, dayOf{model: sum.Name})
	}
	for _, sum := range c.Reviewers {
		draw(sum.Name, dayOf{reviewer: sum.Name})
	}
	return plots, render.Prepare(plots)
}
