package lifecycle

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"quorum/backend/base/text"
)

// Mode is a kind of failure.
type Mode string

// Unknown is the mode of an error that nothing here recognises.
const Unknown Mode = "unknown"

// modes are tried in order, so the more telling come first. Each phrase is in lower case.
var modes = []struct {
	mode    Mode
	meaning string
	phrases []string
}{
	{
		"user_rejected",
		"The user stopped or refused the call",
		phrases(
			"user doesn't want|user rejected|rejected by user|rejected by the user|aborted by user|interrupted by user|user denied|" +
				"user declined|user cancel",
		),
	},
	{
		"needs_approval",
		"The call needed a permission that had not been given",
		phrases(
			"haven't granted|requested permission|requires approval|require approval|needs approval|approval required|requires permission|" +
				"permission to use|was blocked. for security|approval policy",
		),
	},
	{
		"edit_hook_validation",
		"A hook refused the change",
		phrases(
			"pre-edit|post-edit|pretooluse|posttooluse|hook failed|hook error|hook validation|blocked by hook|hook blocked|pre-commit hook|" +
				"pre-commit script",
		),
	},
	{
		"file_not_read",
		"The file had not been read, or had changed since",
		phrases("has not been read|must read|read it first|modified since read|unexpectedly modified"),
	},
	{
		"edit_mismatch",
		"The text to replace was not found, or not just once",
		phrases(
			"string to replace|old_string|matches of the string|failed to find expected lines|failed to find context|patch does not apply|" +
				"verification failed|no changes to make|hunk failed",
		),
	},
	{
		"invalid_input",
		"The tool was called wrongly",
		phrases(
			"inputvalidationerror|invalid tool|invalid argument|invalid param|invalid input|required parameter|missing required|" +
				"unexpected parameter|no such tool|unknown tool|" +
				"failed to parse function|exceeds maximum|is a directory|eisdir|unsupported call|unknown option|unknown flag|" +
				"unrecognized argument|unrecognized option",
		),
	},
	{"invalid_reply", "The model's reply could not be used", phrases("reply could not be used")},
	{
		"timeout",
		"It took too long",
		phrases(
			"timed out|etimedout|deadline exceeded|timeouterror|timeout exceeded|timeout after|timeout of|timeout:|did not answer within|" +
				"exit code 124|exit code: 124",
		),
	},
	{
		"syntax_error",
		"The code or the command could not be parsed",
		phrases(
			"syntaxerror|syntax error|unexpected token|indentationerror|parse error|parsing error|unterminated|unexpected eof|unexpected end of",
		),
	},
	{
		"build_error",
		"The code did not build, or did not pass its type or lint check",
		phrases(
			"error ts|build failed|build error|[build failed]|failed to compile|compilation fail|compilation error|could not compile|error[e|" +
				"type error|cannot find symbol|: undefined:|undefined reference|cannot find module|module not found|modulenotfounderror|" +
				"importerror|declared and not used|imported and not used|error cs|problems (|problem (",
		),
	},
	{
		"test_failure",
		"A test failed",
		phrases(
			"--- fail|test failed|tests failed|test failure|assertionerror|assertion failed|failed tests|failing test|test suite failed|" +
				"= failures =|failures: |result: failed|\nfail |\nfailed | failed, | failed in | failed (|\nnot ok ",
		),
	},
	{
		"permission_error",
		"The system refused access",
		phrases(
			"permission denied|eacces|eperm|operation not permitted|access denied|access is denied|read-only file system|unauthorized|" +
				"forbidden|failed in sandbox|file permissions|refused the key",
		),
	},
	{
		"network_error",
		"The network failed, or a rate limit was met",
		phrases(
			"rate limit|rate_limit|too many requests|overloaded|econnre|enotfound|connection refused|connection reset|connection error|" +
				"the connection to|nothing answers at|could not resolve host|" +
				"network error|network is unreachable|fetch failed|api error|status code 4|status code 5|bad gateway|service unavailable|" +
				"stream disconnected|usage limit|answered 4|answered 5",
		),
	},
	{
		"missing_path",
		"A file, folder or command does not exist",
		phrases(
			"no such file|does not exist|not found|enoent|cannot access|cannot find|is not recognized|did not match any|not a git repository|" +
				"missing script|no rule to make",
		),
	},
	{"edit_hook_validation", "", phrases("validation fail|validation error")},
	{"timeout", "", phrases("timeout")},
	{"command_failed", "A command ended with an error", phrases("exit code|exit status|exited with|command failed|traceback|fatal:|panic:")},
}

