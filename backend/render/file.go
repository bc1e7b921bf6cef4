package render

import (
	"cmp"
	"strings"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/config"
	"quorum/backend/render/doc"
	"quorum/backend/render/markdown"
	"quorum/backend/render/pdf"
	"quorum/backend/render/webpage"
)

// Renderer writes reports as files.
type Renderer struct {
	Paths config.Paths
	Now   func() time.Time
	// Source names the repository, if there is one, in each report's header.
	Source string
}

// Format is a kind of export.
type Format string

// The formats of a report.
const (
	PDF      Format = "pdf"
	HTML     Format = "html"
	Markdown Format = "md"
	JSON     Format = "json"
)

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

// Render writes a report: its document, or its data for JSON.
func (r Renderer) Render(name string, d doc.Document, data any, style Style) (file File, err error) {
	file.Name = name + "." + string(style.Format)
	d.Made, d.Source = r.Now(), cmp.Or(d.Source, r.Source)
	switch style.Format {
	case PDF:
		file.Data, err = r.renderPDF(d, style.Paper)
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

func (r Renderer) renderPDF(d doc.Document, paperName string) ([]byte, error) {
	if paperName == "" {
		settings, err := r.Paths.Settings.Load()
		if err != nil {
			return nil, err
		}
		paperName = settings.Paper
	}
	paper, known := pdf.Papers[strings.ToLower(paperName)]
	if !known {
		return nil, fault.New(fault.Usage, "the paper must be a4 or letter, not %q", paperName)
	}
	return pdf.Render(d, paper, r.Paths.Fonts)
}
