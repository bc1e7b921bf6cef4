// Package documents scores the Markdown documents on disk, and records their tokens and what feedback did to them.
package documents

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/config"
	"quorum/backend/documents/quality"
	"quorum/backend/lifecycle"
	"quorum/backend/scanner"
)

// Assessor scores documents, in or outside a repository.
type Assessor struct {
	Records   Records
	Lifecycle lifecycle.Store
	Paths     config.Paths
	Now       func() time.Time
}

// AssessOptions may all be empty.
type AssessOptions struct {
	// Type or PatternFile takes the place of detection.
	Type, PatternFile string
	// Agent wrote the documents, and Strategy names the feedback that led to any edit.
	Agent, Strategy string
}

// Assessed is a file's documents, or a folder's. Problems name those that could not be read.
type Assessed struct {
	Documents []quality.Assessment `json:"documents"`
	Problems  []string             `json:"problems"`
}

// documentsUnder enters hidden folders such as .aiwg, but follows no link and leaves out other people's packages.
func documentsUnder(folder string) (paths, problems []string) {
	foreign := strings.Fields(".git node_modules vendor .venv venv site-packages")
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error { // each error is a problem
		switch {
		case err != nil:
			problems = append(problems, err.Error())
		case entry.IsDir() && slices.Contains(foreign, entry.Name()) && filepath.Clean(path) != filepath.Clean(folder):
			return fs.SkipDir
		case entry.Type().IsRegular() && quality.IsMarkdown(path):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, problems
}

func readDocument(path string) (*quality.Document, error) {
	data, err := files.Read(path)
	if err != nil {
		return nil, err
	}
	if text.IsBinary(data) {
		return nil, fault.New(fault.Invalid, "%s is not text; documents are read as Markdown", path)
	}
	return quality.Read(files.FullPath(path), text.Decode(data)), nil
}

// assess uses the given pattern, or else that of the document's type.
func assess(
	d *quality.Document,
	given *quality.Pattern,
	custom []quality.Pattern,
) (a quality.Assessment, patternVersion string, err error) {
	if given == nil {
		given, _ = patternNamed(quality.Detect(d, custom), custom) // what is detected is known
	}
	if given != nil {
		patternVersion = text.Sum(given.ID + cmp.Or(given.Source, quality.Edition))
	}
	a, err = quality.Assess(d, given)
	return a, patternVersion, err
}

// Assess scores a document, or all those in a folder. It records each new version's tokens, and what an edit did to its score.
func (s Assessor) Assess(ctx context.Context, path string, options AssessOptions) (result Assessed, err error) {
	paths, folder, root := []string{path}, filepath.Dir(path), ""
	info, err := os.Stat(path)
	if os.IsNotExist(err) {
		return result, fault.New(fault.NotFound, "there is no file or folder %s", path)
	}
	isFolder := err == nil && info.IsDir()
	if isFolder {
		paths, result.Problems = documentsUnder(path)
		folder = path
	}
	repo, err := scanner.Open(folder)
	if err == nil {
		defer repo.Close()
		root = repo.Root()
	}
	custom, err := s.CustomPatterns(cmp.Or(root, aiwgHome(folder)))
	if err != nil {
		return result, err
	}
	given, err := patternNamed(options.Type, custom)
	if options.PatternFile != "" {
		given = new(quality.Pattern)
		*given, err = readPattern(options.PatternFile)
	}
	if err != nil {
		return result, err
	}
	assessments := make([]quality.Assessment, len(paths))
	artifacts := make([]Artifact, len(paths))
	unread := make([]error, len(paths))
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU())
	for i, file := range paths {
		group.Go(func() (err error) {
			var d *quality.Document
			d, unread[i] = readDocument(file)
			if d == nil || working.Err() != nil {
				return working.Err()
			}
			artifacts[i] = Artifact{Place: d.Path, Digest: text.Sum(d.Text)}
			assessments[i], artifacts[i].PatternVersion, err = assess(d, given, custom)
			return err
		})
	}
	if err := group.Wait(); err != nil || !isFolder && unread[0] != nil {
		return result, cmp.Or(append([]error{err}, unread...)...)
	}
	result.Documents = []quality.Assessment{}
	result.Problems = append([]string{}, result.Problems...)
	var recorded []Artifact
	for i, a := range assessments {
		if unread[i] != nil {
			result.Problems = append(result.Problems, unread[i].Error())
			continue
		}
		if artifact := artifacts[i]; a.Type != nil || !isFolder {
			artifact.Score = a.Score
			artifact.Record = quality.TokenRecord{
				Path:   files.RelativeTo(root, a.Path),
				Type:   *cmp.Or(a.Type, new("unknown")),
				Agent:  options.Agent,
				Tokens: a.Tokens,
				Status: a.Status,
			}
			recorded = append(recorded, artifact)
		}
		a.Path = filepath.ToSlash(filepath.Clean(paths[i]))
		result.Documents = append(result.Documents, a)
	}
	return result, s.record(ctx, repo, recorded, options.Strategy)
}

// aiwgHome is the nearest folder that has an .aiwg, or "".
func aiwgHome(folder string) string {
	for folder = filepath.FromSlash(files.FullPath(folder)); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if !files.IsMissing(filepath.Join(folder, ".aiwg")) {
			return folder
		}
	}
	return ""
}
