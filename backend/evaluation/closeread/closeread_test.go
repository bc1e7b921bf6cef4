package closeread

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"quorum/backend/card"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/facts"
)

// example is one change of a table in testdata, written as a diff:
//
//	== its name => part of the message, or "nothing"
//	@ a/file
//	 a line that stays
//	-a line that goes
//	+a line that comes
type example struct {
	name, want    string
	before, after changetest.Files
}

func readExamples(t testing.TB, table string) []example {
	data, err := os.ReadFile("testdata/" + table + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	var examples []example
	for _, block := range strings.Split("\n"+string(data), "\n== ")[1:] {
		heading, diff, _ := strings.Cut(block, "\n")
		e := example{before: changetest.Files{}, after: changetest.Files{}}
		e.name, e.want, _ = strings.Cut(heading, " => ")
		var file string
		for line := range strings.SplitSeq(strings.TrimRight(diff, "\n"), "\n") {
			if line[0] == '@' {
				file = line[2:]
			}
			if line[0] == ' ' || line[0] == '-' {
				e.before[file] += line[1:] + "\n"
			}
			if line[0] == ' ' || line[0] == '+' {
				e.after[file] += line[1:] + "\n"
			}
		}
		examples = append(examples, e)
	}
	return examples
}

func find(before, after changetest.Files) []card.CloseRead {
	return Find(facts.NewReader().Read(changetest.New("Tidy up", before, after), nil))
}

var tables = map[string]card.CloseReadReason{
	"guard": card.GuardWeakened, "dataloss": card.DataLoss, "access": card.AccessWidens,
	"softened": card.CheckSoftened, "contract": card.ContractBreak,
}

func TestExamples(t *testing.T) {
	for table, reason := range tables {
		for _, e := range readExamples(t, table) {
			t.Run(table+"/"+e.name, func(t *testing.T) {
				found := find(e.before, e.after)
				isWanted := func(c card.CloseRead) bool {
					return c.Reason == reason && strings.Contains(c.Message, e.want) && len(c.Excerpt) > 0
				}
				if e.want == "nothing" && len(found) > 0 || e.want != "nothing" && !slices.ContainsFunc(found, isWanted) {
					t.Errorf("want %s, got %q", e.want, messages(found))
				}
			})
		}
	}
}

func messages(found []card.CloseRead) []string {
	var all []string
	for _, c := range found {
		all = append(all, c.Message)
	}
	return all
}

func TestWhatWasThereBeforeIsNotReadAgain(t *testing.T) {
	for table := range tables {
		for _, e := range readExamples(t, table) {
			spaced := changetest.Files{}
			for file, content := range e.after {
				spaced[file] = "\n" + content + "\n"
			}
			found := find(e.after, spaced)
			if len(found) > 0 {
				t.Errorf("%s: blank lines bring %q", e.name, messages(found))
			}
		}
	}
}

func TestACardStaysReadable(t *testing.T) {
	after := changetest.Files{}
	for file := range 9 {
		for table := range 5 {
			after[fmt.Sprintf("migrations/%d.sql", file)] += fmt.Sprintf("DROP TABLE t%d_%d;\n", file, table)
		}
	}
	got := messages(find(nil, after))
	last := "`2.sql` drops the table `t2_0`. `2.sql` drops the table `t2_1`. The file has 3 more. There is more in 6 other files."
	if len(got) != 3 || got[2] != last {
		t.Errorf("got %q", got)
	}
}

func TestASecretInAQuotedLineIsMasked(t *testing.T) {
	token := "ghp_" + "R4nd0mT0k3nV4lu3Abcdefghij0123456789"
	got := messages(find(nil, changetest.Files{"deploy.sh": "curl -H '" + token + "' -k https://a.example\n"}))
	if len(got) != 1 || strings.Contains(got[0], token) {
		t.Errorf("got %q", got)
	}
}

// FuzzFind starts from every example, and from each of them cut short, since half-written code is the commonest odd input.
func FuzzFind(f *testing.F) {
	for table := range tables {
		for _, e := range readExamples(f, table) {
			for file := range e.before.With(e.after) {
				before, after := e.before[file], e.after[file]
				f.Add(file, after, before)
				f.Add(file, before, after[:len(after)/2])
				f.Add(file, before[:len(before)*2/3], after)
			}
		}
	}
	f.Fuzz(func(t *testing.T, file, before, after string) {
		if file == "" || strings.HasSuffix(file, "/") || strings.HasPrefix(file, "/") {
			t.Skip()
		}
		for _, c := range find(changetest.Files{file: before}, changetest.Files{file: after}) {
			if c.File != file || c.Line < 1 || len(c.Excerpt) == 0 {
				t.Errorf("%+v points nowhere", c)
			}
		}
	})
}

func TestTheQuickTestNeverHidesAMatch(t *testing.T) {
	for table := range tables {
		for _, e := range readExamples(t, table) {
			for _, content := range e.before.With(e.after) {
				for _, reason := range reasons {
					for _, p := range reason.patterns {
						if !p.match.MayMatch(content) && p.match.Compiled().MatchString(content) {
							t.Errorf("%s: %s", e.name, p.match.Compiled())
						}
					}
				}
			}
		}
	}
}
