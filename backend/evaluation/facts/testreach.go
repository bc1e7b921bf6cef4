package facts

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// MatchedSubjects is Tests.Subjects with what the test code alone does not show: snapshots, and the dependencies between packages.
func (c *Change) MatchedSubjects() []Subject {
	lookups := c.Tests.lookups
	if len(c.Tests.Subjects) == 0 {
		return nil
	}
	lookups.matching.Do(func() {
		lookups.subjects = slices.Clone(c.Tests.Subjects)
		snapshots, removed := c.Snapshots(), sync.OnceValue(func() set { return removedConditions(c.Worked) })
		for i := range lookups.subjects {
			subject := &lookups.subjects[i]
			if subject.Match == Nearby && c.cannotReach(subject) {
				subject.Match, subject.TestedBy = Unmatched, nil
			}
			subject.matchSnapshots(snapshots)
			if subject.Match == Unmatched {
				c.matchDependents(subject)
			}
			if subject.Match == Unmatched {
				c.matchForeignSuite(subject)
			}
			if subject.Match == Unmatched {
				subject.readConditions(removed())
			}
		}
	})
	return lookups.subjects
}

// Snapshots lists the expected outputs that the change writes: snapshots, golden files and test data of any form.
func (c *Change) Snapshots() []*File {
	const most = 50
	var snapshots []*File
	for _, file := range c.Files {
		isExpected := file.Role == Snapshot || file.Role == TestData || file.Kind == Binary && looksLikeTests(path.Dir(file.Path))
		isWritten := file.Status != change.Deleted && (len(file.Edits) > 0 || file.Form != change.Text)
		if isExpected && isWritten && len(snapshots) < most {
			snapshots = append(snapshots, file)
		}
	}
	return snapshots
}

// matchForeignSuite finds changed tests in a language that the project has no source in. They can only be running it from outside.
func (c *Change) matchForeignSuite(subject *Subject) {
	for _, edit := range c.Tests.edits {
		language := edit.file.After.Language
		runsCode := edit.opaque || len(edit.calls) > 0
		if runsCode && language.Structural() && c.SeesRepository() && len(c.layoutOf(language).sources) == 0 {
			subject.Match, subject.TestedBy = Nearby, edit.file
			return
		}
	}
}

func (s *Subject) matchSnapshots(snapshots []*File) {
	for _, snapshot := range snapshots {
		if !sameProject(snapshot.Path, s.File.Path) {
			continue
		}
		match := Nearby
		stem := stemOf(s.File.Path)
		name := withoutSeparators.Replace(strings.ToLower(path.Base(snapshot.Path)))
		if stem != "" && strings.Contains(name, stem) {
			match = Direct
		}
		if match > s.Match {
			s.Match, s.TestedBy = match, snapshot
		}
	}
}

// GoldenExpecting finds an expected output that is named after the function round a line, and already holds a text
// that the change wrote there.
// Such a test failed before the change.
func (c *Change) GoldenExpecting(file *File, line int) *Citation {
	const mostRead, shortest = 5, 4
	function := FunctionOf(file.After.File, line)
	if function < 0 || len(file.After.Functions[function].Name) < shortest {
		return nil
	}
	fn := file.After.Functions[function]
	var written []string
	for _, statement := range file.After.StatementsBetween(fn.Start, fn.End) {
		for _, literal := range statement.Strings() {
			if len(literal) >= shortest+2 && !strings.Contains(file.Before.Text, literal) {
				written = append(written, strings.ReplaceAll(literal[1:len(literal)-1], `\n`, "\n"))
			}
		}
	}
	if len(written) == 0 {
		return nil
	}
	goldens := c.FindPaths(func(_, name string) bool {
		return (strings.HasSuffix(name, ".golden") || strings.HasSuffix(name, ".snap")) &&
			strings.Contains(strings.ToLower(name), strings.ToLower(fn.Name))
	})
	for _, golden := range goldens[:min(len(goldens), mostRead)] {
		opened := c.Open(golden)
		if opened != nil && lo.EveryBy(written, func(text string) bool { return strings.Contains(opened.Text, text) }) {
			above, _, _ := strings.Cut(opened.Text, written[0])
			return cite(*opened, strings.Count(above, "\n"), written[0])
		}
	}
	return nil
}

var packageManifests = strings.Fields(`package.json Cargo.toml pom.xml build.gradle build.gradle.kts pyproject.toml go.mod pubspec.yaml
		composer.json`)

// matchDependents takes the tests of a package that depends on the subject's to be near it.
func (c *Change) matchDependents(subject *Subject) {
	const mostTests = 10
	name := path.Base(projectOf(subject.File.Path))
	for _, edit := range c.Tests.edits[:min(len(c.Tests.edits), mostTests)] {
		if sameProject(edit.file.Path, subject.File.Path) || len(edit.calls) == 0 && !edit.opaque {
			continue
		}
		for _, manifest := range packageManifests {
			content := c.ReadText(path.Join(projectOf(edit.file.Path), manifest))
			if content != nil && syntax.HasWord(content.Text, name) {
				subject.Match, subject.TestedBy = Nearby, edit.file
				return
			}
		}
	}
}

// cannotReach follows the changed tests to the files that they name, and those to theirs.
// It is true only if that ends within a few files, none of which names the subject.
func (c *Change) cannotReach(subject *Subject) bool {
	const mostFiles, mostTests = 8, 2
	language := subject.File.After.Language
	if len(c.Tests.edits) > mostTests || len(c.Tests.Subjects) > mostTests || language != syntax.Python && language.Family != "JavaScript" {
		return false
	}
	var queue []*Neighbour
	for _, edit := range c.Tests.edits {
		if edit.opaque || drivesFromOutside(edit.file) {
			return false
		}
		queue = append(queue, &Neighbour{edit.file.Path, edit.file.After.File})
	}
	tests := len(queue)
	seen := set{}
	for at := 0; at < len(queue); at++ {
		imports := importsOf(queue[at].File)
		named := namesIn(imports)
		if named[moduleName(subject.File.Path)] || unnamedImport.MatchString(imports) {
			return false
		}
		listed := c.layoutOf(language)
		for _, file := range slices.Concat(listed.sources, listed.tests) {
			if !named[moduleName(file)] || seen[file] {
				continue
			}
			seen[file] = true
			if len(seen) > mostFiles {
				return false
			}
			if opened := c.Open(file); opened != nil {
				queue = append(queue, opened)
			}
		}
	}
	return len(queue) > tests
}

// unnamedImport is one that does not say which file it loads.
var unnamedImport = regex.New(`importlib|__import__|[./]["']|/index\b|["'][@~#]|from \.+ import|(?:import|require)\([^"']`)

// importsOf joins a file's imports, also those inside functions.
func importsOf(file *syntax.File) string {
	var imports strings.Builder
	for line, text := range file.Lines {
		if file.Kinds[line] == syntax.Import || containsAny(text, []string{"import", "require(", " from "}) {
			imports.WriteString(text)
		}
	}
	return imports.String()
}
