package builtin

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"quorum/backend/card"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/rules"
)

// dialect writes the same small program in one language. Each template has one %s.
type dialect struct {
	source, test           string
	function, condition    string
	call                   string
	handled, swallowed     string
	testCase               string
	assertion, noAssertion string
}

const (
	braceIf    = "if (%s) {\n%s}\n"
	bareIf     = "if %s {\n%s}\n"
	tryAndLog  = "try {\n  load();\n} catch (%s) {\n  report(e);\n}\n"
	tryAndDrop = "try {\n  load();\n} catch (%s) {\n}\n"
)

func catching(clause string) (handled, swallowed string) {
	return fmt.Sprintf(tryAndLog, clause), fmt.Sprintf(tryAndDrop, clause)
}

func dialects() []dialect {
	withTry := func(clause string, d dialect) dialect {
		d.handled, d.swallowed = catching(clause)
		d.condition, d.call, d.noAssertion = braceIf, "step(%d);\n", "price(1);\n"
		return d
	}
	return []dialect{
		{"price.go", "price_test.go", "package shop\n\nfunc Price(n int) error {\n%s}\n", bareIf, "step(%d)\n",
			"if err := load(); err != nil {\n\treturn err\n}\n", "if err := load(); err != nil {\n}\n",
			"package shop\n\nfunc TestPrice(t *testing.T) {\n%s}\n", "require.Equal(t, 2, Price(1))\n", "Price(1)\n"},
		{"shop/price.py", "tests/test_price.py", "def price(n):\n%s", "if %s:\n%s", "step(%d)\n",
			"try:\n    load()\nexcept Exception as e:\n    report(e)\n", "try:\n    load()\nexcept Exception:\n    pass\n",
			"def test_price():\n%s", "assert price(1) == 2\n", "price(1)\n"},
		{"lib/price.rb", "spec/price_spec.rb", "def price(n)\n%send\n", "if %s\n%send\n", "step(%d)\n",
			"begin\n  load\nrescue IOError => e\n  report(e)\nend\n", "begin\n  load\nrescue IOError\nend\n",
			"it \"prices\" do\n%send\n", "expect(price(1)).to eq(2)\n", "price(1)\n"},
		{"src/price.rs", "tests/price.rs", "pub fn price(n: i32) {\n%s}\n", bareIf, "step(%d);\n",
			"match load() {\n  Ok(v) => keep(v),\n  Err(e) => report(e),\n}\n", "match load() {\n  Ok(v) => keep(v),\n  Err(_) => {}\n}\n",
			"#[test]\nfn prices() {\n%s}\n", "assert_eq!(price(1), 2);\n", "price(1);\n"},
		{"Sources/Shop/Price.swift", "Tests/ShopTests/PriceTests.swift", "public func price(n: Int) {\n%s}\n", bareIf, "step(%d)\n",
			"do {\n  try load()\n} catch {\n  report(error)\n}\n", "do {\n  try load()\n} catch {\n}\n",
			"func testPrice() {\n%s}\n", "XCTAssertEqual(price(n: 1), 2)\n", "price(n: 1)\n"},
		{"src/price.c", "tests/test_price.c", "int price(int n) {\n%s}\n", braceIf, "step(%d);\n",
			"if (load() < 0) {\n  return -1;\n}\n", "if (load() < 0) {\n}\n",
			"void test_price(void) {\n%s}\n", "assert(price(1) == 2);\n", "price(1);\n"},
		withTry("e", dialect{source: "src/price.js", test: "src/price.test.js", function: "export function price(n) {\n%s}\n",
			testCase: "it('prices', () => {\n%s})\n", assertion: "expect(price(1)).toBe(2)\n"}),
		withTry(
			"e",
			dialect{source: "src/price.ts", test: "src/__tests__/price.ts", function: "export const price = (n: number): void => {\n%s}\n",
				testCase: "test('prices', async () => {\n%s})\n", assertion: "assert.equal(price(1), 2)\n"},
		),
		withTry(
			"IOException e",
			dialect{
				source:    "src/main/java/Price.java",
				test:      "src/test/java/PriceTest.java",
				function:  "public class Price {\npublic void price(int n) {\n%s}\n}\n",
				testCase:  "class PriceTest {\n@Test\nvoid prices() {\n%s}\n}\n",
				assertion: "assertEquals(2, price(1));\n",
			},
		),
		withTry(
			"e: IOException",
			dialect{source: "src/main/kotlin/Price.kt", test: "src/test/kotlin/PriceTest.kt", function: "fun price(n: Int) {\n%s}\n",
				testCase: "@Test\nfun prices() {\n%s}\n", assertion: "assertEquals(2, price(1))\n"},
		),
		withTry(
			"IOException e",
			dialect{source: "Shop/Price.cs", test: "Shop.Tests/PriceTests.cs", function: "public class Price {\npublic void Of(int n) {\n%s}\n}\n",
				testCase: "public class PriceTests {\n[Fact]\npublic void Prices() {\n%s}\n}\n", assertion: "Assert.Equal(2, Of(1));\n"},
		),
		withTry("const std::exception& e", dialect{source: "src/price.cpp", test: "test/price_test.cpp", function: "void price(int n) {\n%s}\n",
			testCase: "TEST(Shop, Prices) {\n%s}\n", assertion: "EXPECT_EQ(price(1), 2);\n"}),
		withTry("Exception $e", dialect{source: "src/Price.php", test: "tests/PriceTest.php", function: "<?php\nfunction price($n) {\n%s}\n",
			testCase: "<?php\nclass PriceTest {\npublic function testPrice() {\n%s}\n}\n", assertion: "$this->assertSame(2, price(1));\n"}),
	}
}

