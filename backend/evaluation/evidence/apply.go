package evidence

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// Evidence is what some reports say of one change.
type Evidence struct {
	Coverage facts.Coverage
	findings []card.Finding
	warnings []string
}

// Of ties reports to the lines that a change added.
func Of(measured *facts.Change, reports []*Report) (e Evidence) {
	if len(reports) == 0 {
		return e
	}
	files := lo.Filter(measured.Files, func(file *facts.File, _ int) bool { return file.Counted() && file.Status != change.Deleted })
	sources := lo.Filter(files, func(file *facts.File, _ int) bool { return file.Kind == facts.Source })
	all := findNamesakes(measured)
	e.Coverage = facts.Coverage{}
	for _, report := range reports {
		changed := lo.KeyBy(lo.Ternary(report.IsCoverage, sources, files), func(file *facts.File) string { return file.Path })
		matched, ambiguous := all.match(report, changed)
		switch {
		case len(ambiguous) > 0:
			e.warn("%s has paths that fit several files, so it was not used for %s.", report.name(), listed(ambiguous))
		case len(matched) == 0 && len(report.files) > 0:
			e.warn("%s matches no changed file%s, so it was not used. Its first path is %s.",
				report.name(), lo.Ternary(report.IsCoverage, " of source", ""), text.Code(report.files[0].paths[0]))
		case len(matched) == 0 && report.IsCoverage:
			e.warn("%s names no file, so it matches no changed file and was not used.", report.name())
		}
		for _, file := range files {
			if matched[file] != nil && report.IsCoverage {
				e.addCoverage(report, file, matched[file])
			} else if matched[file] != nil {
				e.addResults(file, matched[file])
			}
		}
	}
	unknown := lo.FilterMap(measured.Tests.Subjects, func(s facts.Subject, _ int) (string, bool) {
		return s.File.Path, e.Coverage[s.File] == nil && s.Line >= 0
	})
	if len(e.Coverage) > 0 && len(unknown) > 0 {
		e.warn("The coverage says nothing of %s.", listed(unknown))
	}
	return e
}

func (e *Evidence) warn(format string, args ...any) {
	e.warnings = append(e.warnings, secrets.Mask(text.Clip(fmt.Sprintf(format, args...), 1000)))
}

func listed(paths []string) string {
	return text.List(lo.Map(paths, func(path string, _ int) string { return text.Code(path) }), 3)
}

// addedIn lists the added lines from first to last. Those count from 1, and the result from 0.
func addedIn(file *facts.File, first, last int) (lines []int) {
	for _, edit := range file.Edits {
		for line := max(edit.NewStart, first-1); line < min(edit.NewEnd, last); line++ {
			lines = append(lines, line)
		}
	}
	return lines
}

// addCoverage counts a line as run if any report says so.
func (e *Evidence) addCoverage(report *Report, file *facts.File, reported []*reportedFile) {
	spans := lo.FlatMap(reported, func(r *reportedFile, _ int) []span { return r.spans })
	if len(file.Edits) == 0 {
		return
	}
	if file.New.Known == nil && slices.ContainsFunc(spans, func(s span) bool { return s.first > len(file.New.Lines)+1 }) {
		e.warn("%s has lines past the end of %s. It was made from another version, and was not used there.", report.name(), text.Code(file.Path))
		return
	}
	ran := lo.CoalesceMapOrEmpty(e.Coverage[file])
	for _, s := range spans {
		for _, line := range addedIn(file, s.first, s.last) {
			isFiller := file.After.Kinds[line] != syntax.Code || strings.Trim(file.After.Code(line), "{}(), \t") == ""
			if (!s.isBlock || !isFiller) && !file.IsTestLine(file.After, line) {
				ran[line] = ran[line] || s.ran
			}
		}
	}
	e.Coverage[file] = ran
}

func (e *Evidence) addResults(file *facts.File, reported []*reportedFile) {
	for _, r := range lo.FlatMap(reported, func(r *reportedFile, _ int) []result { return r.results }) {
		line := 0
		if added := addedIn(file, r.first, r.last); len(added) > 0 {
			line = added[0] + 1
		} else if r.first > 0 || file.Status != change.Added {
			continue
		}
		oneLine := func(s string, limit int) string {
			return text.Clip(text.OneLine(secrets.MaskLines(s)), limit)
		}
		tool := oneLine(r.tool, 60)
		e.findings = append(e.findings, card.Finding{
			Tool: tool, Rule: strings.TrimSuffix(tool+"/"+oneLine(r.rule, 120), "/"), AgentRole: card.Peer, Severity: r.severity,
			File: file.Path, Line: line, Side: card.NewSide, Message: oneLine(r.message, 500),
			Pillars: []card.Metric{}, Excerpt: card.Excerpt(file.File, card.NewSide, line),
		})
	}
}

// AddTo puts the evidence on a finished card. The tools' results count toward its verdict, and cost no points.
func (e Evidence) AddTo(reportCard *card.Card) {
	const mostResults = 200
	if covered, total := e.Coverage.Count(); len(e.Coverage) > 0 {
		reportCard.Coverage = &card.Coverage{Covered: covered, Total: total}
	}
	for file := range e.Coverage {
		at := slices.IndexFunc(reportCard.Files, func(entry card.FileEntry) bool { return entry.Path == file.Path })
		reportCard.Files[at].Uncovered = lo.Map(e.Coverage.Missed(file), func(line, _ int) int { return line + 1 })
	}
	worstFirst := func(a, b card.Finding) int { return cmp.Compare(b.Severity.Rank(), a.Severity.Rank()) }
	findings := lo.UniqBy(e.findings, func(f card.Finding) string { return fmt.Sprint(f.Rule, f.File, f.Line, f.Message) })
	slices.SortStableFunc(findings, worstFirst)
	if len(findings) > mostResults {
		e.warn("The tools have %s on changed lines, of which the card shows the worst %d.", text.Count(len(findings), "result"), mostResults)
	}
	reportCard.AddFindings(lo.Slice(findings, 0, mostResults))
	reportCard.Limits, reportCard.Warnings = append(reportCard.Limits, e.warnings...), e.warnings
}
