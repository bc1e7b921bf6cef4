package rules

import (
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var (
	cleanupCall = re(
		`(?i)^(?:close|remove|unlink|delete|rm|dispose|destroy|kill|terminate|cancel|abort|shutdown|stop|release|disconnect|rollback)`,
	)
	// A function so named answers a question, and failure is one of its answers.
	askingName = re(
		`^_?(?:[Ii]s|[Hh]as|[Cc]an|[Tt]ry|[Mm]aybe|[Ss]afe|[Ss]upports?|[Dd]etect|[Gg]uess|[Pp]robe)(?:[A-Z_]|$)|(?:\?|OrN(?:ull|il)|` +
			`_or_none|[Qq]uietly|Exists|_exists)$`,
	)
	promisesNoFail = re(
		`(?i)best.effort|ignor|silent|never (?:throw|rais|fail)|(?:null|nil|none|undefined|empty|false|default)\W+(?:\w+ ){0,3}(?:if|when|` +
			`on|otherwise)\b`,
	)
	onlyCloses    = re(`(?i)^(?:close|dispose|shutdown|stop|disconnect)!?$`)
	namesIOErrors = re(`\b(?:IO|OS|Socket|SystemCall)(?:Error|Exception)\b|Errno::`)
	takesError    = re(`\b(?:err|\w+Err)!=nil$`)
)

func examineSwallowed(_ *facts.Change, h hit) ruling {
	handler, side := h.statement, h.file.After
	cite := func(r ruling, line int) ruling { return r.citing(h.file.Path, h.file.New, line) }
	attempt := attemptBefore(handler)
	if line, found := reasonGiven(side, handler, attempt); found {
		return cite(withdraw("The comment gives the reason: %s.", quoteComment(side, line)), line)
	}
	if function := handler.Function(); function >= 0 {
		fn, name := side.Functions[function], text.Code(side.FullName(function))
		if askingName.MatchString(fn.Name) {
			return cite(withdraw("By its name, %s answers a question, and a failure is one of its answers.", name), fn.Start)
		}
		if onlyCloses.MatchString(fn.Name) && namesIOErrors.MatchString(handler.Code) {
			return cite(withdraw("%s only shuts something down, and an error from what is closed already tells nobody anything.", name), fn.Start)
		}
		if line, found := documents(side, fn, promisesNoFail.MatchString); found {
			return cite(withdraw("The comment on %s tells its callers so: %s.", name, quoteComment(side, line)), line)
		}
	}
	if attempt != nil && onlyCleansUp(attempt) {
		return cite(withdraw("What may fail here only cleans up, and its error would hide the one that matters."), attempt.Line)
	}
	if fallback := fallbackAfter(side, attempt, handler); fallback != nil {
		return cite(withdraw("The attempt returns on success, so a failure goes on to the fallback at line %d.", fallback.Line+1), fallback.Line)
	}
	if test := testOfResult(attempt, handler); test != nil {
		return cite(withdraw("The attempt only sets a value, and line %d deals with its not being set.", test.Line+1), test.Line)
	}
	if next := handler.Next(); next != nil && strings.HasPrefix(next.Code, "else") && takesError.MatchString(handler.Code) &&
		handler.Size() == 0 {
		return cite(lower("The `else` does the work only on success, though nobody hears of a failure."), next.Line)
	}
	if handler.Comments() != "" && h.severity == card.Major {
		return cite(lower("A comment shows that it is deliberate, but gives no reason."), handler.Line)
	}
	return uphold("I looked for a comment that gives the reason, a fallback, or a warning to callers that it may fail. There is none.")
}

// attemptBefore finds the "try" that a handler belongs to, or returns nil.
func attemptBefore(handler *syntax.Statement) *syntax.Statement {
	const mostHandlers = 8
	at := handler
	for range mostHandlers {
		switch at.Keyword() {
		case "try", "begin", "do":
			return at
		case "catch", "except", "rescue", "on":
			at = at.Previous()
		default:
			return nil
		}
		if at == nil {
			break
		}
	}
	return nil
}

func onlyCleansUp(attempt *syntax.Statement) bool {
	body := attempt.Body()
	return len(body) > 0 && !slices.ContainsFunc(body, func(s *syntax.Statement) bool {
		return !slices.ContainsFunc(s.Calls(), func(call syntax.Call) bool { return cleanupCall.MatchString(call.Name) }) ||
			strings.Contains(s.Code, "delete") || strings.Contains(s.Code, "Delete")
	})
}

// fallbackAfter is the statement that runs only if an attempt failed, because the attempt leaves when it succeeds.
func fallbackAfter(side facts.Side, attempt, handler *syntax.Statement) *syntax.Statement {
	if attempt == nil || handler.Size() > 0 && handler.Body()[0].Keyword() == "return" {
		return nil
	}
	leaves := false
	for s := range side.StatementsIn(attempt.Line, attempt.EndLine()) {
		leaves = leaves || s.Keyword() == "return" || s.Keyword() == "break"
	}
	if !leaves {
		return nil
	}
	around := handler
	for around.Next() == nil && around.Parent() != nil && around.Parent().Keyword() == "if" {
		around = around.Parent()
	}
	return around.Next()
}

var assignmentTarget = re(`^([\w.$]+)=[^=]`)

// testOfResult is the condition, straight after an attempt, that looks at what the attempt was to set.
func testOfResult(attempt, handler *syntax.Statement) *syntax.Statement {
	next := handler.Next()
	if attempt == nil || next == nil || next.Keyword() != "if" {
		return nil
	}
	for _, s := range attempt.Body() {
		assigned := assignmentTarget.FindStringSubmatch(s.Code)
		if assigned != nil && syntax.HasWord(next.Code, assigned[1]) {
			return next
		}
	}
	return nil
}
