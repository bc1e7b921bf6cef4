package service

import (
	"bytes"
	"context"
	"encoding/csv"
	"strings"

	"quorum/backend/change"
	"quorum/backend/exchange"
	"quorum/backend/fault"
	"quorum/backend/files"
	"quorum/backend/render/doc"
	"quorum/backend/render/markdown"
	"quorum/backend/render/pdf"
	"quorum/backend/render/webpage"
	"quorum/backend/review/cardview"
	"quorum/backend/store"
	"quorum/backend/text"
)

// Format is a kind of export.
type Format string

// The first four formats write one report, and the others a list of cards.
const (
	PDF       Format = "pdf"
	HTML      Format = "html"
	Markdown  Format = "md"
	JSON      Format = "json"
	CSV       Format = "csv"
	Changelog Format = "changelog"
	CodeWave  Format = "codewave"
)

// Formats lists them all.
var Formats = []Format{PDF, HTML, Markdown, JSON, CSV, Changelog, CodeWave}

// ListsCards reports whether the format writes a list of cards.
func (f Format) ListsCards() bool { return f == CSV || f == Changelog || f == CodeWave }

// Style is how a report is written. An empty Paper is the one in the settings.
type Style struct {
	Format Format `json:"format"`
	Paper  string `json:"paper"`
}

// File is an export that has not been saved yet. Its name is safe to use in any folder.
type File struct {
	Name string
	Data []byte
}

// render writes a report: its document, or its data for JSON.
func (p *Project) render(name string, d doc.Document, data any, style Style) (File, error) {
	d.Source = p.name()
	return p.Service.render(name, d, data, style)
}

func (s *Service) render(name string, d doc.Document, data any, style Style) (file File, err error) {
	file.Name, d.Made = name+"."+string(style.Format), s.Now()
	switch style.Format {
	case PDF:
		file.Data, err = s.renderPDF(d, style.Paper)
	case HTML:
		file.Data, err = webpage.Render(d)
	case Markdown:
		file.Data = []byte(markdown.Render(d, 2))
	case JSON:
		file.Data, err = text.MarshalJSON(data, true)
	default:
		err = fault.New(fault.Usage, "a report is written as pdf, html, md or json, not as %q", style.Format)
	}
	return file, err
}

func (s *Service) renderPDF(d doc.Document, paperName string) ([]byte, error) {
	if paperName == "" {
		settings, err := s.Paths.Settings.Load()
		if err != nil {
			return nil, err
		}
		paperName = settings.Paper
	}
	paper, known := pdf.Papers[strings.ToLower(paperName)]
	if !known {
		return nil, fault.New(fault.Usage, "the paper must be a4 or letter, not %q", paperName)
	}
	return pdf.Render(d, paper, s.Paths.Fonts)
}

// ExportCard writes one card.
func (p *Project) ExportCard(ctx context.Context, evaluation *store.Evaluation, style Style) (file File, err error) {
	card, extent, name := evaluation.Card, cardview.Full, string(evaluation.Card.Origin)
	if card.Commit != nil {
		name = change.ShortHash(*card.Commit)
	}
	var hunks store.Diff
	switch style.Format {
	case Markdown:
		extent = cardview.Brief
	case HTML:
		if hunks, err = p.hunks(ctx, evaluation); err != nil {
			return file, err
		}
	}
	return p.render(files.Name(text.Clip(p.name(), 40), name), cardview.New(card).Document(extent, hunks), card, style)
}

// hunks is empty for a change that the repository no longer holds: the card is worth exporting without it.
func (p *Project) hunks(ctx context.Context, evaluation *store.Evaluation) (store.Diff, error) {
	if origin := evaluation.Card.Origin; origin != change.FromCommit && origin != change.FromRange {
		return p.store.Diff(ctx, evaluation.ID)
	} else if len(evaluation.Card.Files) > 0 {
		if c, err := p.read(Target{origin, evaluation.Target}); err == nil {
			return diffOf(c), nil
		}
	}
	return nil, nil
}

func diffOf(c *change.Change) store.Diff {
	diff := store.Diff{}
	for _, file := range c.Files {
		diff[file.Path] = file.SafeHunks()
	}
	return diff
}

// ExportList writes cards as CSV or as a changelog. What the list covers may be "".
func (p *Project) ExportList(cards Cards, covers string, format Format) (File, error) {
	var out bytes.Buffer
	var log exchange.Changelog
	table, count := csv.NewWriter(&out), 0
	_ = table.Write(exchange.CSVHeader) // a buffer takes all
	for evaluation, err := range cards {
		if err != nil {
			return File{}, err
		} else if count++; format == CSV {
			_ = table.Write(exchange.CSVRow(evaluation.Card))
		} else {
			log.Add(evaluation.Card)
		}
	}
	if table.Flush(); count == 0 {
		return File{}, ErrNoCards
	} else if format == CSV {
		return File{files.Name(p.name(), "cards") + ".csv", out.Bytes()}, nil
	}
	return File{files.Name(p.name(), "changelog") + ".md", []byte(markdown.Render(log.Document(strings.TrimSpace("Changes "+covers)), 2))}, nil
}

// ErrNoCards says that a list to export was empty.
var ErrNoCards = fault.New(fault.NotFound, "no card fits that choice, so nothing was written; `quorum batch` evaluates commits")
