package closeread

import (
	"slices"
	"strconv"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// howSoftened is "reversed", "loosened" or "".
func howSoftened(was, now *syntax.Statement) string {
	wasClaim, wasNegated := claimOf(was)
	nowClaim, nowNegated := claimOf(now)
	wasWords := phrase(spelledSigns.Replace(was.Code))
	nowWords := phrase(spelledSigns.Replace(now.Code))
	switch {
	case wasClaim == nowClaim && wasNegated != nowNegated:
		return "reversed"
	case refused.MatchString(wasWords) && !refused.MatchString(nowWords) && refused.ReplaceAllString(wasWords, "") == accepted.ReplaceAllString(nowWords, ""):
		return "reversed"
	case widensTolerance(was.Code, now.Code):
		return "loosened"
	case was.Keyword() == "if" || !sharesSubject(was, now):
		return ""
	case !wasNegated && exactMatcher.MatchString(wasWords) && !vagueMatcher.MatchString(wasWords) && vagueMatcher.MatchString(nowWords):
		return "loosened"
	case was.Keyword() == "assert" && strings.HasPrefix(was.Text, now.Text+"==") && !strings.HasSuffix(was.Text, "True"):
		return "loosened"
	case was.Keyword() == "assert" && strings.Contains(was.Code, "==") && containsAny(now.Code, " in(", " in[", " in{", ")in(", ")in["):
		return "loosened"
	}
	return ""
}

// claimOf spells an assertion without its negations, and says whether they were odd in number.
func claimOf(assertion *syntax.Statement) (claim string, negated bool) {
	var kept []string
	for word := range strings.FieldsSeq(phrase(spelledSigns.Replace(assertion.Code))) {
		positive, isNegative := opposites[word]
		if isNegative {
			word, negated = positive, !negated
		}
		if word != "" {
			kept = append(kept, word)
		}
	}
	return strings.Join(slices.Concat(kept, assertion.Strings()), " "), negated
}

// sharesSubject reports whether the new assertion is about something that the old one was about.
func sharesSubject(was, now *syntax.Statement) bool {
	if now.Keyword() == "assert" && len(now.Code) > len("assert") && now.Code[len("assert")] == ' ' {
		subject := comparison.Compiled().Split(now.Operand().Text, 2)[0]
		return strings.HasPrefix(was.Operand().Text, subject+"==")
	}
	wasCalls, nowCalls := was.Calls(), now.Calls()
	if len(wasCalls) == 0 || len(nowCalls) == 0 {
		return false
	}
	return slices.ContainsFunc(nowCalls[0].Arguments, func(subject syntax.Expression) bool {
		about := comparison.Compiled().Split(subject.Text, 2)[0]
		return about != "t" && slices.ContainsFunc(wasCalls[0].Arguments, func(old syntax.Expression) bool { return old.Text == about })
	})
}

var comparison = regex.New(`[=!]=|[<>]=?\d| ?\b(?:is|in)\b`)

func widensTolerance(was, now string) bool {
	before, after := tolerance.FindStringSubmatch(was), tolerance.FindStringSubmatch(now)
	if before == nil || after == nil || strings.Replace(was, before[0], after[0], 1) != now {
		return false
	}
	from, _ := strconv.ParseFloat(before[2], 64)
	to, _ := strconv.ParseFloat(after[2], 64)
	return from != to && to > from != (before[1] == "places")
}
