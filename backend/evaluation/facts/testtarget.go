package facts

import (
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// target is a changed source file, ready to be matched.
type target struct {
	file *File
	stem string
	// written indexes the named functions that were edited.
	written []int
	// sealed is set when all of them are new and nothing else uses them, so that a test reaches them only by name.
	sealed bool
}

func newTarget(file *File, worked []*File) target {
	// A component's template calls its script, and is not read.
	isComponent := syntax.ForPath(file.Path) == syntax.Component
	t := target{file: file, stem: stemOf(file.Path), sealed: !isComponent}
	for _, fn := range file.Functions {
		if fn.After == nil || file.InTestCode(file.After, fn.After.Start) {
			continue
		}
		function := FunctionOf(file.After.File, fn.After.Start)
		t.sealed = t.sealed && fn.Before == nil && function >= 0
		if function >= 0 && !slices.Contains(t.written, function) {
			t.written = append(t.written, function)
		}
	}
	t.sealed = t.sealed && len(t.written) > 0 && !t.isUsed(worked)
	return t
}

var registered = regex.New(`export default|module\.exports\s*=\s*[^{\s]`)

// isUsed reports whether other code, or a framework, may call the written functions.
func (t target) isUsed(worked []*File) bool {
	const mostFunctions, mostFiles = 20, 40
	after := t.file.After
	if len(t.written) > mostFunctions || len(worked) > mostFiles ||
		after.Language.Family == "JavaScript" && registered.MatchString(after.Text) {
		return true
	}
	ways, complete := waysIn(after.File, t.written)
	if !complete || len(ways) > len(t.written) {
		return true
	}
	return slices.ContainsFunc(ways, func(fn syntax.Function) bool {
		if fn.Name == "main" || fn.Name == "init" || fn.Owner == "" && strings.HasPrefix(fn.Name, "__") ||
			after.Annotations(fn.Start) != "" || fn.Owner != "" && !isPlainNewType(t.file, fn.Owner) {
			return true
		}
		return slices.ContainsFunc(worked, func(other *File) bool {
			mentions := func(word string) bool { return syntax.HasWord(other.After.Text, word) }
			return other != t.file && other.Kind != Test && other.Kind != Docs && (mentions(fn.Name) || mentions(fn.Owner))
		})
	})
}

// isPlainNewType is false for a type that was there before, or that a framework may find by its base class or annotations.
func isPlainNewType(file *File, name string) bool {
	at := slices.IndexFunc(file.After.Types, func(t syntax.Type) bool { return t.Name == name })
	if at < 0 || file.Before.Mentions(name) {
		return false
	}
	line := file.After.Types[at].Line
	_, rest, _ := strings.Cut(file.After.Code(line), name)
	return strings.Trim(rest, " {:") == "" && file.After.Annotations(line) == ""
}
