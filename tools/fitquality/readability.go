package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/samber/lo"
	"gonum.org/v1/gonum/floats"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/grade"
)

// survey is a set of snippets that people rated. Its table has a row for each person and a column for each snippet.
type survey struct {
	name, table, snippets string
	// firstRow and firstColumn pass over headings. firstSnippet is the number in the first snippet's file name.
	firstRow, firstColumn, firstSnippet int
	// file and frame make a snippet into a source file.
	file, frame string
}

const inMethod = "class Snippet {\nvoid snippet() {\n%s\n}\n}\n"

var surveys = []survey{
	{"Scalabrino", "dataset/Dataset/scores.csv", "dataset/Dataset/Snippets", 1, 1, 1, "Snippet.java", "class Snippet {\n%s\n}\n"},
	{"Buse and Weimer", "DatasetBW/oracle.csv", "DatasetBW/snippets/java", 0, 2, 1, "Snippet.java", inMethod},
	{"Dorn, Java", "DatasetDorn/dataset/scores/java.csv", "DatasetDorn/dataset/snippets/java", 0, 1, 101, "Snippet.java", inMethod},
	{"Dorn, Python", "DatasetDorn/dataset/scores/python.csv", "DatasetDorn/dataset/snippets/python", 0, 1, 0, "snippet.py", "%s\n"},
}

// snippet is readable if it was rated above the median of its survey.
type snippet struct {
	survey   string
	measures grade.Readability
	rating   float64
	readable bool
}

func (s snippet) row() []float64 {
	return []float64{s.measures.Density, s.measures.Comments}
}

// fitReadability weighs the measures of reading, and tries the weights on each survey after fitting them to the others.
func fitReadability(folder string, source io.Writer) error {
	var snippets []snippet
	for _, s := range surveys {
		rated, err := s.read(filepath.Join(folder, "resources"))
		if err != nil {
			return err
		}
		snippets = append(snippets, rated...)
	}
	weights := fitWeights(snippets)
	for _, s := range surveys {
		own, others := lo.FilterReject(snippets, func(one snippet, _ int) bool { return one.survey == s.name })
		heldOut := fitWeights(others)
		if weights == nil || heldOut == nil {
			return errors.New("the fit to readability does not converge")
		}
		scores := lo.Map(own, func(one snippet, _ int) float64 { return floats.Dot(heldOut[1:], one.row()) })
		fmt.Printf("Readability, %s, on %d snippets: AUC %s\n", s.name, len(own), auc(scores, labelsOf(own)))
	}
	density := *stats.Median(lo.Map(snippets, func(s snippet, _ int) float64 { return s.measures.Density }))
	fmt.Fprintf(source, "\n// weights are the log odds of being rated readable, for a unit of each measure.\n")
	fmt.Fprintf(source, "var weights = Readability{Density: %.2f, Comments: %.2f}\n", weights[1], weights[2])
	fmt.Fprintf(source, "\n// typical is the median of the rated snippets.\nvar typical = Readability{Density: %.2f}\n", density)
	return nil
}

func fitWeights(snippets []snippet) []float64 {
	return stats.Logistic(lo.Map(snippets, func(s snippet, _ int) []float64 { return s.row() }), labelsOf(snippets))
}

func labelsOf(snippets []snippet) []bool {
	return lo.Map(snippets, func(s snippet, _ int) bool { return s.readable })
}

// read leaves out the snippets in which no logic is found.
func (s survey) read(folder string) ([]snippet, error) {
	rows, err := readCSV(filepath.Join(folder, s.table), ',')
	if err != nil {
		return nil, err
	}
	var snippets []snippet
	for column := s.firstColumn; column < len(rows[0]); column++ {
		data, err := os.ReadFile(filepath.Join(folder, s.snippets, fmt.Sprint(s.firstSnippet+column-s.firstColumn, ".jsnp")))
		if err != nil {
			return nil, err
		}
		measures := grade.Product(added(s.file, fmt.Sprintf(s.frame, text.Decode(data)))).Readability()
		rating := meanOfColumn(rows[s.firstRow:], column)
		if measures.Density > 0 && rating != nil {
			snippets = append(snippets, snippet{survey: s.name, measures: measures, rating: *rating})
		}
	}
	if len(snippets) == 0 {
		return nil, fmt.Errorf("%s rates no snippet", s.table)
	}
	median := *stats.Median(lo.Map(snippets, func(one snippet, _ int) float64 { return one.rating }))
	for i := range snippets {
		snippets[i].readable = snippets[i].rating > median
	}
	return snippets, nil
}

func meanOfColumn(rows [][]string, column int) *float64 {
	var ratings []float64
	for _, row := range rows {
		cell, _ := lo.Nth(row, column)
		if rating, err := strconv.ParseFloat(cell, 64); err == nil {
			ratings = append(ratings, rating)
		}
	}
	return stats.Mean(ratings)
}

// added measures the change that adds one file.
func added(name, content string) *facts.Change {
	return facts.NewReader().Read(changetest.New("Add "+name, nil, changetest.Files{"src/" + name: content}), nil)
}
