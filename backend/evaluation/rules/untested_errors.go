package rules

import (
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var untestedErrorPath = &Rule{
	ID: "untested-error-path", Reviewer: card.SDET, Pillars: []card.Metric{card.Tests},
	Reason: "Failure handling runs rarely, so only a test shows that it works.",
	Advice: "Add a test that provokes the error and checks it.",
	whole:  findUntestedErrors, examine: examineUntestedErrors,
}

func findUntestedErrors(measured *facts.Change) []hit {
	const notable = 2
	if measured.Tests.ChecksFailure || measured.Tests.ChecksGained() <= 0 || keepsBehaviour(measured) {
		return nil
	}
	for _, subject := range measured.Tests.Subjects {
		if subject.Match != facts.Direct {
			continue
		}
		raises := measured.NewErrors(subject.File)
		if len(raises) < notable {
			continue
		}
		first := raises[0]
		h := newSite(subject.File, first.Line).report(card.Minor, 0.25,
			"can now fail with %s, one of %d new errors in the file, and no changed test in %s expects an error",
			quoteStatement(first), len(raises), text.FileName(subject.TestedBy.Path))
		return []hit{*h}
	}
	return nil
}

// examineUntestedErrors looks for tests that already expect the errors, by their message or their type.
func examineUntestedErrors(measured *facts.Change, h hit) ruling {
	const mostSought = 5
	suite := measured.SuiteNear(h.file)
	sought := lo.Slice(measured.NewErrors(h.file), 0, mostSought)
	expected := lo.Map(sought, func(raise *syntax.Statement, _ int) *facts.Citation { return findExpectation(suite, h.file, raise) })
	found := lo.Compact(expected)
	switch {
	case len(found) == len(sought):
		return withdraw("%s already expects %s, and I found a test for each of the other errors too.",
			nameTest(found[0]), quoteTested(found[0].Name)).
			citingTest(found[0])
	case expected[0] != nil || 2*len(found) >= len(sought):
		return lower("%s already expects %s. That leaves %s for which I found no test.",
			nameTest(found[0]), quoteTested(found[0].Name), text.Count(len(sought)-len(found), "error")).citingTest(found[0])
	}
	return uphold("I searched %s for this error's message, and for a test of %s that expects its type. I found neither.",
		describeSearch(suite), testedName(h.file, h.line))
}

var (
	plainPhrase = re(`[A-Za-z]+(?: [A-Za-z]+){2,4}`)
	errorType   = re(`^(?:raise|throw)(?: new)? (?:\w+\.)*([A-Z]\w+)`)
)

func findExpectation(suite *facts.Suite, file *facts.File, raise *syntax.Statement) *facts.Citation {
	found := suite.Mentioning(plainPhrase.FindString(strings.Join(raise.Strings(), "")))
	if found != nil {
		return found
	}
	function := facts.FunctionOf(file.After.File, raise.Line)
	thrown := errorType.FindStringSubmatch(raise.Code)
	// A test that expects a type which the function raised before was written for that older error.
	if function < 0 || thrown == nil || file.Before.Mentions(thrown[1]) {
		return nil
	}
	return suite.ExpectingFailure(file.After.Functions[function].Name, thrown[1])
}
