package app_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"quorum/backend/card"
	"quorum/backend/cli"
	"quorum/backend/gittest"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/gate"
)

func TestSARIFIsValidAndItsFingerprintsOutliveAnEdit(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Start", sound("price", "price"))
	repo.Git("checkout", "-b", "topic")
	p := openProject(t, newApp(t), repo.Dir)
	fingerprints := func(above string) (all []string) {
		repo.Commit("wip", gittest.Files{"my app/lö:ad.py": above + swallows, "save.py": above + swallows})
		result := must(p.Gate.Check(t.Context(), gate.Request{Target: repository.RevisionTarget("main...topic")}))
		report := must(sarif.FromBytes(must(result.Write("sarif", "1.0"))))
		check(t, report.Validate())
		for _, found := range report.Runs[0].Results {
			all = append(all, found.PartialFingerprints["quorum/v1"])
		}
		return all
	}
	before, after := fingerprints(""), fingerprints("\n\n")
	if len(before) < 2 || before[0] == before[1] || !slices.Equal(before, after) {
		t.Errorf("they were %q, and are %q", before, after)
	}
}

const tiers = `def tier(total):
    if total > 900:
        return "gold"
    if total > 500:
        return "silver"
    if total > 100:
        return "bronze"
    if total < 0:
        raise ValueError(total)
    return "none"
`

// eachLine writes a report's entry for every line of tiers. The lines that are named did not run.
func eachLine(format string, missed ...int) (entries string) {
	for line := 1; line <= 10; line++ {
		entries += fmt.Sprintf(format, line, map[bool]int{false: 3}[slices.Contains(missed, line)])
	}
	return entries
}

func cardWith(t *testing.T, repo *gittest.Repo, reports ...string) *card.Card {
	var paths []string
	for i, report := range reports {
		paths = append(paths, filepath.Join(t.TempDir(), fmt.Sprint("report", i)))
		check(t, os.WriteFile(paths[i], []byte(report), 0o600))
	}
	options := review.Options{Reports: must(review.ReadReports(paths))}
	return must(openProject(t, newApp(t), repo.Dir).Reviewer.Evaluate(t.Context(), repository.RevisionTarget("HEAD"), options)).Card
}

func shopWithTiers(t *testing.T) *gittest.Repo {
	repo := gittest.New(t)
	repo.Commit("Start", gittest.Files{"src/old/tier.py": "x = 1\n"})
	repo.Commit("Add tiers", gittest.Files{"src/shop/tier.py": tiers})
	return repo
}

func TestCoverageIsReadInEachFormatAndFromAnyMachine(t *testing.T) {
	repo := shopWithTiers(t)
	lcov := func(path string, missed ...int) string {
		return "TN:\r\nSF:" + path + "\r\n" + eachLine("DA:%d,%d\r\n", missed...) + "end_of_record\r\n"
	}
	for name, reports := range map[string][]string{
		"relative":          {lcov("./src/shop/tier.py", 9)},
		"on Windows":        {lcov(`D:\a\shop\src\shop\tier.py`, 9)},
		"beside a namesake": {lcov("/ci/src/old/tier.py") + lcov("/ci/src/shop/tier.py", 9) + lcov("/ci/venv/lib/src/shop/tier.py")},
		"in two shards":     {lcov("src/shop/tier.py", 3, 9), lcov("src/shop/tier.py", 5, 9)},
		"Cobertura": {`<?xml version="1.0" encoding="ISO-8859-1"?><coverage><sources><source>/ci/src/shop</source></sources><packages><package><classes>` +
			`<class filename="tier.py"><lines>` + eachLine(`<line number="%d" hits="%d"/>`, 9) + `</lines></class></classes></package></packages></coverage>`},
		"JaCoCo": {`<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report><group><package name="shop"><sourcefile name="tier.py">` +
			eachLine(`<line nr="%d" ci="%d"/>`, 9) + `</sourcefile></package></group></report>`},
		"Go, joined": {"mode: count\nexample.com/src/shop/tier.py:1.1,8.9 5 2\nmode: count\nexample.com/src/shop/tier.py:8.10,9.9 1 0\nexample.com/src/shop/tier.py:10.1,10.9 1 1\n"},
	} {
		c := cardWith(t, repo, reports...)
		if c.Coverage == nil || *c.Coverage != (card.Coverage{Covered: 9, Total: 10}) || !slices.Equal(c.Files[0].Uncovered, []int{9}) ||
			*c.Metrics.TestCoverage < 7 || len(c.Findings)+len(c.Warnings) > 0 {
			t.Errorf("%s: %+v, tests %v, %q, %+v", name, c.Coverage, *c.Metrics.TestCoverage, c.Warnings, c.Findings)
		}
	}
	plain := cardWith(t, repo)
	for report, warning := range map[string]string{
		lcov("src/old/tier.py"):                   "matches no changed file",
		lcov("/ci/lib/other/tier.py"):             "fit several files",
		"SF:src/shop/tier.py\nDA:1,1\nDA:400,0\n": "another version",
	} {
		c := cardWith(t, repo, report)
		if c.Coverage != nil || *c.Metrics.TestCoverage != *plain.Metrics.TestCoverage ||
			!strings.Contains(strings.Join(c.Warnings, ""), warning) {
			t.Errorf("%q gives %+v, %q", report, c.Coverage, c.Warnings)
		}
	}
}

func TestOtherToolsResultsCountOnChangedLines(t *testing.T) {
	repo := shopWithTiers(t)
	repo.Commit("Add a tier", gittest.Files{"src/shop/tier.py": strings.Replace(tiers, "900", "950", 1)})
	result := func(line int, more string) string {
		const format = `{"ruleId": "R%d", "message": {"text": "Bad\nnumber"}, %s
			"locations": [{"physicalLocation": {"artifactLocation": {"uri": "file:///my%%20ci/src/shop/tier.py"}, "region": {"startLine": %[1]d}}}]}`
		return fmt.Sprintf(format, line, more)
	}
	c := cardWith(
		t,
		repo,
		`{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "Lint", "rules": [{"id": "R2", "defaultConfiguration": {"level": "error"}}]}},
		"results": [`+result(2, "")+","+result(4, "")+","+result(2, `"level": "note", "suppressions": [{"kind": "inSource"}],`)+`]}]}`,
	)
	if f := c.Findings; len(f) != 1 || f[0].Tool != "Lint" || f[0].Rule != "Lint/R2" || f[0].Severity != card.Major ||
		f[0].Message != "Bad number" {
		t.Errorf("the findings are %+v", f)
	}
}

func BenchmarkCheckOn100000Commits(b *testing.B) {
	repo := gittest.New(b).Every(time.Minute)
	repo.Import(100_000, func(n int) (string, string, gittest.Files) {
		return "Test Author <author@example.com>", "Change a price", gittest.Files{
			fmt.Sprintf("shop%d/price%d.py", n%40, n%900): fmt.Sprintf("PRICE = %d\n", n),
		}
	})
	repo.Git("checkout", "--force", "-b", "topic")
	for _, name := range []string{"tax", "fee", "tip"} {
		repo.Commit("Add "+name, sound("shop1", name))
	}
	for b.Loop() {
		var problems bytes.Buffer
		program := cli.Program{Environment: scratchEnvironment(b), Stdout: io.Discard, Stderr: &problems}
		if program.Run(b.Context(), []string{"check", "--repo", repo.Dir}) != 0 {
			b.Fatal(problems.String())
		}
	}
}
