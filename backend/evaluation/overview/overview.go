// Package overview says what a change does, in the code's own names. It states facts of the diff, and no opinion.
package overview

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
)

// Of describes a change: its surface and behaviour first, and its size last.
func Of(measured *facts.Change) card.Overview {
	files := describeFiles(measured)
	overview := card.Overview{
		Summary:    text.Clip(secrets.Mask(measured.Change.Commit.Subject()), 300),
		Details:    strings.Join(append(highlights(measured, files), size(measured)...), " "),
		KeyChanges: keyChanges(measured, files),
		Breaking:   breakingChanges(measured),
	}
	if overview.Summary == "" {
		names := lo.Map(measured.Files, func(file *facts.File, _ int) string { return text.FileName(file.Path) })
		overview.Summary = "Changes to " + text.List(names, 3)
	}
	return overview
}

func breakingChanges(measured *facts.Change) []string {
	const shown = 8
	breaking := []string{}
	broken := measured.BrokenSurface()
	for _, surface := range broken[:min(len(broken), shown)] {
		breaking = append(breaking, surface.Describe())
	}
	if len(broken) > shown {
		breaking = append(breaking, text.Count(len(broken)-shown, "more public name")+" removed or changed")
	}
	_, note, declared := strings.Cut(measured.Change.Commit.Body(), "BREAKING CHANGE:")
	if declared {
		note, _, _ = strings.Cut(strings.TrimSpace(note), "\n")
		breaking = append(breaking, "The message declares a breaking change: "+text.Clip(secrets.Mask(note), 200))
	}
	return breaking
}

var kindsInOrder = []facts.Kind{facts.Source, facts.Test, facts.Config, facts.Docs}

func size(measured *facts.Change) []string {
	counts, added, deleted, uncounted := map[facts.Kind]int{}, 0, 0, 0
	for _, file := range measured.Files {
		if !file.Counted() {
			uncounted++
			continue
		}
		plus, minus := file.Counts()
		counts[file.Kind]++
		added += plus
		deleted += minus
	}
	var kinds []string
	for _, kind := range kindsInOrder {
		if counts[kind] > 0 {
			kinds = append(kinds, text.Count(counts[kind], string(kind)+" file"))
		}
	}
	sentences := []string{fmt.Sprintf("In all, this %s %s in %s.",
		measured.Message.Intent, describeLines(added, deleted), text.List(kinds, len(kinds)))}
	if commits := measured.Change.CommitCount; commits > 1 {
		sentences = append(sentences, fmt.Sprintf("Its %d commits are taken as one change.", commits))
	}
	moved, reformatted := measured.SetAside()
	if 10*(moved+reformatted) > added {
		sentences = append(sentences, fmt.Sprintf("Of the added lines, %s only moved or changed layout.", text.Number(moved+reformatted)))
	}
	if uncounted > 0 {
		sentences = append(sentences, fmt.Sprintf("Not counted: %s.", text.Count(uncounted, "other file")))
	}
	return sentences
}

func describeLines(added, deleted int) string {
	switch {
	case added == 0 && deleted == 0:
		return "changes no line"
	case deleted == 0:
		return "adds " + text.Count(added, "line")
	case added == 0:
		return "deletes " + text.Count(deleted, "line")
	}
	return "adds " + text.Count(added, "line") + " and deletes " + text.Number(deleted)
}
