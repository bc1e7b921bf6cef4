// Package aim says what a call of a tool sets out to do, and whether a later call achieves the same.
package aim

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/text"
)

// Kind decides how two aims are compared.
type Kind string

// The kinds.
const (
	// Look reads or searches, and Change writes a file.
	Look   Kind = "look"
	Change Kind = "change"
	// Check is a test, a build or a linter, which a run over more also satisfies.
	Check Kind = "check"
	Other Kind = "other"
)

// Aim is one thing that a call tries. A command line may have several.
type Aim struct {
	Kind Kind
	// Name is the same for two ways of doing a thing, such as `pytest` and `python -m pytest`.
	Name string `json:",omitempty"`
	// Label is the program or tool, as it was called.
	Label string `json:",omitempty"`
	// Targets are what it is done to.
	Targets []string `json:",omitempty"`
	// IsHidden is set if a pipe or a later command hides its exit code.
	IsHidden bool `json:",omitempty"`
}

// ToChange is the aim of writing a file.
func ToChange(file string) Aim { return Aim{Kind: Change, Targets: targets([]string{file})} }

// ToLook is the aim of reading a file, or of searching for something.
func ToLook(tool string, what ...string) Aim {
	return Aim{Kind: Look, Name: tool, Label: tool, Targets: targets(what)}
}

// OfTool is the aim of a tool about which nothing is known but its input.
func OfTool(tool string, values []string) Aim {
	return Aim{Kind: Other, Name: tool, Label: tool, Targets: targets(values)}
}

// targets bounds what is kept, since open errors are stored with their run.
func targets(words []string) (kept []string) {
	const most, longest = 8, 300
	for _, word := range words {
		if word != "" && len(kept) < most {
			kept = append(kept, strings.Clone(strings.TrimPrefix(strings.ReplaceAll(text.Clip(word, longest), `\`, "/"), "./")))
		}
	}
	return kept
}

// IsMetBy reports whether the success of a later aim achieves this one, which failed.
// wasMiscalled says that it failed for how it was asked, such as with a wrong path, so that the right call may differ more.
func (a Aim) IsMetBy(later Aim, wasMiscalled bool) bool {
	if a.Kind != later.Kind {
		return false
	}
	switch a.Kind {
	case Change:
		return a.sharesFileWith(later, wasMiscalled)
	case Look:
		if len(a.Targets) == 0 || len(later.Targets) == 0 {
			return a.Name == later.Name && len(a.Targets) == len(later.Targets)
		}
		// A search is for its pattern, which comes first, wherever it looks.
		return sameFile(a.Targets[0], later.Targets[0], wasMiscalled) ||
			!a.IsSearch() && a.sharesFileWith(later, wasMiscalled) ||
			a.IsSearch() && later.IsSearch() && likeness(a.Targets[:1], later.Targets[:1]) >= alike
	case Check:
		return sameCheck(a.Name, later.Name) && (covers(later.Targets, a.Targets) || wasMiscalled && a.sharesFileWith(later, true))
	default:
		return a.Name == later.Name && (likeness(a.Targets, later.Targets) >= alike || wasMiscalled && len(a.Targets) == 0)
	}
}

var searchers = strings.Fields("grep egrep fgrep rg ag ack pgrep glob search_file_content grep_search")

// IsSearch reports whether it looks for a pattern, which it may rightly not find.
func (a Aim) IsSearch() bool {
	return a.Kind == Look && (a.Name == "git grep" || slices.Contains(searchers, strings.ToLower(a.Name)))
}

func (a Aim) sharesFileWith(other Aim, byNameAlone bool) bool {
	for _, file := range a.Targets {
		if slices.ContainsFunc(other.Targets, func(otherFile string) bool { return sameFile(file, otherFile, byNameAlone) }) {
			return true
		}
	}
	return false
}

// sameFile allows for one path being relative.
func sameFile(a, b string, byNameAlone bool) bool {
	a, b = "/"+strings.Trim(a, "/"), "/"+strings.Trim(b, "/")
	return strings.HasSuffix(a, b) || strings.HasSuffix(b, a) || byNameAlone && path.Base(a) == path.Base(b)
}

// sameCheck takes a task runner's "test" for that of any language.
func sameCheck(a, b string) bool {
	task, language, _ := strings.Cut(a, " ")
	otherTask, otherLanguage, _ := strings.Cut(b, " ")
	return task == otherTask && (language == otherLanguage || language == "" || otherLanguage == "")
}

// covers reports whether a check of some targets includes that of others. No target means all.
func covers(wide, narrow []string) bool {
	if len(wide) == 0 || len(narrow) == 0 {
		return len(wide) == 0
	}
	within := func(inner, outer string) bool {
		return sameFile(inner, outer, false) || strings.HasPrefix(inner, outer+"/") || strings.HasPrefix(inner, outer+"::")
	}
	// A target that the failed check lacked may be a filter, unless all of its own are there as well.
	isIncluded := func(inner string) bool {
		return slices.ContainsFunc(wide, func(outer string) bool { return within(inner, outer) })
	}
	isFilter := func(target string) bool { return strings.HasPrefix(target, filterMark) }
	addsFilter := slices.ContainsFunc(wide, func(target string) bool { return isFilter(target) && !slices.Contains(narrow, target) })
	leavesOut := slices.ContainsFunc(narrow, func(target string) bool { return !isFilter(target) && !isIncluded(target) })
	return !addsFilter && !leavesOut
}

// alike is the likeness from which two calls are taken to try the same.
const alike = 0.5

// likeness is the share of their words that two lists have in common. Two empty ones are the same.
func likeness(a, b []string) float64 {
	wordsOf := func(list []string) []string {
		return slices.Compact(slices.Sorted(slices.Values(text.Words(strings.Join(list, " ")))))
	}
	first, second := wordsOf(a), wordsOf(b)
	if len(first)+len(second) == 0 {
		return 1
	}
	shared := 0
	for _, word := range first {
		if slices.Contains(second, word) {
			shared++
		}
	}
	return float64(shared) / float64(len(first)+len(second)-shared)
}
