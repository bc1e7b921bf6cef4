package lifecycle

import (
	"cmp"
	"hash/fnv"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"quorum/backend/base/text"
	"quorum/backend/lifecycle/transcript"
)

// call is a use of a tool, reduced to what its result, and a recovery, need.
type call struct {
	ID, SnippetID, Tool string
	// Number counts the run's calls from 1.
	Number int
	At     time.Time
	// Aim is the same for calls that try the same thing. Label names the step in a strategy.
	Aim, Label string
	Brief      string
	// File is the one that it reads or changes, and Edits are all that it changes.
	File  string   `json:",omitempty"`
	Edits []string `json:",omitempty"`
	// Input is a digest, to tell a plain retry from a changed one.
	Input          uint64
	Shell, Commits bool `json:",omitempty"`
}

var (
	patchedFile = regexp.MustCompile(`(?m)^\*\*\* (?:Add|Update|Delete) File: (.+)$`)
	editingTool = regexp.MustCompile(`(?i)edit|write|patch|create|replace`)
	gitCommit   = regexp.MustCompile(`\bgit\b[^|;&\n]*\b(commit|cherry-pick|revert)\b`)
	madeCommit  = regexp.MustCompile(`(?m)^\[[^\]\n]+ ([0-9a-f]{7,64})\] `)
)

// describe reads a call's input. Tools are known by the fields that they take, since every agent names them differently.
func describe(event transcript.Event) (c call, readable string) {
	const longest = 240
	c = call{ID: event.ID, Tool: text.Clip(cmp.Or(event.Tool, "tool"), 80), Input: digest(event.Input.Raw)}
	c.Aim, c.Label = c.Tool, c.Tool
	command, patch := "", event.Input.Str
	var details []string
	event.Input.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "command", "cmd":
			command = commandLine(value)
		case "file_path", "filePath", "notebook_path", "target_file", "file", "path":
			c.File = text.Clip(value.String(), 400)
		case "input", "patch":
			patch = value.Str
			fallthrough
		default:
			if detail := oneLine(value.String(), longest/2); detail != "" && len(details) < 3 && key.Str != "old_string" {
				details = append(details, strings.TrimPrefix(key.Str+": ", ": ")+detail)
			}
		}
		return true
	})
	patch += command
	if strings.Contains(patch, "*** Begin Patch") {
		for _, match := range patchedFile.FindAllStringSubmatch(patch, 200) {
			c.Edits = append(c.Edits, strings.TrimSpace(match[1]))
		}
		c.File, command, details = cmp.Or(c.Edits...), "", nil
	} else if c.File != "" && (editingTool.MatchString(c.Tool) && command != "view") {
		c.Edits = []string{c.File}
	}
	switch {
	case c.Edits != nil:
		c.Aim, c.Brief = "change "+baseName(c.File), c.Tool+" file "+c.File
	case command != "":
		c.Shell = true
		c.Commits = strings.Contains(command, "git") && gitCommit.MatchString(command)
		c.Label = text.Code(program(command))
		c.Aim, c.Brief = "run "+c.Label, c.Tool+": "+oneLine(command, longest)
	case c.File != "" && path.Ext(c.File) != "":
		c.Aim, c.Brief = c.Tool+" "+baseName(c.File), c.Tool+" file "+c.File
	default:
		c.Brief = strings.TrimSpace(c.Tool + " " + c.File)
	}
	readable = c.Brief
	if len(details) > 0 {
		readable += " (" + text.Clip(strings.Join(details, "; "), longest) + ")"
	}
	if c.File == "" && command == "" {
		c.Brief = readable
	}
	c.Brief = text.Clip(c.Brief, longest/2)
	return c, readable
}

func digest(content string) uint64 {
	sum := fnv.New64a()
	_, _ = io.WriteString(sum, content[:min(len(content), 2000)]) // a hash takes all
	return sum.Sum64() + uint64(len(content))
}

func baseName(file string) string { return file[strings.LastIndexAny(file, `/\`)+1:] }

// oneLine gives the start of a text with its white space closed up.
func oneLine(content string, limit int) string {
	return text.Clip(strings.Join(strings.Fields(text.Clip(content, 3*limit)), " "), limit)
}

// commandLine unwraps ["bash", "-lc", "..."].
func commandLine(value gjson.Result) string {
	var parts []string
	for _, part := range value.Array() {
		parts = append(parts, part.String())
	}
	if len(parts) == 3 && strings.HasPrefix(parts[1], "-") && strings.HasSuffix(parts[1], "c") {
		return parts[2]
	}
	return strings.Join(parts, " ")
}

var (
	preambles  = strings.Fields("cd export source . set echo sleep mkdir")
	wrappers   = strings.Fields("sudo time timeout env npx bunx uv poetry run exec")
	subcommand = strings.Fields("git go npm pnpm yarn bun cargo make docker gh pip mvn gradle dotnet kubectl python python3 node")
)

// program is what a command line sets out to do, such as "go test": its first real command, with a subcommand where those are usual.
func program(command string) (name string) {
	for _, part := range strings.FieldsFunc(text.Clip(command, 400), func(r rune) bool { return strings.ContainsRune("&|;\n(", r) }) {
		words := slices.DeleteFunc(strings.Fields(part), func(word string) bool {
			return slices.Contains(wrappers, word) || strings.ContainsAny(word[:1], "-0123456789") || strings.Contains(word, "=")
		})
		if len(words) == 0 {
			continue
		}
		name = baseName(words[0])
		if len(words) > 1 && slices.Contains(subcommand, name) {
			name += " " + baseName(words[1])
		}
		if !slices.Contains(preambles, name) {
			break
		}
	}
	return text.Clip(cmp.Or(name, "shell"), 40)
}
