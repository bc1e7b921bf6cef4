// Package agents knows the coding agents: where each keeps its transcripts, and how each is told to call Quorum.
package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"strings"

	"github.com/samber/lo"
)

// Setup is text for one of an agent's files. Quorum shows it, and never writes it there.
type Setup struct {
	File string `json:"file"`
	Text string `json:"text"`
}

// Agent is one that Quorum can read.
type Agent struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Hook has each reply read as it ends, and Server lets the agent ask Quorum.
	Hook   Setup `json:"hook"`
	Server Setup `json:"server"`
	// RecallHook also hands the agent a known recovery. Its Text is "" for an agent that it is not offered to.
	RecallHook Setup `json:"recallHook"`
	// Folder is where it keeps transcripts, unless it has been told otherwise.
	Folder string `json:"folder"`
}

type object = map[string]any

func asJSON(value object) string {
	encoded, _ := text.MarshalJSON(value, true) // strings always encode
	return string(encoded)
}

// All lists them, with entries that run this program.
func All() []Agent {
	program, err := os.Executable()
	if err != nil {
		program = "quorum"
	}
	program = filepath.ToSlash(program)
	hook := program + " hook"
	if strings.ContainsAny(program, " '\"$`&;()<>|*?") {
		hook = "'" + strings.ReplaceAll(program, "'", `'\''`) + "' hook"
	}
	hooksOn := func(events ...string) string {
		hooks := object{}
		for _, event := range events {
			hooks[event] = []object{{"hooks": []object{{"type": "command", "command": hook}}}}
		}
		return asJSON(object{"hooks": hooks})
	}
	server := object{"command": program, "args": []string{"mcp"}}
	serverEntry := func(more object) string {
		return asJSON(object{"mcpServers": object{"quorum": lo.Assign(server, more)}})
	}
	const claudeSettings = "~/.claude/settings.json"
	return []Agent{
		{
			ID: "claude", Name: "Claude Code", Folder: "~/.claude/projects",
			Hook:       Setup{claudeSettings, hooksOn("Stop", "SubagentStop", "StopFailure")},
			RecallHook: Setup{claudeSettings, hooksOn("Stop", "SubagentStop", "StopFailure", "PostToolUseFailure")},
			Server:     Setup{".mcp.json", serverEntry(nil)},
		},
		{
			ID: "codex", Name: "Codex", Folder: "~/.codex/sessions",
			Hook:   Setup{"~/.codex/hooks.json", hooksOn("Stop")},
			Server: Setup{"~/.codex/config.toml", fmt.Sprintf("[mcp_servers.quorum]\ncommand = %q\nargs = [\"mcp\"]\n", program)},
		},
		{
			ID: "copilot", Name: "Copilot", Folder: "~/.copilot/session-state",
			Hook: Setup{".github/hooks/quorum.json", asJSON(object{
				"version": 1, "hooks": object{"agentStop": []object{{"type": "command", "bash": hook, "powershell": "& " + hook}}},
			})},
			Server: Setup{"~/.copilot/mcp-config.json", serverEntry(object{"type": "local", "tools": []string{"*"}})},
		},
		{
			ID: "cursor", Name: "Cursor", Folder: "~/.cursor/projects",
			Hook: Setup{"~/.cursor/hooks.json", asJSON(object{"version": 1, "hooks": object{"stop": []object{{"command": hook}}}})},
			// Cursor does not start a server in the project's folder.
			Server: Setup{".cursor/mcp.json", serverEntry(object{"args": []string{"mcp", "--repo", "${workspaceFolder}"}})},
		},
		{
			ID: "gemini", Name: "Gemini CLI", Folder: "~/.gemini/tmp",
			Hook:   Setup{"~/.gemini/settings.json", hooksOn("AfterAgent")},
			Server: Setup{"~/.gemini/settings.json", serverEntry(nil)},
		},
		{
			ID: "opencode", Name: "OpenCode", Folder: "~/.local/share/opencode",
			Hook:   Setup{"~/.config/opencode/plugins/quorum.js", fmt.Sprintf(openCodePlugin, program)},
			Server: Setup{"opencode.json", asJSON(object{"mcp": object{"quorum": object{"type": "local", "command": []string{program, "mcp"}}}})},
		},
	}
}

// openCodePlugin stands in for a hook, which OpenCode does not have.
const openCodePlugin = `import { spawn } from 'node:child_process'
import { homedir } from 'node:os'

const data = process.env.XDG_DATA_HOME ?? homedir() + '/.local/share'

export const Quorum = async () => ({
  event: async ({ event }) => {
    if (event.type !== 'session.idle') return
    const sent = { hook_event_name: event.type, session_id: event.properties.sessionID, transcript_path: data + '/opencode/opencode.db' }
    spawn(%q, ['hook'], { stdio: ['pipe', 'ignore', 'ignore'] }).stdin.end(JSON.stringify(sent))
  },
})
`

// Named takes an ID or a name, in any letter case.
func Named(name string) (Agent, error) {
	all := All()
	wanted := strings.ToLower(strings.Join(text.Words(name), " "))
	for _, agent := range all {
		if wanted == agent.ID || wanted == strings.ToLower(agent.Name) {
			return agent, nil
		}
	}
	ids := lo.Map(all, func(agent Agent, _ int) string { return agent.ID })
	return Agent{}, fault.New(fault.Usage, "the agent must be one of %s, not %q", strings.Join(ids, ", "), name)
}

// Installed keeps the agents whose folder is there. It does not look inside.
func Installed(all []Agent) []Agent {
	return lo.Filter(all, func(agent Agent, _ int) bool { return !files.IsMissing(files.ExpandHome(agent.Folder)) })
}
