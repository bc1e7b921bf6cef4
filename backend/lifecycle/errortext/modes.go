package errortext

import (
	"strings"
)

// Mode is a kind of failure.
type Mode string

// The modes that other packages ask for. Unknown is that of an error which nothing here recognises.
const (
	Unknown       Mode = "unknown"
	UserRejected  Mode = "user_rejected"
	NeedsApproval Mode = "needs_approval"
	HookRefused   Mode = "edit_hook_validation"
	InvalidInput  Mode = "invalid_input"
	MissingPath   Mode = "missing_path"
	TestFailure   Mode = "test_failure"
	BuildError    Mode = "build_error"
	CommandFailed Mode = "command_failed"
	NetworkError  Mode = "network_error"
	InvalidReply  Mode = "invalid_reply"
	NoMatch       Mode = "no_match"
)

// modes are tried in order, so the more telling come first. Each phrase is in lower case.
var modes = []struct {
	mode    Mode
	meaning string
	phrases []string
}{
	{
		UserRejected,
		"The user stopped or refused the call",
		phrases(
			"user doesn't want|user rejected|rejected by user|rejected by the user|aborted by user|interrupted by user|user denied|" +
				"user declined|user cancel|tool use was rejected",
		),
	},
	{
		NeedsApproval,
		"The call needed a permission that had not been given",
		phrases(
			"haven't granted|requested permission|requires approval|require approval|needs approval|approval required|requires permission|" +
				"permission to use|was blocked. for security|approval policy",
		),
	},
	{
		HookRefused,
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
			"string to replace|old_string|oldstring|matches of the string|failed to find expected lines|failed to find context|patch does not apply|" +
				"verification failed|no changes to make|hunk failed",
		),
	},
	{
		InvalidInput,
		"The tool was called wrongly",
		phrases(
			"inputvalidationerror|invalid tool|invalid argument|invalid param|invalid input|required parameter|missing required|" +
				"unexpected parameter|no such tool|unknown tool|" +
				"failed to parse function|exceeds maximum|is a directory|eisdir|unsupported call|unknown option|unknown flag|" +
				"unrecognized argument|unrecognized option",
		),
	},
	{InvalidReply, "The model's reply could not be used", phrases("reply could not be used")},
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
		BuildError,
		"The code did not build, or did not pass its type or lint check",
		phrases(
			"error ts|build failed|build error|[build failed]|failed to compile|compilation fail|compilation error|could not compile|error[e|" +
				"type error|cannot find symbol|: undefined:|undefined reference|cannot find module|module not found|modulenotfounderror|" +
				"importerror|declared and not used|imported and not used|error cs|problems (|problem (",
		),
	},
	{
		TestFailure,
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
		NetworkError,
		"The network failed, or a rate limit was met",
		phrases(
			"rate limit|rate_limit|too many requests|overloaded|econnre|enotfound|connection refused|connection reset|connection error|" +
				"the connection to|nothing answers at|could not resolve host|" +
				"network error|network is unreachable|fetch failed|api error|status code 4|status code 5|bad gateway|service unavailable|" +
				"stream disconnected|usage limit|quota|resource_exhausted|answered 4|answered 5",
		),
	},
	{
		MissingPath,
		"A file, folder or command does not exist",
		phrases(
			"no such file|does not exist|not found|enoent|cannot access|cannot find|is not recognized|did not match any|not a git repository|" +
				"missing script|no rule to make",
		),
	},
	{HookRefused, "", phrases("validation fail|validation error")},
	{"timeout", "", phrases("timeout")},
	{CommandFailed, "A command ended with an error", phrases("exit code|exit status|exited with|command failed|traceback|fatal:|panic:")},
	{NoMatch, "A search or a comparison found nothing, which is an answer too", nil},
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

// modeOf gives the first mode that has a phrase in a text, and that phrase.
func modeOf(content string) (Mode, string) {
	lower := "\n" + strings.ToLower(content)
	for _, row := range modes {
		for _, phrase := range row.phrases {
			if strings.Contains(lower, phrase) {
				return row.mode, strings.TrimPrefix(phrase, "\n")
			}
		}
	}
	return Unknown, ""
}
