package facts

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"quorum/backend/base/cache"
	"quorum/backend/base/regex"
	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

// lookups remembers what was found beyond the change, since several rules and reviewers ask the same.
type lookups struct {
	listing sync.Mutex
	layouts map[string]*layout

	following sync.Mutex
	follower  *follower

	matching sync.Once
	subjects []Subject

	removing sync.Once
	removed  removedNames
}

// layout lists the repository's programs in one family of languages. Test support is among the tests.
type layout struct{ tests, sources []string }

func (c *Change) layoutOf(language *syntax.Language) *layout {
	lookups := c.Tests.lookups
	lookups.listing.Lock()
	defer lookups.listing.Unlock()
	if known := lookups.layouts[language.Family]; known != nil {
		return known
	}
	listed := c.listFamily(language.Family)
	if lookups.layouts == nil {
		lookups.layouts = map[string]*layout{}
	}
	lookups.layouts[language.Family] = listed
	return listed
}

// listFamily lists the files as they are after the change, the changed ones first.
func (c *Change) listFamily(family string) *layout {
	listed, changedFolders := &layout{}, map[string]bool{}
	for _, file := range c.Files {
		changedFolders[path.Dir(file.Path)], changedFolders[path.Dir(file.FormerPath())] = true, true
		if file.Status != change.Deleted {
			listed.add(file.Path, family)
		}
	}
	c.walkOwnFolders(func(folder string, names []string) {
		part := layoutOfFolder(folder, names, family)
		tests, sources := part.tests, part.sources
		if changedFolders[cmp.Or(folder, ".")] {
			tests = slices.DeleteFunc(slices.Clone(tests), c.touches)
			sources = slices.DeleteFunc(slices.Clone(sources), c.touches)
		}
		listed.tests = append(listed.tests, tests...)
		listed.sources = append(listed.sources, sources...)
	})
	return listed
}

// folderLayouts spares a history from sorting every file of a large repository for each commit.
var folderLayouts = cache.New[*layout](8 << 20)

func layoutOfFolder(folder string, names []string, family string) *layout {
	key := family + "\x00" + folder + "\x00" + strings.Join(names, "/")
	listed, known := folderLayouts.Get(key)
	if !known {
		listed = &layout{}
		for _, name := range names {
			listed.add(path.Join(folder, name), family)
		}
		const bytesPerFile = 32
		folderLayouts.Put(key, listed, 2*len(key)+(1+len(names))*(len(folder)+bytesPerFile))
	}
	return listed
}

func (l *layout) add(file, family string) {
	switch {
	case syntax.ForPath(file).Family != family:
	case looksLikeTests(file):
		l.tests = append(l.tests, file)
	default:
		l.sources = append(l.sources, file)
	}
}

// pathWords splits a path at its punctuation and capitals, so that "latest" and "attestation" hold no "test".
func pathWords(file string) []string {
	var words []string
	start := 0
	for at := 0; at <= len(file); at++ {
		ends := at == len(file) || strings.IndexByte("/._-", file[at]) >= 0
		if at > start && (ends || file[at] >= 'A' && file[at] <= 'Z' && file[at-1] >= 'a') {
			words = append(words, strings.ToLower(file[start:at]))
			start = at
		}
		if ends {
			start = at + 1
		}
	}
	return words
}

var (
	testWords    = setOf("test tests spec specs e2e cypress conftest unittest testsuite testdata")
	supportWords = setOf(`testing testutil testutils testhelper testhelpers testkit testlib testsupport mock mocks fake
		fakes stub stubs fixtures httpmock stories`)
	// testHints are parts of those words, without the first letter, which may be a capital.
	testHints   = strings.Fields("est pec e2e ypress ock ake tub ixtures tories")
	supportName = regex.New(`(?i)(?:^|/)test[_-]?(?:vectors?|utils?|helpers?|support|tools|common)[/.]`)
)

// looksLikeTests goes by the path alone, and is quick enough for every file of a repository.
func looksLikeTests(file string) bool {
	if !containsAny(file, testHints) {
		return false
	}
	words := pathWords(file)
	return testWords.hasAny(words) || supportWords.hasAny(words)
}

