package okr

import "github.com/samber/lo"

// Templates are objectives for what commits cannot show. Their key results are ticked by hand.
func Templates() []Objective {
	template := func(title string, results ...string) Objective {
		return improving(title, "", nil, results...)
	}
	return []Objective{
		template("Help a colleague grow",
			"Pair with one colleague for an hour each week",
			"Hand over one task that you would usually do yourself, and coach it through",
			"Ask them at the end of the quarter what helped, and write it down"),
		template("Review others' work well",
			"Answer each request for review within one working day",
			"Run the change, or its tests, in every review of something risky",
			"Ask three authors whether your reviews helped them"),
		template("Lead one piece of work from idea to release",
			"Write a design of two pages, and have two colleagues criticise it",
			"Cut the work into steps that can each be released",
			"A month after its release, report whether it did what it was meant to"),
		template("Learn how the product behaves in use",
			"Take a turn at support or on call",
			"Write up one incident or user's complaint, with its cause",
			"Remove the cause of one alert or question that keeps coming back"),
	}
}

// improving makes an objective. Where the measured results are too few, it takes some of the practices, which are ticked by hand.
func improving(title, why string, measured []KeyResult, practices ...string) Objective {
	objective := Objective{ID: NewID(), Title: title, Kind: Improve, Why: why, KeyResults: measured}
	for _, practice := range lo.Slice(practices, 0, fewest-len(measured)) {
		objective.KeyResults = append(objective.KeyResults, KeyResult{
			ID: NewID(), Text: practice, Metric: Manual, Steps: []string{}, Evidence: append([]string{}, lo.FirstOrEmpty(measured).Evidence...),
		})
	}
	return objective
}
