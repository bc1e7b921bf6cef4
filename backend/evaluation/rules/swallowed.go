package rules

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

var swallowedError = &Rule{
	ID: "swallowed-error", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "An error that nobody sees turns into wrong behaviour somewhere else.",
	Advice: "Handle the error, pass it on or log it. If ignoring it is right, say why in a comment.",
	mended: "swallowed error", line: checkSwallowed,
}

const (
	givesUp  = `(?:return(?: null| nil| None| undefined| false| False)?;? ?)?`
	emptyArm = `(?:\{ ?\}|\(\))`
)

// handlers match from the start of a line, over the few lines that follow joined by spaces.
var handlers = []pattern{
	{nil, "catch", re(`^[^.]*\bcatch\b ?(?:\([^)]*\)|let \w+)? ?\{[ ;]*\}`), panel.Major, "catches an error and does nothing with it"},
	{in(syntax.Java, syntax.Kotlin, syntax.CSharp, syntax.PHP), "catch", re(`^[^.]*\bcatch ?\((?:final |\w+: |\\)?(?:Exception|Throwable)\b[^)]*\) ?\{ ?` + givesUp + `\}`), panel.Minor, "catches every exception and returns as if nothing had failed"},
	{scripts, ".catch", re(`^[^{]*\.catch\( ?(?:\(\w*\) ?=>|\w+ ?=>|function ?\(\w*\)) ?\{ ?\} ?\)`), panel.Major, "discards a rejected promise"},
	{in(syntax.Python), "except", re(`^except(?: \(?(?:Base)?Exception\)?(?:(?: as|,) \w+)?)? ?: ?(?:pass\b|continue\b|\.\.\.)`), panel.Major, "catches every exception and does nothing with it"},
	{in(syntax.Python), "except", re(`^except(?: (?:Base)?Exception(?: as \w+)?)? ?: ?return(?: None)?(?:$|\n)`), panel.Minor, "catches every exception and returns as if nothing had failed"},
	{in(syntax.Python), "except", re(`^except [^:]*: ?pass\b`), panel.Minor, "catches an exception and does nothing with it"},
	{in(syntax.Ruby), "rescue", re(`^rescue(?: [\w:, ]+?)?(?: ?=> ?\w+)? (?:nil )?end\b|^.*\brescue nil\b`), panel.Major, "rescues an error and does nothing with it"},
	{in(syntax.Go), "err != nil", re(`^[^{]*\berr != nil \{ ?(?:_ = err )?\}`), panel.Major, "checks an error and does nothing with it"},
	{in(syntax.Rust), "Err(", re(`^.*\bErr\(_\w*\) ?(?:=> ?` + emptyArm + `|= [^{]*\{ ?\})`), panel.Major, "matches an error and does nothing with it"},
	{cFamily, "if", re(`^if ?\([^{]*(?:< ?0|== ?-1|== ?NULL|errno)[^{]*\) ?\{ ?\}`), panel.Major, "checks for failure and does nothing about it"},
}

// discards match one line.
var discards = []pattern{
	{in(syntax.Go), "_ = err", re(`^_ = err$`), panel.Major, "discards an error"},
	{in(syntax.Go), "_ ", re(`\b_ :?= (?:(?:os|ioutil)\.(?:Open|Create|ReadFile|WriteFile|ReadDir|Mkdir|MkdirAll|Rename|OpenFile)|(?:io|ioutil)\.ReadAll|(?:json|yaml|xml)\.Unmarshal|http\.(?:Get|Post|NewRequest)|sql\.Open|strconv\.(?:Atoi|Parse\w+))\(`), panel.Major, "discards the error from %s"},
	{in(syntax.Go), "(", re(`^(?:(?:os|ioutil)\.(?:WriteFile|Mkdir|MkdirAll|Rename|Chmod)|(?:json|yaml|xml)\.Unmarshal)\(`), panel.Major, "ignores the error from %s"},
	{in(syntax.Kotlin), "runCatching", re(`^runCatching \{.*\}$`), panel.Major, "catches every error and does not look at the result"},
	{in(syntax.Rust), "let _ =", re(`^let _ = (?:std::)?(?:fs::(?:write|create_dir\w*|rename|copy)|[\w.]+\.write_all)\(`), panel.Major, "discards the error from %s"},
	{in(syntax.Rust), ".ok();", re(`^[^=]*\)\.ok\(\);$`), panel.Minor, "discards a result"},
	{in(syntax.Swift), "try?", re(`^(?:_ = )?try\? `), panel.Minor, "discards the error from a throwing call"},
	{in(syntax.PHP), "@", re(`@(?:file_\w+|fopen|fwrite|mkdir|include|require\w*)\(`), panel.Minor, "silences the errors of %s"},
}

