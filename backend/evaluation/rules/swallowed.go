package rules

import (
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/syntax"
)

var swallowedError = &Rule{
	ID: "swallowed-error", Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason: "An error that nobody sees turns into wrong behaviour somewhere else.",
	Advice: "Handle the error, pass it on or log it. If ignoring it is right, say why in a comment.",
	mended: "swallowed error", readsBody: true, statement: checkSwallowed, examine: examineSwallowed,
}

const swallowedHours = 0.5

// handlers are the headers of blocks that run on failure. Each is a fault only if its body does nothing.
var handlers = []pattern{
	{nil, "catch", re(`^(?:on [\w.<>]+ )?catch(?:\(.*\)|\W?let \w+)?(?:\{\})?$`), card.Major, "catches an error and does nothing with it"},
	{
		in(syntax.Python),
		"except",
		re(`^except(?:[ (](?:Base)?Exception\)?(?: ?as \w+)?)?$`),
		card.Major,
		"catches every exception and does nothing with it",
	},
	{in(syntax.Python), "except", re(`^except\b.*`), card.Minor, "catches an exception and does nothing with it"},
	{in(syntax.Ruby), "rescue", re(`^rescue\b.*`), card.Major, "rescues an error and does nothing with it"},
	{in(syntax.Go), "!=nil", re(`^(?:else )?if (?:.*;)?(?:err|\w+Err)!=nil$`), card.Major, "checks an error and does nothing with it"},
	{
		in(syntax.Rust),
		"Err(",
		re(`^(?:Err\(_\w*\)=>(?:\(\))?|if let Err\(_\w*\)=.*)$`),
		card.Major,
		"matches an error and does nothing with it",
	},
	{
		in(syntax.Scala),
		"case",
		re(`^case (?:\w+:\w*(?:Throwable|Exception)|NonFatal\(\w+\))(?:=>(?:\(\))?)?$`),
		card.Major,
		"catches an error and does nothing with it",
	},
	{cFamily, "if", re(`^if\(.*(?:<0|==-1|==NULL|errno).*\)$`), card.Major, "checks for failure and does nothing about it"},
}

// discards are whole statements that drop an error.
var discards = []pattern{
	{
		scripts,
		".catch(",
		re(`\.catch\((?:async)?(?:(?:\([\w:]*\)|\w+)=>| ?function\(\w*\))\{\}\)$`),
		card.Major,
		"discards a rejected promise",
	},
	{in(syntax.Dart), ".catchError(", re(`\.catchError\(\([\w,]*\)\{\}\)$`), card.Major, "discards a failed future"},
	{in(syntax.Ruby), "rescue nil", re(`rescue nil$`), card.Minor, "turns any error into nil"},
	{in(syntax.Go), "_=err", re(`^_=err$`), card.Major, "discards an error"},
	{in(syntax.Go), "_", re(`^(?:[\w.]+,)?_:?=` + fallibleGoCall + `\(`), card.Major, "discards the error from %s"},
	{in(syntax.Go), "(", re(`^` + fallibleGoCall + `\(`), card.Major, "ignores the error from %s"},
	{in(syntax.Kotlin), "runCatching", re(`^runCatching$`), card.Major, "catches every error and does not look at the result"},
	{
		in(syntax.Rust),
		"let _=",
		re(`^let _=(?:std::)?(?:fs::(?:write|create_dir\w*|rename|copy)|[\w.]+\.write_all)\(`),
		card.Major,
		"discards the error from %s",
	},
	{in(syntax.Swift), "try?", re(`^(?:_=)?try\?\w`), card.Minor, "discards the error from a throwing call"},
	{in(syntax.PHP), "@", re(`^@(?:file_put_contents|fwrite|mkdir|rename|copy)\(`), card.Minor, "silences the errors of %s"},
}

// handlerKind is shared by handlers and their inline forms, so that spelling one as the other is no new fault.
const handlerKind = "handler"

var inlineHandlers = []string{".catch(", ".catchError(", "rescue nil", "runCatching", "try?"}

const fallibleGoCall = `(?:(?:os|ioutil)\.(?:Open|Create|ReadFile|WriteFile|ReadDir|Mkdir|MkdirAll|Rename|OpenFile)|(?:io|` +
	`ioutil)\.ReadAll|` +
	`(?:json|yaml|xml)\.Unmarshal|http\.(?:Get|Post|NewRequest)|sql\.Open)`

