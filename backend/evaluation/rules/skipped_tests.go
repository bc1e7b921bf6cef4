package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// skipPatterns match a statement's code.
var skipPatterns = []pattern{
	{languages: scripts, expression: re(`^(?:(?:it|test|describe|suite|context)(?:\.concurrent|\.describe)?\.(?:skip|` +
		`fixme)(?:\.each\b|\(""))|^x(?:it|test|describe|context)\(|^this\.skip\(`)},
	{languages: in(syntax.Python), hint: "kip", expression: re(`^(?:@(?:pytest\.mark\.|unittest\.|mark\.)?skip\b|pytest\.skip\(|` +
		`self\.skipTest\(|raise (?:unittest\.)?SkipTest|` +
		`pytestmark=pytest\.mark\.skip\b|@(?:pytest\.mark|unittest)\.skip[iI]f\(True\b)`)},
	{languages: in(syntax.Go), expression: re(`^(?:t|s\.T\(\)|suite\.T\(\))\.Skip(?:f|Now)?\(|^[XP](?:It|Describe|Context)\(`)},
	{languages: in(syntax.Java, syntax.Kotlin, syntax.Scala), hint: "@", expression: re(`^@(?:[\w.]+\.)?(?:Disabled|Ignore)\b|` +
		`^@Test\(.*enabled=false`)},
	{languages: in(syntax.Scala), expression: re(`^ignore\(""|^pending$|"" ?ignore\b|""\.ignore\b`)},
	{languages: in(syntax.Dart), hint: "kip", expression: re(`\bskip:(?:true|"")|^@Skip\b`)},
	{languages: in(syntax.CSharp), hint: "[", expression: re(`^\[(?:\w+,)?Ignore\b|^\[\w+\(.*\bSkip=`)},
	{languages: in(syntax.Rust), hint: "#[ignore", expression: re(`^#\[ignore\b`)},
	{languages: in(syntax.Ruby), expression: re(`^(?:xit|xdescribe|xcontext|xspecify|xscenario|skip|pending)(?:[ ("]|$)`)},
	{languages: in(syntax.Shell), hint: "skip", expression: re(`^skip(?: |$)`)},
	{languages: in(syntax.PHP), hint: "markTest", expression: re(`markTest(?:Skipped|Incomplete)\(`)},
	{languages: in(syntax.Swift), expression: re(`XCTSkip\(|^@Test\(.*\.disabled\((?:""|\))`)},
	{languages: cFamily, expression: re(`\bDISABLED_\w+|^GTEST_SKIP\(`)},
}

var skippedTest = &Rule{
	ID: "skipped-test", Reviewer: card.SDET, Pillars: []card.Metric{card.Tests},
	Reason:    "A test that never runs protects nothing, yet looks as if it did.",
	Advice:    "Mend the test or delete it. A skip that depends on the platform is fine.",
	mended:    "skipped test",
	statement: findSkip, examine: examineSkip,
}

var skipHints = strings.Fields("kip gnore isabled DISABLED SKIP fixme pending markTest enabled=")

func findSkip(s *statement) *hit {
	if !s.file.InTestCode(s.side, s.number) && !strings.HasPrefix(s.Code, "#[ignore") || s.Code == "" {
		return nil
	}
	hinted := slices.ContainsFunc(skipHints, func(hint string) bool { return strings.Contains(s.Code, hint) })
	if !hinted && strings.IndexByte("xXP", s.Code[0]) < 0 {
		return nil
	}
	row, match := s.firstMatch(skipPatterns, s.Code)
	if row == nil || isConditionalSkip(s) {
		return nil
	}
	how := text.Code(strings.Trim(match, `(" `) + lo.Ternary(strings.HasPrefix(match, "#["), "]", ""))
	h := s.report(card.Minor, 0.5, "switches tests off with %s", how)
	if test := markedTest(s.side, s.Statement); test != nil {
		h.message = fmt.Sprintf("The test %s in %s is switched off with %s.", quoteTested(test.Name), text.FileName(s.file.Path), how)
	}
	h.kind = "skip"
	return h
}

func isAnnotationMark(code string) bool { return strings.IndexAny(code, "@#[") == 0 }

// markedTest is the test that a statement stands in, opens or annotates, or nil.
func markedTest(side facts.Side, mark *syntax.Statement) *syntax.Function {
	for mark != nil && isAnnotationMark(mark.Code) {
		mark = mark.Next()
	}
	if mark == nil {
		return nil
	}
	test := facts.TestAround(side.File, mark.Line)
	if test < 0 {
		return nil
	}
	return &side.Functions[test]
}

var branchingKeyword = re(`^(?:if|else|elif|elsif|unless|case|when|switch|default|catch|except|rescue|guard|match)\b`)

