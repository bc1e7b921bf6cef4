package documents

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/documents/quality"
	"quorum/backend/render"
	"quorum/backend/repository"
)

// Browser shows one repository's documents.
type Browser struct {
	Repo     *repository.Repository
	Assessor Assessor
}

// List assesses those on disk, with paths from the repository's top.
func (b Browser) List(ctx context.Context) (Assessed, error) {
	result, err := b.Assessor.Assess(ctx, b.Repo.Root(), AssessOptions{})
	for i := range result.Documents {
		result.Documents[i].Path = files.RelativeTo(b.Repo.Root(), result.Documents[i].Path)
	}
	return result, err
}

// Page is one document with its checklist.
type Page struct {
	Assessment quality.Assessment `json:"assessment"`
	Blocks     []quality.Block    `json:"blocks"`
	// Types are all that it could be scored as. Source is that of its pattern, if a user wrote it.
	Types  []string `json:"types"`
	Source string   `json:"source"`
}

// Preview is a way to score a document without recording anything: as a type, by a draft of a pattern, or with neither as it is detected.
type Preview struct {
	Path  string `json:"path"`
	Type  string `json:"type"`
	Draft string `json:"draft"`
}

func (b Browser) open(how Preview) (d *quality.Document, pattern *quality.Pattern, custom []quality.Pattern, err error) {
	if !filepath.IsLocal(how.Path) {
		return nil, nil, nil, fault.New(fault.Invalid, "%s is not inside the repository", how.Path)
	}
	d, err = readDocument(filepath.Join(b.Repo.Root(), how.Path))
	if err != nil {
		return nil, nil, nil, err
	}
	custom, err = b.Assessor.CustomPatterns(b.Repo.Root())
	if err != nil {
		return nil, nil, nil, err
	}
	if how.Draft != "" {
		draft, err := quality.ParsePattern([]byte(how.Draft), "draft")
		return d, &draft, custom, err
	}
	pattern, err = patternNamed(cmp.Or(how.Type, quality.Detect(d, custom)), custom)
	return d, pattern, custom, err
}

// Page shows one.
func (b Browser) Page(how Preview) (page Page, err error) {
	d, pattern, custom, err := b.open(how)
	if err != nil {
		return page, err
	}
	page.Assessment, err = quality.Assess(d, pattern)
	if err != nil {
		return page, err
	}
	if pattern != nil {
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

// ScoreHistory scores a document's latest versions, under any name it had, all by its present pattern. It is nil with fewer than two.
func (b Browser) ScoreHistory(ctx context.Context, how Preview) (*render.Plot, error) {
	const most = 60
	_, pattern, _, err := b.open(how)
	head, unborn := b.Repo.Git.Resolve("HEAD")
	if err != nil || unborn != nil || pattern == nil {
		return nil, err
	}
	var versions []ScoredVersion
	for version := range b.Repo.Git.VersionsOf(ctx, head, how.Path) {
		if len(versions) == most {
			break
		}
		if content, isText := b.Repo.Git.Text(version.Blob); isText {
			a, err := quality.Assess(quality.Read(how.Path, content), pattern)
			if err != nil {
				return nil, err
			}
			versions = append(versions, ScoredVersion{Commit: version.Commit, Score: *a.Score})
		}
	}
	slices.Reverse(versions)
	if len(versions) < 2 {
		return nil, ctx.Err()
	}
	return DocumentPlot(versions)
}
