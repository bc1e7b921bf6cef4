// Package pdf sets a document on pages. It lays everything out first, and uses gopdf only to write the result.
package pdf

import (
	"errors"
	"fmt"
	"image"
	imagedraw "image/draw"
	"image/png"
	"slices"
	"strings"

	"github.com/signintech/gopdf"

	"quorum/backend/base/text"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

// Paper is a size of page, in points.
type Paper struct{ Width, Height float64 }

// Papers are the sizes on offer, by name.
var Papers = map[string]Paper{"a4": {595.28, 841.89}, "letter": {612, 792}}

const margin, topMargin, bottomMargin = 50, 62, 56

// Render writes a PDF. Characters that the bundled fonts lack are sought in the given folders.
func Render(d doc.Document, paper Paper, fontFolders []string) ([]byte, error) {
	fonts, err := bundled()
	if err != nil {
		return nil, fmt.Errorf("read the bundled fonts: %w", err)
	}
	borrowing := &shaper{system: systemFonts{folders: fontFolders}}
	body := column{&fontSet{bundled: fonts, shaper: borrowing, found: map[glyph]glyph{}}, margin, paper.Width - 2*margin, 6}
	head := slices.Concat(
		body.text(span{d.Title, titleStyle}),
		[]strip{gap(2)},
		body.caption(d.Byline, bodyStyle.in(chart.Muted)),
		[]strip{gap(10)},
	)
	head[0].bookmark = text.Clip(d.Title, 80)
	pages := paginate(append(head, body.blocks(d.Blocks)...), paper.Height-topMargin-bottomMargin)
	margins := make([]strip, len(pages))
	for i := range pages {
		margins[i] = body.margins(d, paper, i+1, len(pages))
	}

	w := &writer{unembedded: borrowing.fontFiles()}
	w.Start(gopdf.Config{PageSize: gopdf.Rect{W: paper.Width, H: paper.Height}})
	w.SetInfo(
		gopdf.PdfInfo{Title: text.Printable(d.Title), Subject: text.Printable(d.Kind + ", " + d.Source), Creator: "Quorum", CreationDate: d.Made},
	)
	for i, page := range pages {
		w.AddPage()
		w.paint(margins[i], 0)
		top := float64(topMargin)
		for _, s := range page {
			w.paint(s, top)
			top += s.height
		}
	}
	data, err := w.GetBytesPdfReturnErr()
	err = errors.Join(w.err, err)
	if err != nil {
		return nil, fmt.Errorf("write the PDF: %w", err)
	}
	return data, nil
}

// margins is a page's running header and its footer.
func (c column) margins(d doc.Document, paper Paper, page, pages int) (s strip) {
	const header = 36
	small, right, footer := style{regular, 7.5, chart.Muted}, c.left+c.width, paper.Height-30
	source := c.clip(c.width/2, span{d.Source + "  ·  " + d.Kind, style{bold, small.size, small.ink}})
	s.put(source, c.left, header, chart.Start)
	if page > 1 {
		s.put(c.clip(c.width-source.width-24, span{d.Title, small}), right, header, chart.End)
	}
	s.draw(0, header+6, c.rule(0).paths...)
	s.put(c.set(span{"Made by Quorum on " + d.Made.Format("2 January 2006"), small}), c.left, footer, chart.Start)
	s.put(c.set(span{fmt.Sprintf("Page %d of %d", page, pages), small}), right, footer, chart.End)
	return s
}

// writer remembers the first error, so that Render checks once.
type writer struct {
	gopdf.GoPdf
	// unembedded has the files of the fonts that no text has used so far.
	unembedded map[face][]byte
	err        error
}

func (w *writer) paint(s strip, top float64) {
	if s.bookmark != "" {
		w.SetY(top)
		w.AddOutlineWithPosition(text.Printable(s.bookmark))
	}
	for _, path := range s.paths {
		w.path(path, top)
	}
	for _, r := range s.runs {
		if w.err == nil {
			w.err = w.write(r, top)
		}
	}
}

func (w *writer) path(path chart.Path, top float64) {
	points := make([]gopdf.Point, len(path.Points))
	for i, point := range path.Points {
		points[i] = gopdf.Point{X: point.X, Y: point.Y + top}
	}
	if path.Width == 0 {
		w.SetFillColor(path.Colour[0], path.Colour[1], path.Colour[2])
		w.Polygon(points, "F")
		return
	}
	w.SetStrokeColor(path.Colour[0], path.Colour[1], path.Colour[2])
	w.SetLineWidth(path.Width)
	w.SetLineType("solid")
	if path.Dashed {
		w.SetCustomLineType([]float64{3, 2}, 0)
	}
	for i, to := range points[1:] {
		w.Line(points[i].X, points[i].Y, to.X, to.Y)
	}
}

func (w *writer) write(r run, top float64) error {
	if data, isNew := w.unembedded[r.face]; isNew {
		if err := w.AddTTFFontData(string(r.face), data); err != nil {
			return err
		}
		delete(w.unembedded, r.face)
	}
	if r.picture != "" {
		if err := w.picture(r, top); err != nil {
			return err
		}
	}
	if err := w.SetFont(string(r.face), "", r.size); err != nil {
		return err
	}
	colour := r.ink.Solid()
	w.SetTextColor(colour[0], colour[1], colour[2])
	w.SetXY(r.at.X, r.at.Y+top)
	return w.Text(r.text)
}

// picture is a little larger than the letters, as in the fonts that have them.
func (w *writer) picture(r run, top float64) error {
	const side, aboveBaseline = 1.15, 0.93
	decoded, err := png.Decode(strings.NewReader(r.picture))
	if err != nil {
		return err
	}
	// gopdf loses the transparency of a PNG with a palette.
	full := image.NewNRGBA(decoded.Bounds())
	imagedraw.Draw(full, full.Rect, decoded, full.Rect.Min, imagedraw.Src)
	return w.ImageFrom(full, r.at.X, r.at.Y+top-aboveBaseline*r.size, &gopdf.Rect{W: side * r.size, H: side * r.size})
}
