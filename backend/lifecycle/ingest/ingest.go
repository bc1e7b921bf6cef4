// Package ingest reads agents' transcripts into the lifecycle database: once, from a hook, or as followed folders grow.
package ingest

import (
	"cmp"
	"context"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/lifecycle"
)

// Ingester reads transcripts.
type Ingester struct{ Lifecycle lifecycle.Store }

// Result says what was read. What had been read before is not counted again.
type Result struct {
	Files int `json:"files"`
	Runs  int `json:"runs"`
	lifecycle.Counts
	SkippedLines int `json:"skippedLines"`
	// Relabelled counts the files, read before, that were given a new verdict or confidence.
	Relabelled int `json:"relabelled"`
	// Ignored are the files in a folder that are no transcripts, and Problems those that could not be read.
	Ignored  []string `json:"ignored"`
	Problems []string `json:"problems"`
	Summary  string   `json:"summary"`

	firstSkipped string
}

// Ingest reads a transcript, or all those in a folder, from where each was last left. progress may be nil.
func (r Ingester) Ingest(ctx context.Context, path string, labels lifecycle.Labels, progress func(done, total int)) (Result, error) {
	if c := labels.Confidence; c != nil && !(*c >= 0 && *c <= 1) {
		return Result{}, fault.New(fault.Usage, "a confidence runs from 0 to 1, and cannot be %v", *c)
	}
	// A fork is told only from transcripts that today's rules have read. A hook does not wait for that.
	if err := r.Lifecycle.RereadOutdated(ctx, progress); err != nil {
		return Result{}, err
	}
	return r.ingestAll(ctx, path, request{labels: labels}, progress)
}

func (r Ingester) ingestAll(ctx context.Context, path string, asked request, progress func(done, total int)) (Result, error) {
	result := Result{Ignored: []string{}, Problems: []string{}}
	paths, isFolder, err := transcriptsAt(files.ExpandHome(path))
	if err != nil {
		return result, err
	}
	if asked.labels.AgentID != "" && len(paths) > 1 {
		return result, fault.New(fault.Usage, "an agent's id names one run, but %s holds %s", path, text.Count(len(paths), "file"))
	}
	for i, file := range paths {
		if progress != nil {
			progress(i, len(paths))
		}
		err := r.ingestFile(ctx, file, asked, &result)
		switch {
		case err == nil:
			result.Files++
		case ctx.Err() != nil || !isFolder:
			return result, cmp.Or(ctx.Err(), err)
		case fault.Is(err, fault.Invalid):
			result.Ignored = append(result.Ignored, err.Error())
		default:
			result.Problems = append(result.Problems, err.Error())
		}
	}
	if result.Files+len(result.Problems) == 0 {
		return result, fault.New(
			fault.NotFound,
			"%s holds no transcript; those are .jsonl files, Gemini's sessions, and OpenCode's database or exports",
			path,
		)
	}
	result.Summary = result.sentence()
	return result, nil
}

func (i Result) sentence() string {
	sentence := "Read " + text.Count(i.Runs, "run") + " from " + text.Count(i.Files, "file") + ": " +
		text.Count(i.ToolCalls, "tool call") + ", " + text.Count(i.Errors+i.OtherErrors, "error") + ", " +
		text.Count(i.Recoveries, "recovery") + " and " + text.Count(i.OutputTokens, "output token") + "."
	if i.Runs == 0 {
		sentence = "Nothing new in " + text.Count(i.Files, "file") + "."
	}
	if i.Relabelled > 0 {
		sentence += " The new verdict or confidence is recorded; labels that were not given again stand."
	}
	if i.SkippedLines > 0 {
		sentence += " Skipped, as not JSON: " + text.Count(i.SkippedLines, "line") +
			lo.Ternary(i.SkippedLines == 1, ", which is ", ", starting with ") + i.firstSkipped + "."
	}
	return sentence
}

// IngestLines reads a transcript that is in no file. The labels must name its run.
func (r Ingester) IngestLines(ctx context.Context, lines []byte, labels lifecycle.Labels, started time.Time) error {
	in := input{path: labels.AgentID, modified: started, request: request{labels: labels}}
	return r.ingest(ctx, in.holding(lines), &Result{})
}