var (
	// Passing over these is the idiom.
	signalException = re(
		`ImportError|ModuleNotFound|LoadError|StopIteration|StopAsync|KeyboardInterrupt|\bInterrupt\b|Cancel|SystemExit|\b(?:ignored?|` +
			`expected|unused)\b`,
	)
	// These often answer a question, such as "is it a number?".
	routineException = re(
		`(?:Key|Attribute|Index|Lookup|Value|Type|Name|Assertion|Argument|NoMethod)Error|NumberFormat|IllegalArgument|ParseException|` +
			`NotFound|NoSuch|Exists|ENOENT|Unsupported|NotImplemented`,
	)
	outsideFailure = re(`OSError|IOError|Connection|Permission|HTTP|Request|Database|Operational|Socket|\bException`)
	everyException = re(`^(?:catch\((?:final |\w+:|\\)?(?:Exception|Throwable)\b|except(?: (?:Base)?Exception(?: as \w+)?)?$)`)
	doesNothing    = re(`^(?:pass|continue|\.\.\.|nil|Unit|\(\)|_=err)$`)
	givesUp        = re(`^return(?: (?:null|nil|None|undefined))?$`)
	returnsNoError = re(`^return\b(?:.*,| )nil$`)
	returnsError   = re(`\) ?(?:error|\((?:.*[, ])?error,?\))$`)
	droppedGoCall  = re(`^(\w+)\(.*\)$`)
	droppedCallee  = re(`([\w.:]+)\($`)
)

func checkSwallowed(s *statement) *hit {
	if !s.inProduct() {
		return nil
	}
	handler, _ := s.firstMatch(handlers, s.Code)
	if handler != nil {
		return checkHandler(s, handler)
	}
	row, match := s.firstMatch(discards, s.Code)
	if row == nil && s.side.Language == syntax.Go {
		row, match = discardsOwnError(s)
	}
	// A statement with a body hands over a closure that does something, and the last in a Kotlin block is its value.
	if row == nil || row.hint == ".catch(" && !endsInEmptyClosure(s) || row.hint == "runCatching" && s.Next() == nil && isValueOfBlock(s) {
		return nil
	}
	says := row.says
	if callee := droppedCallee.FindStringSubmatch(match); callee != nil {
		says = strings.Replace(says, "%s", text.Code(callee[1]), 1)
	}
	h := s.report(row.severity, swallowedHours, "%s", says)
	h.kind = row.says
	if slices.Contains(inlineHandlers, row.hint) {
		h.kind = handlerKind
	}
	return h
}

func checkHandler(s *statement, row *pattern) *hit {
	if s.Size() > 1 || signalException.MatchString(s.Code) {
		return nil
	}
	// The statements of a Scala case follow it, up to the next case.
	if next := s.Next(); s.Keyword() == "case" && next != nil && next.Keyword() != "case" && !doesNothing.MatchString(next.Code) {
		return nil
	}
	body := ""
	if s.Size() == 1 {
		body = s.Body()[0].Code
	}
	isGo := s.side.Language == syntax.Go
	severity, says := row.severity, row.says
	switch {
	case isGo && returnsNoError.MatchString(body) && functionReturnsError(s.side.File, s.Function()):
		says = "checks an error and then returns nil, as if it had succeeded"
	case givesUp.MatchString(body) && everyException.MatchString(s.Code):
		severity = card.Minor
		says = "catches every exception and returns as if nothing had failed"
	case body == "nil" && row.hint == "rescue":
		severity, says = card.Minor, "turns an error into nil"
	case body != "" && !doesNothing.MatchString(body), body == "continue" && row.hint != "except":
		return nil
	}
	isNarrow := row.hint == "except" && row.severity == card.Minor && !outsideFailure.MatchString(s.Code)
	if isNarrow || !isGo && routineException.MatchString(s.Code) {
		severity, says = mention, "passes over an exception in silence, which may be intended"
	}
	h := s.report(severity, swallowedHours, "%s", says)
	h.kind = handlerKind
	return h
}

// endsInEmptyClosure tells ".catch(() => {})" from a closure whose body was left out of the statement's spelling.
func endsInEmptyClosure(s *statement) bool {
	var written []byte
	for line := max(s.Line, s.LastLine-3); line <= s.LastLine; line++ {
		written = append(written, s.side.Code(line)...)
	}
	return strings.HasSuffix(strings.TrimRight(strings.ReplaceAll(string(written), " ", ""), ",);"), "{}")
}

func isValueOfBlock(s *statement) bool {
	parent := s.Parent()
	return parent != nil && !strings.Contains(parent.Code, "fun ")
}

// functionReturnsError reports whether the last result of a Go function is an error.
func functionReturnsError(file *syntax.File, function int) bool {
	if function < 0 {
		return false
	}
	fn := file.Functions[function]
	var joined strings.Builder
	for line := fn.Start; line <= fn.HeaderEnd; line++ {
		joined.WriteString(file.Code(line))
	}
	header, _, _ := strings.Cut(joined.String(), " {")
	return returnsError.MatchString(header)
}

// discardsOwnError knows that a bare call drops an error when the same file defines the function.
func discardsOwnError(s *statement) (*pattern, string) {
	if !strings.HasSuffix(s.Code, ")") || !strings.HasPrefix(s.Code, s.Keyword()+"(") {
		return nil, ""
	}
	call := droppedGoCall.FindStringSubmatch(s.Code)
	if call == nil || strings.Contains(s.Code, ").") {
		return nil, ""
	}
	for i, fn := range s.side.Functions {
		if fn.Name == call[1] && fn.Owner == "" && fn.Parent < 0 && functionReturnsError(s.side.File, i) {
			return &pattern{severity: card.Minor, says: "discards the error from %s"}, call[1] + "("
		}
	}
	return nil, ""
}