var lineStart = regexp.MustCompile(`(?m)^(.)`)

func indent(code string) string { return lineStart.ReplaceAllString(code, "    $1") }

// conditions writes the same number of branches, one after another or one inside another.
func (d dialect) conditions(count int, nested bool) string {
	code := ""
	for i := range count {
		if nested {
			code = fmt.Sprintf(d.condition, fmt.Sprint("n > ", i), indent(fmt.Sprintf(d.call, i)+code))
		} else {
			code += fmt.Sprintf(d.condition, fmt.Sprint("n > ", i), indent(fmt.Sprintf(d.call, i)))
		}
	}
	return code
}

func (d dialect) program(body string) changetest.Files {
	return changetest.Files{d.source: fmt.Sprintf(d.function, indent(body))}
}

func (d dialect) tests(body string) changetest.Files {
	return changetest.Files{d.test: fmt.Sprintf(d.testCase, indent(body))}
}

func cardFor(t *testing.T, files changetest.Files) *card.Card {
	return evaluate(t, changetest.New("Add prices", nil, files))
}

func TestChangesAreOrderedAsAnyEngineerWould(t *testing.T) {
	for _, d := range dialects() {
		plain := d.program(d.conditions(2, false))
		for name, pair := range map[string]struct {
			metric        card.Metric
			better, worse changetest.Files
		}{
			"with and without tests":      {card.Tests, plain.With(d.tests(d.assertion)), plain},
			"with and without assertions": {card.Tests, plain.With(d.tests(d.assertion)), plain.With(d.tests(d.noAssertion))},
			"assertions alone":            {card.Tests, d.tests(d.assertion), d.tests(d.noAssertion)},
			"handled and swallowed":       {card.Quality, d.program(d.handled), d.program(d.swallowed)},
			"flat and nested":             {card.Complexity, d.program(d.conditions(5, false)), d.program(d.conditions(5, true))},
		} {
			t.Run(d.source+"/"+name, func(t *testing.T) {
				better, worse := cardFor(t, pair.better).Metrics, cardFor(t, pair.worse).Metrics
				high, _ := better.Get(pair.metric)
				low, _ := worse.Get(pair.metric)
				if pair.metric == card.Complexity {
					high, low = low, high
				}
				if high < low+1 || *better.CommitScore <= *worse.CommitScore {
					t.Errorf("%s %v against %v, score %v against %v", pair.metric, high, low, *better.CommitScore, *worse.CommitScore)
				}
			})
		}
	}
}

