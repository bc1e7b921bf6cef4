package service

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/fault"
	"quorum/backend/files"
	"quorum/backend/quality"
	"quorum/backend/store"
	"quorum/backend/text"
)

// The files of an .aiwg folder.
const (
	aiwgTokens   = "metrics/tokens/records.json" //nolint:gosec // a file's name, not a credential
	aiwgFeedback = "metrics/feedback/records.json"
	aiwgBudget   = "config/context-budget.json"
)

// LocateAIWG finds the folder that has AIWG's records: the one given, or its .aiwg. It is "" if neither has any.
func LocateAIWG(path string) string {
	for _, folder := range []string{path, filepath.Join(path, ".aiwg")} {
		if slices.ContainsFunc([]string{aiwgTokens, aiwgFeedback, aiwgBudget}, func(name string) bool { return !isGone(filepath.Join(folder, name)) }) {
			return folder
		}
	}
	return ""
}

// readRecords leaves into alone if there is no such file.
func readRecords(path string, into any) error {
	if isGone(path) {
		return nil
	}
	data, err := readSmall(path)
	if err == nil {
		if err = text.UnmarshalJSON(data, into); err != nil {
			err = fault.New(fault.Invalid, "%s: %w", path, err)
		}
	}
	return err
}

// ImportAIWG reads token and feedback records, and takes over the context budget. Importing again adds nothing twice.
func (s *Service) ImportAIWG(ctx context.Context, folder string) (ImportResult, error) {
	result := ImportResult{Missing: []MissingCommit{}, Problems: []string{}}
	problem := func(err error) bool {
		if err != nil {
			result.Problems = append(result.Problems, err.Error())
		}
		return err != nil
	}
	var tokens []quality.TokenRecord
	var rounds struct {
		Records []struct {
			quality.Feedback
			Before *float64 `json:"scoreBefore"`
			After  *float64 `json:"scoreAfter"`
		}
	}
	if problem(readRecords(filepath.Join(folder, aiwgTokens), &tokens)) {
		tokens = nil
	}
	if problem(readRecords(filepath.Join(folder, aiwgFeedback), &rounds)) {
		rounds.Records = nil
	}
	own, err := s.store.TokenRecords(ctx, store.Span{})
	if err != nil {
		return result, err
	}
	known := map[quality.TokenRecord]bool{}
	for _, r := range own {
		known[r] = true
	}
	var artifacts []store.Artifact
	for i, r := range tokens {
		if r.At, r.Agent, r.Status = r.At.UTC(), cmp.Or(r.Agent, "unknown"), cmp.Or(r.Status, r.Tokens.Status()); r.At.IsZero() || r.Path == "" || r.Tokens.Total < 0 || r.Tokens.Lines < 0 || r.Tokens.Total == 0 && r.Tokens.Characters+r.Tokens.Lines > 0 {
			problem(fmt.Errorf("%s: record %d lacks its artifactPath, timestamp or tokens", filepath.Join(folder, aiwgTokens), i+1))
		} else if !known[r] {
			artifacts = append(artifacts, store.Artifact{Record: r})
		}
	}
	var feedback []quality.Feedback
	for i, r := range rounds.Records {
		if r.At.IsZero() || r.Before == nil || r.After == nil {
			problem(fmt.Errorf("%s: record %d lacks its timestamp, scoreBefore or scoreAfter", filepath.Join(folder, aiwgFeedback), i+1))
			continue
		}
		f := r.Feedback
		f.Before, f.After, f.At, f.Agent = *r.Before, *r.After, f.At.UTC(), cmp.Or(f.Agent, "unknown")
		f.Settle()
		feedback = append(feedback, f)
	}
	if result.Records, err = s.store.SaveQuality(ctx, artifacts, feedback); err != nil {
		return result, err
	}
	result.Summary = "Imported " + text.Count(result.Records, "record") + " of tokens and feedback."
	if budget := filepath.Join(folder, aiwgBudget); !isGone(budget) && !problem(s.Paths.Settings.ImportBudget(budget)) {
		result.Summary += " Its context budget is now in the settings."
	}
	return result, nil
}

// ExportAIWG writes every token and feedback record into a folder, as AIWG keeps them. It replaces no file, since that might hold others.
func (s *Service) ExportAIWG(ctx context.Context, folder string) (string, error) {
	for _, name := range []string{aiwgTokens, aiwgFeedback} {
		if path := filepath.Join(folder, name); !isGone(path) {
			return "", fault.New(fault.Invalid, "%s exists; import it, move it away, and export again", path)
		}
	}
	tokens, err := s.store.TokenRecords(ctx, store.Span{})
	feedback, feedbackErr := s.store.Feedback(ctx, store.Span{})
	if err = cmp.Or(err, feedbackErr); err != nil {
		return "", err
	}
	next := 1
	for _, f := range feedback {
		number, _ := strconv.Atoi(strings.TrimPrefix(f.ID, "fb-")) // the store makes them
		next = max(next, number+1)
	}
	tokenJSON, err := text.MarshalJSON(tokens, true)
	feedbackJSON, feedbackErr := text.MarshalJSON(map[string]any{"records": feedback, "nextId": next}, true)
	if err = cmp.Or(err, feedbackErr); err != nil {
		return "", err
	}
	if err = files.Write(filepath.Join(folder, aiwgTokens), tokenJSON); err == nil {
		err = files.Write(filepath.Join(folder, aiwgFeedback), feedbackJSON)
	}
	return fmt.Sprintf("Wrote %s and %s into %s.", text.Count(len(tokens), "token record"), text.Count(len(feedback), "feedback record"), text.Code(folder)), err
}
