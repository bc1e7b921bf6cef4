package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/panel"
)

// measureMaintainability adds each class as a new file, and holds its card's quality against the experts' label.
// It prints totals alone, so that nothing can be tuned to a class.
func measureMaintainability(classes, experts string) error {
	const poor = 2
	rows, err := readCSV(filepath.Join(experts, "maintainability_data.csv"), ';')
	if err != nil {
		return err
	}
	var faults, lengths []float64
	var labels []bool
	for _, class := range records(rows) {
		path := filepath.Join(classes, "dataset", filepath.FromSlash(strings.ReplaceAll(class["path"], `\`, "/")))
		data, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			log.Printf("left out, since there is no such file: %s", path)
			continue
		}
		if err != nil {
			return err
		}
		measured := added(filepath.Base(path), text.Decode(data))
		reportCard, err := builtin.Evaluate(context.Background(), measured, panel.Settings{MaxRounds: 3, ConvergenceTarget: 0.75}, nil)
		if err != nil {
			return err
		}
		if quality, assessed := reportCard.Metrics.Get(card.Quality); assessed {
			faults = append(faults, -quality)
			lengths = append(lengths, float64(measured.SourceLines()))
			labels = append(labels, class.number("Overall") >= poor)
		}
	}
	fmt.Printf("Maintainability, on the %d of %d classes that have a quality: AUC %s; %s for lines alone\n",
		len(labels), len(rows)-1, auc(faults, labels), auc(lengths, labels))
	return nil
}
