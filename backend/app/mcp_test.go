package app_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"quorum/backend/app"
	"quorum/backend/cli"
	"quorum/backend/gittest"
	"quorum/backend/lifecycle"
	"quorum/backend/llm/budget"
	"strings"
	"testing"
	"time"

	mcpclient "github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

// connect runs `quorum mcp` for a client of another SDK than the server's. It returns a way to call a tool.
func connect(t *testing.T, s *app.App, args ...string) func(tool string, input object) (answer string, failed bool) {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ended := make(chan int)
	go func() {
		program := cli.Program{Environment: s.Environment, Stdin: serverIn, Stdout: serverOut, Stderr: io.Discard}
		ended <- program.Run(context.WithoutCancel(t.Context()), append([]string{"mcp"}, args...))
	}()
	agent := mcpclient.NewClient(transport.NewIO(clientIn, clientOut, io.NopCloser(strings.NewReader(""))))
	t.Cleanup(func() {
		check(t, clientOut.Close())
		if code := <-ended; code != 0 {
			t.Errorf("the server ended with %d", code)
		}
		check(t, serverOut.Close())
	})
	check(t, agent.Start(t.Context()))
	must(agent.Initialize(t.Context(), mcp.InitializeRequest{Params: mcp.InitializeParams{ProtocolVersion: "2025-06-18"}}))
	if tools := must(agent.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools; len(tools) != 4 {
		t.Errorf("%+v", tools)
	}
	return func(tool string, input object) (string, bool) {
		result := must(agent.CallTool(t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: tool, Arguments: input}}))
		if !result.IsError && result.StructuredContent == nil {
			t.Errorf("%s has no structure", tool)
		}
		return mcp.GetTextFromContent(result.Content[0]), result.IsError
	}
}

func TestAnAgentAsksThroughTheServer(t *testing.T) {
	token := "ghp_" + "u4Kd9Wm2Xq7Lb5Tz8Rn3Vc6Hy1Jf0GsPaE2o"
	s, repo := newApp(t), gittest.New(t).On(time.Now().AddDate(0, -1, 0))
	repo.Commit("Add tiers", gittest.Files{"tiers.py": tiers, "docs/adr/0001-queues.md": "# Queues\n\n## Context\n\n## Decision\n"})
	repo.Commit("Fix the silver tier", gittest.Files{"tiers.py": strings.Replace(tiers, "500", "400", 1)})
	repo.Git("checkout", "-b", "topic")
	repo.Commit("Load", gittest.Files{"load.py": swallows})
	repo.Commit("Note", gittest.Files{"notes.txt": "a\n"})
	repo.Write(gittest.Files{"keys.py": "TOKEN = \"" + token + "\"\n"})
	outside := writeIn(t, t.TempDir(), "private.md", "# Private\n")
	check(t, os.Symlink(outside, filepath.Join(repo.Dir, "link.md")))
	ingested(t, s, newSession("here", repo.Dir, time.Now()).runs("python tiers.py", "Exit code 1\nKeyError: no tier "+token).
		runs("./seed", "").runs("python tiers.py", "ok").String(), lifecycle.Labels{})
	ingested(
		t,
		s,
		newSession("there", "/elsewhere", time.Now()).runs("./deploy", "Exit code 1\nbucket is locked").String(),
		lifecycle.Labels{},
	)
	status := repo.Git("status", "--porcelain", "--ignored")

	ask := connect(t, s, "--repo", repo.Dir)
	for _, c := range []struct {
		tool  string
		input object
		want  string
		fails bool
	}{
		{"review_change", nil, `"passed":false`, false},
		{"review_change", object{"target": "staged"}, `"findings":[]`, false},
		{"review_change", object{"target": "topic"}, `"file":"load.py"`, false},
		{"review_change", object{"target": "nowhere"}, "nowhere", true},
		{"search_failures", object{"query": "Traceback (most recent call last):\nKeyError: no tier"}, "./seed", false},
		{"search_failures", object{"query": "bucket is locked"}, `"failures":[]`, false},
		{"search_failures", object{"query": " "}, "give the error", true},
		{"file_history", object{"path": "tiers.py"}, "Fix the silver tier", false},
		{"file_history", object{"path": filepath.Join(repo.Dir, "tiers.py")}, "KeyError", false},
		{"file_history", object{"path": "gone.py"}, "there is no file", true},
		{"assess_document", object{"path": "docs/adr/0001-queues.md"}, `"id":"hollow"`, false},
		{"assess_document", object{"path": outside}, "not inside the repository", true},
		{"assess_document", object{"path": "../private.md"}, "not inside the repository", true},
		{"assess_document", object{"path": "link.md"}, "not inside the repository", true},
	} {
		if answer, failed := ask(c.tool, c.input); failed != c.fails || !strings.Contains(answer, c.want) || strings.Contains(answer, token) {
			t.Errorf("%s %v: %s", c.tool, c.input, answer)
		}
	}
	if answer, _ := connect(
		t,
		s,
		"--repo",
		repo.Dir,
		"--all-repos",
	)(
		"search_failures",
		object{"query": "bucket locked"},
	); !strings.Contains(
		answer,
		"is locked",
	) {
		t.Error(answer)
	}
	if after := repo.Git("status", "--porcelain", "--ignored"); after != status {
		t.Errorf("the repository changed: %s", after)
	}
	for i := range 60 {
		repo.Write(gittest.Files{fmt.Sprintf("more/load%d.py", i): strings.ReplaceAll(swallows, "load", fmt.Sprint("load", i))})
	}
	if answer, _ := ask("review_change", nil); budget.Tokens(answer) > 2000 || !strings.Contains(answer, "keys.py") {
		t.Errorf("%d tokens: %s", budget.Tokens(answer), answer)
	}
}

func TestTheServerAnswersWhatWasPipedIn(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Start", gittest.Files{"a.txt": "a\n"})
	var out strings.Builder
	program := cli.Program{Environment: scratchEnvironment(t), Stdout: &out, Stderr: io.Discard, Stdin: strings.NewReader(joined(
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"a","version":"1"}}}`,
		`{"jsonrpc":"2.0","method":"notifications/initialized"}`,
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"review_change"}}`,
	))}
	if code := program.Run(t.Context(), []string{"mcp", "--repo", repo.Dir}); code != 0 || !strings.Contains(out.String(), `"passed":true`) {
		t.Errorf("%d: %s", code, out.String())
	}
}
