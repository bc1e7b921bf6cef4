package rules

import (
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var silencedLinter = &Rule{
	ID: "silenced-linter", Reviewer: card.Peer, Pillars: []card.Metric{card.Quality},
	Reason: "A blanket suppression also hides the next real warning.",
	Advice: "Mend the warning, or name the one check and say why it does not apply.",
	mended: "blanket suppression", examine: examineSilenced,
	line: func(l *line) *hit {
		if !l.inProduct() {
			return nil
		}
		directive := l.comment
		if directive == "" && l.code != "" && (l.code[0] == '@' || l.code[0] == '#') {
			directive = strings.TrimSpace(l.raw)
		}
		row, match := l.firstMatch(suppressions, directive)
		if row == nil {
			return nil
		}
		if row.severity == card.Info && strings.Count(l.side.Text, match) > 1 {
			return nil // the file's habit, which one more finding would not change
		}
		written := strings.Trim(strings.TrimPrefix(match, "# "), "/* ")
		h := l.report(row.severity, 0.15, "%s with %s and gives no reason", row.says, text.Code(written))
		h.identity = written
		return h
	},
}

// suppressions that name one check are deliberate, and are left alone unless they cover a whole file.
var suppressions = []pattern{
	{scripts, "@ts-nocheck", re(`// ?@ts-nocheck$`), card.Minor, "switches off type checking"},
	{scripts, "@ts-ignore", re(`// ?@ts-ignore$`), card.Minor, "hides any type error on a line"},
	{scripts, "eslint-disable", re(`/[/*] ?eslint-disable(?:-next-line|-line)?(?: ?\*/)?$`), card.Minor, "switches off every lint rule"},
	{in(syntax.Python), "noqa", re(`# ?(?:flake8: ?|ruff: ?)?noqa$`), card.Info, "switches off every lint rule"},
	{in(syntax.Python), "ignore", re(`# ?type: ?ignore$`), card.Info, "hides any type error on a line"},
	{in(syntax.Python), "#", re(`# ?(?:pylint: ?(?:disable=all|skip-file)|mypy: ?ignore-errors)$`), card.Minor, "switches off a checker"},
	{in(syntax.Go), "nolint", re(`// ?nolint(?::all)?$`), card.Minor, "switches off every linter"},
	{jvm, "@Suppress", re(`@Suppress(?:Warnings)?\("(?:all|ALL)"\)$`), card.Minor, "switches off every warning"},
	{in(syntax.CSharp), "#pragma", re(`#pragma warning disable$`), card.Minor, "switches off every warning"},
	{cFamily, "NOLINT", re(`// ?NOLINT(?:NEXTLINE|BEGIN)?$`), card.Minor, "switches off every lint check"},
	{in(syntax.Rust), "allow(", re(`#!?\[allow\((?:warnings|unused|clippy::all)\)\]$`), card.Minor, "switches off a whole group of warnings"},
	{in(syntax.Ruby), "rubocop", re(`# ?rubocop:disable all$`), card.Minor, "switches off every cop"},
	{
		in(syntax.PHP),
		"php",
		re(`// ?(?:phpcs:(?:disable|ignoreFile|ignore)|@phpstan-ignore(?:-next)?-line)$`),
		card.Minor,
		"switches off every check",
	},
	{in(syntax.Swift), "swiftlint", re(`// ?swiftlint:disable(?::\w+)? all$`), card.Minor, "switches off every lint rule"},
}

func examineSilenced(_ *facts.Change, h hit) ruling {
	const nearby = 3
	side := h.file.After
	// One comment speaks for a run of like directives.
	top := h.line
	for line := top - 1; line >= max(0, top-nearby); line-- {
		if strings.Contains(side.Lines[line], h.identity) {
			top = line
		}
	}
	for line := max(0, top-nearby); line <= min(len(side.Lines)-1, h.line+1); line++ {
		if side.Kinds[line] == syntax.Comment && isReason(side.Comment(line)) {
			return withdraw("The comment beside it gives the reason: %s.", quoteComment(side, line)).citing(h.file.Path, h.file.New, line)
		}
	}
	count, first := habitOf(h.file, h.identity)
	if count >= enoughForConvention {
		return lower("The file already has %d like it, so this follows its convention.", count).citing(h.file.Path, h.file.New, first)
	}
	return uphold("No comment nearby says which warning is hidden or why, and it is not the file's habit.")
}
