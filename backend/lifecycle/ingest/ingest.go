// Package ingest reads agents' transcripts into the lifecycle database: once, from a hook, or as followed folders grow.
package ingest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/transcript"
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
	result := Result{Ignored: []string{}, Problems: []string{}}
	if c := labels.Confidence; c != nil && !(*c >= 0 && *c <= 1) {
		return result, fault.New(fault.Usage, "a confidence runs from 0 to 1, and cannot be %v", *c)
	}
	paths, isFolder, err := transcriptsAt(files.ExpandHome(path))
	if err != nil {
		return result, err
	}
	if labels.AgentID != "" && len(paths) > 1 {
		return result, fault.New(fault.Usage, "an agent's id names one run, but %s holds %s", path, text.Count(len(paths), "file"))
	}
	for i, file := range paths {
		if progress != nil {
			progress(i, len(paths))
		}
		switch err := r.ingestFile(ctx, file, labels, &result); {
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
		return result, fault.New(fault.NotFound, "%s holds no transcript; those are .jsonl files", path)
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

// transcriptsAt follows no link inside a folder, so that nothing outside what the user named is read.
func transcriptsAt(path string) (paths []string, isFolder bool, err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, false, fault.New(fault.NotFound, "there is no file or folder %s", path)
	}
	if err != nil || !info.IsDir() {
		return []string{path}, false, err
	}
	err = filepath.WalkDir(path+string(filepath.Separator), func(file string, entry fs.DirEntry, err error) error {
		if err != nil && entry != nil && entry.IsDir() {
			paths = append(paths, file) // opening it gives the same error, which is then one problem among results
		} else if err == nil && entry.Type().IsRegular() && slices.Contains([]string{".jsonl", ".ndjson"}, strings.ToLower(filepath.Ext(file))) {
			paths = append(paths, file)
		}
		return nil
	})
	return paths, true, err
}

// input is a transcript ready to be read.
type input struct {
	io.ReadSeeker
	path     string
	size     int64
	modified time.Time
	labels   lifecycle.Labels
	head     transcript.Head
	// lastSession differs from the head's where a session opens with its parent's lines.
	lastSession string
}

func (r Ingester) ingestFile(ctx context.Context, path string, labels lifecycle.Labels, result *Result) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return fault.New(fault.Invalid, "%s is a pipe or a device; save the transcript as a file first", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	in := input{ReadSeeker: file, size: info.Size(), modified: info.ModTime(), labels: labels}
	in.path, err = filepath.Abs(path)
	if err != nil {
		return err
	}
	// Claude Code names a subagent's type in a file beside its transcript.
	var meta struct{ AgentType string }
	if data, err := files.Read(strings.TrimSuffix(path, filepath.Ext(path)) + ".meta.json"); err == nil &&
		text.UnmarshalJSON(data, &meta) == nil {
		in.labels.AgentType = cmp.Or(labels.AgentType, meta.AgentType)
	}
	return r.ingest(ctx, in, result)
}

func notATranscript(in input) error {
	reason := "none of its lines is an event of Claude Code, Codex, an OpenAI chat or the flat format"
	if in.size == 0 {
		reason = "it is empty"
	} else if in.head.Objects == 0 {
		reason = "it does not have one JSON object on each line"
	}
	return fault.New(fault.Invalid, "%s is not a transcript: %s", in.path, reason)
}

// IngestLines reads a transcript that is in no file. The labels must name its run.
func (r Ingester) IngestLines(ctx context.Context, lines []byte, labels lifecycle.Labels, started time.Time) error {
	in := input{ReadSeeker: bytes.NewReader(lines), path: labels.AgentID, size: int64(len(lines)), modified: started, labels: labels}
	return r.ingest(ctx, in, &Result{})
}