// isConditionalSkip is true for a skip that depends on something, or that sits in a helper.
func isConditionalSkip(s *statement) bool {
	if strings.Contains(s.Code, " if ") || strings.Contains(s.Code, "unless") || strings.Contains(s.Code, `"if`) ||
		strings.Contains(s.Code, ")if") {
		return true
	}
	if (s.side.Language == syntax.Shell || s.side.Language == syntax.Ruby) && s.side.Decisions[s.number] > 0 {
		return true
	}
	previous := s.Previous()
	if previous != nil && returnsEarly(previous) && !isAnnotationMark(s.Code) {
		return true
	}
	for parent := s.Parent(); parent != nil; parent = parent.Parent() {
		if branchingKeyword.MatchString(parent.Code) {
			return true
		}
	}
	function := s.Function()
	inHelper := function >= 0 && facts.TestAround(s.side.File, s.number) < 0 && s.side.Functions[function].Start != s.number
	return inHelper && s.side.Language.Family != "JavaScript" && s.side.Language != syntax.Dart
}

func returnsEarly(statement *syntax.Statement) bool {
	body := statement.Body()
	return statement.Keyword() == "if" && len(body) > 0 && body[len(body)-1].Keyword() == "return"
}

var (
	trackedReason = re(`https?://\S+|#\d+\b|\b[A-Z]{2,}-\d+\b`)
	lastingReason = re(`(?i)\b(?:requires?|needs? (?:an? |the |real |live |network|docker|root|credentials)|slow|expensive|` +
		`manual(?:ly)?|only (?:on|for|in|runs?|works?)|` +
		`not (?:supported|available|applicable)|unsupported|(?:does ?n.t|does not) (?:support|have)|cannot|deprecated|benchmark|on demand)\b`)
	passingReason = re(`(?i)\b(?:flak\w*|fail\w*|broken|breaks?|temporar\w+|for now|later|todo|fixme|fix(?:ing|ed)?|investigat\w+|wip)\b`)
	disabledName  = re(`(?i)^_*(?:disabled?|ignored?|skip|x)_?test`)
)

// examineSkip reads the reason that is given, and looks whether the test ran before.
func examineSkip(_ *facts.Change, h hit) ruling {
	side := h.file.After
	test := markedTest(side, h.statement)
	reason := skipReason(side, h.statement, test)
	isNew := test != nil && !strings.Contains(h.file.Before.Text, titleOf(*test)) || test == nil && marksNewClass(side, h.statement)
	switch {
	case test != nil && !isNew && disabledName.MatchString(test.Name):
		return withdraw("%s did not run before either: its name kept it from being found. The change only says so openly.",
			quoteTested(test.Name))
	case lastingReason.MatchString(reason) && !passingReason.MatchString(reason):
		return lower("The skip gives its reason, %s, which is about what the test needs and not about a failure.", quoteTested(reason)).
			citing(h.file.Path, side.Content, h.line)
	case trackedReason.MatchString(reason):
		return lower("The skip points to %s, so the gap is on record.", quoteTested(trackedReason.FindString(reason))).
			citing(h.file.Path, side.Content, h.line)
	case isNew && reason != "" && !passingReason.MatchString(reason):
		return lower("Nothing that ran in this file is switched off, and the skip gives its reason: %s.", quoteTested(reason)).
			citing(h.file.Path, side.Content, h.line)
	case reason != "":
		return uphold("The reason given is %s. It names no platform or service that the test needs, and no issue that tracks it.",
			quoteTested(reason))
	case isNew:
		return uphold("I looked for a reason in the skip and in the comments round it, and found none. " +
			"The file had no test of this name before.")
	}
	return uphold("I looked for a reason in the skip and in the comments round it, and found none.")
}

// marksNewClass is true for an annotation on a declaration that the change wrote.
func marksNewClass(side facts.Side, mark *syntax.Statement) bool {
	marked := mark
	for marked != nil && isAnnotationMark(marked.Code) {
		marked = marked.Next()
	}
	return marked != nil && marked != mark && side.Has(marked.Line)
}

// titleOf is a test's name, or the title in it("title").
func titleOf(test syntax.Function) string {
	if at := strings.IndexAny(test.Name, "\"'`"); at >= 0 {
		return strings.TrimRight(test.Name[at+1:], "\"'`)")
	}
	return strings.TrimPrefix(test.Name, "DISABLED_")
}

func skipReason(side facts.Side, skip *syntax.Statement, test *syntax.Function) string {
	literals := skip.Strings()
	if skip.Size() > 0 && len(literals) > 0 {
		literals = literals[1:] // the first is the test's title
	}
	first := skip.Line
	for first > 0 && isAnnotationMark(side.Code(first-1)) {
		first--
	}
	parts := lo.Map(literals, func(literal string, _ int) string { return strings.Trim(literal, "\"'`") })
	last := skip.Line
	if test != nil && isAnnotationMark(skip.Code) {
		last = max(last, test.Start)
		// A test with nothing but a comment in it says there why it is empty.
		if test.End > last && len(side.StatementsBetween(last+1, test.End)) == 0 && side.Has(test.End-1) {
			last = test.End
		}
	}
	return strings.TrimSpace(strings.Join(append(parts, commentsIn(side.File, first, last)), " "))
}
