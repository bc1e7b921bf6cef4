package ingest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/config"
	"quorum/backend/lifecycle"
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

type hookEvent struct {
	Name                string `json:"hook_event_name"`
	TranscriptPath      string `json:"transcript_path"`
	Folder              string `json:"cwd"`
	AgentID             string `json:"agent_id"`
	AgentType           string `json:"agent_type"`
	AgentTranscriptPath string `json:"agent_transcript_path"`
}

// Hook ingests the transcript that a Stop or SubagentStop event names. It never panics, and records how it went.
func Hook(ctx context.Context, env config.Environment, input io.Reader) (err error) {
	const maxEventBytes = 16 << 20
	var event hookEvent
	var result Result
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a bug in Quorum stopped it (%v)", cause)
		}
		err = errors.Join(err, recordHook(env, cmp.Or(event.Name, "Stop"), result.Summary, err))
	}()
	data, err := io.ReadAll(io.LimitReader(input, maxEventBytes+1))
	if len(data) > maxEventBytes {
		err = fmt.Errorf("it is larger than the limit of %d MB", maxEventBytes>>20)
	} else if err == nil {
		err = text.UnmarshalJSON(data, &event)
	}
	if err != nil || event.TranscriptPath+event.AgentTranscriptPath == "" {
		return fmt.Errorf("standard input is not a hook's event: %w", cmp.Or(err, errors.New("it has no transcript_path")))
	}
	// For a subagent, transcript_path is its parent's.
	path, labels := event.TranscriptPath, lifecycle.Labels{}
	if event.AgentTranscriptPath != "" {
		path = event.AgentTranscriptPath
		labels = lifecycle.Labels{AgentID: event.AgentID, AgentType: event.AgentType}
	}
	path = files.ExpandHome(path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(event.Folder, path)
	}
	db, err := store.Open(ctx, env.Paths.Database)
	if err != nil {
		return err
	}
	defer db.Close()
	result, err = Ingester{lifecycle.Store{DB: db}}.Ingest(ctx, path, labels, nil)
	return err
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

// HookSettings is the entry for Claude Code's settings that runs this program after each reply.
func HookSettings() string {
	program, err := os.Executable()
	program = filepath.ToSlash(program)
	if err != nil {
		program = "quorum"
	} else if strings.ContainsAny(program, " '\"$`&;()<>|*?") {
		program = "'" + strings.ReplaceAll(program, "'", `'\''`) + "'"
	}
	type object = map[string]any
	entry := []object{{"hooks": []object{{"type": "command", "command": program + " hook"}}}}
	encoded, _ := text.MarshalJSON(object{"hooks": object{"Stop": entry, "SubagentStop": entry}}, true) // strings always encode
	return string(encoded)
}
