package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/cryptotest"
	"time"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/zalando/go-keyring"

	"quorum/backend/cli"
	"quorum/backend/config"
	"quorum/backend/desktop"
	"quorum/backend/llm"
	"quorum/backend/llm/llmtest"
	"quorum/backend/render/pdf/pdftest"
)

var update = flag.Bool("update", false, "rewrite the outputs in testdata/golden")

// TestGolden replays the files in testdata/golden in order, on one repository and one database.
// A line that starts with "$ " is a step, and the lines below it are what it must print.
func TestGolden(t *testing.T) {
	paths, err := filepath.Glob("testdata/golden/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no golden files: %v", err)
	}
	source, err := os.Getwd()
	check(t, err)
	world := newGoldenWorld(t)
	for _, path := range paths {
		want, err := os.ReadFile(filepath.Join(source, path))
		check(t, err)
		got := world.replay(string(want))
		if *update {
			check(t, os.WriteFile(filepath.Join(source, path), got, 0o600))
		} else if !bytes.Equal(got, want) {
			t.Errorf("if this change is meant, run `go test . -run Golden -update`\n%.6000s", diff.Diff(path, want, "now", got))
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// goldenWorld is a repository, a home and a model server, with a clock that stands still during a step.
type goldenWorld struct {
	t        *testing.T
	env      config.Environment
	now      time.Time
	root     string
	modelURL string
	// session is nil until a step calls the window.
	session *desktop.Session
}

func newGoldenWorld(t *testing.T) *goldenWorld {
	keyring.MockInitWithError(errors.New("no keyring"))
	for _, provider := range llm.Providers {
		for _, name := range provider.KeyVariables {
			t.Setenv(name, "")
		}
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	home := filepath.Join(root, "home")
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", home)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	w := &goldenWorld{t: t, now: goldenDay, root: root, modelURL: llmtest.New(t, llmtest.Agree).URL}
	w.env = config.Environment{Now: func() time.Time { return w.now }, Paths: config.Paths{
		Settings: config.File(filepath.Join(home, "config.json")),
		APIKeys:  config.APIKeys(filepath.Join(home, "keys")),
		Database: filepath.Join(home, "quorum.db"),
		Log:      filepath.Join(home, "quorum.log"),
		Patterns: filepath.Join(home, "patterns"),
	}}
	t.Chdir(buildShop(t, root))
	return w
}

func (w *goldenWorld) replay(script string) []byte {
	var out bytes.Buffer
	for line := range strings.Lines(script) {
		step, isStep := strings.CutPrefix(strings.TrimSpace(line), "$ ")
		if isStep {
			w.now = w.now.Add(time.Second)
			cryptotest.SetGlobalRandom(w.t, uint64(w.now.Unix())) // for the ids of plans and runs
			fmt.Fprintf(&out, "$ %s\n%s\n", step, w.steady(w.run(step)))
		}
	}
	return out.Bytes()
}

var goldenWord = regexp.MustCompile(`'[^']*'|\S+`)

// run takes "quorum ARGS", "window CALL", or "show PATH" for the files that were written there.
func (w *goldenWorld) run(step string) string {
	if call, isCall := strings.CutPrefix(step, "window "); isCall {
		return w.callWindow(call)
	}
	words := goldenWord.FindAllString(strings.ReplaceAll(step, "MODEL_URL", w.modelURL), -1)
	for i, word := range words {
		words[i] = strings.Trim(word, "'")
	}
	if words[0] == "show" {
		return w.show(words[1])
	}
	var stdout, stderr strings.Builder
	program := cli.Program{Environment: w.env, Version: "test", Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr}
	code := program.Run(w.t.Context(), words[1:])
	for line := range strings.Lines(stderr.String()) {
		stdout.WriteString("[stderr] " + line)
	}
	if code != 0 {
		fmt.Fprintf(&stdout, "[exit %d]\n", code)
	}
	return stdout.String()
}

func (w *goldenWorld) show(path string) string {
	var out strings.Builder
	check(w.t, filepath.WalkDir(path, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(file) //nolint:gosec // the test wrote this folder
		content := string(data)
		if strings.HasSuffix(file, ".pdf") {
			content = pdftest.Run(w.t, data, "pdftotext", "-raw", "-", "-")
		}
		fmt.Fprintf(&out, "[%s]\n%s\n", filepath.ToSlash(file), strings.TrimSpace(content))
		return err
	}))
	return out.String()
}

var (
	ruleVersion = regexp.MustCompile(`("ruleVersion": ?|(?i:rules?|prompts?),? (?:version |v))\d+`)
	logLine     = regexp.MustCompile(`(?m)^\[stderr\] time=.*\n`)
	bulk        = regexp.MustCompile(`(?s)<style>.*?</style>|<svg.*?</svg>`)
)

// steady hides what differs from run to run, and the style sheets and drawings, which have tests of their own.
func (w *goldenWorld) steady(output string) string {
	output = strings.NewReplacer(w.root, "ROOT", strings.TrimPrefix(w.modelURL, "http://"), "MODEL_HOST").Replace(output)
	output = ruleVersion.ReplaceAllString(output, "${1}N")
	output = logLine.ReplaceAllString(output, "")
	return bulk.ReplaceAllString(output, "<…>")
}
