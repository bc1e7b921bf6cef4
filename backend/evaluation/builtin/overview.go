package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/secrets"
	"quorum/backend/text"
)

// Overview states what a change does, from the diff alone.
func Overview(measured *facts.Change) panel.Overview {
	const maxFiles, maxBreaks = 8, 8
	overview := panel.Overview{Details: details(measured), KeyChanges: []string{}, Breaking: []string{}}
	files := slices.Clone(measured.Worked)
	order := []facts.Kind{facts.Source, facts.Test, facts.Config, facts.Docs}
	slices.SortStableFunc(files, func(a, b *facts.File) int {
		return cmp.Or(slices.Index(order, a.Kind)-slices.Index(order, b.Kind), workIn(b)-workIn(a))
	})
	for _, file := range files[:min(len(files), maxFiles)] {
		overview.KeyChanges = append(overview.KeyChanges, text.Code(file.Path)+": "+describeFile(measured, file))
	}
	if len(files) > maxFiles {
		overview.KeyChanges = append(overview.KeyChanges, text.Count(len(files)-maxFiles, "more file")+" with smaller changes")
	}
	var renames []string
	for _, file := range measured.Files {
		if file.Status == change.Renamed {
			renames = append(renames, text.Code(file.OldPath)+" to "+text.Code(file.Path))
		}
	}
	if len(renames) > 0 {
		overview.KeyChanges = append(overview.KeyChanges, "Renames "+text.List(renames, 2))
	}
	broken := measured.BrokenSurface()
	for _, surface := range broken[:min(len(broken), maxBreaks)] {
		overview.Breaking = append(overview.Breaking, surface.Describe())
	}
	if len(broken) > maxBreaks {
		overview.Breaking = append(overview.Breaking, text.Count(len(broken)-maxBreaks, "more public name")+" removed or changed")
	}
	if _, note, declared := strings.Cut(measured.Change.Commit.Body(), "BREAKING CHANGE:"); declared {
		note, _, _ = strings.Cut(strings.TrimSpace(note), "\n")
		overview.Breaking = append(overview.Breaking, "The message declares a breaking change: "+text.Clip(secrets.Mask(note), 200))
	}
	if overview.Summary = text.Clip(secrets.Mask(measured.Change.Commit.Subject()), 300); overview.Summary == "" {
		overview.Summary = "Changes to " + fileNames(measured.Files)
	}
	return overview
}

func workIn(file *facts.File) int { return len(file.After.Changed) + len(file.Before.Changed) }

func details(measured *facts.Change) string {
	counts, added, deleted, uncounted := map[facts.Kind]int{}, 0, 0, 0
	for _, file := range measured.Files {
		if !file.Counted() {
			uncounted++
			continue
		}
		plus, minus := file.Counts()
		counts[file.Kind]++
		added, deleted = added+plus, deleted+minus
	}
	var kinds []string
	for _, kind := range []facts.Kind{facts.Source, facts.Test, facts.Docs, facts.Config} {
		if counts[kind] > 0 {
			kinds = append(kinds, text.Count(counts[kind], string(kind)+" file"))
		}
	}
	sentences := []string{fmt.Sprintf("A %s that adds %s and deletes %s in %s.", measured.Message.Intent, text.Count(added, "line"), text.Number(deleted), text.List(kinds, 4))}
	if commits := measured.Change.CommitCount; commits > 1 {
		sentences = append(sentences, fmt.Sprintf("Its %d commits are taken as one change.", commits))
	}
	if moved, reformatted := measured.SetAside(); moved+reformatted > 0 {
		sentences = append(sentences, fmt.Sprintf("Of the added lines, %s only moved or changed layout.", text.Number(moved+reformatted)))
	}
	if uncounted > 0 {
		sentences = append(sentences, fmt.Sprintf("Not counted: %s.", text.Count(uncounted, "other file")))
	}
	return strings.Join(sentences, " ")
}

// describeFile names what was added, changed and removed in a file, or else counts its lines.
func describeFile(measured *facts.Change, file *facts.File) string {
	names := map[string][]string{}
	note := func(verb, name string) {
		if name = text.Code(name); !slices.Contains(names[verb], name) {
			names[verb] = append(names[verb], name)
		}
	}
	functions := slices.Clone(file.Functions)
	slices.SortStableFunc(functions, func(a, b facts.FunctionChange) int { return b.Written + b.Removed - a.Written - a.Removed })
	for _, fn := range functions {
		switch version := cmp.Or(fn.After, fn.Before); {
		case version.Name == "" || version.Parent >= 0 && !version.Test && (fn.Before == nil || fn.After == nil) || strings.HasPrefix(fn.Name, "describe("):
		case fn.Before == nil:
			note("adds", fn.Name)
		case fn.After == nil:
			note("removes", fn.Name)
		default:
			note("changes", fn.Name)
		}
	}
	for _, dependency := range measured.Dependencies {
		if dependency.File == file && dependency.Removed {
			note("drops the dependency", dependency.Name)
		} else if dependency.File == file {
			note("adds the dependency", dependency.Name)
		}
	}
	var parts []string
	if file.Status == change.Added || file.Status == change.Deleted {
		parts = append(parts, map[change.Status]string{change.Added: "new file", change.Deleted: "deleted"}[file.Status])
	}
	for _, verb := range []string{"adds", "changes", "removes", "adds the dependency", "drops the dependency"} {
		if len(names[verb]) > 0 && file.Status != change.Deleted {
			parts = append(parts, verb+" "+text.List(names[verb], 3))
		}
	}
	if len(names) == 0 {
		if file.Kind == facts.Source && !file.IsCode() {
			parts = append(parts, "comments only")
		}
		added, deleted := file.Counts()
		parts = append(parts, fmt.Sprintf("%s added, %s deleted", text.Count(added, "line"), text.Number(deleted)))
	}
	return strings.Join(parts, "; ")
}