func phrases(list string) []string { return strings.Split(list, "|") }

// Meaning says in a sentence what the mode is.
func (m Mode) Meaning() string {
	for _, row := range modes {
		if row.mode == m {
			return row.meaning
		}
	}
	return "Not recognised"
}

var (
	decoration = regexp.MustCompile(`</?(?:tool_use_error|error)>|\x1b\[[0-9;]*[A-Za-z]`)
	alarming   = regexp.MustCompile(`(?i)error|fail|fatal|exception|cannot|denied|invalid`)
	noise      = regexp.MustCompile(`(?i)^(npm warn|warning\b|exit code:? -?\d+$|process exited|traceback |error:?$)`)
)

// tidy keeps both ends of a long error, since runners sum up at the end.
func tidy(message string) string {
	const half = 3000
	if len(message) > 2*half {
		message = strings.ToValidUTF8(message[:half]+"\n"+message[len(message)-half:], "")
	}
	if strings.Contains(message, "error>") || strings.Contains(message, "\x1b") {
		message = decoration.ReplaceAllString(message, "")
	}
	return strings.TrimSpace(message)
}

// Classify names an error's mode, and picks the line that says most about it. An unrecognised error of a shell is a failed command.
func Classify(message string, fromShell bool) (mode Mode, cause string) {
	const longest = 200
	message = tidy(message)
	lines := slices.DeleteFunc(strings.Split(message, "\n"), func(line string) bool {
		return strings.TrimSpace(line) == "" || noise.MatchString(strings.TrimSpace(line))
	})
	mode, phrase, lower := Unknown, "", "\n"+strings.ToLower(message)
	if fromShell {
		mode = "command_failed"
	}
	for _, row := range modes {
		if at := slices.IndexFunc(row.phrases, func(phrase string) bool { return strings.Contains(lower, phrase) }); at >= 0 {
			mode, phrase = row.mode, strings.TrimPrefix(row.phrases[at], "\n")
			break
		}
	}
	at := slices.IndexFunc(lines, func(line string) bool { return phrase != "" && strings.Contains(strings.ToLower(line), phrase) })
	if at < 0 {
		at = max(0, slices.IndexFunc(lines, alarming.MatchString))
	}
	if len(lines) == 0 {
		cause, _, _ = strings.Cut(message, "\n")
		return mode, cmp.Or(cause, "(no message)")
	}
	// A line that only announces an error is followed by the one that says what it is.
	cause = strings.TrimSpace(lines[at])
	if len(cause) < 30 && at+1 < len(lines) {
		cause += " " + strings.TrimSpace(lines[at+1])
	}
	return mode, text.Clip(cause, longest)
}

var variables = []struct {
	pattern *regexp.Regexp
	name    string
}{
	{regexp.MustCompile(`\b\w+://\S+`), "<url>"},
	{regexp.MustCompile("(^|\\W)('[^']{1,200}'|\"[^\"]{1,200}\"|`[^`]{1,200}`)"), "$1<name>"},
	{regexp.MustCompile(`(?:\b[A-Za-z]:)?[\w.~@+-]*(?:[/\\][\w.@+\[\]-]*)+|\b[\w-]+(?:\.[\w-]+)*\.[a-z]{1,5}\b`), "<path>"},
	{regexp.MustCompile(`\b[0-9a-fA-F][0-9a-fA-F-]{6,}\b|\b[a-z]+_[A-Za-z0-9]{12,}\b|\bTest[A-Z_]\w*|\btest_\w+`), "<id>"},
	{regexp.MustCompile(`\b\d+(\.\d+)?[a-z]{0,2}\b`), "<n>"},
}

// Signature is a cause with what varies taken out, so that like errors cluster.
func Signature(cause string) string {
	for _, variable := range variables {
		cause = variable.pattern.ReplaceAllString(cause, variable.name)
	}
	return text.Clip(strings.Join(strings.Fields(cause), " "), 140)
}
