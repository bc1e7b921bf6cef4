package rules

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

var dangerousCall = &Rule{
	ID: "dangerous-call", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "These calls are safe only while no outsider can shape their input.",
	Advice: "Use the safe form: parameters, an argument list, a parser or a bounded copy. Otherwise say in a comment why the input is trusted.",
	mended: "dangerous call",
	line: func(l *line) *hit {
		if !l.inProduct() || l.code == "" {
			return nil
		}
		if buildsQuery(l) {
			return l.report(panel.Major, 0.5, "builds an SQL statement by joining values into its text")
		}
		row, match := l.firstMatch(dangerousCalls, l.code)
		if shell, call := l.firstMatch(shellCalls, l.code); row == nil && shell != nil && shapedCommand.MatchString(l.raw) {
			row, match = shell, call
		}
		if row == nil || explains(l.comment) || strings.Contains(l.code, "SafeLoader") {
			return nil
		}
		return l.report(row.severity, 0.5, row.says+" with %s", text.Code(calledName.FindString(strings.TrimPrefix(match, "return "))))
	},
}

var calledName = re(`(?:new )?\w[\w.!]*(?:::\w+)?(?: ?[=:] *(?i:true|false))?`)

// notMember keeps model.eval() and "def eval(" from passing for the built-in function.
const notMember = `(?:^|[(=,!:{\[&|] ?|return )`

var dangerousCalls = []pattern{
	{in(syntax.JavaScript, syntax.TypeScript, syntax.Python, syntax.PHP, syntax.Ruby), "eval(", re(notMember + `eval\([^")]`), panel.Major, "runs text as code"},
	{in(syntax.Python), "exec(", re(notMember + `exec\([^")]`), panel.Major, "runs text as code"},
	{scripts, "new Function", re(`new Function\(`), panel.Major, "runs text as code"},
	{in(syntax.Python), "shell", re(`shell ?= ?True`), panel.Major, "hands a command line to the shell"},
	{in(syntax.Python), "os.", re(`os\.(?:system|popen)\((?:[^"]|".*" ?[%+.])`), panel.Major, "hands a command line to the shell"},
	{in(syntax.PHP), "$", re(notMember + `(?:shell_exec|system|passthru|exec)\(.*\$`), panel.Major, "hands a command line to the shell"},
	{in(syntax.C, syntax.CPP, syntax.Ruby), "system(", re(notMember + `system\(\w+\)`), panel.Major, "hands a command line to the shell"},
	{in(syntax.Python), ".load", re(`(?:pickle|marshal)\.loads?\(|yaml\.(?:unsafe_)?load\([^,]*\)`), panel.Minor, "loads data that can run code"},
	{in(syntax.Ruby), "Marshal", re(`Marshal\.load\(`), panel.Minor, "loads data that can run code"},
	{in(syntax.PHP), "unserialize", re(`unserialize\(\$`), panel.Minor, "loads data that can run code"},
	{in(syntax.CSharp), "BinaryFormatter", re(`new BinaryFormatter\(`), panel.Major, "loads data that can run code"},
	{scripts, "innerHTML", re(`\.innerHTML \+?= [^"]`), panel.Minor, "writes a value into the page as markup"},
	{cFamily, "(", re(notMember + `(?:gets|strcpy|strcat|sprintf)\(`), panel.Major, "writes to a buffer without a bound"},
	{in(syntax.Go), "InsecureSkipVerify", re(`InsecureSkipVerify(?::| =) +true`), panel.Major, "switches off certificate checks"},
	{in(syntax.Python), "verify", re(`[(,] ?verify ?= ?False`), panel.Major, "switches off certificate checks"},
	{scripts, "rejectUnauthorized", re(`rejectUnauthorized: ?false`), panel.Major, "switches off certificate checks"},
	{in(syntax.Ruby), "VERIFY_NONE", re(`VERIFY_NONE`), panel.Major, "switches off certificate checks"},
	{in(syntax.Rust), "danger_accept", re(`danger_accept_invalid_certs\(true`), panel.Major, "switches off certificate checks"},
	{in(syntax.Rust), "transmute", re(`mem::transmute`), panel.Minor, "reinterprets memory"},
	{in(syntax.Swift), "try!", re(`try!`), panel.Minor, "turns any error into a crash"},
}

// shellCalls are dangerous when shapedCommand finds a value joined or interpolated into their text.
var shellCalls = []pattern{
	{scripts, "exec", re(notMember + `(?:child_process\.)?exec(?:Sync)?\("`), panel.Major, "joins values into a command line"},
	{in(syntax.Ruby, syntax.PHP), "(", re(notMember + `(?:system|shell_exec|passthru|exec)\("`), panel.Major, "joins values into a command line"},
	{in(syntax.Python), "os.", re(`os\.(?:system|popen)\(`), panel.Major, "joins values into a command line"},
	{jvm, "getRuntime", re(`exec\("`), panel.Major, "joins values into a command line"},
	{in(syntax.Go), "exec.Command", re(`exec\.Command\w*\((?:ctx, )?"\x02+", "\x02{2}", (?:"\x02*" ?\+|fmt\.Sprintf)`), panel.Major, "joins values into a command line"},
}

var (
	shapedCommand = re(`["'] ?\+|[$#]\{|"[^"]*\$\w|Sprintf`)
	sqlStatement  = re(`(?i)["'` + "`" + `]\s*(?:select\b.*\bfrom|insert into|update \w+ set|delete from)\b|\.where\("`)
	joinedValue   = re(`(?i)(?:=|like|values ?\(|in \() ?'?%?(?:["'] ?[+.] ?[\w$]|\$\{|#\{|\$[a-z_])|(?:f|\$)["'].*(?:=|like) ?'?\{|Sprintf\(.*= ?'?%[sv]|= ?'?%s.*["'] ?% `)
	taggedSQL     = re("\\w`")
)

func buildsQuery(l *line) bool {
	if !strings.Contains(l.code, `"`) || !hasSQLVerb(l.raw) {
		return false
	}
	at := sqlStatement.FindStringIndex(l.raw)
	// A tagged template, as in sql`...`, passes its values as parameters.
	return at != nil && joinedValue.MatchString(l.raw) && !taggedSQL.MatchString(l.raw[:at[0]+1])
}

func hasSQLVerb(raw string) bool {
	for word := range syntax.Words(raw) {
		if word == "where" || len(word) == len("select") && slices.Contains([]string{"select", "insert", "update", "delete"}, strings.ToLower(word)) {
			return true
		}
	}
	return false
}
