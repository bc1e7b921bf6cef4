package overview

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// highlights are the few sentences that say most about a change.
func highlights(measured *facts.Change, files []describedFile) []string {
	if renames := measured.Renames(); len(renames) > 0 {
		pairs := lo.Map(renames, func(r facts.Rename, _ int) string { return quote(r.From) + " to " + quote(r.To) })
		return []string{"It renames " + text.List(pairs, 4) + ", and changes nothing else in the code."}
	}
	surface := measured.PublicSurface()
	sentences := slices.Concat(surfaceSentences(surface), behaviourSentences(measured, surface))
	if added := measured.AddedDependencies(); len(added) > 0 && len(sentences) > 0 {
		sentences = append(sentences, "It brings in "+facts.DependencyNames(added)+".")
	}
	tests := testSentences(measured)
	// Where no function speaks for the change, its main files do.
	const enoughFiles = 2
	if len(sentences) == 0 {
		for _, file := range files {
			if len(file.clauses) > 0 && len(sentences) < enoughFiles && (file.Kind != facts.Test || tests == nil) {
				sentences = lo.Uniq(append(sentences, fileSentence(file)))
			}
		}
	}
	return append(sentences, tests...)
}

func fileSentence(file describedFile) string {
	clauses := text.List(file.clauses, len(file.clauses))
	switch {
	case strings.HasPrefix(clauses, "`"):
		return "In " + text.FileName(file.Path) + ", " + clauses + "."
	case file.Status == change.Added:
		return "The new " + text.FileName(file.Path) + " " + clauses + "."
	}
	return text.FileName(file.Path) + " " + clauses + "."
}

// surfaceSentences say what users can now reach, and what they no longer can.
func surfaceSentences(surface []facts.SurfaceChange) []string {
	const shownBreaks = 2
	var added, removed, sentences []string
	isNewType := func(name string) bool {
		return slices.ContainsFunc(surface, func(s facts.SurfaceChange) bool { return s.Kind == facts.SurfaceType && s.Name == name })
	}
	for _, s := range surface[:min(len(surface), 200)] {
		owner, _, isMember := strings.Cut(s.Name, ".")
		switch {
		case isMember && isNewType(owner):
		case s.Status == change.Added:
			added = append(added, quoteName(s.Name))
		case s.Status == change.Deleted:
			removed = append(removed, quoteName(s.Name))
		case len(sentences) < shownBreaks:
			sentences = append(sentences, s.Describe()+".")
		}
	}
	if len(removed) > 0 {
		sentences = slices.Insert(sentences, 0, "It takes "+text.List(lo.Uniq(removed), 4)+" out of the public surface.")
	}
	if len(added) > 0 {
		sentences = slices.Insert(sentences, 0, "It adds "+text.List(lo.Uniq(added), 4)+" to the public surface.")
	}
	return sentences
}

// behaviourSentences say what the functions with most work in them do differently, and name the other new and removed ones.
func behaviourSentences(measured *facts.Change, surface []facts.SurfaceChange) []string {
	const shown, tried, clausesEach = 3, 6, 2
	files := measured.Select((*facts.File).IsSourceCode)
	functions := lo.Flatten(lo.Map(files, func(file *facts.File, _ int) []facts.FunctionChange { return file.Functions }))
	functions = lo.Filter(byWork(functions), func(fn facts.FunctionChange, _ int) bool { return !fn.InTests && fn.Name != syntax.Anonymous })
	edited := lo.Filter(functions, func(fn facts.FunctionChange, _ int) bool { return fn.Before != nil && fn.After != nil })
	var sentences, said []string
	for _, fn := range edited[:min(len(edited), tried)] {
		if len(sentences) == shown {
			break
		}
		name, clauses := quoteName(fn.Name), editOf(fn).clauses(clausesEach)
		what := strings.Replace(strings.Join(clauses, ", and "), ", and now ", ", and ", 1)
		if what != "" && !slices.Contains(said, what) && !slices.Contains(said, name) {
			sentences = append(sentences, name+" "+what+".")
			said = append(said, what, name)
		}
	}
	isOnSurface := func(fn facts.FunctionChange) bool {
		return slices.ContainsFunc(surface, func(s facts.SurfaceChange) bool { return s.Name == fn.Name })
	}
	var created, removed []string
	for _, fn := range functions[:min(len(functions), 100)] {
		switch {
		case fn.Before == nil && fn.After.Parent < 0 && !isOnSurface(fn):
			created = append(created, quoteName(fn.Name))
		case fn.After == nil && fn.Before.Parent < 0 && !isOnSurface(fn):
			removed = append(removed, quoteName(fn.Name))
		}
	}
	if len(created) > 0 {
		sentences = append(sentences, "It adds "+text.List(lo.Uniq(created), 3)+" for its own use.")
	}
	if len(removed) > 0 {
		sentences = append(sentences, "It removes "+text.List(lo.Uniq(removed), 3)+".")
	}
	return sentences
}

func testSentences(measured *facts.Change) []string {
	created, edited := lo.FilterReject(measured.Tests.Cases, func(test facts.TestCase, _ int) bool { return test.Before == nil })
	switch {
	case len(created) > 0:
		return []string{"It adds " + listTests(created) + "."}
	case len(edited) > 0:
		return []string{"It edits " + listTests(edited) + "."}
	case len(measured.Tests.Deleted) > 0:
		return []string{"It deletes " + listTests(measured.Tests.Deleted) + "."}
	}
	return nil
}

func listTests(tests []facts.TestCase) string {
	if len(tests) == 1 {
		return "the test " + quoteName(tests[0].Name)
	}
	return text.Count(len(tests), "test") + ", such as " + quoteName(tests[0].Name)
}
