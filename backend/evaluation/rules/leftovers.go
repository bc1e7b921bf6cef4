package rules

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

var debugLeftover = &Rule{
	ID: "debug-leftover", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "Debugging aids stop or clutter a program in use.",
	Advice: "Remove it, or use the project's logger.",
	mended: "debugging leftover",
	line: func(l *line) *hit {
		row, match := l.firstMatch(breakpoints, l.code)
		if row == nil && l.inProduct() {
			if row, match = l.firstMatch(debugPrints, l.code); row != nil && row.says == "" {
				if !debugWording.MatchString(l.raw) {
					return nil
				}
				row = &pattern{severity: panel.Minor, says: "prints a debugging message with %s"}
			} else if row != nil && l.printsOnPurpose() {
				return nil
			}
		}
		if row == nil {
			return nil
		}
		return l.report(row.severity, 0.1, row.says, text.Code(strings.Trim(match, "(; .")))
	},
}

var (
	breakpoints = []pattern{
		{scripts, "debugger", re(`^debugger\b;?$`), panel.Major, "stops at a %s statement"},
		{in(syntax.Python), "", re(`^(?:import \w+; ?)?(?:(?:i?pdb|pudb)\.set_trace|breakpoint)\(`), panel.Major, "stops in the debugger at %s"},
		{in(syntax.Ruby), "", re(`^(?:binding\.(?:pry|irb)|byebug|debugger)$`), panel.Major, "stops in the debugger at %s"},
		{in(syntax.CSharp), "Debugger.", re(`\bDebugger\.(?:Break|Launch)\(`), panel.Major, "stops in the debugger at %s"},
	}
	// A row with nothing to say is an ordinary print, which counts only if its text gives it away.
	debugPrints = []pattern{
		{scripts, "console.", re(`^console\.(?:log|debug|dir)\(`), panel.Minor, "prints with %s"},
		{in(syntax.Rust), "dbg!", re(`\bdbg!`), panel.Minor, "prints with %s"},
		{in(syntax.PHP), "", re(`^(?:var_dump|print_r|dd)\(`), panel.Minor, "prints with %s"},
		{jvm, "printStackTrace", re(`\b(?:e|t|ex|\w*[eE]xception)\.printStackTrace\(\)`), panel.Minor, "dumps an exception with %s and no logger"},
		{in(syntax.Go), "", re(`^(?:println|spew\.Dump)\(`), panel.Minor, "prints with %s"},
		{nil, "rint", re(`^(?:fmt\.Print\w*|System\.(?:out|err)\.print\w*|e?print\w*!?|fprintf|debugPrint)[( ]`), panel.Minor, ""},
		{in(syntax.CSharp, syntax.Ruby, syntax.CPP), "", re(`^(?:Console\.Write\w*\(|puts |pp? |std::c(?:out|err) )`), panel.Minor, ""},
	}
	debugWording    = re(`["'](?:DEBUG\b|[Dd]ebug:|XXX|(?:got |GOT )?(?:here|HERE)\b\W*\d*(?:\\n)?["']|>>>+ )`)
	outputFile      = re(`(?:^|/)(?:cli|bin|log|logger|logging|debug|dev|build|main|console)[/.]`)
	outputFunction  = re(`(?:^|\.)(?:main|show|print|log|dump|report|usage|help)(?:[A-Z_]|\b)`)
	messageForUsers = re(`(?i)["'].*(?:warn|deprecat|listening|running|usage)|log\(err(?:or)?\)|\(["'](?:\w+ ){6}`)
)

func (l *line) printsOnPurpose() bool {
	function := l.side.FunctionAt(l.number)
	return outputFile.MatchString(l.file.Path) || messageForUsers.MatchString(l.raw) || function >= 0 && outputFunction.MatchString(l.side.FullName(function))
}

var commentedOutCode = &Rule{
	ID: "commented-out-code", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "Code in comments goes stale, and readers cannot tell whether it matters.",
	Advice: "Delete it; git keeps the old version.",
	mended: "commented-out block",
	line: func(l *line) *hit {
		const minStatements = 2
		if l.code != "" || l.comment == "" || !l.side.Language.Structural() || l.file.Role == facts.Example ||
			l.side.Has(l.number-1) && l.side.Kinds[l.number-1] == syntax.Comment {
			return nil
		}
		lines, statements, first := 0, 0, -1
		for at := l.number; l.side.Has(at) && l.side.Kinds[at] == syntax.Comment; at, lines = at+1, lines+1 {
			body, plain := plainComment(l.side.Comment(at))
			if !plain || introducesExample.MatchString(body) {
				return nil
			}
			if codeInComment.MatchString(body) && !sentence.MatchString(body) {
				if statements++; first < 0 {
					first = at
				}
			}
		}
		if statements < minStatements || 3*statements < 2*lines || l.documentsDeclaration(l.number+lines) && first > l.number {
			return nil
		}
		return l.report(panel.Minor, 0.15, "has %s of commented-out code", text.Count(lines, "line"))
	},
}

