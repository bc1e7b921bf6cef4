package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/card"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/facts"
)

// buckets are the estimates of ideal-hours.csv, and bucketEnds the hours that part them.
var (
	buckets    = []string{"<15 min", "15 min - 1 hour", "1-4 hours", ">4 hours"}
	bucketEnds = []float64{0.25, 1, 4}
)

// task is one row of ideal-hours.csv.
type task struct {
	project string
	bucket  int
	size    builtin.TaskSize
	// lines counts the source lines added and deleted.
	lines float64
	// onCard is the ideal time by the constants in the source.
	onCard float64
}

func (s *study) idealTime(rows []row) error {
	var tasks []task
	for _, row := range rows {
		one, err := s.readTask(row)
		if err != nil {
			return err
		}
		tasks = append(tasks, one)
	}
	fmt.Println("| | Changes | Spearman | Of changed source lines | In the right bucket |\n|---|---|---|---|---|")
	for _, project := range lo.Uniq(lo.Map(tasks, func(t task, _ int) string { return t.project })) {
		own, others := lo.FilterReject(tasks, func(t task, _ int) bool { return t.project == project })
		curves, err := fitCurves(others)
		if err != nil {
			return err
		}
		printIdeal(project+", fitted without it", own, func(t task) float64 { return curves.Hours(t.size) })
	}
	printIdeal("All, as on the cards", tasks, func(t task) float64 { return t.onCard })
	curves, err := fitCurves(tasks)
	if err != nil {
		return err
	}
	return s.save("backend/evaluation/builtin/ideal_fit.go", fmt.Sprintf(`package builtin

import "quorum/backend/evaluation/facts"

var idealCurves = IdealCurves{
ByScope: facts.TimeCurve{QuarterHour: %.1f, OneHour: %.1f},
ByEffort: facts.TimeCurve{QuarterHour: %.1f, OneHour: %.1f},
}
`, curves.ByScope.QuarterHour, curves.ByScope.OneHour, curves.ByEffort.QuarterHour, curves.ByEffort.OneHour))
}

func (s *study) readTask(row row) (task, error) {
	one := task{project: row["repository"], bucket: slices.Index(buckets, row["estimate"])}
	if one.bucket < 0 {
		return one, fmt.Errorf("ideal-hours.csv: unknown estimate %q", row["estimate"])
	}
	measured, reportCard, err := s.evaluate(one.project, row["commit"])
	if err != nil {
		return one, err
	}
	one.size = builtin.SizeOf(measured)
	one.onCard, _ = reportCard.Metrics.Get(card.IdealTime)
	for _, file := range measured.Files {
		if file.Kind == facts.Source {
			added, deleted := file.Counts()
			one.lines += float64(added + deleted)
		}
	}
	return one, nil
}

func fitCurves(tasks []task) (builtin.IdealCurves, error) {
	byScope, scopeErr := fitCurve(tasks, func(t task) float64 { return t.size.Scope })
	byEffort, effortErr := fitCurve(tasks, func(t task) float64 { return t.size.Effort })
	return builtin.IdealCurves{ByScope: byScope, ByEffort: byEffort}, errors.Join(scopeErr, effortErr)
}

// fitCurve finds the sizes that put as many tasks under a quarter of an hour, and under an hour, as the labels do.
// A regression would draw the estimates toward the middle, and call hardly any task quick.
func fitCurve(tasks []task, size func(task) float64) (facts.TimeCurve, error) {
	sizes := lo.Map(tasks, func(t task, _ int) float64 { return size(t) })
	slices.Sort(sizes)
	quick := lo.CountBy(tasks, func(t task) bool { return t.bucket == 0 })
	short := lo.CountBy(tasks, func(t task) bool { return t.bucket <= 1 })
	if short == len(tasks) || sizes[quick] == sizes[short] {
		return facts.TimeCurve{}, errors.New("the labels are too few to fit ideal time")
	}
	return facts.TimeCurve{QuarterHour: sizes[quick], OneHour: sizes[short]}, nil
}

func printIdeal(name string, tasks []task, estimate func(task) float64) {
	var estimates, lines, labels []float64
	right := 0.0
	for _, t := range tasks {
		hours := estimate(t)
		estimates = append(estimates, hours)
		lines = append(lines, t.lines)
		labels = append(labels, float64(t.bucket))
		right += stats.Indicator(t.bucket == lo.CountBy(bucketEnds, func(end float64) bool { return hours >= end }))
	}
	fmt.Printf("| %s | %d | %.3f | %.3f | %.1f%% |\n",
		name, len(tasks), stats.Spearman(estimates, labels), stats.Spearman(lines, labels), 100*right/float64(len(tasks)))
}
