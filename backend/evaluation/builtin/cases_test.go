package builtin

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"quorum/backend/card"
	"quorum/backend/gittest"
	"quorum/backend/scanner"
)

func TestMain(m *testing.M) { gittest.RunInScratchHome(m) }

// A case is an archive. The files under before/ are committed, then those under after/ with its message, and an empty one is deleted.
// "right" says why the result is right, and "expect" holds the clauses that holds knows, joined by "; ".
// "¦" is dropped: it keeps scanners from taking a fixture for a real secret.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*.txtar")
	if len(paths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			header, card := runCase(t, path)
			for clause := range strings.SplitSeq(header["expect"], "; ") {
				if !holds(t, clause, card) {
					t.Errorf("%s\nnot so: %s\n%s", header["right"], clause, verdictOf(card))
				}
			}
		})
	}
}

// readCase returns a case's header, and its files by side.
func readCase(t *testing.T, path string) (header map[string]string, sides map[string]gittest.Files) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	archive := txtar.Parse([]byte(strings.ReplaceAll(string(data), "¦", "")))
	header = map[string]string{}
	for line := range strings.Lines(string(archive.Comment)) {
		key, value, _ := strings.Cut(line, ":")
		header[key] = strings.TrimSpace(value)
	}
	sides = map[string]gittest.Files{"before": {}, "after": {}}
	for _, file := range archive.Files {
		side, name, _ := strings.Cut(file.Name, "/")
		sides[side][name] = string(file.Data)
	}
	return header, sides
}

func runCase(t *testing.T, path string) (header map[string]string, card *card.Card) {
	header, sides := readCase(t, path)
	repo := gittest.New(t)
	repo.Commit("Start", sides["before"])
	for name, content := range sides["after"] {
		if content == "" {
			repo.Git("rm", "--quiet", name)
			delete(sides["after"], name)
		}
	}
	hash := repo.Commit(header["message"], sides["after"])

	opened, err := scanner.Open(repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	commit, err := opened.Commit(hash)
	if err != nil {
		t.Fatal(err)
	}
	c, err := opened.CommitChange(commit)
	if err != nil {
		t.Fatal(err)
	}
	opened.AddSurroundings(c)
	return header, evaluate(t, c)
}

func holds(t *testing.T, clause string, reportCard *card.Card) bool {
	verb, rest, _ := strings.Cut(clause, " ")
	finds := func(rule, file string) bool {
		return slices.ContainsFunc(reportCard.Findings, func(f card.Finding) bool {
			return f.Rule == rule && f.Severity != card.Info && (file == "" || f.File == file)
		})
	}
	is := func(value string) bool {
		other, negated := strings.CutPrefix(rest, "not ")
		return (value == other) != negated
	}
	encoded, _ := json.Marshal(reportCard)
	switch {
	case clause == "close read":
		return len(reportCard.CloseRead) > 0 && strings.HasPrefix(string(reportCard.Recommendation), "needs")
	case clause == "no close read":
		return len(reportCard.CloseRead) == 0
	case verb == "finds":
		rule, file, _ := strings.Cut(rest, " in ")
		return finds(rule, file)
	case verb == "no":
		return !finds(rest, "")
	case verb == "upheld" || verb == "lowered" || verb == "withdrawn":
		return len(reportCard.Rounds) > 1 && slices.ContainsFunc(reportCard.Rounds[1].Examinations, func(e card.Examination) bool {
			return e.Finding.Rule == rest && string(e.Ruling) == verb
		})
	case verb == "intent":
		return is(string(reportCard.Intent))
	case verb == "verdict":
		return is(string(reportCard.Recommendation))
	case verb == "label":
		return is(reportCard.Label)
	case verb == "says":
		return strings.Contains(string(encoded), rest)
	case strings.HasPrefix(clause, "never says "):
		return !strings.Contains(string(encoded), strings.TrimPrefix(clause, "never says "))
	}
	return metricHolds(t, reportCard, verb, rest)
}

func metricHolds(t *testing.T, card *card.Card, name, test string) bool {
	var metrics map[string]*float64
	encoded, _ := json.Marshal(card.Metrics)
	if err := json.Unmarshal(encoded, &metrics); err != nil {
		t.Fatal(err)
	}
	value, known := metrics[name]
	sign, number, _ := strings.Cut(test, " ")
	bound, err := strconv.ParseFloat(number, 64)
	switch {
	case known && test == "none":
		return value == nil
	case known && err == nil && sign == ">=":
		return value != nil && *value >= bound
	case known && err == nil && sign == "<=":
		return value != nil && *value <= bound
	}
	t.Fatalf("unknown clause %q", name+" "+test)
	return false
}
