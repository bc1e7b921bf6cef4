package main

import (
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/evaluation/grade"
)

const (
	longMethods  = "DataSet_Long Method - Round 3.xlsx"
	largeClasses = "DataSet_Large Class - Round 3.xlsx"
)

// curves names, for each of the grade's curves, the published measure that is nearest to ours.
var curves = []struct{ name, workbook, column, meaning string }{
	{"functionLength", longMethods, "MELOC", "a method's effective lines"},
	{"functionBranches", longMethods, "CYCLO_SWITCH", "a method's cyclomatic complexity, a switch counting once"},
	{"functionNesting", longMethods, "MMNB", "a method's deepest nesting"},
	{"classLength", largeClasses, "CELOC", "a class's effective lines"},
	{"classPaths", largeClasses, "WMC", "the sum of a class's methods' cyclomatic complexity"},
}

// fitSmells fits each curve to Clean CaDET's severities, and measures it on each project after fitting it to the others.
func fitSmells(folder string, source io.Writer) error {
	for _, c := range curves {
		rows, err := readWorkbook(filepath.Join(folder, "Dataset", c.workbook))
		if err != nil {
			return err
		}
		samples := records(rows)
		curve, err := fitCurve(samples, c.column)
		if err != nil {
			return err
		}
		var scores []float64
		var labels []bool
		for project, own := range lo.GroupBy(samples, func(r record) string { return r["Project Link"] }) {
			heldOut, err := fitCurve(lo.Reject(samples, func(r record, _ int) bool { return r["Project Link"] == project }), c.column)
			if err != nil {
				return err
			}
			for _, sample := range own {
				scores = append(scores, heldOut.Severity(sample.number(c.column)))
				labels = append(labels, sample.number("Final annotation") > 0)
			}
		}
		fmt.Printf("%s, on %d samples: AUC %s. Each degree becomes likelier than not at", c.name, len(samples), auc(scores, labels))
		fmt.Fprintf(source, "\n// %s is fitted to %s.\nvar %s = Curve{", c.name, c.meaning, c.name)
		for _, degree := range curve {
			fmt.Printf(" %.0f", math.Expm1(-degree.Intercept/degree.Slope))
			fmt.Fprintf(source, "{%.2f, %.2f},", degree.Intercept, degree.Slope)
		}
		fmt.Println()
		fmt.Fprintln(source, "}")
	}
	return nil
}

func fitCurve(samples []record, column string) (grade.Curve, error) {
	var curve grade.Curve
	if len(samples) == 0 {
		return curve, fmt.Errorf("there are no samples of %s", column)
	}
	sizes := lo.Map(samples, func(r record, _ int) []float64 { return []float64{math.Log1p(float64(r.number(column)))} })
	for degree := range curve {
		fitted := stats.Logistic(sizes, lo.Map(samples, func(r record, _ int) bool { return r.number("Final annotation") > degree }))
		if fitted == nil {
			return curve, fmt.Errorf("the fit to %s does not converge", column)
		}
		curve[degree].Intercept, curve[degree].Slope = fitted[0], fitted[1]
	}
	return curve, nil
}

// number is 0 for a cell that holds none.
func (r record) number(column string) int {
	value, _ := strconv.Atoi(r[column])
	return value
}

// measureLengths checks on MLCQ's reviews that length is what makes a long method and a large class in Java too.
// Its table has each sample's extent in lines, and no source.
func measureLengths(folder string) error {
	rows, err := readCSV(filepath.Join(folder, "script", "dataset", "RepresentativeSubset.csv"), ';')
	if err != nil {
		return err
	}
	for _, smell := range []string{"long method", "blob"} {
		reviews := lo.Filter(records(rows), func(r record, _ int) bool { return r["smell"] == smell })
		lines := lo.Map(reviews, func(r record, _ int) float64 { return float64(r.number("end_line") - r.number("start_line") + 1) })
		smelly := lo.Map(reviews, func(r record, _ int) bool { return r["severity"] != "none" })
		fmt.Printf("MLCQ's %s, on %d reviews: AUC %s for length alone\n", smell, len(reviews), auc(lines, smelly))
	}
	return nil
}
