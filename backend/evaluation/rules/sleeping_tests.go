package rules

import (
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var sleepPatterns = []pattern{
	{hint: "leep", expression: re(`(?:^|^await |^try |\b(?:time|Thread|thread|asyncio|anyio|trio|Task|this_thread|` +
		`TimeUnit\.\w+)(?:\.|::))(?:[Ss]leep|usleep|sleep_for)\(`)},
	{languages: in(syntax.Ruby, syntax.Shell), hint: "sleep ", expression: re(`^sleep `)},
	{languages: in(syntax.CSharp), hint: "Task.Delay", expression: re(`^(?:await )?Task\.Delay\(`)},
	{languages: in(syntax.Dart), hint: ".delayed", expression: re(`^await Future(?:<\w+>)?\.delayed\(`)},
	{languages: scripts, hint: "Timeout(", expression: re(`waitForTimeout\(`)},
	{languages: scripts, hint: "cy.wait(", expression: re(`^cy\.wait\(\d`)},
	{languages: scripts, hint: "await new Promise", expression: re(`setTimeout\(`)},
}

var sleepInTest = &Rule{
	ID: "sleep-in-test", Reviewer: card.SDET, Pillars: []card.Metric{card.Quality},
	Reason:    "A fixed wait is too long on a fast machine and too short on a busy one.",
	Advice:    "Wait for the condition itself, or use a fake clock.",
	mended:    "fixed wait",
	statement: findSleep, examine: examineSleep,
}

var onlyYields = re(`(?:[(, ]0|[tT]imeout\(\w+,1|setTimeout\(\w+|Duration\.zero)\)*$`)

func findSleep(s *statement) *hit {
	if !s.inTests {
		return nil
	}
	code := s.Code
	if s.Size() == 1 && strings.HasPrefix(code, "await new Promise") {
		code += s.Body()[0].Code
	}
	row, _ := s.firstMatch(sleepPatterns, code)
	if row == nil || onlyYields.MatchString(code) || !holdsUpTest(s) {
		return nil
	}
	return s.report(card.Minor, 0.25, "waits a fixed time with %s", quoteStatement(s.Statement))
}

// hasModifier knows the loop or condition that Ruby writes after a statement.
var hasModifier = re(`\b(?:until|while|if|unless)\b`)

var repeatsOrDefers = re(`^(?:for|foreach|while|until|loop|do|repeat|go|defer|if|else|case|def|async def)\b|\.times\b|Thread|spawn`)

// holdsUpTest is false for a wait that polls in a loop, or that sits in a helper or in a stand-in for something slow.
func holdsUpTest(s *statement) bool {
	test := facts.TestAround(s.side.File, s.number)
	if test < 0 || s.side.Language == syntax.Ruby && hasModifier.MatchString(s.Code) {
		return false
	}
	for parent := s.Parent(); parent != nil && parent.Line > s.side.Functions[test].Start; parent = parent.Parent() {
		isSubtest := strings.HasPrefix(parent.Code, "t.Run(")
		if isSubtest {
			return true
		}
		opensClosure := strings.Contains(parent.Code, "{}") || s.side.FunctionAt(parent.Line) != test
		if opensClosure || repeatsOrDefers.MatchString(parent.Code) {
			return false
		}
	}
	return true
}

var (
	fakeClocks = strings.Fields("synctest. start_paused time::pause fakeAsync FakeAsync autojump_clock MockClock")
	aboutTime  = re(`\b(?:time ?outs?|timed|expir\w+|ttl|debounc\w+|throttl\w+|mtime|timestamps?|modified|elapsed?|duration|` +
		`deadline|resolution|granularity|max ?age|rate ?limit\w*)\b`)
)

// examineSleep looks for a fake clock, for a sign that time itself is under test, and at the habit of the file.
func examineSleep(_ *facts.Change, h hit) ruling {
	const habit = 3
	side := h.file.After
	for line, written := range side.Lines {
		at := slices.IndexFunc(fakeClocks, func(clock string) bool { return strings.Contains(written, clock) })
		if at >= 0 && side.Kinds[line] == syntax.Code {
			return withdraw("The file runs its tests on a fake clock, with %s, so the wait takes no real time.",
				text.Code(strings.TrimSuffix(fakeClocks[at], "."))).
				citing(h.file.Path, side.Content, line)
		}
	}
	test := side.Functions[facts.TestAround(side.File, h.line)]
	comment := commentsIn(side.File, h.line, h.statement.LastLine)
	earlier := strings.Count(h.file.Before.Text, strings.TrimPrefix(h.identity, "await "))
	switch {
	case aboutTime.MatchString(spokenWords(comment)):
		return lower("The comment gives the reason, %s: time has to pass, and there is no condition to wait for.", quoteTested(comment)).
			citing(h.file.Path, side.Content, h.line)
	case aboutTime.MatchString(spokenWords(test.Owner + " " + test.Name)):
		return lower("By its name, %s tests the passing of time itself.", quoteTested(test.Name)).citing(h.file.Path, side.Content, test.Start)
	case earlier >= habit:
		return lower("The file already waited like this in %s, so the test follows its habit.", text.Count(earlier, "place"))
	}
	return uphold("I looked for a fake clock, and for a comment or a name which says that time itself is under test. I found neither.")
}
