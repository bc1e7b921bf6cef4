package lifecycle

import (
	"cmp"
	"hash/fnv"
	"io"
	"path"
	"quorum/backend/base/text"
	"quorum/backend/lifecycle/aim"
	"quorum/backend/lifecycle/errortext"
	"quorum/backend/lifecycle/transcript"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"
)

// call is a use of a tool, reduced to what its result, and a recovery, need.
type call struct {
	ID, SnippetID, Tool string
	// Number counts the run's calls from 1.
	Number int
	At     time.Time
	Aims   []aim.Aim `json:",omitempty"`
	// Label names the step in a strategy.
	Label, Brief string
	// File is the one that it reads or changes, and Edits are all that it changes.
	File  string   `json:",omitempty"`
	Edits []string `json:",omitempty"`
	// Input is a digest, to tell a plain retry from a changed one.
	Input          uint64
	Shell, Commits bool `json:",omitempty"`
	// Process names a command that is still running, or the one that this call asks after.
	Process string `json:",omitempty"`
	// HasFailed is set by a verdict that came before the result.
	HasFailed bool `json:",omitempty"`
}

var (
	patchedFile = regexp.MustCompile(`(?m)^\*\*\* (?:Add|Update|Delete) File: (.+)$`)
	editingTool = regexp.MustCompile(`(?i)edit|write|patch|create|replace`)
	lookingTool = regexp.MustCompile(`(?i)read|view|grep|glob|search|fetch|list|find|^ls$`)
	gitCommit   = regexp.MustCompile(`\bgit\b[^|;&\n]*\b(commit|cherry-pick|revert)\b`)
	madeCommit  = regexp.MustCompile(`(?m)^\[[^\]\n]+ ([0-9a-f]{7,64})\] `)
)

const longestCall = 240

// callInput is what a call was given. Tools are known by the fields that they take, since every agent names them differently.
type callInput struct {
	command, file, patch, sought, process string
	// details are the first few other fields, and values those without their names.
	details, values []string
}

func readInput(input gjson.Result) (in callInput) {
	const mostDetails = 3
	in.patch = input.Str
	input.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "command", "cmd":
			in.command = commandLine(value)
			return true
		case "file_path", "filePath", "absolute_path", "notebook_path", "target_file", "file", "path", "dir_path":
			in.file = text.Clip(value.String(), 400)
			return true
		case "input", "patch", "patchText":
			in.patch = value.Str
		case "pattern", "query", "url":
			in.sought = value.Str
		case "session_id", "cell_id":
			in.process = value.String()
		}
		if len(in.details) == mostDetails || key.Str == "old_string" {
			return true
		}
		if detail := oneLine(value.String(), longestCall/2); detail != "" {
			in.details = append(in.details, strings.TrimPrefix(key.Str+": ", ": ")+detail)
			in.values = append(in.values, detail)
		}
		return true
	})
	return in
}

// describe reads a call, and words it for a snippet.
func describe(event transcript.Event) (c call, readable string) {
	in := readInput(event.Input)
	c = call{ID: event.ID, Tool: text.Clip(cmp.Or(event.Tool, "tool"), 80), Input: digest(event.Input.Raw), File: in.file, Process: in.process}
	c.Label = c.Tool
	if patch := in.patch + in.command; strings.Contains(patch, "*** Begin Patch") {
		for _, match := range patchedFile.FindAllStringSubmatch(patch, 200) {
			c.Edits = append(c.Edits, strings.TrimSpace(match[1]))
		}
		c.File, in.command, in.details = cmp.Or(c.Edits...), "", nil
	} else if c.File != "" && editingTool.MatchString(c.Tool) && in.command != "view" {
		c.Edits = []string{c.File}
	}
	switch {
	case c.Edits != nil:
		c.Brief = c.Tool + " file " + c.File
	case in.command != "":
		c.Shell = true
		c.Commits = strings.Contains(in.command, "git") && gitCommit.MatchString(in.command)
		c.Brief = c.Tool + ": " + oneLine(in.command, longestCall)
	case path.Ext(c.File) != "":
		c.Brief = c.Tool + " file " + c.File
	default:
		c.Brief = strings.TrimSpace(c.Tool + " " + c.File)
	}
	c.Aims = c.aimsOf(in)
	if c.Shell {
		c.Label = text.Code(text.Clip(cmp.Or(c.mainAim(errortext.Unknown).Label, "shell"), 40))
	}
	readable = c.Brief
	if len(in.details) > 0 {
		readable += " (" + text.Clip(strings.Join(in.details, "; "), longestCall) + ")"
	}
	if c.File == "" && in.command == "" {
		c.Brief = readable
	}
	c.Brief = text.Clip(c.Brief, longestCall/2)
	return c, readable
}

func (c call) aimsOf(in callInput) (aims []aim.Aim) {
	const mostFiles = 8
	switch {
	case c.Edits != nil:
		for _, file := range c.Edits[:min(len(c.Edits), mostFiles)] {
			aims = append(aims, aim.ToChange(file))
		}
		return aims
	case c.Shell && in.command != "view":
		return aim.OfCommand(in.command)
	case c.Shell || lookingTool.MatchString(c.Tool):
		return []aim.Aim{aim.ToLook(c.Tool, in.sought, c.File)}
	}
	return []aim.Aim{aim.OfTool(c.Tool, append(in.values, c.File))}
}

// mainAim is what a command line is for, or the part of it that an error of a mode came from:
// the last that does something, unless the error is a test's or a compiler's.
func (c call) mainAim(mode errortext.Mode) aim.Aim {
	isCheck := mode == errortext.TestFailure || mode == errortext.BuildError
	for _, fits := range []func(aim.Aim) bool{
		func(a aim.Aim) bool { return mode == errortext.TestFailure && strings.HasPrefix(a.Name, "test") },
		func(a aim.Aim) bool { return isCheck && a.Kind == aim.Check },
		func(a aim.Aim) bool { return a.Kind != aim.Look },
	} {
		if found, _, exists := lo.FindLastIndexOf(c.Aims, fits); exists {
			return found
		}
	}
	return lo.FirstOrEmpty(c.Aims)
}

// endsInSearch reports whether its exit code is that of a search, or of a like test, for which 1 only means "no".
func (c call) endsInSearch() bool {
	last := lo.LastOrEmpty(c.Aims)
	return c.Shell && (last.IsSearch() || slices.Contains([]string{"which", "command", "test", "[", "lsof"}, last.Name))
}

func digest(content string) uint64 {
	sum := fnv.New64a()
	_, _ = io.WriteString(sum, content[:min(len(content), 2000)]) // a hash takes all
	return sum.Sum64() + uint64(len(content))
}

// oneLine gives the start of a text with its white space closed up.
func oneLine(content string, limit int) string {
	return text.Clip(text.OneLine(text.Clip(content, 3*limit)), limit)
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
