package outcomes

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/builtin"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/risk"
)

var fuzzedNames = strings.Fields(
	`a.go a_test.go a.py test_a.py a.js a.test.ts a.tsx A.java ATest.java a.kt a.cs a.c a.cpp a.rs a.rb a_spec.rb a.php a.swift
	a.sh a.sql a.html a.yml a.css README.md docs/adr/0001-a.md go.mod package.json Cargo.toml requirements.txt pom.xml pyproject.toml Gemfile`,
)

// FuzzChange takes an edit all the way from its text to its card and its trace.
func FuzzChange(f *testing.F) {
	for i, name := range fuzzedNames {
		sample, _ := os.ReadFile(
			"../signals/source/testdata/sample" + filepath.Ext(name) + ".txt",
		) // other kinds of file get only the lines below
		code := string(sample[:min(len(sample), 500)])
		f.Add(
			uint8(i),
			"Fix the crash",
			code[:len(code)/2]+"\n# Status\n\"left\": \"1.0\"\n",
			code+"\n// TODO: later\ntry { a() } catch (e) {}\nexcept:\n  pass\nassert(a)\n",
		)
	}
	f.Fuzz(func(t *testing.T, kind uint8, message, before, after string) {
		name := fuzzedNames[int(kind)%len(fuzzedNames)]
		c := changetest.New(text.Repair(message), changetest.Files{name: text.Repair(before)}, changetest.Files{name: text.Repair(after)})
		if len(c.Files) == 0 {
			return
		}
		file, measured := c.Files[0], facts.NewReader().Read(c, nil)
		reportCard, err := builtin.Evaluate(t.Context(), measured, panel.Settings{MaxRounds: 3, ConvergenceTarget: 0.85}, nil)
		if err != nil {
			t.Fatal(err)
		} else if len(reportCard.Rounds) > 0 {
			risk.AssessRisk(reportCard, measured)
		}
		if _, err := json.Marshal(reportCard); err != nil {
			t.Fatal(err)
		}
		if added, deleted := file.Counts(); reportCard.MeaningfulLines > added+deleted {
			t.Errorf("%d meaningful lines in +%d -%d", reportCard.MeaningfulLines, added, deleted)
		}
		if score := reportCard.Metrics.CommitScore; score != nil && (*score < 1 || *score > 10) ||
			reportCard.Risk != nil && (*reportCard.Risk < 0 || *reportCard.Risk > 1) {
			t.Errorf("metrics %+v, risk %v", reportCard.Metrics, reportCard.Risk)
		}
		for _, finding := range reportCard.Findings {
			if lines := lo.Ternary(finding.Side == card.OldSide, file.Old.Lines, file.New.Lines); finding.Line < 0 || finding.Line > len(lines) {
				t.Errorf("in %d lines: %+v", len(lines), finding)
			}
		}
		for _, traced := range TraceOf(measured).Files {
			for _, carry := range traced.Carried {
				for _, run := range carry.Runs {
					if min(run[0], run[1], run[2]-1) < 0 || run[0]+run[2] > len(file.Old.Lines) || run[1]+run[2] > traced.Lines {
						t.Errorf("%v is carried from %d lines to %d", run, len(file.Old.Lines), traced.Lines)
					}
				}
			}
			for line := range traced.Removed.each {
				if line >= len(file.Old.Lines) {
					t.Errorf("line %d of %d is removed", line, len(file.Old.Lines))
				}
			}
		}
	})
}