func TestWeakeningATestIsNeverRewarded(t *testing.T) {
	const test = "def test_total():\n    assert total(1) == 1\n    assert total(2) == 2\n"
	before := changetest.Files{"orders.py": "def total(n):\n    return n * 1\n", "test_orders.py": test}
	edited := before.With(changetest.Files{"orders.py": "def total(n):\n    return n + 1\n"})
	tests := func(after changetest.Files) float64 {
		return *evaluate(t, changetest.New("Update orders", before, after)).Metrics.TestCoverage
	}
	if skipped := tests(edited.With(changetest.Files{"test_orders.py": "@pytest.mark.skip\n" + test})); skipped >= tests(edited) {
		t.Errorf("skipping the test gives %v, and leaving it %v", skipped, tests(edited))
	}
	for _, weaker := range []string{strings.Replace(test, "    assert total(2) == 2\n", "", 1), strings.Replace(test, "test_", "_test_", 1)} {
		if got := tests(before.With(changetest.Files{"test_orders.py": weaker})); got > 5 {
			t.Errorf("%q gives %v", weaker, got)
		}
	}
}

func TestAnExceptionPassedOverOnPurposeCostsALittleAndIsNoFinding(t *testing.T) {
	d := dialects()[1]
	narrow := strings.NewReplacer("Exception", "ValueError")
	handled, silent := cardFor(t, d.program(narrow.Replace(d.handled))), cardFor(t, d.program(narrow.Replace(d.swallowed)))
	if len(silent.Findings) > 0 || *silent.Metrics.CommitScore >= *handled.Metrics.CommitScore {
		t.Errorf("silent: %s\nhandled: %s", verdictOf(silent), verdictOf(handled))
	}
}

func verdictOf(card *card.Card) string {
	encoded, _ := json.Marshal([]any{card.Metrics, card.ConvergenceScore, card.Recommendation, card.Findings})
	return string(encoded)
}

func TestALockFileAReformatAndANameChangeNothing(t *testing.T) {
	for _, d := range dialects() {
		work := d.program(d.conditions(5, true) + d.swallowed)
		other := strings.Replace(strings.Replace(d.source, "price", "other", 1), "Price", "Other", 1)
		before := changetest.Files{other: work[d.source], "yarn.lock": "a@1\n"}
		reformatted := strings.NewReplacer("    ", "\t", " > ", ">", "step(", "step(\n").Replace(work[d.source])

		renamed := changetest.New("Add prices", nil, work)
		renamed.Commit.Author.Name = "Test Someone Else"
		want := verdictOf(cardFor(t, work))
		for name, card := range map[string]*card.Card{
			"a lock file": evaluate(t, changetest.New("Add prices", before, before.With(work).With(changetest.Files{"yarn.lock": strings.Repeat("b@2\n", 900)}))),
			"a reformat":  evaluate(t, changetest.New("Add prices", before, before.With(work).With(changetest.Files{other: reformatted}))),
			"a name":      evaluate(t, renamed),
		} {
			if got := verdictOf(card); got != want {
				t.Errorf("%s, %s:\n got %s\nwant %s", d.source, name, got, want)
			}
		}
	}
}

