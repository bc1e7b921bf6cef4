package exchange

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/config"
	"quorum/backend/exchange/codewave"
	"quorum/backend/growth"
	"quorum/backend/render"
	"quorum/backend/render/doc"
	"quorum/backend/review/cards"
	"quorum/backend/review/cardview"
	"quorum/backend/scanner"
)

// TreeWriter writes CodeWave's tree of folders.
type TreeWriter struct {
	Paths    config.Paths
	Renderer render.Renderer
}

// TreeResult says what was written into CodeWave's tree.
type TreeResult struct {
	Path    string `json:"path"`
	Written int    `json:"written"`
	// Unreviewed counts the skipped and failed cards, which get no folder.
	Unreviewed int `json:"unreviewed"`
}

// Sentence words the result.
func (r TreeResult) Sentence() string {
	sentence := "Wrote " + text.Count(r.Written, "folder") + " in " + text.Code(r.Path) + "."
	if r.Unreviewed > 0 {
		sentence += " Left out, as skipped or failed: " + text.Number(r.Unreviewed) + "."
	}
	return sentence
}

// OutputDirectory is the setting of that name, or "". A relative one starts at the given folder.
func (t TreeWriter) OutputDirectory(base string) (string, error) {
	settings, err := t.Paths.Settings.Load()
	if directory := settings.OutputDirectory; directory != "" && !filepath.IsAbs(directory) {
		return filepath.Join(base, directory), err
	}
	return settings.OutputDirectory, err
}

// WriteFileTree is WriteTree for the card of a diff file that belongs to no repository.
func (t TreeWriter) WriteFileTree(root, path string, reportCard *card.Card) (TreeResult, error) {
	c, err := scanner.ReadPatch(path)
	if err != nil || !codewave.Writable(reportCard) {
		return TreeResult{Path: root, Unreviewed: 1}, err
	}
	writer := t.writerIn(root)
	err = t.addFolder(&writer, filepath.Base(path), c.Identity(), []*card.Card{reportCard}, cards.DiffOf(c))
	closeErr := writer.Close()
	return TreeResult{Path: root, Written: 1}, cmp.Or(err, closeErr)
}

func (t TreeWriter) addFolder(writer *codewave.Writer, source, key string, cards []*card.Card, hunks cards.Diff) error {
	view := cardview.New(cards[len(cards)-1])
	d := view.Document(cardview.Full, hunks)
	d.Source = source
	page, pageErr := t.draw(d, render.HTML)
	conversation, err := t.draw(view.Conversation(), render.Markdown)
	if err := cmp.Or(pageErr, err); err != nil {
		return err
	}
	return writer.Add(codewave.Folder{
		Key:          key,
		Cards:        cards,
		HTML:         page,
		Summary:      []byte(view.Summary()),
		Conversation: conversation,
		Diff:         unifiedDiff(view.Card.Files, hunks),
	})
}

func (t TreeWriter) writerIn(root string) codewave.Writer {
	return codewave.Writer{Root: root, HTML: func(d doc.Document) ([]byte, error) { return t.draw(d, render.HTML) }}
}

func (t TreeWriter) draw(d doc.Document, format render.Format) ([]byte, error) {
	file, err := t.Renderer.Render("", d, nil, render.Style{Format: format})
	return file.Data, err
}

// WriteTree writes cards as CodeWave's tree. The folders written before an error stay, and are indexed.
func (e Exporter) WriteTree(ctx context.Context, root string, cards cards.List) (result TreeResult, err error) {
	writer := e.Trees.writerIn(root)
	defer func() { err = cmp.Or(err, writer.Close()) }()
	result.Path = root
	for evaluation, err := range cards {
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return result, err
		}
		if !codewave.Writable(evaluation.Card) {
			result.Unreviewed++
			continue
		}
		hunks, diffErr := e.hunks(ctx, evaluation)
		earlier, historyErr := e.earlierCards(ctx, evaluation)
		if err := errors.Join(diffErr, historyErr); err != nil {
			return result, err
		}
		if err := e.Trees.addFolder(&writer, e.Repo.Name(), evaluation.Target, append(earlier, evaluation.Card), hunks); err != nil {
			return result, err
		}
		result.Written++
	}
	return result, nil
}

// earlierCards are by the same engine, since one history must not mix scales. They are oldest first.
func (e Exporter) earlierCards(ctx context.Context, of *cards.Evaluation) (cards []*card.Card, err error) {
	history, err := e.Cards.AllOf(ctx, e.Repo.ID, of.Target)
	for _, past := range slices.Backward(history) {
		if past.ID == of.ID {
			break
		}
		if past.Engine == of.Engine && past.Status == card.Evaluated {
			evaluation, err := e.History.Card(ctx, past.ID)
			if err != nil {
				return nil, err
			}
			cards = append(cards, evaluation.Card)
		}
	}
	return cards, err
}

// WritePlans writes fresh drafts into CodeWave's tree: the one given, or else the one in the settings, if there is one.
func (e Exporter) WritePlans(root string, drafts []growth.OKRs) error {
	directory, err := e.Trees.OutputDirectory(e.Repo.Root())
	for _, draft := range drafts {
		root = cmp.Or(root, directory)
		if err == nil && root != "" && len(draft.Objectives) > 0 {
			err = e.writePlan(root, draft)
		}
	}
	return err
}

func (e Exporter) writePlan(root string, draft growth.OKRs) error {
	d := doc.Document{Kind: "OKRs", Source: e.Repo.Name(), Title: draft.Label, Byline: draft.Title()}
	d.Add(render.Prose(draft.Narrative))
	d.Add(draft.Blocks()...)
	page, pageErr := e.Trees.draw(d, render.HTML)
	markdown, err := e.Trees.draw(d, render.Markdown)
	if err := cmp.Or(pageErr, err); err != nil {
		return err
	}
	return codewave.WritePlan(
		root,
		draft.Author,
		draft.Label,
		draft.Plan,
		*draft.Profile,
		map[string][]byte{"html": page, "md": markdown},
		e.Now(),
	)
}
