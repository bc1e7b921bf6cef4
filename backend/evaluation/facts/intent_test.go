package facts

import (
	"fmt"
	"strings"
	"testing"

	"quorum/backend/change"
	"quorum/backend/change/changetest"
)

func TestTheDiffBearsOnTheIntent(t *testing.T) {
	const (
		source    = "import os\n\ndef total(n):\n    return n * 2\n"
		test      = "def test_total():\n    assert total(1) == 2\n"
		changelog = "## 1.2.0\n\n### Added\n\n- Paging.\n\n### Fixed\n\n- The tax.\n"
	)
	var long strings.Builder
	for i := range 30 {
		fmt.Fprintf(&long, "    step_%d(n)\n", i)
	}
	before := files{"cart.py": source, "test_cart.py": test, "CHANGELOG.md": changelog}
	edited := files{"cart.py": strings.Replace(source, "* 2", "* 3", 1)}
	tested := edited.With(files{"test_cart.py": test + "    assert total(0) == 0\n"})
	smallFunction := files{"cart.py": source + "\ndef pages(n):\n    return n // 10\n"}
	longFunction := files{"cart.py": source + "\ndef pages(n):\n" + long.String()}
	for _, c := range []struct {
		message string
		after   files
		want    change.Intent
	}{
		{"Fix the total", edited, change.Fix},
		{"Fix the total", longFunction, change.Fix},
		{"Fix the total", files{"cart.py": strings.Replace(source, "import os\n", "", 1)}, change.Upkeep},
		{"Fix the total", files{"cart.py": strings.Replace(source, "* 2", "* 2  # noqa", 1)}, change.Upkeep},
		{"Fix the total", files{"cart.py": "# Sums.\n" + source}, change.Writing},
		{"The total was wrong", smallFunction, change.Fix},
		{"The total was wrong", longFunction, change.Feature},
		{"Paging\n\nFixes #12", edited, change.Fix},
		{"Paging\n\nFixes #12", smallFunction, change.Feature},
		{"Handle refunds", edited, change.Unstated},
		{"Handle refunds", tested, change.Fix},
		{"Fix the failing test", edited, change.Fix},
		{"Fix the failing test", tested, change.Testing},
		{"docs: totals", edited, change.Writing},
		{"docs: totals", longFunction, change.Feature},
		{"Triple it", tested, change.Unstated},
		{"Triple it", edited.With(files{"test_cart.py": test + "\ndef test_issue_123():\n    assert total(0) == 0\n"}), change.Fix},
		{"Triple it", edited.With(files{"CHANGELOG.md": changelog + "- The total.\n"}), change.Fix},
		{"Triple it", edited.With(files{"CHANGELOG.md": strings.Replace(changelog, "- Paging.\n", "- Paging.\n- Triples.\n", 1)}), change.Unstated},
		{"Triple it", edited.With(files{"changes/12.bugfix.rst": "The total.\n"}), change.Fix},
		{"refactor: triple it", edited.With(files{"changes/12.bugfix.rst": "The total.\n"}), change.Refactoring},
	} {
		got := read(c.message, before, before.With(c.after)).Message.Intent
		if got != c.want {
			t.Errorf("%q with %q is a %s, want a %s", c.message, c.after, got, c.want)
		}
	}
}

func TestAFixOfAFailingCheckIsAlreadyCaught(t *testing.T) {
	before, after := files{"a.c": "int a = 1;\n"}, files{"a.c": "int a = 2;\n"}
	for message, want := range map[string]bool{
		"Fix the failing tests": true, "Fix build on Windows": true, "Compile fix": true, "Fix compilation error": true,
		"Fix the test runner": false, "Fix the total, add a test": false,
	} {
		got := read(message, before, after).Message
		if got.Intent != change.Fix || got.AlreadyCaught != want {
			t.Errorf("%q: %+v", message, got)
		}
	}
}

func TestHistoryCountsFixesByTheirWholeMessage(t *testing.T) {
	c := changetest.New("Triple it", files{"a.py": "a = 1\n"}, files{"a.py": "a = 3\n"})
	for _, message := range []string{"🐛 Rounding", "Round up\n\nThe total was wrong.", "Fix lint", "Add a prefix"} {
		c.Past = append(c.Past, &change.Ancestor{Commit: &change.Commit{Message: message}, Paths: []change.Touch{{Path: "a.py"}}})
	}
	history := NewReader().Read(c, nil).History
	if history.Changes != 4 || history.Fixes != 2 {
		t.Errorf("history = %+v", history)
	}
}
