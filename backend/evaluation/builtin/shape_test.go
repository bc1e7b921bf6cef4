package builtin

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"quorum/backend/card"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/rules"
)

// numbered writes a line several times, with its number for each "§".
func numbered(count int, line string) string {
	return strings.Join(lo.Times(count, func(i int) string { return strings.ReplaceAll(line, "§", fmt.Sprint(i)) }), "")
}

func (d dialect) steps(count int) string {
	return numbered(count, strings.Replace(d.call, "%d", "§", 1))
}

// shapeFaults lists the rules of the findings on shape that cost points.
func shapeFaults(reportCard *card.Card) string {
	faults := lo.Filter(reportCard.Findings, func(f card.Finding, _ int) bool { return rules.ReportsShape(f.Rule) && f.Severity != card.Info })
	return strings.Join(lo.Map(faults, func(f card.Finding, _ int) string { return f.Rule }), " ")
}

func TestAChangeAnswersForTheShapeThatItMade(t *testing.T) {
	for _, d := range dialects() {
		long := d.program(d.steps(90))
		rename := func(files changetest.Files, pairs ...string) changetest.Files {
			return changetest.Files{d.source: strings.NewReplacer(pairs...).Replace(files[d.source])}
		}
		pasted := numbered(15, strings.Replace(d.call, "step(%d)", "convert(source, §)", 1))
		for name, c := range map[string]struct {
			before, after changetest.Files
			want          string
		}{
			"90 statements":       {nil, long, "long-function"},
			"90 wrapped":          {nil, rename(long, "step(", "step(\n"), "long-function"},
			"40 wrapped":          {nil, rename(d.program(d.steps(40)), "step(", "step(\n\n"), ""},
			"20 ifs":              {nil, d.program(d.conditions(20, false)), "complex-function"},
			"6 levels":            {nil, d.program(d.conditions(6, true)), "deep-nesting"},
			"long and complex":    {nil, d.program(d.conditions(40, false)), "complex-function"},
			"a pasted block":      {d.program(pasted), d.program(pasted + d.conditions(1, false) + pasted), "copied-block"},
			"doubled":             {d.program(d.steps(45)), long, "long-function"},
			"nudged":              {long, d.program(d.steps(90) + d.conditions(2, false)), ""},
			"nudged over":         {d.program(d.conditions(15, false)), d.program(d.conditions(17, false)), ""},
			"a level deeper":      {d.program(d.conditions(6, true)), d.program(d.conditions(7, true)), ""},
			"renamed":             {long, rename(long, "price", "cost", "Price(", "Cost(", "Of(", "Cost("), ""},
			"renamed all through": {long, rename(long, "price", "cost", "Price(", "Cost(", "Of(", "Cost(", "step", "apply"), ""},
			"moved":               {long, changetest.Files{strings.Replace(d.source, "rice", "arts", 1): long[d.source]}, ""},
		} {
			if got := shapeFaults(evaluate(t, changetest.New("Change prices", c.before, c.after))); got != c.want {
				t.Errorf("%s, %s: finds %q, want %q", d.source, name, got, c.want)
			}
		}
	}
}

func TestTablesAndTwinsAreNotFaults(t *testing.T) {
	body := numbered(12, "  total += convert(source, §);\n")
	goBody := "package a\n\nfunc open() {\n" + body + "}\n"
	for name, after := range map[string]changetest.Files{
		"Go's switch": {"a.go": "package a\n\nfunc name(n int) string {\n\tswitch n {\n" + numbered(70, "\tcase §:\n\t\treturn \"n§\"\n") +
			"\t}\n}\n"},
		"Java's switch":  {"A.java": "class A {\nvoid run(int n) {\nswitch (n) {\n" + numbered(70, "case §:\nstep(§);\nbreak;\n") + "}\n}\n}\n"},
		"Rust's match":   {"a.rs": "fn name(n: u8) -> u8 {\n    match n {\n" + numbered(70, "        § => step(§),\n") + "    }\n}\n"},
		"Ruby's case":    {"a.rb": "def name(n)\n  case n\n" + numbered(70, "  when §\n    step(§)\n") + "  end\nend\n"},
		"Kotlin's when":  {"a.kt": "fun name(n: Int) {\n  when (n) {\n" + numbered(70, "    § -> step(§)\n") + "  }\n}\n"},
		"Python's match": {"a.py": "def name(n):\n    match n:\n" + numbered(70, "        case §:\n            return step(§)\n")},
		"shell's case":   {"a.sh": "name() {\n  case \"$1\" in\n" + numbered(70, "    n§) step § ;;\n") + "  esac\n}\n"},
		"a literal":      {"a.js": "function names() {\n  return {\n" + numbered(200, "    n§: 'name §',\n") + "  }\n}\n"},
		"keyed rows":     {"A.java": "class A {\nvoid fill() {\n" + numbered(100, "names.put(\"n§\", §);\n") + "}\n}\n"},
		"errors handed up": {"a.go": "package a\n\nfunc run() error {\n" +
			numbered(25, "\tif err := step(§); err != nil {\n\t\treturn err\n\t}\n") + "\treturn nil\n}\n"},
		"platforms": {"open_linux.go": goBody, "open_windows.go": goBody},
		"overloads": {"A.java": "class A {\nvoid sum(int[] source) {\n" + body + "}\nvoid sum(long[] source) {\n" + body + "}\n}\n"},
		"an async twin": {"A.cs": "class A {\nvoid Load() {\nOpen();\n" + body + "}\nasync Task LoadAsync() {\nawait OpenAsync();\n" + body +
			"}\n}\n"},
	} {
		if got := shapeFaults(cardFor(t, after)); got != "" {
			t.Errorf("%s: finds %s", name, got)
		}
	}
}