var (
	// Passing over these is the idiom.
	signalException = re(`ImportError|ModuleNotFound|LoadError|StopIteration|StopAsync|KeyboardInterrupt|Cancelled|\b(?:ignored?|expected)\b`)
	// These often answer a question, such as "is it a number?".
	routineException = re(`(?:Key|Attribute|Index|Lookup|Value|Type|Name|Assertion)Error|NumberFormat|IllegalArgument|ParseException|NotFound|NoSuch|Exists`)
	outsideFailure   = re(`OSError|IOError|Connection|Timeout|Permission|HTTP|Request|Database|Operational|Socket|Exception`)
	returnsSuccess   = re(`^if (?:[^{]*; )?err != nil \{ return (?:[^{}]*, )?nil \}`)
	discardedCall    = re(`(?:^|\b_ :?= )(\w+)\(`)
)

func checkSwallowed(l *line) *hit {
	if !l.inProduct() || l.code == "" {
		return nil
	}
	row, match := l.firstMatch(discards, l.code)
	if row == nil && opensHandler(l.code) {
		block := l.codeAhead()
		if row, match = l.firstMatch(handlers, block); row == nil && returnsSuccess.MatchString(block) && l.returnsError(l.side.FunctionAt(l.number)) {
			row, match = &pattern{severity: panel.Major, says: "checks an error and then returns nil, as if it had succeeded"}, returnsSuccess.FindString(block)
		}
		if row != nil && signalException.MatchString(match) {
			return nil
		}
		isNarrow := l.side.Language == syntax.Python && row != nil && row.severity == panel.Minor && !outsideFailure.MatchString(match) && strings.HasSuffix(match, "pass")
		if row != nil && (isNarrow || routineException.MatchString(match)) {
			row = &pattern{severity: mention, says: "passes over an exception in silence, which may be intended"}
		}
	} else if row == nil && l.side.Language == syntax.Go && strings.HasSuffix(l.code, ")") {
		row, match = l.discardsOwnError()
	}
	if next := l.number + 1; row == nil || next < len(l.side.Lines) && strings.HasPrefix(l.side.Code(next), ".") {
		return nil // a chain goes on, and may yet look at the error
	}
	severity := row.severity
	if comments := l.commentsAround(match); explains(comments) {
		return nil
	} else if comments != "" && severity == panel.Major {
		severity = panel.Minor // deliberate, but with no reason given
	}
	call := strings.TrimSuffix(match[strings.LastIndexAny(match, " @")+1:], "(")
	h := l.report(severity, 0.5, "%s", strings.Replace(row.says, "%s", text.Code(call), 1))
	h.kind = row.says
	return h
}

func opensHandler(code string) bool {
	return slices.ContainsFunc(handlers, func(row pattern) bool { return strings.Contains(code, row.hint) })
}

// codeAhead joins this line's code and the next few, so that a handler reads the same however it is laid out.
func (l *line) codeAhead() string {
	const reach = 6
	parts := []string{l.code}
	for at := l.number + 1; at < min(len(l.side.Lines), l.number+reach); at++ {
		if code := l.side.Code(at); code != "" {
			parts = append(parts, code)
			if l.side.Language == syntax.Python {
				break
			}
		}
	}
	return strings.Join(parts, " ")
}

// commentsAround joins the comments on the line above and within the matched code.
func (l *line) commentsAround(match string) string {
	comments, covered := l.commentAt(-1), 0
	for at := l.number; at < len(l.side.Lines) && covered < len(match); at++ {
		comments += " " + l.side.Comment(at)
		if code := l.side.Code(at); code != "" {
			covered += len(code) + 1
		}
	}
	return strings.TrimSpace(comments)
}

// returnsError reports whether the last result of a Go function is an error.
func (l *line) returnsError(function int) bool {
	if function < 0 {
		return false
	}
	header := l.side.Code(l.side.Functions[function].Start)
	return strings.HasSuffix(header, " error {") || strings.HasSuffix(header, ", error) {") || strings.HasSuffix(header, "err error) {") && strings.Contains(header, ") (")
}

// discardsOwnError knows that a dropped value is an error when the same file defines the function.
func (l *line) discardsOwnError() (*pattern, string) {
	call := discardedCall.FindStringSubmatch(l.code)
	if call == nil {
		return nil, ""
	}
	for i, fn := range l.side.Functions {
		if fn.Name == call[1] && fn.Owner == "" && l.returnsError(i) {
			return &pattern{severity: panel.Minor, says: "discards the error from %s"}, call[0]
		}
	}
	return nil, ""
}
