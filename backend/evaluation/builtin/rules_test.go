package builtin

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/rules"
)

var usual = panel.Settings{MaxRounds: 3, ConvergenceTarget: 0.75}

func evaluate(t *testing.T, c *change.Change, disabled ...string) *card.Card {
	t.Helper()
	card, err := Evaluate(t.Context(), facts.NewReader().Read(c, nil), usual, disabled)
	if err != nil {
		t.Fatal(err)
	}
	return card
}

var (
	wantComment = regexp.MustCompile(` *// want (file )?(\w+)\n`)
	repeated    = regexp.MustCompile(`(?m)^(\d+)× (.*\n)`)
)

// readFixture reads an archive whose comment is the commit message, and whose files are under old/ and new/.
// "// want SEVERITY" marks a line with a finding, and "// want file SEVERITY" a file or, in the message, the commit.
// "N× text" stands for N lines, each with its number in place of "#".
// A file called "past" lists earlier commits, newest first, as "subject: path -deleted".
// "¦" is dropped: it keeps scanners, and git, from taking a fixture for the real thing.
func readFixture(t *testing.T, name string) (c *change.Change, want []string) {
	archive, err := txtar.ParseFile("testdata/rules/" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	strip := func(place, content string) string {
		content = repeated.ReplaceAllStringFunc(content, func(line string) (lines string) {
			match := repeated.FindStringSubmatch(line)
			count, _ := strconv.Atoi(match[1])
			for i := range count {
				lines += strings.ReplaceAll(match[2], "#", strconv.Itoa(i))
			}
			return lines
		})
		for i, line := range strings.SplitAfter(content, "\n") {
			if match := wantComment.FindStringSubmatch(line); match != nil && match[1] != "" {
				want = append(want, fmt.Sprintf("%s:0 %s", place, match[2]))
			} else if match != nil {
				want = append(want, fmt.Sprintf("%s:%d %s", place, i+1, match[2]))
			}
		}
		return strings.ReplaceAll(wantComment.ReplaceAllString(content, "\n"), "¦", "")
	}
	sides := map[string]changetest.Files{"old": {}, "new": {}, "past": {}}
	for _, file := range archive.Files {
		side, path, _ := strings.Cut(file.Name, "/")
		sides[side][path] = strip(file.Name, string(file.Data))
	}
	c = changetest.New(strip("new/", string(archive.Comment)), sides["old"], sides["new"])
	for line := range strings.Lines(sides["past"][""]) {
		subject, paths, _ := strings.Cut(line, ":")
		ancestor := &change.Ancestor{Commit: &change.Commit{Message: subject}}
		for _, path := range strings.Fields(paths) {
			ancestor.Paths = append(ancestor.Paths, change.Touch{Path: strings.TrimPrefix(path, "-"), Deleted: path[0] == '-'})
		}
		c.Past = append(c.Past, ancestor)
	}
	return c, want
}

func TestEachRuleFindsWhatItsFixtureMarksAndNothingElse(t *testing.T) {
	for _, rule := range rules.All {
		t.Run(rule.ID, func(t *testing.T) {
			c, want := readFixture(t, rule.ID)
			found := func(disabled ...string) (places []string) {
				for _, f := range evaluate(t, c, disabled...).Findings {
					if f.Rule == rule.ID {
						places = append(places, fmt.Sprintf("%s/%s:%d %s", f.Side, f.File, f.Line, f.Severity))
						t.Log(f.Message)
						if strings.Contains(f.Message, "another") || strings.Contains(f.Message, "others") || strings.Contains(f.Message, "%!") {
							t.Errorf("unmarked hits, or a bad sentence: %s", f.Message)
						}
					}
				}
				slices.Sort(places)
				return places
			}
			slices.Sort(want)
			if got := found(); len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("\n got %q\nwant %q", got, want)
			}
			if got := found(rule.ID); got != nil {
				t.Errorf("switched off, it still finds %q", got)
			}
		})
	}
}

func TestTheManualHasARowForEveryRule(t *testing.T) {
	page, err := os.ReadFile("../../../docs/rules.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range rules.All {
		if !strings.Contains(string(page), "\n| `"+rule.ID+"` |") {
			t.Errorf("docs/rules.md lacks %s", rule.ID)
		}
	}
}
