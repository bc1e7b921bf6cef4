// Package errortext finds, in all that a failed call printed, the lines that say what failed, and names the kind of failure.
package errortext

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"quorum/backend/base/text"
)

// Reading is what an output says of its failure.
type Reading struct {
	Mode Mode
	// Cause is the line that says most. Gist starts with it, and has the other lines worth a search.
	Cause, Gist string
	// IsSilent is set if there was nothing but an exit code.
	IsSilent bool
}

var (
	decoration = regexp.MustCompile(`</?(?:tool_use_error|error)>|\x1b\[[0-9;]*[A-Za-z]`)
	noise      = regexp.MustCompile(
		`(?i)^(npm (warn|notice|(err!|error) (a complete log|$))|warn(ing)?\b|(error: )?exit (code|status):? -?\d+$|` +
			`process exited|traceback |error:?$|<.*with exit code|elifecycle|make(\[\d+\])?: (\*\*\*|leaving|entering)|\(?(empty|no output)\)?$|` +
			`\w[\w ]*: \(none\)$|process group pgid|signal: \d|command: |directory: |[-=_*~^⎯ ]+$)`,
	)
	// failedTest is a runner's line for one test: Go, pytest, unittest, Cargo, Jest, Vitest, TAP, RSpec, Gradle, Maven and .NET.
	failedTest = regexp.MustCompile(
		`^(--- FAIL: |FAILED \S+(::|\.py)|(FAIL|ERROR): test\w* \(|test \S+ \.\.\. FAILED|● [^C]|[✕✗✖] \S|× .* > |` +
			`FAIL +\S+ > |not ok \d+|rspec \S+:\d+|\S.* > .* FAILED$|\[ERROR\] .*<<< (FAILURE|ERROR)!|Failed \S+ \[\d)`,
	)
	// diagnostic is a compiler's or linter's: most put the place first, and Rust puts its code first.
	diagnostic = regexp.MustCompile(
		`^(\[ERROR\] )?\S+[:(]\[?\d+([:,]\d+)?[)\]]?(:| -)? +(fatal )?(error\b|[A-Z]{1,4}\d{3,4}\b)|^\S+\.go:\d+:\d+: |` +
			`^error(\[[\w-]+\]| TS\d+):|^\d+:\d+ +error |^Type error: `,
	)
	announced = regexp.MustCompile(
		`^(E +)?([\w.]*(Error|Exception)( \[\w+\])?: \S|(?i:error|fatal|panic)(: | - )\S|\[?(ERROR|FATAL)\]? \S|thread '.*' panicked)`,
	)
	alarming = regexp.MustCompile(
		`(?i)\b(error|fail(ed|ure)?|fatal|exception|cannot|can't|could not|unable|denied|invalid|not found|no such)\b`,
	)
	harmless = regexp.MustCompile(`(?i)\b(0|no) (errors?|fail)`)
)

// lines are an output's, sorted by how surely each tells of the failure.
type lines struct {
	tests, diagnostics, announced []string
	first, last                   []string
	count                         int
	hasTraceback                  bool
}

// sortLines goes through all of an output, since a failed test may be anywhere in it.
func sortLines(output string) (l lines) {
	const kept, longest = 5, 300
	keepFirst := func(list *[]string, line string) {
		if len(*list) < kept && !slices.Contains(*list, line) {
			*list = append(*list, line)
		}
	}
	for line := range strings.Lines(output) {
		if strings.Contains(line, "error>") || strings.Contains(line, "\x1b") {
			line = decoration.ReplaceAllString(text.Clip(line, 4*longest), "")
		}
		line = text.Clip(strings.TrimSpace(line), longest)
		l.hasTraceback = l.hasTraceback || strings.HasPrefix(line, "Traceback (")
		if line == "" || noise.MatchString(line) {
			continue
		}
		l.count++
		keepFirst(&l.first, line)
		l.last = append(l.last[max(0, len(l.last)-kept+1):], line)
		switch {
		case !mayTell(line):
		case failedTest.MatchString(line):
			keepFirst(&l.tests, line)
		case diagnostic.MatchString(line):
			keepFirst(&l.diagnostics, line)
		case announced.MatchString(line):
			keepFirst(&l.announced, line)
		}
	}
	return l
}

// mayTell spares most lines the patterns, which are slow over a long output.
func mayTell(line string) bool {
	return strings.ContainsAny(line, ":●✕×✗✖") || strings.Contains(line, "FA") || strings.Contains(line, "ERROR") ||
		strings.Contains(line, "rror") || strings.HasPrefix(line, "not ok") || strings.HasPrefix(line, "Failed")
}

