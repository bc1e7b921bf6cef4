package main

import (
	"testing"

	"quorum/backend/evaluation/facts"
)

func TestACurveFillsEachBucketAsTheLabelsDo(t *testing.T) {
	var tasks []task
	for i, bucket := range []int{0, 1, 0, 1, 1, 2, 1, 2, 2, 3} {
		tasks = append(tasks, task{bucket: bucket, lines: float64(i * i)})
	}
	lines := func(t task) float64 { return t.lines }
	curve, err := fitCurve(tasks, lines)
	if want := (facts.TimeCurve{QuarterHour: 4, OneHour: 36}); err != nil || curve != want {
		t.Errorf("got %v and %v, want %v", curve, err, want)
	}
	_, err = fitCurve(tasks[:2], lines)
	if err == nil {
		t.Error("it fitted a curve to tasks that all take under an hour")
	}
}
