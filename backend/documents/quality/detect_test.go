package quality

import (
	"strings"
	"testing"
)

func TestALongManualIsKnownByItsStart(t *testing.T) {
	options := strings.Repeat("## An option\n\n"+strings.Repeat("It sets how the prompt looks. ", 8)+"\n\n", 200)
	for _, c := range []struct {
		file, content string
		isPlain       bool
	}{
		{"docs/config.md", "# Configuration\n\n" + options, true},
		{"docs/adr/config.md", "# Configuration\n\n" + options, false},
		{"docs/config.md", options + "# Test plan\n", false},
		{"docs/config.md", "---\ntitle: Configuration\n" + strings.Repeat("key: value\n\n", 3000) + "type: adr\n---\n" + options, false},
		{"docs/adr-list.md", "# Configuration\n\n" + options + "## Decision\n\nWe use SQLite.\n", false},
		{"docs/config.md", "# Use cases\n\n" + options + "## Actors\n\nA buyer.\n", false},
	} {
		hasType := Detect(Read(c.file, c.content), nil) != ""
		if got := IsPlainManual(c.file, c.content, nil); got != c.isPlain || hasType == c.isPlain {
			t.Errorf("%s, %.20q: plain is %v, and having a type %v", c.file, c.content, got, hasType)
		}
	}
}
