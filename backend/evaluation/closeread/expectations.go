package closeread

import (
	"fmt"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/facts"
)

var (
	assertWords = setOf("assert expect require should refute must raises verify")
	failsTest   = regex.New(`^t\.(?:Error|Fatal|Fail)`)
	// opposites rewrites each negative word of an assertion as its positive one. One that only negates becomes nothing.
	opposites = map[string]string{
		"not": "", "no": "", "never": "", "false": "true", "falsy": "truthy", "falsey": "truthy", "refute": "assert", "ne": "eq",
		"rejects": "resolves", "err": "ok", "invalid": "valid",
	}
	spelledSigns = strings.NewReplacer("toBe(", " to equal ", "!==", " not eq ", "!=", " not eq ", "===", " eq ", "==", " eq ",
		"!(", "(", "!", " not ", ">", " gt ", "<", " lt ")

	refused      = anyPhrase(`40[013]|422|forbidden|unauthorized|bad request`)
	accepted     = anyPhrase(`20[014]|ok|success|successful|created|no content`)
	expectsError = loose(`raises|throws?|raise_error|expectException|\.rejects\b|ErrorIs|ErrorContains|EqualError|\.Error\(t\b`)
	expectsNoErr = loose(`not\W*(?:to)?_?\W*(?:throw|raise)|NoError`)
	exactMatcher = anyPhrase(`eq|eql|equals?|same|exactly|called (?:once )?with|called times|have length`)
	vagueMatcher = anyPhrase(`defined|truthy|not (?:none|null|nil|empty|zero)|not eq (?:none|null|nil|undefined)|be present|anything|
		expect any|mock any|greater|gt|is ?instance|instance of|called$`)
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

// keepsItsScenario is true if nothing but assertions changed in the test. With other inputs, another result is no surprise.
func (p *piece) keepsItsScenario(except ...string) bool {
	function := p.FunctionAt(p.line)
	if function < 0 {
		return true
	}
	test := p.Functions[function]
	return !slices.ContainsFunc(p.piecesIn(test.Start+1, test.End+1), func(other *piece) bool {
		isPart := func(text string) bool { return strings.Contains(text, other.text) }
		return other.line > test.Start && !other.isAssertion() && !failsTest.MatchString(other.text) &&
			!slices.ContainsFunc(except, isPart)
	})
}

func compareAssertion(was *piece) []spot {
	candidates := was.replacements()
	const mostCompared = 8
	for _, now := range candidates[:min(len(candidates), mostCompared)] {
		if now.statement == nil || now.statement.Code == was.statement.Code || !now.isAssertion() {
			continue
		}
		verb := howSoftened(was.statement, now.statement)
		isNew := verb != "" && !strings.Contains(was.functionText(), now.Uncommented(now.line))
		if isNew && was.keepsItsScenario() && now.keepsItsScenario() {
			return []spot{now.spot(fmt.Sprintf("An expectation is %s along with the code: %s becomes %s", verb, was.quote(was.text),
				now.quote(now.text)))}
		}
	}
	return lostFailure(was, candidates)
}

// lostFailure finds a call that was expected to fail, and that the test now simply makes.
func lostFailure(was *piece, candidates []*piece) []spot {
	call := callExpectedToFail(was)
	if call == "" {
		return nil
	}
	there, _ := was.across(was.line)
	after := &piece{version: was.other(), line: min(there, len(was.other().Lines)-1)}
	stillCalled := slices.ContainsFunc(candidates, func(now *piece) bool { return strings.Contains(now.text, call) })
	stillFails := after.line >= 0 && expectsError.MatchString(expectsNoErr.ReplaceAllString(after.functionText(), ""))
	if after.line < 0 || stillFails || !stillCalled && !after.isJust(call) || !was.keepsItsScenario(call) {
		return nil
	}
	return []spot{was.spot(fmt.Sprintf("An expectation is reversed along with the code: %s is no longer expected to fail",
		was.quote(call)))}
}

func (p *piece) isJust(call string) bool {
	statement := p.Statement(p.StatementAround(p.line))
	return statement != nil && statement.Text == call
}

var wrappedCall = regex.New(`(?:=>|->|\{|lambda:)(?:await )?([\w.$>-]+\(.*?\))[;})]`)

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

// flippedRows finds a row of a table in which only the expected outcome changes: wantErr: true becomes wantErr: false.
func flippedRows(file *editedFile) []spot {
	// With many edits, the row's inputs may have changed too.
	const mostEdits = 6
	if len(file.Edits) > mostEdits {
		return nil
	}
	var spots []spot
	for _, edit := range file.Edits {
		if edit.OldEnd-edit.OldStart != 1 || edit.NewEnd-edit.NewStart != 1 || !file.IsTestLine(file.after.Side, edit.NewStart) {
			continue
		}
		was, now := file.before.Code(edit.OldStart), file.after.Code(edit.NewStart)
		before, after := expectedField.FindStringSubmatch(was), expectedField.FindStringSubmatch(now)
		if before != nil && after != nil && before[1] == after[1] && before[2] != after[2] {
			message := fmt.Sprintf("An expectation is reversed along with the code: %s goes from %s to %s", quote(after[1]), before[2],
				after[2])
			spots = append(spots, spot{file: file.File, line: edit.NewStart, message: message})
		}
	}
	return spots
}
