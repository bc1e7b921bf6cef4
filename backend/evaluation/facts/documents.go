package facts

import (
	"quorum/backend/base/regex"
	"quorum/backend/change"
	"quorum/backend/documents/quality"
)

// Document is a changed ADR, use case, test plan or the like, scored before and after by the pattern that fits it now.
type Document struct {
	File *File
	// Before is nil for a new one.
	Before *quality.Assessment
	After  quality.Assessment
}

// Gain is the change in its score, and 0 for a new one.
func (d Document) Gain() float64 {
	if d.Before == nil {
		return 0
	}
	return *d.After.Score - *d.Before.Score
}

var changelogFile = regex.New(`(?i)(?:^|/)(?:changelog|changes|history|news|releases|release[-_]notes)\.\w+$`)

// readDocuments leaves out what a diff file shows only in part, and what a user's pattern is too slow for.
func readDocuments(worked []*File, custom []quality.Pattern) (documents []Document) {
	const most, longest = 20, 256 << 10
	for _, file := range worked {
		if !quality.IsMarkdown(file.Path) || file.Status == change.Deleted || file.New.Known != nil && file.Status != change.Added ||
			len(file.New.Text) > longest ||
			len(documents) == most {
			continue
		}
		if len(custom) == 0 && changelogFile.MatchString(file.Path) {
			continue // it fits no built-in pattern, and reading it again for each of its entries is slow
		}
		if quality.IsPlainManual(file.Path, file.New.Text, custom) {
			continue
		}
		text := quality.Read(file.Path, file.New.Text)
		pattern := quality.Named(quality.Detect(text, custom), custom)
		if pattern == nil {
			continue
		}
		after, err := quality.Assess(text, pattern)
		document := Document{File: file, After: after}
		if err == nil && file.Status != change.Added {
			document.Before = new(quality.Assessment)
			*document.Before, err = quality.Assess(quality.Read(file.Path, file.Old.Text), pattern)
		}
		if err == nil {
			documents = append(documents, document)
		}
	}
	return documents
}

// MissingSections lists the required sections that it lacks.
func (d Document) MissingSections() (ids []string) {
	for _, check := range d.After.Missing {
		if check.Kind == "required" {
			ids = append(ids, check.ID)
		}
	}
	return ids
}
