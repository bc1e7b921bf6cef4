// Package exchange writes cards as files to hand on, and imports other tools' folders.
package exchange

import (
	"bytes"
	"context"
	"encoding/csv"
	"strings"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/render/markdown"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
	"quorum/backend/review/cardview"
)

// The formats of a list of cards.
const (
	CSV       render.Format = "csv"
	Changelog render.Format = "changelog"
	CodeWave  render.Format = "codewave"
)

// Exporter writes one repository's cards.
type Exporter struct {
	Repo     *repository.Repository
	Cards    cards.Store
	History  *history.History
	Renderer render.Renderer
	Trees    TreeWriter
	Now      func() time.Time
}

// Formats lists them all.
var Formats = []render.Format{render.PDF, render.HTML, render.Markdown, render.JSON, CSV, Changelog, CodeWave}

// ListsCards reports whether the format writes a list of cards.
func ListsCards(f render.Format) bool {
	return f == CSV || f == Changelog || f == CodeWave
}

// Card writes one card.
func (e Exporter) Card(ctx context.Context, evaluation *cards.Evaluation, style render.Style) (file render.File, err error) {
	card, extent, name := evaluation.Card, cardview.Full, string(evaluation.Card.Origin)
	if card.Commit != nil {
		name = change.ShortHash(*card.Commit)
	}
	var hunks cards.Diff
	switch style.Format {
	case render.Markdown:
		extent = cardview.Brief
	case render.HTML:
		hunks, err = e.hunks(ctx, evaluation)
		if err != nil {
			return file, err
		}
	}
	return e.Renderer.Render(files.Name(text.Clip(e.Repo.Name(), 40), name), cardview.New(card).Document(extent, hunks), card, style)
}

// hunks is empty for a change that the repository no longer holds: the card is worth exporting without it.
func (e Exporter) hunks(ctx context.Context, evaluation *cards.Evaluation) (cards.Diff, error) {
	target, isInGit := repository.TargetOf(evaluation.Card, evaluation.Target)
	if !isInGit {
		return e.Cards.Diff(ctx, evaluation.ID)
	}
	if len(evaluation.Card.Files) > 0 {
		if c, err := e.Repo.Read(target); err == nil {
			return cards.DiffOf(c), nil
		}
	}
	return nil, nil
}

// List writes cards as CSV or as a changelog. What the list covers may be "".
func (e Exporter) List(cards cards.List, covers string, format render.Format) (render.File, error) {
	var out bytes.Buffer
	var log changelog
	table, count := csv.NewWriter(&out), 0
	_ = table.Write(CSVHeader) // a buffer takes all
	for evaluation, err := range cards {
		if err != nil {
			return render.File{}, err
		}
		count++
		if format == CSV {
			_ = table.Write(csvRow(evaluation.Card))
		} else {
			log.Add(evaluation.Card)
		}
	}
	table.Flush()
	if count == 0 {
		return render.File{}, ErrNoCards
	}
	if format == CSV {
		return render.File{Name: files.Name(e.Repo.Name(), "cards") + ".csv", Data: out.Bytes()}, nil
	}
	return render.File{
		Name: files.Name(e.Repo.Name(), "changelog") + ".md",
		Data: []byte(markdown.Render(log.Document(strings.TrimSpace("Changes "+covers)), 2)),
	}, nil
}

// ErrNoCards says that a list to export was empty.
var ErrNoCards = fault.WithRemedy(
	fault.New(fault.NotFound, "no card fits that choice, so nothing was written"),
	fault.ShowCommits, "`quorum batch` evaluates commits")
