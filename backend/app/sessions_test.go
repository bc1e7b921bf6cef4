package app_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quorum/backend/app"
	"quorum/backend/lifecycle"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/lifecycle/search"
	"quorum/backend/review/authorship"
)

type object = map[string]any

// session writes a transcript as Claude Code does, with a second between lines.
type session struct {
	strings.Builder
	id, folder string
	at         time.Time
	calls      int
}

func newSession(id, folder string, at time.Time) *session {
	s := &session{id: id, folder: folder, at: at}
	return s.line("user", object{"role": "user", "content": "Mend the checkout"})
}

func (s *session) line(kind string, message object) *session {
	s.at = s.at.Add(time.Second)
	fmt.Fprintf(
		s,
		"%s\n",
		must(
			json.Marshal(
				object{"type": kind, "sessionId": s.id, "cwd": s.folder, "uuid": fmt.Sprint(s.at.Unix()), "timestamp": s.at, "message": message},
			),
		),
	)
	return s
}

func (s *session) reply(block object) *session {
	return s.line(
		"assistant",
		object{
			"role":    "assistant",
			"id":      fmt.Sprint("m", s.at.Unix()),
			"content": []object{block},
			"usage":   object{"input_tokens": 100, "output_tokens": 10},
		},
	)
}

func (s *session) says(words string) *session { return s.reply(object{"type": "text", "text": words}) }

func (s *session) call(tool string, input object, output string, failed bool) *session {
	s.calls++
	id := fmt.Sprint("call", s.calls)
	s.reply(object{"type": "tool_use", "id": id, "name": tool, "input": input})
	return s.line(
		"user",
		object{"role": "user", "content": []object{{"type": "tool_result", "tool_use_id": id, "content": output, "is_error": failed}}},
	)
}

// mends fails to edit a file, reads it, and then edits it.
func (s *session) mends(name string) *session {
	file := object{"file_path": filepath.Join(s.folder, name)}
	return s.says("I will change "+name+" next.").call("Edit", file, "<tool_use_error>File has not been read yet.</tool_use_error>", true).
		call("Read", file, "def total(): ...", false).call("Edit", file, "Done", false)
}

func written(t testing.TB, content string) string {
	path := filepath.Join(t.TempDir(), "session.jsonl")
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func ingested(t testing.TB, s *app.App, content string, labels lifecycle.Labels) ingest.Result {
	return must(s.Ingester.Ingest(t.Context(), written(t, content), labels, nil))
}

func searchFor(t testing.TB, s *app.App, searchType, words string) search.Results {
	return must(s.Searcher.Search(t.Context(), search.Query{Text: words, SearchType: searchType, Limit: 100}))
}

// remembered is all that a service says of its runs.
func remembered(t testing.TB, s *app.App) string {
	all := []any{searchFor(t, s, "failures", ""), searchFor(t, s, "tools", ""), searchFor(t, s, "stats", "")}
	for _, run := range must(s.Lifecycle.Runs(t.Context(), lifecycle.Filter{}, false, 100)) {
		var archive strings.Builder
		check(t, s.Lifecycle.WriteTranscript(t.Context(), run.ID, &archive))
		all = append(all, must(authorship.Load(t.Context(), s.Lifecycle, run.ID)), archive.String())
	}
	return string(must(json.MarshalIndent(all, "", " ")))
}
