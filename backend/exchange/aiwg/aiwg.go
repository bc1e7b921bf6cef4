// Package aiwg reads and writes the records of an .aiwg folder.
package aiwg

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/config"
	"quorum/backend/documents"
	"quorum/backend/documents/quality"
)

// Exchange reads and writes the records of tokens and feedback.
type Exchange struct {
	Records documents.Records
	Paths   config.Paths
}

// Imported says what an import did. Problems name the files that could not be read.
type Imported struct {
	Records  int
	Problems []string
	Summary  string
}

// The files of an .aiwg folder.
const (
	tokensFile   = "metrics/tokens/records.json" //nolint:gosec // a file's name, not a credential
	feedbackFile = "metrics/feedback/records.json"
	budgetFile   = "config/context-budget.json"
)

// Locate finds the folder that has AIWG's records: the one given, or its .aiwg. It is "" if neither has any.
func Locate(path string) string {
	for _, folder := range []string{path, filepath.Join(path, ".aiwg")} {
		if slices.ContainsFunc(
			[]string{tokensFile, feedbackFile, budgetFile},
			func(name string) bool { return !files.IsMissing(filepath.Join(folder, name)) },
		) {
			return folder
		}
	}
	return ""
}

// readRecords leaves into alone if there is no such file.
func readRecords(path string, into any) error {
	if files.IsMissing(path) {
		return nil
	}
	data, err := files.Read(path)
	if err == nil {
		err = text.UnmarshalJSON(data, into)
		if err != nil {
			err = fault.New(fault.Invalid, "%s: %w", path, err)
		}
	}
	return err
}

// faulty names the records of a file that were left out, by their place in it.
func faulty(path string, numbers []string, need string) error {
	if numbers == nil {
		return nil
	}
	return fault.New(
		fault.Invalid,
		"%s: left out %s (%s); each needs %s",
		path,
		text.Count(len(numbers), "record"),
		text.List(numbers, 5),
		need,
	)
}

// readTokenRecords gives the sound ones even with an error.
func readTokenRecords(path string) (sound []quality.TokenRecord, err error) {
	var records []quality.TokenRecord
	if err := readRecords(path, &records); err != nil {
		return nil, err
	}
	var bad []string
	for i, r := range records {
		if r.At.IsZero() || r.Path == "" || !r.Tokens.Complete() {
			bad = append(bad, fmt.Sprint("no. ", i+1))
			continue
		}
		r.At, r.Agent, r.Status = r.At.UTC(), cmp.Or(r.Agent, "unknown"), r.Tokens.Status()
		sound = append(sound, r)
	}
	return sound, faulty(path, bad, "an artifactPath, a timestamp, and tokens with totalTokens and nonBlankLines")
}

// readFeedbackRecords gives the sound ones even with an error.
func readFeedbackRecords(path string) (sound []quality.Feedback, err error) {
	var file struct {
		Records []struct {
			quality.Feedback
			Before *float64 `json:"scoreBefore"`
			After  *float64 `json:"scoreAfter"`
		}
	}
	if err := readRecords(path, &file); err != nil {
		return nil, err
	}
	if file.Records == nil && !files.IsMissing(path) {
		return nil, fault.New(fault.Invalid, `%s has no list under "records"`, path)
	}
	var bad []string
	for i, r := range file.Records {
		if r.At.IsZero() || r.Before == nil || r.After == nil || !documents.IsScore(*r.Before) || !documents.IsScore(*r.After) {
			bad = append(bad, fmt.Sprint("no. ", i+1))
			continue
		}
		f := r.Feedback
		f.Before = *r.Before
		f.After = *r.After
		f.At = f.At.UTC()
		f.Agent = cmp.Or(f.Agent, "unknown")
		f.Settle()
		sound = append(sound, f)
	}
	return sound, faulty(path, bad, "a timestamp, and a scoreBefore and scoreAfter from 0 to 100")
}

// Import reads token and feedback records, and takes over the context budget. Importing again adds nothing twice.
func (s Exchange) Import(ctx context.Context, folder string) (Imported, error) {
	result := Imported{Problems: []string{}}
	problem := func(err error) bool {
		if err != nil {
			result.Problems = append(result.Problems, err.Error())
		}
		return err != nil
	}
	tokens, err := readTokenRecords(filepath.Join(folder, tokensFile))
	problem(err)
	feedback, err := readFeedbackRecords(filepath.Join(folder, feedbackFile))
	problem(err)
	own, err := s.Records.TokenRecords(ctx, documents.RecordQuery{})
	if err != nil {
		return result, err
	}
	known := map[quality.TokenRecord]bool{}
	for _, r := range own {
		known[r] = true
	}
	var artifacts []documents.Artifact
	for _, r := range tokens {
		if !known[r] {
			artifacts = append(artifacts, documents.Artifact{Record: r})
		}
	}
	result.Records, err = s.Records.Save(ctx, artifacts, feedback)
	if err != nil {
		return result, err
	}
	result.Summary = "Imported " + text.Count(result.Records, "record") + " of tokens and feedback."
	if budget := filepath.Join(folder, budgetFile); !files.IsMissing(budget) && !problem(s.Paths.Settings.ImportBudget(budget)) {
		result.Summary += " Its context budget is now in the settings."
	}
	return result, nil
}

// Export writes every token and feedback record into a folder, as AIWG keeps them. It replaces no file, since that might hold others.
func (s Exchange) Export(ctx context.Context, folder string) (string, error) {
	for _, name := range []string{tokensFile, feedbackFile} {
		if path := filepath.Join(folder, name); !files.IsMissing(path) {
			return "", fault.New(fault.Invalid, "%s exists; import it, move it away, and export again", path)
		}
	}
	tokens, err := s.Records.TokenRecords(ctx, documents.RecordQuery{})
	feedback, feedbackErr := s.Records.Feedback(ctx, documents.RecordQuery{})
	err = cmp.Or(err, feedbackErr)
	if err != nil {
		return "", err
	}
	next := 1
	for _, f := range feedback {
		number, _ := strconv.Atoi(strings.TrimPrefix(f.ID, "fb-")) // the store makes them
		next = max(next, number+1)
	}
	tokenJSON, err := text.MarshalJSON(tokens, true)
	feedbackJSON, feedbackErr := text.MarshalJSON(map[string]any{"records": feedback, "nextId": next}, true)
	err = cmp.Or(err, feedbackErr)
	if err != nil {
		return "", err
	}
	err = files.Write(filepath.Join(folder, tokensFile), tokenJSON)
	if err == nil {
		err = files.Write(filepath.Join(folder, feedbackFile), feedbackJSON)
	}
	return fmt.Sprintf(
		"Wrote %s and %s into %s.",
		text.Count(len(tokens), "token record"),
		text.Count(len(feedback), "feedback record"),
		text.Code(folder),
	), err
}

// ExportFrom is Export for the window, which has no current folder: a relative one starts at root.
func (s Exchange) ExportFrom(ctx context.Context, root, folder string) (string, error) {
	folder = strings.TrimSpace(folder)
	if folder == "" || strings.HasPrefix(folder, "~") {
		return "", fault.New(fault.Usage, "name a folder in the repository, such as .aiwg, or give a full path")
	}
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(root, folder)
	}
	return s.Export(ctx, folder)
}
