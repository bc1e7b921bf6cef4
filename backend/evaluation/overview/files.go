package overview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// describedFile is a file with what happened in it. Each clause can follow "`path`: ".
type describedFile struct {
	*facts.File
	clauses []string
}

// describeFiles takes the few files with most work in them, source first.
func describeFiles(measured *facts.Change) []describedFile {
	const shown = 8
	work := func(file *facts.File) int { return len(file.After.Changed) + len(file.Before.Changed) }
	files := slices.Clone(measured.Worked)
	slices.SortStableFunc(files, func(a, b *facts.File) int {
		return cmp.Or(slices.Index(kindsInOrder, a.Kind)-slices.Index(kindsInOrder, b.Kind), work(b)-work(a))
	})
	described := make([]describedFile, min(len(files), shown))
	for i := range described {
		described[i] = describedFile{files[i], describeFile(files[i])}
	}
	return described
}

func describeFile(file *facts.File) []string {
	if file.Status == change.Deleted {
		return nil
	}
	if clauses := slices.Concat(describeFunctions(file), describeDependencies(file)); len(clauses) > 0 {
		return clauses
	}
	switch {
	case file.Kind == facts.Docs:
		return describeProse(file)
	case file.Role == facts.TestData:
		return nil
	case file.Kind != facts.Config && !file.IsCode():
		return []string{describeComments(file)}
	case file.Kind != facts.Config && file.After.Language.Structural():
		return describeDeclarations(file)
	}
	return describeSettings(file)
}

// describeFunctions names the functions that came, went or changed, those with most work in them first.
func describeFunctions(file *facts.File) []string {
	names := map[string][]string{}
	for _, fn := range byWork(file.Functions) {
		version, verb := cmp.Or(fn.After, fn.Before), "changes"
		switch {
		case fn.Before == nil:
			verb = "adds"
		case fn.After == nil:
			verb = "removes"
		}
		isDetail := version.Parent >= 0 && !version.Test && verb != "changes" || strings.HasPrefix(fn.Name, "describe(")
		name := quoteName(fn.Name)
		if !isDetail && fn.Name != syntax.Anonymous && !slices.Contains(names["adds"], name) && !slices.Contains(names[verb], name) {
			names[verb] = append(names[verb], name)
		}
	}
	var clauses []string
	for _, verb := range []string{"adds", "changes", "removes"} {
		if len(names[verb]) > 0 {
			clauses = append(clauses, verb+" "+text.List(names[verb], 3))
		}
	}
	return clauses
}

// quoteName names a closure by the function around it. A test's name may hold any text, so it is masked.
func quoteName(function string) string {
	return quote(secrets.Mask(strings.TrimSuffix(function, " (closure)")))
}

func byWork(functions []facts.FunctionChange) []facts.FunctionChange {
	functions = slices.Clone(functions)
	slices.SortStableFunc(functions, func(a, b facts.FunctionChange) int { return b.Written + b.Removed - a.Written - a.Removed })
	return functions
}

func describeDependencies(file *facts.File) []string {
	dropped, added := lo.FilterReject(file.Dependencies(), func(d facts.DependencyChange, _ int) bool { return d.Removed })
	var clauses []string
	if len(added) > 0 {
		clauses = append(clauses, "now depends on "+facts.DependencyNames(added))
	}
	if len(dropped) > 0 {
		clauses = append(clauses, "no longer depends on "+facts.DependencyNames(dropped))
	}
	return clauses
}

// describeComments names what the changed comments are on.
func describeComments(file *facts.File) string {
	const nearby, mostLines = 30, 200
	side := file.After
	if len(side.Changed) == 0 {
		side = file.Before
	}
	var names []string
	for _, line := range side.Changed[:min(len(side.Changed), mostLines)] {
		below := line
		for below+1 < len(side.Kinds) && side.Kinds[below] == syntax.Comment && below-line < nearby {
			below++
		}
		if function := max(side.FunctionAt(line), side.FunctionAt(below)); function >= 0 {
			names = append(names, quoteName(side.FullName(function)))
		}
	}
	if len(names) == 0 {
		return "changes only comments"
	}
	return "changes only comments, on " + text.List(lo.Uniq(names), 3)
}

// describeDeclarations covers code in which no function changed.
func describeDeclarations(file *facts.File) []string {
	var types []string
	for _, declared := range file.After.Types {
		if len(file.After.ChangedIn(declared.Line, max(declared.Line, declared.End))) > 0 {
			types = append(types, quote(declared.Name))
		}
	}
	types, isNew := lo.Uniq(types), file.Status == change.Added
	if len(types) > 0 && isNew {
		return []string{"declares " + text.List(types, 3)}
	}
	if clauses := editOutsideFunctions(file).clauses(2); len(clauses) > 0 && !isNew {
		return clauses
	}
	if len(types) > 0 {
		return []string{"changes " + text.List(types, 3)}
	}
	return describeSettings(file)
}

func keyChanges(measured *facts.Change, files []describedFile) []string {
	changes := []string{}
	for _, file := range files {
		clauses := file.clauses
		if status := map[change.Status]string{change.Added: "new file", change.Deleted: "deleted"}[file.Status]; status != "" {
			clauses = slices.Concat([]string{status}, clauses)
		}
		if len(clauses) == 0 {
			added, deleted := file.Counts()
			clauses = []string{text.Count(added, "line") + " added, " + text.Number(deleted) + " deleted"}
		}
		changes = append(changes, text.Code(file.Path)+": "+strings.Join(clauses, "; "))
	}
	if rest := len(measured.Worked) - len(files); rest > 0 {
		changes = append(changes, text.Count(rest, "more file")+" with smaller changes")
	}
	var renames []string
	for _, file := range measured.Files {
		if file.Status == change.Renamed {
			renames = append(renames, text.Code(file.OldPath)+" to "+text.Code(file.Path))
		}
	}
	if len(renames) > 0 {
		changes = append(changes, "Renames "+text.List(renames, 2))
	}
	return changes
}
