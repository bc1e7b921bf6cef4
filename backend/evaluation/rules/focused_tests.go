package rules

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var focusPatterns = []pattern{
	{languages: scripts, expression: re(`^(?:it|test|describe|suite|context)(?:\.concurrent|\.describe)?\.only\b|^f(?:it|describe)\(""`)},
	{languages: in(syntax.Ruby), expression: re(`^(?:fit|fdescribe|fcontext)[ (]?""|` +
		`^(?:it|describe|context)\b.*(?:\bfocus:true|,:focus\b)`)},
	{languages: in(syntax.Go), expression: re(`^F(?:It|Describe|Context|When|Entry)\(""`)},
	{languages: in(syntax.Dart), expression: re(`\bsolo:true`)},
}

var focusedTest = &Rule{
	ID: "focused-test", Reviewer: card.SDET, Pillars: []card.Metric{card.Tests},
	Reason:    "One focused test silently switches off all the others.",
	Advice:    "Remove the focus before committing.",
	mended:    "focused test",
	statement: findFocus, examine: examineFocus,
}

func findFocus(s *statement) *hit {
	hinted := strings.IndexAny(s.Code, "fF") == 0 || strings.Contains(s.Code, ".only") || strings.Contains(s.Code, "focus") ||
		strings.Contains(s.Code, "solo:")
	if !s.inTests || !hinted {
		return nil
	}
	row, match := s.firstMatch(focusPatterns, s.Code)
	if row == nil {
		return nil
	}
	if strings.Contains(match, "focus") {
		match = "focus"
	}
	return s.report(card.Major, 0.25, "uses %s, so the tests beside it no longer run", text.Code(strings.Trim(match, `(" `)))
}

// examineFocus counts the tests that the focus keeps from running.
func examineFocus(_ *facts.Change, h hit) ruling {
	side, name := h.file.After, h.statement.Keyword()
	at := slices.IndexFunc(side.Functions, func(fn syntax.Function) bool { return fn.Name == name })
	if at >= 0 && !strings.Contains(h.statement.Code, ".only") {
		return withdraw("%s is this file's own function, and not the test runner's.", text.Code(name)).
			citing(h.file.Path, side.Content, side.Functions[at].Start)
	}
	others := lo.Filter(side.Functions, func(fn syntax.Function, _ int) bool {
		return fn.Test && (fn.Start < h.line || fn.Start > h.statement.EndLine())
	})
	if len(others) == 0 {
		return uphold("The file has no other test yet. But any that is added will not run, and some runners stop the other files too.")
	}
	return uphold("I counted %s in the file outside the focus, such as %s.",
		text.Count(len(others), "other test"), quoteTested(others[0].Name)).
		citing(h.file.Path, side.Content, others[0].Start)
}
