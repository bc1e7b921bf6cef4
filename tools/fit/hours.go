package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"quorum/backend/base/stats"
	"quorum/backend/card"
)

// issue is one row of hours.csv, with its commits summed.
type issue struct {
	project                  string
	logged, estimated, added float64
}

func (s *study) hours(rows []row) (err error) {
	issues := make([]issue, len(rows))
	var logged, estimated, added []float64
	for i, row := range rows {
		issues[i], err = s.readIssue(row)
		if err != nil {
			return err
		}
		logged = append(logged, issues[i].logged)
		estimated = append(estimated, issues[i].estimated)
		added = append(added, issues[i].added)
	}
	var held, heldUnseen float64
	for _, one := range issues {
		low, high := card.HoursRange(one.estimated)
		held += stats.Indicator(low <= one.logged && one.logged <= high)
		low, _, high = ratios(slices.DeleteFunc(slices.Clone(issues), func(other issue) bool { return other.project == one.project }))
		heldUnseen += stats.Indicator(low*one.estimated <= one.logged && one.logged <= high*one.estimated)
	}
	low, median, high := ratios(issues)
	count := float64(len(issues))
	fmt.Printf("Hours, on %d issues. Spearman: %.3f for the estimates, %.3f for lines added.\n",
		len(issues), stats.Spearman(estimated, logged), stats.Spearman(added, logged))
	fmt.Printf("Median of logged over estimated: %.2f.\n", median)
	fmt.Printf("The range holds %.1f%%, and %.1f%% when fitted without the issue's project.\n", 100*held/count, 100*heldUnseen/count)
	return s.save("backend/card/hours_fit.go", fmt.Sprintf(`package card

const (
// HoursFactor brings the built-in reviewers' actual times to the median of logged hours.
HoursFactor = %.2f
// A tenth of logged hours lie under hoursLow times the estimate, and a tenth over hoursHigh times it.
hoursLow, hoursHigh = %.2f, %.1f
)
`, card.HoursFactor*median, low/median, high/median))
}

func (s *study) readIssue(row row) (one issue, err error) {
	one.project = row["repo"]
	one.logged, err = strconv.ParseFloat(row["hours"], 64)
	if err != nil {
		return one, fmt.Errorf("hours.csv, %s: %w", row["issue"], err)
	}
	for _, hash := range strings.Fields(row["commits"]) {
		_, reportCard, err := s.evaluate(one.project, hash)
		if err != nil {
			return one, err
		}
		estimate, _ := reportCard.Metrics.Get(card.ActualTime)
		one.estimated += estimate
		for _, file := range reportCard.Files {
			one.added += float64(file.Added)
		}
	}
	return one, nil
}

// ratios gives the 10th, 50th and 90th percentiles of logged over estimated hours.
func ratios(issues []issue) (low, median, high float64) {
	var all []float64
	for _, one := range issues {
		if one.estimated > 0 {
			all = append(all, one.logged/one.estimated)
		}
	}
	if len(all) == 0 {
		return 1, 1, 1
	}
	slices.Sort(all)
	at := func(share float64) float64 { return stat.Quantile(share, stat.Empirical, all, nil) }
	return at(0.1), at(0.5), at(0.9)
}
