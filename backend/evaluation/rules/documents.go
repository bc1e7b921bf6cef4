package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/documents/quality"
	"quorum/backend/evaluation/facts"
)

var incompleteDocument = &Rule{
	ID: "incomplete-document", Reviewer: card.Architect, Pillars: []card.Metric{card.Quality},
	Reason: "A decision record, use case, test plan or architecture document is added without a required section, or loses points.",
	Advice: "The Documents screen, or `quorum quality-assess`, lists what it lacks.",
	whole: func(measured *facts.Change) (hits []hit) {
		const clearLoss = -5
		for _, d := range measured.Documents {
			h := hit{file: d.File, line: -1, severity: card.Minor}
			switch lacks := d.MissingSections(); {
			case d.Before == nil && len(lacks) > 0:
				h.message = fmt.Sprintf("The new document %s scores %.0f of 100. It lacks: %s.",
					text.FileName(d.File.Path), *d.After.Score, text.List(lacks, 5))
			case d.Gain() <= clearLoss:
				h.message = fmt.Sprintf("The document %s falls from %.0f to %.0f of 100.", text.FileName(d.File.Path), *d.Before.Score, *d.After.Score)
				if at := slices.IndexFunc(d.After.Antipatterns, func(c quality.Check) bool { return d.File.After.Has(c.Line - 1) }); at >= 0 {
					h.line = d.After.Antipatterns[at].Line - 1
				}
			default:
				continue
			}
			hits = append(hits, h)
		}
		return hits
	},
	examine: examineDocument,
}

var isUnfinished = re(`(?im)^\W*(?:status\W*)?(?:draft|wip|work in progress|superseded|deprecated)\b`)

// examineDocument looks for a status that excuses the gaps, and for what the documents beside it do.
func examineDocument(measured *facts.Change, h hit) ruling {
	name := text.FileName(h.file.Path)
	if strings.Contains(strings.ToLower(path.Base(h.file.Path)), "template") {
		return withdraw("%s is a template, which others fill in.", name)
	}
	if line := slices.IndexFunc(h.file.New.Lines, isUnfinished.MatchString); line >= 0 {
		return lower("Line %d says that %s is not a finished, current document.", line+1, name).citing(h.file.Path, h.file.New, line)
	}
	document := measured.Documents[slices.IndexFunc(measured.Documents, func(d facts.Document) bool { return d.File == h.file })]
	if document.Before != nil {
		at := slices.IndexFunc(measured.Worked, func(other *facts.File) bool {
			return other != h.file && slices.ContainsFunc(other.Carried, func(c facts.MovedLine) bool { return c.From == h.file })
		})
		if at >= 0 {
			return lower("Some of what %s loses has moved to %s.", name, text.FileName(measured.Worked[at].Path))
		}
		return uphold("I looked for the lost text in the change's other files, and for a status such as draft, and found neither.")
	}
	if original := findUntranslated(measured, h.file); original != "" {
		return withdraw("%s is a translation of %s, so its sections were not the translator's to choose.", name, text.Code(original))
	}
	read, alike := siblingsLacking(measured, document)
	if len(alike) >= 2 && 2*len(alike) > read {
		return withdraw("I read %s of its type beside it. %d lack the same sections, such as %s: that is this project's form.",
			text.Count(read, "older document"), len(alike), text.FileName(alike[0]))
	}
	return uphold("%s is no draft or template. I read %s of its type beside it, and found no custom of leaving these sections out.",
		name, text.Count(read, "older document"))
}

// languageFolder matches a folder such as fr, pt-br or zh_CN.
var languageFolder = re(`(?:^|/)[a-z]{2}(?:[-_][A-Za-z]{2,4})?/`)

// findUntranslated looks for the file that has the same path, but for the folder of a language.
func findUntranslated(measured *facts.Change, file *facts.File) string {
	for _, replacement := range []string{"/", "/en/"} {
		original := strings.TrimPrefix(languageFolder.Compiled().ReplaceAllLiteralString(file.Path, replacement), "/")
		if original != file.Path && measured.ReadText(original) != nil {
			return original
		}
	}
	return ""
}

// siblingsLacking reads the unchanged documents of the same type and folder, and lists those that lack all that this one lacks.
func siblingsLacking(measured *facts.Change, document facts.Document) (read int, alike []string) {
	const most = 12
	pattern := quality.Named(quality.Detect(quality.Read(document.File.Path, document.File.New.Text), nil), nil)
	paths := measured.FindPaths(func(folder, name string) bool {
		return path.Clean(folder) == document.File.Module() && quality.IsMarkdown(name)
	})
	paths = lo.Without(paths, lo.Map(measured.Files, func(f *facts.File, _ int) string { return f.Path })...)
	for _, sibling := range paths[:min(len(paths), most)] {
		content := measured.ReadText(sibling)
		if pattern == nil || content == nil {
			continue
		}
		written := quality.Read(sibling, content.Text)
		assessment, err := quality.Assess(written, pattern)
		if err != nil || quality.Detect(written, nil) != pattern.ID {
			continue
		}
		read++
		if lo.Every(facts.Document{After: assessment}.MissingSections(), document.MissingSections()) {
			alike = append(alike, sibling)
		}
	}
	return read, alike
}
