package overview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// describeBranch words a condition or a handler that came or went, after "now" or "no longer". It is "" for any other statement.
func describeBranch(side facts.Side, s *syntax.Statement, when string) string {
	if keyword := s.Keyword(); keyword == "catch" || keyword == "except" || keyword == "rescue" {
		return when + " catches " + cmp.Or(quoteIfAny(caughtType(s)), "errors")
	}
	if !isBranch(s) || s.Keyword() == "while" || strings.HasSuffix(s.Code, "err!=nil") {
		return ""
	}
	condition := conditionOf(side, s)
	if condition == "" {
		return ""
	}
	joint := "when"
	if s.Keyword() == "unless" || s.Keyword() == "guard" {
		joint = "unless"
	}
	outcome := ""
	if body := s.Body(); len(body) > 0 {
		outcome = describeOutcome(side, body[len(body)-1])
	}
	if outcome == "" {
		return fmt.Sprintf("%s tests %s", when, quote(condition))
	}
	return fmt.Sprintf("%s %s %s %s", when, outcome, joint, quote(condition))
}

func quoteIfAny(code string) string {
	if code == "" {
		return ""
	}
	return quote(code)
}

func caughtType(handler *syntax.Statement) string {
	for word := range syntax.Words(handler.Code) {
		if word[0] >= 'A' && word[0] <= 'Z' && (strings.HasSuffix(word, "Error") || strings.HasSuffix(word, "Exception")) {
			return word
		}
	}
	return ""
}

// describeOutcome says how a branch ends: "raises `ValueError`", "returns early", or "" if that takes more than a few words.
func describeOutcome(side facts.Side, last *syntax.Statement) string {
	const shortValue = 30
	calls := last.Calls()
	switch keyword := last.Keyword(); {
	case (keyword == "raise" || keyword == "throw") && len(calls) > 0:
		return keyword + "s " + quote(calls[0].Name)
	case keyword == "raise" || keyword == "throw" || keyword == "panic" || keyword == "bail":
		return "fails"
	case keyword == "continue":
		return "skips an item"
	case keyword == "return" && (strings.Contains(last.Code, "Err") || strings.Contains(last.Code, "errors.") || strings.HasSuffix(last.Code, "err")):
		return "returns an error"
	case keyword == "return":
		value := find(asWritten(side, last), last.Operand().Text)
		if value == "" || len(value) > shortValue {
			return "returns early"
		}
		return "returns " + quote(value)
	case last.Size() == 0 && len(calls) > 0 && !slices.Contains(everydayCalls, calls[0].Name) &&
		strings.HasPrefix(strings.TrimPrefix(last.Code, "await "), calls[0].Callee):
		return "calls " + quote(tellingName(calls[0]))
	}
	return ""
}

// tellingName keeps the receiver of a name that says little alone, as in "printer.E".
func tellingName(call syntax.Call) string {
	if len(call.Name) < shortestTelling {
		return call.Callee
	}
	return call.Name
}
