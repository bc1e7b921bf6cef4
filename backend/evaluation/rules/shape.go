package rules

import (
	"fmt"
	"slices"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/text"
)

// sizeLimit judges one measure of a function. It speaks when a change carries a function past the
// limit, or adds at least step to one that was past it already.
type sizeLimit struct {
	measure             func(*facts.Measured) int
	limit, severe, step int
	// hours is the debt for each unit over the limit that the change added.
	hours float64
	// says has verbs for the function's measure.
	says string
}

func (s sizeLimit) check(measured *facts.Change) []hit {
	var hits []hit
	for _, fn := range measured.ProductFunctions() {
		now, growth := s.measure(fn.After), fn.Growth(s.measure)
		was := now - growth
		if now <= s.limit || growth <= 0 || fn.Written == 0 || fn.Before != nil && growth < s.step {
			continue
		}
		excess := min(growth, now-s.limit)
		h := hit{file: fn.File, line: fn.Line, severity: panel.Minor, hours: min(3, 0.25+s.hours*float64(excess))}
		if now >= s.severe && excess >= max(2, (s.severe-s.limit)/2) {
			h.severity = panel.Major
		}
		if fn.Before == nil {
			h.message = fmt.Sprintf("The new %s "+s.says+"; the guide is %d.", fn.Subject(), now, s.limit)
		} else {
			h.message = fmt.Sprintf("%s now "+s.says+", up from %d; the guide is %d.", fn.Subject(), now, was, s.limit)
		}
		hits = append(hits, h)
	}
	return hits
}

var complexFunction = &Rule{
	ID: "complex-function", Reviewer: panel.Architect, Pillars: []panel.Metric{panel.Complexity, panel.Quality}, Restates: panel.Complexity,
	Reason: "Each branch is a path to understand and to test.",
	Advice: "Move a self-contained part into a function of its own, or replace a chain of conditions with a table.",
	whole:  sizeLimit{facts.ComplexityOf, 15, 25, 3, 0.08, "has cyclomatic complexity %d"}.check,
}

var deepNesting = &Rule{
	ID: "deep-nesting", Reviewer: panel.Architect, Pillars: []panel.Metric{panel.Complexity, panel.Quality}, Restates: panel.Complexity,
	Reason: "A reader must keep every enclosing condition in mind.",
	Advice: "Return early, or move the inner blocks into a function.",
	whole: func(measured *facts.Change) []hit {
		hits := sizeLimit{facts.NestingOf, 4, 6, 1, 0.25, "nests control flow %d levels deep"}.check(measured)
		for i, h := range hits {
			if at := h.file.After.FunctionAt(h.line); at >= 0 && h.file.After.Has(h.file.After.Functions[at].Deepest) {
				hits[i].line = h.file.After.Functions[at].Deepest
			}
		}
		return hits
	},
}

var longFunction = &Rule{
	ID: "long-function", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "A function that fills several screens does several jobs.",
	Advice: "Split it where its steps change subject.",
	whole:  sizeLimit{facts.LengthOf, 80, 160, 20, 0.01, "has %d lines of code"}.check,
}

var longParameterList = &Rule{
	ID: "long-parameter-list", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "Callers mix up a long row of arguments.",
	Advice: "Group the parameters that travel together into one value.",
	whole: func(measured *facts.Change) []hit {
		hits := sizeLimit{func(m *facts.Measured) int { return m.Required }, 6, 12, 1, 0.1, "requires %d parameters"}.check(measured)
		return slices.DeleteFunc(hits, func(h hit) bool {
			at := h.file.After.FunctionAt(h.line)
			return at >= 0 && h.file.After.CalledByFramework(h.file.After.Functions[at].Start)
		})
	},
}

var copiedBlock = &Rule{
	ID: "copied-block", Reviewer: panel.Peer, Pillars: []panel.Metric{panel.Quality},
	Reason: "A fix made in one copy is missed in the other.",
	Advice: "Move the shared lines into one function.",
	whole: func(measured *facts.Change) []hit {
		const severeLines = 40
		var hits []hit
		for _, copied := range measured.Copies {
			if slices.ContainsFunc(hits, func(h hit) bool { return h.file == copied.File }) {
				continue
			}
			l := newSite(copied.File, copied.Line)
			h := l.report(panel.Minor, min(2, 0.025*float64(copied.Lines)), "repeats %s from %s", text.Count(copied.Lines, "line"), text.Place(copied.Original.Path, copied.OriginalLine))
			if copied.Lines >= severeLines {
				h.severity = panel.Major
			}
			hits = append(hits, *h)
		}
		return hits
	},
}

var largeFileGrowth = &Rule{
	ID: "large-file-growth", Reviewer: panel.Architect, Pillars: []panel.Metric{panel.Quality},
	Reason: "A very large file gathers unrelated jobs and merge conflicts.",
	Advice: "Put the new code in a file of its own.",
	whole: func(measured *facts.Change) []hit {
		const large, step = 1000, 80
		var hits []hit
		for _, file := range measured.Worked {
			if file.Kind != facts.Source || len(file.Functions) == 0 || file.After.ChangedCode()-file.Before.ChangedCode() < step {
				continue
			}
			if was, now := file.Before.CodeLines(0, file.Before.TestsFrom), file.After.CodeLines(0, file.After.TestsFrom); was >= large && now-was >= step {
				hits = append(hits, hit{file: file, line: -1, severity: panel.Minor, hours: 0.5,
					message: fmt.Sprintf("%s was already %s of code, and grows by %s.", text.FileName(file.Path), text.Count(was, "line"), text.Number(now-was))})
			}
		}
		return hits
	},
}

var highCoupling = &Rule{
	ID: "high-coupling", Reviewer: panel.Architect, Pillars: []panel.Metric{panel.Complexity},
	Reason: "A file that depends on much of the system changes whenever any of it does.",
	Advice: "Check whether the file has taken on a second job that could live elsewhere.",
	whole: func(measured *facts.Change) []hit {
		const many, step = 20, 5
		var hits []hit
		for _, file := range measured.Worked {
			if file.Kind != facts.Source || len(file.After.Functions) == 0 {
				continue
			}
			if was, now := len(file.Before.ImportedModules()), len(file.After.ImportedModules()); now > many && now-was >= step {
				message := fmt.Sprintf("%s now imports from %d modules, up from %d.", text.FileName(file.Path), now, was)
				if file.Status == change.Added {
					message = fmt.Sprintf("The new %s imports from %d modules.", text.FileName(file.Path), now)
				}
				hits = append(hits, hit{file: file, line: -1, severity: panel.Minor, hours: 0.25, message: message})
			}
		}
		return hits
	},
}

var newDependency = &Rule{
	ID: "new-dependency", Reviewer: panel.Architect,
	Reason: "A dependency is code that the team must trust and keep up to date.",
	Advice: "Check its licence and upkeep, and that nothing already in the project does the job.",
	whole: func(measured *facts.Change) []hit {
		added := measured.AddedDependencies()
		if len(added) == 0 {
			return nil
		}
		first := added[0]
		return []hit{{file: first.File, line: first.Line, severity: panel.Info,
			message: fmt.Sprintf("%s gains %s: %s.", text.FileName(first.File.Path), text.Count(len(added), "dependency"), facts.DependencyNames(added))}}
	},
}

// structureRules are the Architect's, and craftRules the Developer Reviewer's.
var (
	structureRules = []*Rule{complexFunction, deepNesting, newDependency, highCoupling, largeFileGrowth}
	craftRules     = []*Rule{copiedBlock, longFunction, longParameterList}
)
