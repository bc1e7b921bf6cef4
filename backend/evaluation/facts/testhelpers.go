package facts

import (
	"iter"
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// Strength is how surely a test checks its result.
type Strength int

// The strengths of a check.
const (
	NoCheck Strength = iota
	// PresumedCheck is a call that is named like a check, of something whose definition was not found.
	PresumedCheck
	SureCheck
)

// Check is how a test checks its result.
type Check struct {
	Strength Strength
	// Helper is the call through which it checks. With NoCheck, it is a helper that sounds as if it did, if there is one.
	Helper string
	// File and Line are those of the assertion, or of the helper that has none.
	File Neighbour
	Line int
	// throws is set when the check is a plain throw, and no assertion.
	throws bool
}

// FollowHelpers says how a test checks, following its calls into base classes, fixtures and macros in other files.
func (c *Change) FollowHelpers(test TestCase) Check {
	if test.Check.Strength == SureCheck {
		return test.Check
	}
	lookups := c.Tests.lookups
	lookups.following.Lock()
	defer lookups.following.Unlock()
	if lookups.follower == nil {
		lookups.follower = newFollower(c)
	}
	return lookups.follower.checkOfTest(Neighbour{test.File.Path, test.File.After.File}, test.After.Function)
}

// follower walks from a test through its helpers. Without a change to look in, it stays in the test's file.
type follower struct {
	change *Change
	// sources has, for each file, the others that may define what it calls.
	sources map[string][]helperSource
	// imported has what a name that a file uses stands for in those others.
	imported map[helperKey][]definition
	checks   map[helperKey]Check
}

// helperKey is a name as one function of a file sees it.
type helperKey struct {
	file, name string
	scope      int
}

func newFollower(c *Change) *follower {
	return &follower{change: c, sources: map[string][]helperSource{}, imported: map[helperKey][]definition{}, checks: map[helperKey]Check{}}
}

// bodyOf yields a function's statements. Its header comes without the name, which may well say "assert".
func bodyOf(file *syntax.File, fn syntax.Function) iter.Seq[*syntax.Statement] {
	return func(yield func(*syntax.Statement) bool) {
		name := fn.Name
		if end := strings.IndexAny(name, `( "'`); end >= 0 {
			name = name[:end]
		}
		for statement := range file.StatementsIn(fn.Start, fn.End) {
			if statement.Line == fn.Start && syntax.HasWord(statement.Code, name) {
				statement.Expression = statement.Slice(strings.Index(statement.Code, name)+len(name), len(statement.Code))
				name = ""
			}
			if !yield(statement) {
				return
			}
		}
	}
}

var (
	expectingAnnotations = strings.Fields(`expected= expectedExceptions should_panic ExpectedException ExpectedResult expectedFailure
		raises= assert`)
	typeLevelChecks = []string{"@ts-expect-error", "$ExpectType", "@expectedException", " Expect<", "var _ "}
)

func (f *follower) checkOfTest(file Neighbour, test syntax.Function) Check {
	checksTypes := slices.ContainsFunc(file.Lines[max(0, test.Start-2):test.End+1], func(line string) bool {
		return containsAny(line, typeLevelChecks)
	})
	annotations := strings.ReplaceAll(file.Annotations(test.Start)+annotationsOn(file.Code(test.Start)), " ", "")
	if checksTypes || containsAny(annotations, expectingAnnotations) {
		return Check{Strength: SureCheck, File: file, Line: test.Start}
	}
	check := f.checkOf(file, test, 0)
	if check.Strength == SureCheck || file.Language != syntax.Python {
		return check
	}
	for statement := range bodyOf(file.File, test) {
		for fixture := range syntax.Words(statement.Code) {
			if verified := f.checkAfterYield(file, fixture); verified.Strength == SureCheck {
				return verified
			}
		}
		break // only the header names fixtures
	}
	return check
}

func annotationsOn(header string) string {
	if !strings.HasPrefix(header, "@") {
		return ""
	}
	annotations, _, _ := strings.Cut(header, ")")
	return annotations
}

// checkAfterYield finds a fixture's assertion that runs when the test is over.
func (f *follower) checkAfterYield(from Neighbour, fixture string) Check {
	for _, definition := range f.definitions(from, fixture, -1) {
		yielded := false
		for statement := range bodyOf(definition.file.File, definition.Function) {
			kind, _ := readAssertion(statement, from.Language)
			if yielded && kind >= namedAssertion {
				return Check{Strength: SureCheck, Helper: fixture, File: definition.file, Line: statement.Line}
			}
			yielded = yielded || statement.Keyword() == "yield"
		}
	}
	return Check{}
}

func (f *follower) checkOf(file Neighbour, fn syntax.Function, depth int) Check {
	var calls []call
	for statement := range bodyOf(file.File, fn) {
		kind, word := readAssertion(statement, file.Language)
		if kind == libraryAssertion || failsOnPurpose(statement, fn, depth) {
			return Check{Strength: SureCheck, File: file, Line: statement.Line, throws: kind != libraryAssertion || word == "panic"}
		}
		if runsItsNamesake(statement, fn) {
			return Check{Strength: PresumedCheck, Helper: fn.Name}
		}
		if kind == namedAssertion {
			calls = append(calls, call{word, statement.Line, true})
		}
		if kind != tautology {
			calls = append(calls, callsIn(statement, file.Language)...)
		}
	}
	var best Check
	for _, called := range calls {
		check := f.checkOfCall(file, called, depth+1)
		if check.Strength > best.Strength || best.Helper == "" {
			best = check
		}
		if best.Strength == SureCheck {
			break
		}
	}
	return best
}

// runsItsNamesake is true where a test hands over to the test of the same name in its parent or in another class.
func runsItsNamesake(statement *syntax.Statement, fn syntax.Function) bool {
	const longName = 20 // a short one, such as "total", may be that of the method under test
	isOwnName := strings.HasPrefix(fn.Name, "test") || fn.Test && len(fn.Name) >= longName
	return isOwnName && (statement.Code == "super" || strings.Contains(statement.Code, "."+fn.Name+"("))
}

// failsOnPurpose is true for a throw that stands for an assertion. One in a closure of a test belongs to a stand-in.
func failsOnPurpose(statement *syntax.Statement, fn syntax.Function, depth int) bool {
	keyword := statement.Keyword()
	if keyword != "throw" && keyword != "raise" || strings.Contains(statement.Code, "NotImplemented") {
		return false
	}
	parent := statement.Parent()
	isGuarded := parent != nil && parent.Line > fn.Start && conditionKeywords[parent.Keyword()]
	return depth > 0 || isGuarded || strings.Contains(statement.Code, " unless ")
}

func (f *follower) checkOfCall(from Neighbour, called call, depth int) Check {
	const deepest = 4
	key := helperKey{from.Path, called.name, from.FunctionAt(called.line)}
	check, known := f.checks[key]
	if known && (check.Strength > NoCheck || check.File.File != nil || !called.soundsLikeCheck) {
		return check
	}
	f.checks[key] = Check{File: from} // a helper may call itself
	var definitions []definition
	if depth <= deepest {
		definitions = f.definitions(from, called.name, called.line)
	}
	check = Check{}
	if len(definitions) == 0 && called.soundsLikeCheck {
		check = Check{Strength: PresumedCheck, Helper: called.name}
	}
	for _, definition := range definitions {
		if definition.inProduct && !strings.Contains(strings.ToLower(called.name), "assert") {
			check.File = definition.file
			continue
		}
		inner := f.checkOf(definition.file, definition.Function, depth)
		if definition.isAbstract() && called.soundsLikeCheck {
			inner.Strength = PresumedCheck
		}
		// What keeps a factory from building nonsense is no check of a result.
		if (inner.throws || inner.Strength == PresumedCheck) && isFactory(called.name) {
			continue
		}
		if inner.Strength > check.Strength {
			check = inner
			check.Helper = called.name
		} else if check.Strength == NoCheck && called.soundsLikeCheck {
			check = Check{Helper: called.name, File: definition.file, Line: definition.Start}
		}
	}
	f.checks[key] = check
	return check
}