var (
	codeInComment = re(`^(?:[}\])]+[;,)]*|.*[\w)\]"'+-];|(?:\} ?else|if|for|while|func|function|switch|try)\b.*\{|(?:def|if|elif|for|while|with|class) .*[(=.].*:|` +
		`(?:(?:const|let|var|val) )?[\w.\[\]]+(?:, \w+)* (?::=|[+-]?=) \S.*|(?:await |defer |return |assert )?[\w.$>:-]+!?\(.*[){,]|return(?: [\w.]+(?:, \w+)*)?|(?:from \S+ )?import [\w.]+)$`)
	sentence          = re(`^[^"'(=]*\b(?:the|and|except|should|which|that|because)\b [a-z]`)
	introducesExample = re(`(?i)^(?:examples?\b|usage\b|e\.g\.|>>>|\$ |output:)|(?:example|like this|as follows|equivalent to):?$`)
)

// plainComment strips a line comment's marker. Documentation comments are not plain.
func plainComment(comment string) (body string, plain bool) {
	for _, marker := range []string{"//", "#"} {
		if body, ok := strings.CutPrefix(comment, marker); ok {
			return strings.TrimSpace(body), body == "" || !strings.ContainsRune("/!:", rune(body[0]))
		}
	}
	return "", false
}

// documentsDeclaration reports whether a function or type starts on the given line.
func (l *line) documentsDeclaration(next int) bool {
	return slices.ContainsFunc(l.side.Functions, func(fn syntax.Function) bool { return fn.Start == next }) ||
		slices.ContainsFunc(l.side.Types, func(t syntax.Type) bool { return t.Line == next })
}

var conflictMarker = &Rule{
	ID: "conflict-marker", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "An unresolved merge conflict breaks the file.",
	Advice: "Resolve the conflict and remove its markers.",
	mended: "merge conflict",
	line: func(l *line) *hit {
		const opener = "<<<<<<< "
		if !strings.HasPrefix(l.raw, opener) || l.file.Role == facts.TestData || !strings.HasPrefix(l.side.Code(l.number), opener) {
			return nil
		}
		fences := 0
		for _, above := range l.side.Lines[:l.number] {
			if l.file.Kind == facts.Docs && strings.HasPrefix(above, "```") {
				fences++
			}
		}
		if fences%2 == 1 || !slices.ContainsFunc(l.side.Lines[l.number:], func(below string) bool { return strings.HasPrefix(below, ">>>>>>>") }) {
			return nil
		}
		return l.report(panel.Critical, 0.25, "holds an unresolved merge conflict")
	},
}

var silencedLinter = &Rule{
	ID: "silenced-linter", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "A blanket suppression also hides the next real warning.",
	Advice: "Mend the warning, or name the one check and say why it does not apply.",
	mended: "blanket suppression",
	line: func(l *line) *hit {
		if !l.inProduct() {
			return nil
		}
		directive := l.comment
		if directive == "" && l.code != "" && (l.code[0] == '@' || l.code[0] == '#') {
			directive = strings.TrimSpace(l.raw)
		}
		row, match := l.firstMatch(suppressions, directive)
		if row == nil || l.number > 0 && l.side.Kinds[l.number-1] == syntax.Comment && explains(l.commentAt(-1)) {
			return nil
		}
		if row.severity == panel.Info && strings.Count(l.side.Text, match) > 1 {
			return nil // the file's habit, which one more finding would not change
		}
		return l.report(row.severity, 0.15, "%s with %s and gives no reason", row.says, text.Code(strings.Trim(strings.TrimPrefix(match, "# "), "/* ")))
	},
}

// suppressions that name one check are deliberate, and are left alone unless they cover a whole file.
var suppressions = []pattern{
	{scripts, "@ts-nocheck", re(`// ?@ts-nocheck$`), panel.Minor, "switches off type checking"},
	{scripts, "@ts-ignore", re(`// ?@ts-ignore$`), panel.Minor, "hides any type error on a line"},
	{scripts, "eslint-disable", re(`/[/*] ?eslint-disable(?:-next-line|-line)?(?: ?\*/)?$`), panel.Minor, "switches off every lint rule"},
	{in(syntax.Python), "noqa", re(`# ?(?:flake8: ?|ruff: ?)?noqa$`), panel.Info, "switches off every lint rule"},
	{in(syntax.Python), "ignore", re(`# ?type: ?ignore$`), panel.Info, "hides any type error on a line"},
	{in(syntax.Python), "#", re(`# ?(?:pylint: ?(?:disable=all|skip-file)|mypy: ?ignore-errors)$`), panel.Minor, "switches off a checker"},
	{in(syntax.Go), "nolint", re(`// ?nolint(?::all)?$`), panel.Minor, "switches off every linter"},
	{jvm, "@Suppress", re(`@Suppress(?:Warnings)?\("(?:all|ALL)"\)$`), panel.Minor, "switches off every warning"},
	{in(syntax.CSharp), "#pragma", re(`#pragma warning disable$`), panel.Minor, "switches off every warning"},
	{cFamily, "NOLINT", re(`// ?NOLINT(?:NEXTLINE|BEGIN)?$`), panel.Minor, "switches off every lint check"},
	{in(syntax.Rust), "allow(", re(`#!?\[allow\((?:warnings|unused|clippy::all)\)\]$`), panel.Minor, "switches off a whole group of warnings"},
	{in(syntax.Ruby), "rubocop", re(`# ?rubocop:disable all$`), panel.Minor, "switches off every cop"},
	{in(syntax.PHP), "php", re(`// ?(?:phpcs:(?:disable|ignoreFile|ignore)|@phpstan-ignore(?:-next)?-line)$`), panel.Minor, "switches off every check"},
	{in(syntax.Swift), "swiftlint", re(`// ?swiftlint:disable(?::\w+)? all$`), panel.Minor, "switches off every lint rule"},
}
