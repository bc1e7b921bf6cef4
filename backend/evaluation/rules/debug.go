package rules

import (
	"slices"
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var debugLeftover = &Rule{
	ID: "debug-leftover", Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason: "Debugging aids stop or clutter a program in use.",
	Advice: "Remove it, or use the project's logger.",
	mended: "debugging leftover", statement: checkDebugging, examine: examineDebugging,
}

var (
	breakpoints = []pattern{
		{scripts, "debugger", re(`^debugger$`), card.Major, "stops at a %s statement"},
		{in(syntax.Python), "set_trace", re(`^(?:i?pdb|pudb)\.set_trace\(`), card.Major, "stops in the debugger at %s"},
		{in(syntax.Python), "breakpoint", re(`^breakpoint\(`), card.Major, "stops in the debugger at %s"},
		{in(syntax.Ruby), "", re(`^(?:binding\.(?:pry|irb)|byebug|debugger)$`), card.Major, "stops in the debugger at %s"},
		{in(syntax.CSharp), "Debugger.", re(`\bDebugger\.(?:Break|Launch)\(`), card.Major, "stops in the debugger at %s"},
	}
	debugPrints = []pattern{
		{scripts, "console.", re(`^console\.(?:log|dir)\(`), card.Minor, "prints with %s"},
		{in(syntax.Rust), "dbg!", re(`\bdbg!`), card.Minor, "prints with %s"},
		{in(syntax.PHP), "(", re(`^(?:var_dump|print_r|dd)\(`), card.Minor, "prints with %s"},
		{jvm, "printStackTrace", re(`^(?:e|t|ex|\w*[eE]xception)\.printStackTrace\(\)`), card.Minor, "dumps an exception with %s and no logger"},
		{in(syntax.Go), "println(", re(`^println\(`), card.Minor, "prints with %s"},
		{in(syntax.Go), "spew.", re(`^spew\.Dump\(`), card.Minor, "prints with %s"},
	}
	// An ordinary print counts only if its text gives it away.
	ordinaryPrints = []pattern{
		{nil, "rint", re(`^(?:fmt\.Print\w*|System\.(?:out|err)\.print\w*|e?print\w*!?|fprintf|debugPrint)[("]`), card.Minor, printsForDebugging},
		{
			in(syntax.CSharp, syntax.Ruby, syntax.CPP),
			`"`,
			re(`^(?:Console\.Write\w*\(|(?:puts|pp?)[("]|std::c(?:out|err)\b)`),
			card.Minor,
			printsForDebugging,
		},
	}
	debugWording    = re(`["'](?:DEBUG\b|[Dd]ebug:|XXX|(?:got |GOT )?(?:here|HERE)\b\W*\d*(?:\\n)?["']|>>>+ )`)
	outputFile      = re(`(?:^|/)(?:cli|bin|cmd|log|logger|logging|debug|dev|build|main|console)[/.]|\.stories\.`)
	outputFunction  = re(`(?i)(?:^|\.|_)(?:main|show|print|log|dump|report|usage|help|debug|trace)|(?:Log|Debug|Logger)\b`)
	messageForUsers = re(`(?i)["'].*(?:warn|deprecat|listening|running|usage|error|fail)|log\(e(?:rr(?:or)?)?\)|\(["'\x60](?:\S+ ){5}`)
	debugSwitch     = re(`(?i)debug|verbose|trace|logg|\bdev\b|isDev|development`)
)

const printsForDebugging = "prints a debugging message with %s"

func checkDebugging(s *statement) *hit {
	row, match := s.firstMatch(breakpoints, s.Code)
	if row == nil && s.inProduct() && s.file.Role != facts.Notebook {
		row, match = debugPrintIn(s)
	}
	if row == nil {
		return nil
	}
	culprit := strings.Trim(match, `("`)
	h := s.report(row.severity, 0.1, row.says, text.Code(culprit))
	h.identity = culprit
	return h
}

func debugPrintIn(s *statement) (*pattern, string) {
	row, match := s.firstMatch(debugPrints, s.Code)
	if row != nil && !printsOnPurpose(s) {
		return row, match
	}
	row, match = s.firstMatch(ordinaryPrints, s.Code)
	if row != nil && debugWording.MatchString(s.Text) {
		return row, match
	}
	return nil, ""
}

func printsOnPurpose(s *statement) bool {
	function := s.Function()
	return outputFile.MatchString(s.file.Path) || messageForUsers.MatchString(s.Text) ||
		function >= 0 && outputFunction.MatchString(s.side.FullName(function))
}

func examineDebugging(_ *facts.Change, h hit) ruling {
	side := h.file.After
	cite := func(r ruling, line int) ruling { return r.citing(h.file.Path, h.file.New, line) }
	for around := h.statement.Parent(); around != nil; around = around.Parent() {
		if around.Keyword() == "if" && debugSwitch.MatchString(around.Text) {
			return cite(withdraw("It runs only when the condition at line %d switches it on.", around.Line+1), around.Line)
		}
	}
	if function := h.statement.Function(); function >= 0 && debugSwitch.MatchString(side.FullName(function)) {
		return cite(withdraw("%s is itself an aid to debugging.", text.Code(side.FullName(function))), side.Functions[function].Start)
	}
	if h.severity == card.Major {
		return uphold("No switch guards it, so it stops every run that gets there.")
	}
	if strings.HasPrefix(side.Text, "#!") {
		return cite(withdraw("The file is a command, so printing is its output."), 0)
	}
	if isScript(side) && !debugWording.MatchString(h.statement.Text) {
		return withdraw("%s declares no function and exports nothing. It is a script, so printing is its output.", text.FileName(h.file.Path))
	}
	count, first := habitOf(h.file, h.identity+"(")
	if count >= enoughForConvention && !debugWording.MatchString(h.statement.Text) {
		return cite(withdraw("The file already reports through %s in %d places.", text.Code(h.identity), count), first)
	}
	if strings.Contains(h.statement.Comments(), "no-console") {
		return cite(lower("The linter is told to allow it, so it is deliberate."), h.line)
	}
	return uphold("No switch guards it, and the rest of %s does not report this way.", text.FileName(h.file.Path))
}

func isScript(side facts.Side) bool {
	hasNamedFunction := slices.ContainsFunc(side.Functions, func(fn syntax.Function) bool { return fn.Name != "" })
	return side.Language.Family == "JavaScript" && !hasNamedFunction && !side.Mentions("export") && !side.Mentions("exports")
}
