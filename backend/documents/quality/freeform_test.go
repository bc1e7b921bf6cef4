package quality

import (
	"slices"
	"strings"
	"testing"
)

func TestAPartCountsWithoutItsUsualHeading(t *testing.T) {
	const sentence = "The shop takes orders on the web and sends them to a warehouse.\n"
	for _, c := range []struct {
		kind, rule, content string
		line                int
	}{
		{"sad", "overview", "# Shop\n\n" + sentence, 3},
		{"sad", "overview", "# Shop\n\n## Orders\n\n" + sentence, 0},
		{"sad", "overview", "# Shop\n\nTo follow.\n", 0},
		{"sad", "overview", "# Shop\n\nOwner: Ann B. Smith of the shop team\nDate: the first of May\n", 0},
		{"sad", "components", "| Where | Job |\n|---|---|\n| `web/` | Pages |\n| `app/db` | Rows |\n| `main.go` | Start |\n", 3},
		{"sad", "components", "- `web/`: pages\n- **`app/db`**: rows\n- [`main.go`](main.go) starts\n", 1},
		{"sad", "components", "```\nshop\n├── web/\n├── db/\n└── main.go\n```\n", 3},
		{"sad", "components", "- `web/`: pages\n- `app/db`: rows\n", 0},
		{"sad", "components", "- `/orders`\n- `--out=a/b`\n- `true`\n- `/carts`\n- `/users`\n", 0},
		{"sad", "constraints", "A page never writes.\nA row must have a key, and always has a date.\n", 1},
		{"sad", "constraints", "A page never writes, never reads and never waits. It must load.\n", 0},
		{"sad", "decisions", "It polls rather than listens, because ports are shut, so that nothing is lost.\n", 1},
		{"sad", "decisions", "It polls because ports are shut.\n", 0},
		{"sad", "quality-attributes", "Pages are cached, built in parallel, and fast.\n", 1},
		{"sad", "quality-attributes", "The cache is cached by caching.\n", 0},
		{"sad", "views", "```\n+-----+\n| web |\n+-----+\n```\n", 2},
		{"sad", "views", "<p><img src=\"shop.png\"></p>\n", 1},
		{"sad", "views", "```\nx := a + -b\n```\n", 0},
		{"use-case", "actors", "<table>\n<tr><td><b>Primary actor</b></td><td>Clerk</td></tr>\n</table>\n", 2},
		{"use-case", "actors", "<table><tr><td>No.</td></tr>\n<tr>\n<td>Step</td>\n<td>Tell the actor</td></tr>\n</table>\n", 0},
		{"use-case", "actors", "<table>\n<tr><td>Step</td><td>Actor</td></tr>\n</table>\n", 2},
		{"use-case", "title", "<h1 align=\"center\">Pay</h1>\n", 1},
		{"test-plan", "cases", "| Input | Expected result |\n|---|---|\n| empty cart | refused |\n", 1},
	} {
		a := assessed(t, c.content, *Named(c.kind, nil))
		checks := slices.Concat(a.Met, a.Missing)
		if got := checks[slices.IndexFunc(checks, func(check Check) bool { return check.ID == c.rule })].Line; got != c.line {
			t.Errorf("%s in %q: line %d, want %d", c.rule, c.content, got, c.line)
		}
	}
}

func TestLooseEvidenceGivesNoType(t *testing.T) {
	const guide = "# Shop\n\nThe shop takes orders on the web and sends them to a warehouse.\n\n## Requirements\n\nOffline tills.\n\n## Layout\n\n" +
		"Two binaries.\n\n## Why\n\nPorts are shut.\n\n## Caching\n\nPrices, for an hour.\n"
	if a := assessed(t, guide, *Named("sad", nil)); *a.Score != 60 {
		t.Errorf("%v: %+v", *a.Score, a.Missing)
	}
	for _, c := range [][3]string{
		{"guide.md", guide, ""},
		{"spec.md", nygard + strings.Repeat("\nField: value\n", 115), "adr"},
		{"spec.md", nygard + strings.Repeat("\nField: value\n", 116), ""},
		{"docs/use-cases.md", "# Use cases\n\n## Checking a form\n", ""},
		{"use-cases/banks.md", "# For banks\n", ""},
		{"docs/use-cases.md", "# Use cases\n\n## Pay\n\n**Actor:** Clerk\n", "use-case"},
	} {
		if got := Detect(Read(c[0], c[1]), nil); got != c[2] {
			t.Errorf("%s %q is %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
