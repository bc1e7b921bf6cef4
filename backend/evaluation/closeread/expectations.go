package closeread

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var (
	assertWords = setOf("assert expect require should refute must raises verify")
	failsTest   = regexp.MustCompile(`^t\.(?:Error|Fatal|Fail)`)
	// opposites rewrites each negative word of an assertion as its positive one. One that only negates becomes nothing.
	opposites = map[string]string{
		"not": "", "no": "", "never": "", "false": "true", "falsy": "truthy", "falsey": "truthy", "refute": "assert", "ne": "eq",
		"rejects": "resolves", "err": "ok", "invalid": "valid",
	}
	spelledSigns = strings.NewReplacer("toBe(", " to equal ", "!==", " not eq ", "!=", " not eq ", "===", " eq ", "==", " eq ", "!(", "(", "!", " not ", ">", " gt ", "<", " lt ")

	refused       = anyPhrase(`40[013]|422|forbidden|unauthorized|bad request`)
	accepted      = anyPhrase(`20[014]|ok|success|successful|created|no content`)
	expectsError  = loose(`raises|throws?|raise_error|expectException|\.rejects\b|ErrorIs|ErrorContains|EqualError|\.Error\(t\b`)
	expectsNoErr  = loose(`not\W*(?:to)?_?\W*(?:throw|raise)|NoError`)
	exactMatcher  = anyPhrase(`eq|eql|equals?|same|exactly|called (?:once )?with|called times|have length`)
	vagueMatcher  = anyPhrase(`defined|truthy|not (?:none|null|nil|empty|zero)|not eq (?:none|null|nil|undefined)|be present|anything|expect any|mock any|greater|gt|is ?instance|instance of|called$`)
	tolerance     = loose(`\b(delta|abs|rel|[ar]?tol|tolerance|epsilon|within|places)[=:(] (\d[\d.]*(?:e-?\d+)?)`)
	expectedField = loose(`^"?((?:want|expect|should)\w*)"?: (true|false),?$`)
)

// softenedExpectations finds assertions that are turned round or made vague while the code under them changes.
func softenedExpectations(r *reading) []spot {
	if !slices.ContainsFunc(r.Worked, (*facts.File).IsSourceCode) {
		return nil
	}
	var spots []spot
	for _, file := range r.files {
		if !file.is(code|tests) || len(file.before.pieces) == 0 {
			continue
		}
		spots = append(spots, flippedRows(file)...)
		for _, was := range file.before.pieces {
			if file.IsTestLine(was.Side, was.line) && was.isAssertion() {
				spots = append(spots, compareAssertion(was)...)
			}
		}
	}
	return spots
}

func (p *piece) isAssertion() bool {
	if p.statement == nil {
		return false
	}
	if p.statement.Keyword() == "if" {
		body := p.statement.Body()
		return len(body) > 0 && failsTest.MatchString(body[0].Code)
	}
	return assertWords.occursIn(p.statement.Code)
}

// replacements lists what the same edit wrote in a piece's place. It is empty for an edit too large to pair up.
func (p *piece) replacements() []*piece {
	const largestEdit = 30
	at := p.editAt(p.line)
	if at == len(p.file.Edits) {
		return nil
	}
	start, end := p.other().extent(p.file.Edits[at])
	if end-start > largestEdit {
		return nil
	}
	return p.other().piecesIn(start, end)
}

// piecesIn lists the pieces that reach into the lines [start, end), or across that place if there are none.
func (v *version) piecesIn(start, end int) []*piece {
	first, _ := slices.BinarySearchFunc(v.pieces, start, func(p *piece, line int) int { return p.line - line })
	last, _ := slices.BinarySearchFunc(v.pieces, end, func(p *piece, line int) int { return p.line - line })
	if first > 0 && v.pieces[first-1].lastLine >= start {
		first--
	}
	return v.pieces[first:last]
}

// keepsItsScenario is true if nothing but assertions changed in the test. With other inputs, another result is no surprise.
func (p *piece) keepsItsScenario(except ...string) bool {
	function := p.FunctionAt(p.line)
	if function < 0 {
		return true
	}
	test := p.Functions[function]
	return !slices.ContainsFunc(p.piecesIn(test.Start+1, test.End+1), func(other *piece) bool {
		isPart := func(text string) bool { return strings.Contains(text, other.text) }
		return other.line > test.Start && !other.isAssertion() && !failsTest.MatchString(other.text) && !slices.ContainsFunc(except, isPart)
	})
}

