package ingest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/config"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/search"
	"quorum/backend/lifecycle/transcript"
	"quorum/backend/scanner"
	"quorum/backend/store"
)

// HookStatus is the hook's last run, and its last error. It is kept outside the database, which may be what failed.
type HookStatus struct {
	At      time.Time `json:"at,omitzero" ts_type:"string"`
	Event   string    `json:"event"`
	Summary string    `json:"summary"`
	Error   string    `json:"error"`
	ErrorAt time.Time `json:"errorAt,omitzero" ts_type:"string"`
}

// hookEvent has the fields of every agent's events. Copilot's are in camel case.
type hookEvent struct {
	Name                string   `json:"hook_event_name"`
	Session             string   `json:"session_id"`
	TranscriptPath      string   `json:"transcript_path"`
	CopilotsPath        string   `json:"transcriptPath"`
	Folder              string   `json:"cwd"`
	WorkspaceRoots      []string `json:"workspace_roots"`
	AgentID             string   `json:"agent_id"`
	AgentType           string   `json:"agent_type"`
	AgentTranscriptPath string   `json:"agent_transcript_path"`
	// These are text in the events that use them, and may be anything in others.
	Error        any `json:"error"`
	ErrorDetails any `json:"error_details"`
}

// Hook answers the events that agents send.
type Hook struct {
	config.Environment
	// Output is read by the agent.
	Output io.Writer
}

// Handle ingests the transcript that an event names, or answers a failed call with its known recovery.
// It never panics, and records how it went.
func (h Hook) Handle(ctx context.Context, input io.Reader) (err error) {
	var event hookEvent
	var summary string
	defer func() {
		err = errors.Join(err, recordHook(h.Environment, cmp.Or(event.Name, "Stop"), summary, err))
	}()
	defer fault.Recover(&err)
	event, err = readHookEvent(input)
	if err != nil {
		return fmt.Errorf("standard input is not a hook's event: %w", err)
	}
	db, err := store.Open(ctx, h.Paths.Database)
	if err != nil {
		return err
	}
	defer db.Close()
	if event.Name == callFailed {
		summary, err = h.recall(ctx, lifecycle.Store{DB: db}, event)
		return err
	}
	summary, err = Ingester{lifecycle.Store{DB: db}}.ingestEvent(ctx, event)
	return err
}

const callFailed = "PostToolUseFailure"

func readHookEvent(input io.Reader) (event hookEvent, err error) {
	const maxEventBytes = 16 << 20
	data, err := io.ReadAll(io.LimitReader(input, maxEventBytes+1))
	if err != nil {
		return event, err
	}
	if len(data) > maxEventBytes {
		return event, fmt.Errorf("it is larger than the limit of %d MB", maxEventBytes>>20)
	}
	if err := text.UnmarshalJSON(data, &event); err != nil {
		return event, err
	}
	event.TranscriptPath = cmp.Or(event.TranscriptPath, event.CopilotsPath)
	event.Folder = cmp.Or(event.Folder, lo.FirstOrEmpty(event.WorkspaceRoots))
	if event.TranscriptPath+event.AgentTranscriptPath == "" && event.Name != callFailed {
		return event, errors.New("it has no transcript_path")
	}
	return event, nil
}

func (r Ingester) ingestEvent(ctx context.Context, event hookEvent) (summary string, err error) {
	path := event.TranscriptPath
	asked := request{folder: event.Folder, sessions: transcript.OpenCodeSessions{ID: event.Session}}
	// For a subagent, transcript_path is its parent's.
	if event.AgentTranscriptPath != "" {
		path = event.AgentTranscriptPath
		asked.labels = lifecycle.Labels{AgentID: event.AgentID, AgentType: event.AgentType}
	}
	if event.Name == "StopFailure" {
		kind, _ := event.Error.(string)
		details, _ := event.ErrorDetails.(string)
		asked.trouble = strings.TrimSpace("API error: " + kind + " " + details)
	}
	path = files.ExpandHome(path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(event.Folder, path)
	}
	result, err := r.ingestAll(ctx, path, asked, nil)
	return result.Summary, err
}

// recall looks only among the runs of the repository that the agent is in.
func (h Hook) recall(ctx context.Context, runs lifecycle.Store, event hookEvent) (summary string, err error) {
	filter := lifecycle.Filter{Folders: []string{cmp.Or(event.Folder, ".")}}
	if repo, err := scanner.Open(filter.Folders[0]); err == nil {
		filter.Folders = lifecycle.FoldersOf(repo)
		repo.Close()
	}
	output, _ := event.Error.(string)
	hint, err := search.Searcher{Lifecycle: runs}.Hint(ctx, filter, output)
	if hint == "" {
		return "No recovery was known.", err
	}
	answer := map[string]any{"hookSpecificOutput": map[string]string{"hookEventName": event.Name, "additionalContext": hint}}
	return "A known recovery was handed over.", json.NewEncoder(h.Output).Encode(answer)
}

func hookFile(env config.Environment, ending string) string {
	return filepath.Join(filepath.Dir(env.Paths.Log), "hook"+ending)
}

func recordHook(env config.Environment, event, summary string, failure error) error {
	status := ReadHookStatus(env)
	status.At, status.Event, status.Summary = env.Now(), event, summary
	if failure != nil {
		status.Error, status.ErrorAt, summary = failure.Error(), status.At, "error: "+failure.Error()
	}
	if err := os.MkdirAll(filepath.Dir(env.Paths.Log), 0o700); err != nil {
		return err
	}
	log := files.NewLog(hookFile(env, ".log"))
	_, logErr := fmt.Fprintf(log, "%s %s %s\n", status.At.Format(time.RFC3339), text.Printable(event), text.Printable(summary))
	encoded, _ := text.MarshalJSON(status, true) // strings and times always encode
	return errors.Join(logErr, log.Close(), files.Write(hookFile(env, ".json"), encoded))
}

// ReadHookStatus is zero if the hook has never run.
func ReadHookStatus(env config.Environment) (status HookStatus) {
	if data, err := os.ReadFile(hookFile(env, ".json")); err == nil {
		_ = text.UnmarshalJSON(data, &status) // the next run writes it afresh
	}
	return status
}
