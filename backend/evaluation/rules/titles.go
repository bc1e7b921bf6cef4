package rules

import "cmp"

// titles say in a few plain words what each rule finds, for wherever a lead reads. IDs are for settings, comments and scripts.
var titles = map[string]string{
	"breaking-change":        "Unannounced breaking change",
	"vague-message":          "Vague message",
	"unexplained-change":     "Large change with no reason given",
	"tangled-scope":          "Several changes in one",
	"untested-change":        "New logic without a test",
	"fix-without-test":       "Fix without a test",
	"test-without-assertion": "Test that checks nothing",
	"untested-error-path":    "Error case without a test",
	"deleted-test":           "Deleted test",
	"skipped-test":           "Skipped test",
	"focused-test":           "Test that switches the others off",
	"sleep-in-test":          "Fixed wait in a test",
	"debt-marker":            "Work left as a to-do",
	"admitted-shortcut":      "Work called unfinished",
	"complex-function":       "Function with many branches",
	"deep-nesting":           "Deeply nested code",
	"new-dependency":         "New dependency",
	"high-coupling":          "File that leans on many others",
	"large-file-growth":      "Large file that keeps growing",
	"incomplete-document":    "Incomplete document",
	"missing-companion":      "Usual companion file left out",
	"fix-prone-file":         "File that keeps needing fixes",
	"swallowed-error":        "Ignored error",
	"debug-leftover":         "Leftover debugging code",
	"commented-out-code":     "Code left in a comment",
	"secret":                 "Key or password in the code",
	"conflict-marker":        "Unresolved merge conflict",
	"silenced-linter":        "Silenced checker",
	"dangerous-call":         "Call that is open to injection",
	"copied-block":           "Copied code",
	"long-function":          "Long function",
	"long-parameter-list":    "Long list of parameters",
	"unreachable-code":       "Code that can never run",
	"self-contradiction":     "Code that contradicts itself",
	"shared-default":         "Default value shared between calls",
}

// Title is the ID for a rule that is not one of ours.
func (r *Rule) Title() string { return cmp.Or(titles[r.ID], r.ID) }
