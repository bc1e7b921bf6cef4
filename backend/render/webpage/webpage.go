// Package webpage writes a document as one HTML file that needs nothing else: no script, no font, no network.
package webpage

import (
	_ "embed"
	"fmt"
	"html/template"
	"reflect"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
)

var (
	//go:embed page.html
	source string
	//go:embed page.css
	stylesheet template.CSS
)

// figure is a drawing with the size of its box.
type figure struct {
	chart.Drawing
	Width, Height float64
}

var page = template.Must(template.New("page").Funcs(template.FuncMap{
	"stylesheet": func() template.CSS { return stylesheet },
	"palette":    func() map[chart.Ink]chart.Colour { return chart.Palette },
	"kind":       func(block doc.Block) string { return reflect.TypeOf(block).Name() },
	"odd":        func(i int) bool { return i%2 == 1 },
	"hex":        func(c chart.Colour) string { return fmt.Sprintf("#%02x%02x%02x", c[0], c[1], c[2]) },
	"tenth":      func(value float64) string { return fmt.Sprintf("%.1f", value) },
	"anchor":     func(a chart.Anchor) string { return []string{"start", "middle", "end"}[int(2*a)] },
	"side": func(op change.Op) string {
		return map[change.Op]string{change.Insert: "added", change.Remove: "removed"}[op]
	},
	"points": func(points []chart.XY) string {
		pairs := make([]string, len(points))
		for i, point := range points {
			pairs[i] = fmt.Sprintf("%.1f,%.1f", point.X, point.Y)
		}
		return strings.Join(pairs, " ")
	},
	"plot": func(c chart.Chart, perRow int) figure {
		width, height := 560/float64(perRow), []float64{140, 125, 100}[min(perRow, 3)-1]
		height = c.Height(width, height)
		return figure{c.Draw(width, height), width, height}
	},
}).Parse(source))

// Render writes the page.
func Render(d doc.Document) ([]byte, error) {
	var out strings.Builder
	if err := page.Execute(&out, d); err != nil {
		return nil, fmt.Errorf("write the HTML: %w", err)
	}
	return []byte(text.Printable(out.String())), nil
}