func compareAssertion(was *piece) []spot {
	candidates := was.replacements()
	for _, now := range candidates {
		if !now.isAssertion() {
			continue
		}
		verb := howSoftened(was.statement, now.statement)
		isNew := verb != "" && !strings.Contains(was.functionText(), now.Uncommented(now.line))
		if isNew && was.keepsItsScenario() && now.keepsItsScenario() {
			return []spot{now.spot(fmt.Sprintf("An expectation is %s along with the code: %s becomes %s", verb, was.quote(was.text), now.quote(now.text)))}
		}
	}
	call := callExpectedToFail(was)
	if call == "" {
		return nil
	}
	there, _ := was.across(was.line)
	after := &piece{version: was.other(), line: min(there, len(was.other().Lines)-1)}
	stillCalled := slices.ContainsFunc(candidates, func(now *piece) bool { return strings.Contains(now.text, call) })
	stillFails := after.line >= 0 && expectsError.MatchString(expectsNoErr.ReplaceAllString(after.functionText(), ""))
	if after.line < 0 || stillFails || !stillCalled && !after.startsWith(call) || !was.keepsItsScenario(call) {
		return nil
	}
	return []spot{was.spot(fmt.Sprintf("An expectation is reversed along with the code: %s is no longer expected to fail", was.quote(call)))}
}

func (p *piece) startsWith(call string) bool {
	statement := p.Statement(p.StatementAround(p.line))
	return statement != nil && statement.Text == call
}

// functionText is the function around a piece, or its line.
func (p *piece) functionText() string {
	function := p.FunctionAt(p.line)
	if function < 0 {
		return p.Line(p.line)
	}
	return strings.Join(p.Lines[p.Functions[function].Start:p.Functions[function].End+1], "")
}

var wrappedCall = regexp.MustCompile(`(?:=>|->|\{|lambda:)(?:await )?([\w.$>-]+\(.*?\))[;})]`)

// callExpectedToFail is the call in an assertion such as "raises" or "toThrow", or "".
func callExpectedToFail(p *piece) string {
	if !expectsError.MatchString(p.statement.Code) || expectsNoErr.MatchString(p.statement.Code) {
		return ""
	}
	body := p.statement.Body()
	if len(body) == 1 && strings.Contains(body[0].Code, "(") {
		return body[0].Text
	}
	found := wrappedCall.FindStringSubmatch(p.text)
	if found == nil {
		return ""
	}
	return found[1]
}

// howSoftened is "reversed", "loosened" or "".
func howSoftened(was, now *syntax.Statement) string {
	wasClaim, wasNegated := claimOf(was)
	nowClaim, nowNegated := claimOf(now)
	wasWords, nowWords := phrase(spelledSigns.Replace(was.Code)), phrase(spelledSigns.Replace(now.Code))
	switch {
	case wasClaim == nowClaim && wasNegated != nowNegated:
		return "reversed"
	case refused.MatchString(wasWords) && !refused.MatchString(nowWords) &&
		refused.ReplaceAllString(wasWords, "") == accepted.ReplaceAllString(nowWords, ""):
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
		subject := comparison.Split(now.Operand().Text, 2)[0]
		return strings.HasPrefix(was.Operand().Text, subject+"==")
	}
	wasCalls, nowCalls := was.Calls(), now.Calls()
	if len(wasCalls) == 0 || len(nowCalls) == 0 {
		return false
	}
	return slices.ContainsFunc(nowCalls[0].Arguments, func(subject syntax.Expression) bool {
		about := comparison.Split(subject.Text, 2)[0]
		return about != "t" && slices.ContainsFunc(wasCalls[0].Arguments, func(old syntax.Expression) bool { return old.Text == about })
	})
}

var comparison = regexp.MustCompile(`[=!]=|[<>]=?\d| ?\b(?:is|in)\b`)

func widensTolerance(was, now string) bool {
	before, after := tolerance.FindStringSubmatch(was), tolerance.FindStringSubmatch(now)
	if before == nil || after == nil || strings.Replace(was, before[0], after[0], 1) != now {
		return false
	}
	from, _ := strconv.ParseFloat(before[2], 64)
	to, _ := strconv.ParseFloat(after[2], 64)
	return from != to && to > from != (before[1] == "places")
}

// flippedRows finds a row of a table in which only the expected outcome changes: wantErr: true becomes wantErr: false.
func flippedRows(file *editedFile) []spot {
	var spots []spot
	for _, edit := range file.Edits {
		if edit.OldEnd-edit.OldStart != 1 || edit.NewEnd-edit.NewStart != 1 || !file.IsTestLine(file.after.Side, edit.NewStart) || len(file.Edits) > 6 {
			continue
		}
		was, now := file.before.Code(edit.OldStart), file.after.Code(edit.NewStart)
		before, after := expectedField.FindStringSubmatch(was), expectedField.FindStringSubmatch(now)
		if before != nil && after != nil && before[1] == after[1] && before[2] != after[2] {
			message := fmt.Sprintf("An expectation is reversed along with the code: %s goes from %s to %s", quote(after[1]), before[2], after[2])
			spots = append(spots, spot{file: file.File, line: edit.NewStart, message: message})
		}
	}
	return spots
}
