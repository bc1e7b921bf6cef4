package quality

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
)

const nygard = `# 3. Keep orders in SQLite

Date: 2025-03-01

## Status

Accepted

## Context

Orders must outlive a restart.

## Decision

We keep them in SQLite.

## Consequences

One writer at a time.
`

func assessed(t *testing.T, content string, p Pattern) Assessment {
	t.Helper()
	a, err := Assess(Read("doc.md", content), &p)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func parsed(t *testing.T, source string) Pattern {
	t.Helper()
	p, err := ParsePattern([]byte(source), "own")
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestASectionCountsInAnyFormButNotInCode(t *testing.T) {
	for content, line := range map[string]int{
		"# A\n\n## 2. Status\n": 3, "#\u00a0A\n\n##\u00a0Status\n": 3, "# A\n\nStatus\n------\n": 3, "# A\n\n**Status:** done\n": 3, "# A\n\n* Date: now\n* Status: done\n": 4,
		"---\nstatus: done\n---\n# A\n": 2, "# A\r\n\r\n| Field | Value |\r\n|---|---|\r\n| Status | done |\r\n": 5,
		"# A\n\n```\n## Status\n```\n": 0, "# A\n\n    Status: done\n": 0, "# Add a status field\n": 0, "# A\n\n<!--\n## Status\n-->\n": 0, "# A\n\nThe status is unclear.\n": 0,
	} {
		if got := section("status")(Read("doc.md", content)); got != line {
			t.Errorf("%q: line %d, want %d", content, got, line)
		}
	}
}

func TestACompleteRecordIsAcceptableAndItsFaultsHaveLines(t *testing.T) {
	if a := assessed(t, nygard, Builtin[0]); *a.Score != 68 || *a.Grade != "acceptable" || len(a.Missing) != 4 || a.Missing[0].Advice == "" {
		t.Errorf("%v: %+v", *a.Score, a)
	}
	a := assessed(t, nygard+"\n`TBD` is a word. Who tunes it is TBD.\nBackups: TBD. We might add some.\n", Builtin[0])
	if *a.Score != 58 || len(a.Antipatterns) != 2 || a.Antipatterns[0].Line != 21 || a.Antipatterns[1].Line != 22 {
		t.Errorf("%v: %+v", *a.Score, a.Antipatterns)
	}
}

func TestTypesAreDetected(t *testing.T) {
	custom := []Pattern{{ID: "runbook"}}
	for _, c := range [][3]string{
		{"UC-7.md", "", "use-case"}, {"a.md", "# ADR-12: Queues", "adr"}, {"docs/decisions/0001-queues.md", "# Queues", "adr"}, {"a.md", nygard, "adr"},
		{"docs/decisions/README.md", "# Decision records", ""}, {"adr/template.md", nygard, ""}, {"release_test_plan.md", "", "test-plan"}, {"shop-sad.md", "", "sad"},
		{"ambassador.md", "# Ambassador", ""}, {"a.md", "# A sad story", ""}, {"README.md", "# Shop\n\nSee our test plan and software architecture.", ""},
		{"a.md", "# Shop\n\nThis test plan covers payments.", "test-plan"}, {"runbooks/restart.md", "", "runbook"}, {"a.md", "---\ntype: use case\n---\n", "use-case"},
	} {
		if got := Detect(Read(c[0], c[1]), custom); got != c[2] {
			t.Errorf("%s %q is %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestAUsersPatternFollowsTheFormula(t *testing.T) {
	p := parsed(t, `{"required": [{"pattern": "^## Overview$"}, {"pattern": "(?i)^## steps"}, {"pattern": "Owner(?!: none)"}],
		"antipatterns": [{"id": "tbd", "pattern": "TBD", "weight": 0.1}, {"pattern": "soon"}, {"pattern": "never", "weight": 1}]}`)
	for content, want := range map[string]float64{
		"## Overview\r\n## STEPS\r\nOwner: me": 100, "## overview\n## Steps\nOwner: none": 60, "## Overview\nTBD TBD soon": 45, "never": 0,
	} {
		if got := *assessed(t, content, p).Score; got != want {
			t.Errorf("%q scored %v, want %v", content, got, want)
		}
	}
	if a := assessed(t, "ééé\n\nTBD", p); a.Antipatterns[0].Line != 3 {
		t.Errorf("%+v", a.Antipatterns)
	}
}

func TestABadOrSlowRuleIsRefusedByName(t *testing.T) {
	for _, rule := range []string{`"pattern": "(open"`, `"pattern": "x", "weight": 1.01`, `"pattern": "x", "weight": -0.01`, `"regex": "x"`} {
		if _, err := ParsePattern([]byte(`{"required": [{"id": "mine", `+rule+`}]}`), "own"); err == nil ||
			!strings.Contains(err.Error(), `"mine"`) {
			t.Errorf("%s: %v", rule, err)
		}
	}
	slow := parsed(t, `{"required": [{"id": "slow", "pattern": "^(\\w+\\s?)+$"}]}`)
	if _, err := Assess(Read("doc.md", strings.Repeat("a", 60)+"!"), &slow); err == nil || !strings.Contains(err.Error(), `"slow" took over`) {
		t.Error(err)
	}
}

func TestEachThresholdHoldsOnBothSides(t *testing.T) {
	status := func(perLine float64) string { return Tokens{PerLine: perLine}.Status() }
	trend := func(later float64) string {
		var records []TokenRecord
		for i, tokens := range []float64{1000, 1000, later, later} {
			records = append(records, TokenRecord{At: time.Unix(int64(i), 0), Tokens: Tokens{Total: int(tokens), Lines: 10}})
		}
		if Efficiencies(records[:3])[0].Trend != nil {
			t.Error("three records gave a trend")
		}
		return *Efficiencies(records)[0].Trend
	}
	for _, c := range []struct {
		judge func(float64) string
		want  map[float64]string
	}{
		{Grade, map[float64]string{90: "excellent", 89.99: "good", 75: "good", 74.99: "acceptable", 60: "acceptable", 59.99: "needs-work"}},
		{status, map[float64]string{124: "green", 124.01: "yellow", 150: "yellow", 150.01: "red"}},
		{Effect, map[float64]string{0.19: "negligible", 0.2: "small", -0.49: "small", -0.5: "medium", 0.79: "medium", 0.8: "large"}},
		{trend, map[float64]string{949: "improving", 950: "stable", 1050: "stable", 1051: "degrading"}},
	} {
		for value, want := range c.want {
			if got := c.judge(value); got != want {
				t.Errorf("%v is %s, want %s", value, got, want)
			}
		}
	}
}

func TestARedDocumentIsToldWhichLineToCut(t *testing.T) {
	a := assessed(t, "# Logo\n\n![logo](data:image/png;base64,"+strings.Repeat("A", 2000)+")\n", Builtin[0])
	if a.Status != "red" || len(a.Recommendations) != 2 ||
		!strings.HasPrefix(a.Recommendations[0], "Line 3 has 508 tokens. Move the embedded data") {
		t.Errorf("%+v", a.Recommendations)
	}
}

func TestARedReplyIsToldWhy(t *testing.T) {
	record := func(path, kind, reply string, reported int) TokenRecord {
		tokens := CountReply(reply, reported)
		return TokenRecord{Path: path, Type: kind, Tokens: tokens, Status: tokens.Status()}
	}
	long := `{"summary": "` + strings.Repeat("word ", 800) + `"}`
	got := Recommend([]TokenRecord{
		record("mended.md", "adr", long, 0), record("mended.md", "adr", "Short.", 0),
		record("yellow", Review, `{"a": 1}`, 450), record("thinker", Review, `{"a": 1}`, 451), record("talker", Overview, long, 0),
	})
	if len(got) != 2 || !strings.Contains(got[0].Advice, "long paragraphs") || got[1].Path != "thinker" ||
		!strings.Contains(got[1].Advice, "reasons less. Cutting 79 tokens") {
		t.Errorf("%+v", got)
	}
}

func TestRoundsThatChangeNothingCountInAccuracy(t *testing.T) {
	overall, each := Accuracies([]Feedback{{Agent: "a", Delta: 10}, {Agent: "a", Delta: 4}, {Agent: "b"}, {Agent: "b", Delta: -2}})
	if *overall != (Accuracy{"", 4, 50, 25, 3, 2}) || each[1] != (Accuracy{"b", 2, 0, 50, -1, -1}) {
		t.Errorf("%+v, %+v", overall, each)
	}
}

func TestOnlyARiseIsAnImprovement(t *testing.T) {
	for after, want := range map[float64]bool{59.99: false, 60: false, 60.01: true} {
		f := Feedback{Before: 60, After: after}
		f.Settle()
		if f.Improved != want {
			t.Errorf("%+v", f)
		}
	}
}

func TestAnABTestSaysWhatItCannotTell(t *testing.T) {
	// Student's sleep data, as R's t.test gives it.
	a, b := Variant{
		"a",
		[]float64{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2},
	}, Variant{
		"b",
		[]float64{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4},
	}
	trial := Compare(a, b, 0.05, 10)
	if got := fmt.Sprintf(
		"%.4f %.3f %.5f %.4f",
		*trial.T,
		*trial.DF,
		*trial.P,
		trial.Interval,
	); got != "-1.8608 17.776 0.07939 [-3.3655 0.2055]" ||
		trial.Significant {
		t.Error(got)
	}
	if Compare(a, b, *trial.P, 10).Significant || !Compare(a, b, math.Nextafter(*trial.P, 1), 10).Significant ||
		!strings.HasPrefix(trial.Verdict, "`b` is ahead of `a` by 1.58") {
		t.Error(trial.Verdict)
	}
	if few := Compare(a, Variant{"b", b.Deltas[:9]}, UsualAlpha, UsualFewest); few.Needed != [2]int{0, 1} || few.T != nil {
		t.Error(few.Verdict)
	}
	// These shifts put p just either side of 0.05.
	for shift, want := range map[float64]bool{0.2: false, 0.21: true} {
		shifted := Variant{Name: "b"}
		for _, delta := range b.Deltas {
			shifted.Deltas = append(shifted.Deltas, delta+shift)
		}
		if got := Compare(a, shifted, UsualAlpha, UsualFewest); got.P == nil || got.Significant != want {
			t.Error(got.Verdict)
		}
	}
	if few := Compare(Variant{"a", a.Deltas[:9]}, b, 0.05, 10); few.T != nil || !strings.Contains(few.Verdict, "needs 1 more of `a`.") {
		t.Error(few.Verdict)
	}
	if flat := Compare(Variant{"a", []float64{0.1, 0.1, 0.1}}, Variant{"b", []float64{0.7, 0.7, 0.7}}, 0.05, 3); flat.P != nil ||
		!strings.Contains(flat.Verdict, "cannot be tested") {
		t.Error(flat.Verdict)
	}
}

func TestARenderedDocumentLoadsAndRunsNothing(t *testing.T) {
	blocks, err := Read(
		"doc.md",
		"---\na: <b>\n---\n# Title\n\n<script>alert(1)</script>\n\n"+
			"[go](javascript:x) ![logo](http://example.com/a.png) <http://example.com> <img src=x>\n",
	).Blocks()
	all := fmt.Sprint(blocks)
	for _, unwanted := range []string{"<script", "<img", "<a ", "<b>", "javascript"} {
		if err != nil || strings.Contains(all, unwanted) || !strings.Contains(all, "{4 <h1>Title") ||
			!strings.Contains(all, "{8 <p><u>go</u> <u>logo</u>") {
			t.Fatal(all, err)
		}
	}
}
