package codewave

import (
	"cmp"
	"net/url"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/render"
	"quorum/backend/render/doc"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"
)

// writePages writes index.html, and a page for each author, from the whole index.
func (w *Writer) writePages(index []byte) error {
	entries := gjson.ParseBytes(index).Array()
	dateOf := func(entry gjson.Result) time.Time { return text.ParseTime(entry.Get("commitDate").Str) }
	slices.SortStableFunc(entries, func(a, b gjson.Result) int { return dateOf(b).Compare(dateOf(a)) })
	pages := map[string]doc.Document{"index.html": listOf("All commits", entries)}
	for name, own := range lo.GroupBy(entries, authorPage) {
		pages[name] = listOf(cmp.Or(own[0].Get("commitAuthor").Str, "No author"), own)
	}
	contents := map[string][]byte{}
	for name, page := range pages {
		var err error
		contents[name], err = w.HTML(page)
		if err != nil {
			return err
		}
	}
	return files.WriteAll(w.Root, contents)
}

func slugOf(name string) string {
	return cmp.Or(strings.ReplaceAll(files.Name(name), "-", "_"), "unnamed")
}

func authorPage(entry gjson.Result) string {
	return "author-" + slugOf(entry.Get("commitAuthor").Str) + ".html"
}

// listOf has no means, since a tree may hold two tools' scores, which are not on one scale.
func listOf(title string, entries []gjson.Result) doc.Document {
	table := doc.Table{Columns: append(
		[]doc.Column{{Title: "Commit"}, {Title: "Date"}, {Title: "Author"}, {Title: "Subject"}},
		render.NumericColumns("Score", "Quality", "Tests", "Complexity")...)}
	for _, entry := range entries {
		folder := entry.Get("directory").Str
		subject, _, _ := strings.Cut(entry.Get("commitMessage").Str, "\n")
		row := []doc.Cell{
			{Text: folder, Code: true, Link: "./" + url.PathEscape(folder) + "/report-enhanced.html"},
			{Text: text.ParseTime(entry.Get("commitDate").Str).Format(time.DateOnly)},
			{Text: entry.Get("commitAuthor").Str, Link: "./" + url.PathEscape(authorPage(entry))},
			{Text: subject},
		}
		for _, metric := range []card.Metric{scoreKey, card.Quality, card.Tests, card.Complexity} {
			value := entry.Get("metrics." + string(metric))
			row = append(row, doc.Cell{Text: render.Decimal(lo.Ternary(value.Type == gjson.Number, &value.Num, nil), 1)})
		}
		table.Rows = append(table.Rows, row)
	}
	return doc.Document{Kind: "Evaluated commits", Title: title, Byline: text.Count(len(entries), "commit"), Blocks: []doc.Block{table}}
}