func qualityOf(card *card.Card) float64 { return *card.Metrics.CodeQuality }

func TestATidyLargeChangeBeatsAPoorSmallOne(t *testing.T) {
	const tidy = "def total_§(order):\n    \"\"\"Sums the order's lines.\"\"\"\n    lines = order.lines(§)\n    return sum(lines)\n\n\n"
	large := qualityOf(cardFor(t, changetest.Files{"a.py": numbered(80, tidy)}))
	small := qualityOf(cardFor(t, changetest.Files{"a.py": numbered(1, tidy)}))
	poor := qualityOf(cardFor(t, changetest.Files{"a.py": "def f(a, b, c):\n    if a:\n        if b:\n            if c:\n" +
		"                q = a[b + 1] * c - g(h(a) % 37) if a and not b else -c / 4\n                return q\n"}))
	if large < small || small < 7.5 || small >= 9 || poor > 6.5 {
		t.Errorf("tidy and large %v, tidy and small %v, poor and small %v", large, small, poor)
	}
}

func TestAShapeIsChargedOnceAndGivenBack(t *testing.T) {
	for _, d := range dialects()[:2] {
		for _, body := range []string{d.steps(90), d.steps(200), d.conditions(20, false), d.conditions(8, true)} {
			reportCard := cardFor(t, d.program(body))
			finding := reportCard.Findings[slices.IndexFunc(reportCard.Findings, func(f card.Finding) bool { return rules.ReportsShape(f.Rule) })]
			answers := reportCard.LatestAssessments()
			answer := answers[slices.IndexFunc(answers, func(a card.Assessment) bool { return a.AgentRole == finding.AgentRole })]
			charges := lo.Filter(answer.Reasons, func(r card.Reason, _ int) bool { return r.Metric == card.Quality && r.Effect < 0 })
			if len(charges) != 1 || charges[0].Text != finding.Message {
				t.Fatalf("%s is charged as %v", finding.Rule, charges)
			}
			if refunded := Without(answer, []card.Finding{finding}); *refunded.Metrics.CodeQuality < 7 {
				t.Errorf("without %s, quality is %v", finding.Rule, *refunded.Metrics.CodeQuality)
			}
		}
	}
}

func TestAWithdrawnFindingCostsItsReviewerNothing(t *testing.T) {
	body := numbered(20, "    if n == §:\n        step(§)\n")
	reportCard := cardFor(t, changetest.Files{"a.py": "def route(n):  # noqa: C901\n" + body})
	for _, answer := range reportCard.LatestAssessments() {
		for _, reason := range answer.Reasons {
			isCost := reason.Metric == card.Quality && reason.Effect < 0 || reason.Metric == card.DebtAdded && reason.Effect > 0
			if answer.AgentRole == card.Architect && isCost && strings.Contains(reason.Text, "has 20 branches") {
				t.Errorf("still charged: %v", reason)
			}
		}
	}
	if len(reportCard.Rounds) < 2 || shapeFaults(reportCard) != "" {
		t.Errorf("not withdrawn: %s", verdictOf(reportCard))
	}
}

func TestATestAmongRustSourceIsNotALongFunction(t *testing.T) {
	long := "fn totals() {\n" + numbered(90, "assert_eq!(total(§), §);\n") + "}\n"
	const source = "pub fn total(n: u32) -> u32 {\nn\n}\n"
	tell(t, map[string]story{
		"a test":     {"Add totals", nil, tree{"src/cart.rs": "#[cfg(test)]\n#[test]\n" + long + source}, "no long-function"},
		"not a test": {"Add totals", nil, tree{"src/cart.rs": strings.ReplaceAll(long, "assert_eq!", "store") + source}, "finds long-function"},
	})
}

func TestAChangeWithNothingMeasuredHasNoQualityAndNoScore(t *testing.T) {
	for name, c := range map[string]struct{ path, before, old, new, label string }{
		"a modifier":        {"ATest.java", "class ATest {\nvoid fill(int size) {\ngrow(size);\n}\n}\n", "(int", "(final int", "minor edits"},
		"a helper's number": {"a_test.go", "package a\n\nfunc fill() {\n\tgrow(5000)\n}\n", "5000", "50", "minor edits"},
	} {
		before, after := changetest.Files{c.path: c.before}, changetest.Files{c.path: strings.Replace(c.before, c.old, c.new, 1)}
		card := evaluate(t, changetest.New("Adjust the set", before, after))
		if card.Metrics.CodeQuality != nil || card.Metrics.CommitScore != nil || card.Label != c.label {
			t.Errorf("%s: %q, %s", name, card.Label, verdictOf(card))
		}
	}
}