// isTestSupport is true for source that exists for the tests' sake, and so needs none.
func isTestSupport(file *File) bool {
	isNamedSo := containsAny(file.Path, testHints) && (supportWords.hasAny(pathWords(file.Path)) || supportName.MatchString(file.Path))
	return isNamedSo || importsTesting(file.After.File)
}

// importsTesting is true for a Go file that takes a test's handle. One that only asks whether it is under test is product code.
func importsTesting(file *syntax.File) bool {
	return file.Language == syntax.Go && slices.ContainsFunc(file.Imports, func(d syntax.Dependency) bool {
		return d.Module == "testing"
	}) &&
		!strings.Contains(file.Text, "testing.Testing()")
}

// isNamedAsTest is true for user_test.go and UserTest.java, and false for test_helper.rb and BaseTestCase.java.
func isNamedAsTest(file string) bool {
	name := path.Base(file)
	return testWords.hasAny(pathWords(name)) && !soundsShared(name)
}

// moduleName is the word by which other files name this one.
func moduleName(file string) string {
	name, _, _ := strings.Cut(path.Base(file), ".")
	if name == "index" || name == "mod" || name == "__init__" || strings.HasSuffix(file, ".go") {
		return path.Base(path.Dir(file))
	}
	return name
}

var withoutSeparators = strings.NewReplacer("_", "", "-", "")

// stemOf reduces user_test.go, test_user.py, UserTests.cs and user/index.spec.ts alike to "user".
func stemOf(file string) string {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(file)), ".")
	if stem == "index" || stem == "mod" || stem == "__init__" {
		stem = strings.ToLower(path.Base(path.Dir(file)))
	}
	stem = withoutSeparators.Replace(stem)
	for _, affix := range []string{"tests", "test", "spec"} {
		stem = strings.TrimSuffix(strings.TrimPrefix(stem, affix), affix)
	}
	return stem
}

// nearestFirst sorts a copy of some paths: those named after a file, then those that share most of its folder.
func nearestFirst(files []string, near string) []string {
	const namesake = 1000
	type ranked struct {
		file     string
		nearness int
	}
	stem, folder := stemOf(near), path.Dir(near)+"/"
	all := make([]ranked, len(files))
	for i, file := range files {
		shared := 0
		for shared < min(len(file), len(folder)) && file[shared] == folder[shared] {
			shared++
		}
		nearness := 2*strings.Count(file[:shared], "/") + oneIf(path.Dir(file) == path.Dir(near))
		all[i] = ranked{file, nearness + namesake*oneIf(stemOf(file) == stem)}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(b.nearness, a.nearness) })
	sorted := make([]string, len(all))
	for i, each := range all {
		sorted[i] = each.file
	}
	return sorted
}

var workspaceFolders = setOf("packages apps services crates modules libs plugins projects")

// sameProject is false for two packages of a monorepo, unless the first holds only tests.
func sameProject(test, file string) bool {
	a, b := projectOf(test), projectOf(file)
	return a == "" || b == "" || a == b || looksLikeTests(a)
}

func projectOf(file string) string {
	folders := strings.Split(path.Dir(file), "/")
	for i, folder := range folders {
		if workspaceFolders[folder] && i+1 < len(folders) {
			return path.Join(folders[:i+2]...)
		}
		if folder == "src" || folder == "test" || folder == "tests" && i > 0 && !strings.HasSuffix(file, ".py") {
			return path.Join(folders[:i]...)
		}
	}
	return ""
}

// linesOfWord lists up to a number of lines on which a word stands whole, in code or not.
func linesOfWord(content *change.Content, word string, most int) []int {
	var lines []int
	line, text := 0, content.Text
	for len(lines) < most && word != "" {
		at := strings.Index(text, word)
		if at < 0 {
			break
		}
		line += strings.Count(text[:at], "\n")
		if line < len(content.Lines) && syntax.HasWord(content.Lines[line], word) {
			lines = append(lines, line)
		}
		_, text, _ = strings.Cut(text[at:], "\n")
		line++
	}
	return lines
}
