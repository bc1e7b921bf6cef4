package service

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"quorum/backend/documents"
	"quorum/backend/documents/quality"
	"quorum/backend/fault"
	"quorum/backend/render"
)

// Documents assesses those on disk, with paths from the repository's top.
func (p *Project) Documents(ctx context.Context) (Assessed, error) {
	result, err := p.Assess(ctx, p.Root(), AssessOptions{})
	for i := range result.Documents {
		result.Documents[i].Path = within(p.Root(), result.Documents[i].Path)
	}
	return result, err
}

// DocumentPage is one document with its checklist.
type DocumentPage struct {
	Assessment quality.Assessment `json:"assessment"`
	Blocks     []quality.Block    `json:"blocks"`
	// Types are all that it could be scored as. Source is that of its pattern, if a user wrote it.
	Types  []string `json:"types"`
	Source string   `json:"source"`
}

// Trying is a way to score a document without recording anything: as a type, by a draft of a pattern, or with neither as it is detected.
type Trying struct {
	Path  string `json:"path"`
	Type  string `json:"type"`
	Draft string `json:"draft"`
}

func (p *Project) try(how Trying) (d *quality.Document, pattern *quality.Pattern, custom []quality.Pattern, err error) {
	if !filepath.IsLocal(how.Path) {
		return nil, nil, nil, fault.New(fault.Invalid, "%s is not inside the repository", how.Path)
	} else if d, err = readDocument(filepath.Join(p.Root(), how.Path)); err != nil {
		return nil, nil, nil, err
	} else if custom, err = p.customPatterns(p.Root()); err != nil {
		return nil, nil, nil, err
	}
	if how.Draft != "" {
		draft, err := quality.ParsePattern([]byte(how.Draft), "draft")
		return d, &draft, custom, err
	}
	pattern, err = patternNamed(cmp.Or(how.Type, quality.Detect(d, custom)), custom)
	return d, pattern, custom, err
}

// Document shows one.
func (p *Project) Document(how Trying) (page DocumentPage, err error) {
	d, pattern, custom, err := p.try(how)
	if err != nil {
		return page, err
	} else if page.Assessment, err = quality.Assess(d, pattern); err != nil {
		return page, err
	} else if pattern != nil {
		page.Source = pattern.Source
	}
	for _, known := range slices.Concat(quality.Builtin, custom) {
		if !slices.Contains(page.Types, known.ID) {
			page.Types = append(page.Types, known.ID)
		}
	}
	page.Blocks, err = d.Blocks()
	return page, err
}

// DocumentHistory scores a document's latest versions, under any name it had, all by its present pattern. It is nil with fewer than two.
func (p *Project) DocumentHistory(ctx context.Context, how Trying) (*render.Plot, error) {
	const most = 60
	_, pattern, _, err := p.try(how)
	head, unborn := p.repo.Resolve("HEAD")
	if err != nil || unborn != nil || pattern == nil {
		return nil, err
	}
	var versions []documents.ScoredVersion
	for version := range p.repo.VersionsOf(ctx, head, how.Path) {
		if len(versions) == most {
			break
		}
		if content, isText := p.repo.Text(version.Blob); isText {
			a, err := quality.Assess(quality.Read(how.Path, content), pattern)
			if err != nil {
				return nil, err
			}
			versions = append(versions, documents.ScoredVersion{Commit: version.Commit, Score: *a.Score})
		}
	}
	if slices.Reverse(versions); len(versions) < 2 {
		return nil, ctx.Err()
	}
	return documents.DocumentPlot(versions)
}