// Read names an error's mode, and picks its telling lines. An unrecognised error of a shell is a failed command.
func Read(output string, fromShell bool) Reading {
	const longestCause, longestGist = 200, 700
	l := sortLines(output)
	mode, cause := l.judge(fromShell)
	if mode == Unknown && fromShell {
		mode = CommandFailed
	}
	if l.count == 0 {
		cause, _, _ = strings.Cut(strings.TrimSpace(output), "\n")
		if byExitCode, _ := modeOf(cause); byExitCode != Unknown {
			mode = byExitCode
		}
		cause = cmp.Or(text.Clip(cause, longestCause), "(no message)")
		return Reading{Mode: mode, Cause: cause, Gist: cause, IsSilent: true}
	}
	cause = text.Clip(cause, longestCause)
	return Reading{Mode: mode, Cause: cause, Gist: text.Clip(l.gist(cause), longestGist)}
}

func (l lines) judge(fromShell bool) (Mode, string) {
	ends := slices.Concat(l.last, l.first)
	// Nothing that a command printed matters once it has been stopped.
	mode, phrase := modeOf(strings.Join(ends, "\n"))
	wasStopped := mode == UserRejected || mode == NeedsApproval || mode == HookRefused
	switch {
	case wasStopped:
	case len(l.tests) > 0:
		return TestFailure, l.tests[0]
	case len(l.diagnostics) > 0:
		if own, _ := modeOf(l.diagnostics[0]); own == "syntax_error" {
			return own, l.diagnostics[0]
		}
		return BuildError, l.diagnostics[0]
	case len(l.announced) > 0:
		cause := l.announced[0]
		if l.hasTraceback {
			cause = l.announced[len(l.announced)-1] // Python ends on the one that was not handled
		}
		if own, _ := modeOf(cause); own != Unknown {
			mode = own
		}
		return mode, cause
	}
	return mode, l.plainCause(phrase, fromShell)
}

// plainCause is for an output in no form that is known. A command ends on its error, and a tool starts with it.
func (l lines) plainCause(phrase string, fromShell bool) string {
	const shortest = 30
	if l.count == 0 {
		return ""
	}
	likeliest := slices.Concat(l.first, l.last)
	if fromShell && l.count > len(l.first) {
		likeliest = slices.Clone(l.last)
		slices.Reverse(likeliest)
		likeliest = append(likeliest, l.first[0])
	}
	at := slices.IndexFunc(likeliest, func(line string) bool { return phrase != "" && strings.Contains(strings.ToLower(line), phrase) })
	if at < 0 {
		at = slices.IndexFunc(likeliest, func(line string) bool { return alarming.MatchString(line) && !harmless.MatchString(line) })
	}
	switch {
	case at < 0 && fromShell:
		return l.last[len(l.last)-1]
	case at < 0:
		at = 0
	}
	// A line that only announces an error is followed by the one that says what it is.
	if cause := likeliest[at]; len(cause) < shortest && l.count <= len(l.first) && at+1 < len(l.first) {
		return cause + " " + l.first[at+1]
	}
	return likeliest[at]
}

func (l lines) gist(cause string) string {
	const longestLine = 160
	if l.count <= len(l.first) && len(l.first) > 0 && strings.HasPrefix(cause, text.Clip(l.first[0], len(cause)/2)) {
		return strings.Join(l.first, " ")
	}
	telling := []string{cause}
	newest := slices.Clone(l.last)
	slices.Reverse(newest)
	for _, line := range slices.Concat(newest[:1], l.tests, l.diagnostics, l.announced, newest, l.first[:1]) {
		line = text.Clip(line, longestLine)
		isNew := !slices.ContainsFunc(telling, func(told string) bool { return strings.Contains(told, strings.TrimSuffix(line, "…")) })
		if isNew {
			telling = append(telling, line)
		}
	}
	return strings.Join(telling, " … ")
}

var passed = regexp.MustCompile(
	`(?im)\b[1-9]\d* (passed|passing)\b|^ok\s|\bbuild (success|succeeded)|compiled successfully|\bbuilt in \d|` +
		`test result: ok|all checks passed|\b0 (errors|failures)\b|no issues found|^\s*finished .* in \d`,
)

var failedCount = regexp.MustCompile(`(?im)\b[1-9]\d* (failed|failing|errors?|failures?)\b|^FAIL|build failed`)

// ShowsSuccess reports whether an output says that a check passed, for where a pipe hides its exit code.
func ShowsSuccess(output string) bool {
	const tailBytes = 4000
	tail := decoration.ReplaceAllString(output[max(0, len(output)-tailBytes):], "")
	return passed.MatchString(tail) && !failedCount.MatchString(tail) && !ShowsFailure(tail)
}

// ShowsFailure reports whether an output has a runner's, compiler's or program's error.
func ShowsFailure(output string) bool {
	l := sortLines(output)
	mode, _ := modeOf(strings.Join(l.last, "\n"))
	return len(l.tests)+len(l.diagnostics)+len(l.announced) > 0 || mode == MissingPath
}