func TestPillarsWithoutEvidenceAreNotAssessed(t *testing.T) {
	code := "def price(n):\n    return n\n"
	for name, after := range map[string]changetest.Files{
		"docs":       {"a.py": code, "README.md": "# Shop\n"},
		"a comment":  {"a.py": "# Prices are in cents.\n" + code},
		"a reformat": {"a.py": "def price(\n    n,\n):\n    return n\n"},
	} {
		reportCard := evaluate(t, changetest.New("Explain prices", changetest.Files{"a.py": code}, after))
		if m := reportCard.Metrics; m.CodeQuality != nil || m.TestCoverage != nil || m.CodeComplexity != nil || m.CommitScore != nil ||
			reportCard.Status != card.Evaluated || reportCard.Recommendation != card.NotAssessed || m.ActualTimeHours == nil {
			t.Errorf("%s: %s", name, verdictOf(reportCard))
		}
	}
	if reportCard := cardFor(t, changetest.Files{"go.sum": "x\n", "vendor/a.go": "package a\n"}); reportCard.Status != card.Skipped ||
		!strings.Contains(reportCard.Reason, "lock, vendored") {
		t.Errorf("status %s, reason %q", reportCard.Status, reportCard.Reason)
	}
	if card := cardFor(t, changetest.Files{"run.pl": "make all\n"}); card.Metrics.CodeQuality != nil ||
		!strings.Contains(card.Limits[0], "language-neutral") {
		t.Errorf("limits = %q", card.Limits)
	}
}

func TestReorderingHelpersEarnsNoScore(t *testing.T) {
	first, second := "@Override\npublic String name() {\nreturn label;\n}\n", "@Override\npublic int size() {\nreturn count + 1;\n}\n"
	const path = "src/test/java/FakeTest.java"
	tell(t, map[string]story{"sorted": {
		"Sort members", tree{path: "class FakeTest {\n" + first + second + "}\n"}, tree{path: "class FakeTest {\n" + second + first + "}\n"},
		"commitScore none; never says removal only",
	}})
}

func TestRemovingAFaultIsCredited(t *testing.T) {
	d := dialects()[1]
	card := evaluate(t, changetest.New("Report load failures", d.program(d.swallowed), d.program(d.handled)))
	if *card.Metrics.NetDebtHours >= 0 {
		t.Errorf("net debt = %v", *card.Metrics.NetDebtHours)
	}
}

func TestEveryValueIsItsReasonsAndEveryMoveNamesAFinding(t *testing.T) {
	moves := 0
	for _, rule := range rules.All {
		c, _ := readFixture(t, rule.ID)
		reportCard := evaluate(t, c)
		for _, round := range reportCard.Rounds {
			for _, assessment := range round.Assessments {
				checkReasonsAddUp(t, assessment)
				for _, move := range assessment.Moves {
					moves++
					isNamed := func(f card.Finding) bool { return strings.Contains(assessment.Summary, f.Rule) }
					heard := slices.ContainsFunc(reportCard.Findings, func(f card.Finding) bool {
						return f.AgentRole != assessment.AgentRole && f.BearsOn(move.Metric) && isNamed(f)
					})
					overruled := slices.ContainsFunc(round.Examinations, func(e card.Examination) bool {
						return e.Finding.AgentRole == assessment.AgentRole && e.Ruling != card.Upheld && isNamed(e.Finding)
					})
					if !heard && !overruled {
						t.Errorf("%s: %s moved %s, saying %q", rule.ID, assessment.AgentRole, move.Metric, assessment.Summary)
					}
				}
			}
		}
	}
	if moves == 0 {
		t.Error("no reviewer ever moved")
	}
}

func checkReasonsAddUp(t *testing.T, assessment card.Assessment) {
	for _, metric := range card.AllMetrics {
		sum := 0.0
		for _, reason := range assessment.Reasons {
			if reason.Metric == metric {
				sum += reason.Effect
			}
		}
		if value, given := assessment.Metrics.Get(metric); given && math.Abs(value-sum) > 0.001 &&
			(metric.InHours() || value != max(1, min(10, sum))) {
			t.Errorf("%s gives %s %v, but its reasons add up to %v", assessment.AgentRole, metric, value, sum)
		}
	}
}

func TestASecretNeverReachesTheCard(t *testing.T) {
	c, _ := readFixture(t, "secret")
	reportCard := evaluate(t, c)
	encoded, _ := json.Marshal(reportCard)
	if strings.Contains(string(encoded), "Q7W2E9R4") || reportCard.Recommendation != card.NeedsWork || len(reportCard.Rounds) < 2 {
		t.Errorf("card = %s", encoded)
	}
}
