package builtin

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"quorum/backend/change"
	"quorum/backend/change/changetest"
)

type tree = changetest.Files

// story is a change, and the clauses that hold for its card. See holds.
type story struct {
	message       string
	before, after tree
	expect        string
}

func tell(t *testing.T, stories map[string]story) {
	for name, s := range stories {
		t.Run(name, func(t *testing.T) {
			before := tree{"README.md": "# Shop\n"}.With(s.before)
			card := evaluate(t, changetest.New(s.message, before, before.With(s.after)))
			for clause := range strings.SplitSeq(s.expect, "; ") {
				if !holds(t, clause, card) {
					t.Errorf("not so: %s\n%s", clause, verdictOf(card))
				}
			}
		})
	}
}

// newTests is the story of a commit that adds one file of tests.
func newTests(path, code, expect string, before ...tree) story {
	s := story{message: "Test the cart", after: tree{path: code}, expect: expect}
	for _, files := range before {
		s.before = s.before.With(files)
	}
	return s
}

func inJest(body string) string { return "it('shows the total', async () => {\n" + body + "\n})\n" }
func inGo(body string) string {
	return "package cart\n\nfunc TestTotal(t *testing.T) {\n" + body + "\n}\n"
}
func inJUnit(body string) string {
	return "class CartTest extends Base {\n@Test\nvoid total() {\n" + body + "\n}\n}\n"
}
func inRust(body string) string { return "mod common;\n\n#[test]\nfn total() {\n" + body + "\n}\n" }
func inPytest(body string) string {
	return "from helpers import *\n\n\ndef test_total(cart):\n" + indent(body) + "\n"
}
func inRSpec(body string) string {
	return "describe Cart do\n  it \"totals\" do\n" + body + "\n  end\nend\n"
}

func TestARubyQuestionIsNotQuotedAsATernary(t *testing.T) {
	before := "class Cart\n  def reset(store)\n    store.clear\n  end\nend\n"
	after := strings.Replace(before, "store.clear", "if store.respond_to?(:clear)\nstore.clear\nend", 1)
	tests := "describe Cart do\n  it \"totals\" do\n    expect(total).to eq(1)\n  end\nend\n"
	tell(t, map[string]story{"a symbol": {
		"Fix the crash on reset",
		tree{"lib/cart.rb": before, "spec/cart_spec.rb": tests},
		tree{"lib/cart.rb": after},
		"says store.respond_to?(:clear)",
	}})
}

func TestATestIsKnownByWhatItChecks(t *testing.T) {
	const sound, empty = "no test-without-assertion; testCoverage >= 6", "finds test-without-assertion; testCoverage <= 4"
	const cleared = "withdrawn test-without-assertion; " + sound
	helpers := func(body string) tree { return tree{"tests/helpers.py": body} }
	macro := func(body string) tree {
		return tree{"tests/common/mod.rs": "macro_rules! same {\n    ($a:expr) => {\n        " + body + "\n    };\n}\n"}
	}
	tell(t, map[string]story{
		"a query":             newTests("a.test.tsx", inJest("render(<A />)\nwithin(row).getByRole('cell')"), sound),
		"a query for nothing": newTests("a.test.tsx", inJest("render(<A />)\nscreen.queryByText('Ana')"), empty),
		"a locator":           newTests("e2e/a.spec.ts", inJest("await page.goto('/')\nconst name = page.getByText('Ana')"), empty),
		"Cypress":             newTests("cypress/a.cy.js", inJest("cy.visit('/')\ncy.contains('Ana')"), sound),
		"a snapshot":          newTests("a.test.js", inJest("expect(total())\n.toMatchSnapshot()"), sound),
		"one line":            newTests("a.test.js", "it('totals', () => expect(total()).toBe(1))\n", sound),
		"types":               newTests("a.test.ts", inJest("type Same = Expect<Equal<Total, number>>"), sound),
		"gomock":              newTests("a_test.go", inGo("store.EXPECT().Save(1)\nTotal(store)"), sound),
		"Mockito":             newTests("src/test/CartTest.java", inJUnit("cart.total();\nverify(store).save(1);"), sound),
		"RSpec's operators":   newTests("spec/cart_spec.rb", inRSpec("cart.total.should == 1"), sound),
		"Mocha's mocks":       newTests("spec/cart_spec.rb", inRSpec("store.expects(:save).once\ncart.total"), sound),
		"unittest.mock":       newTests("tests/test_a.py", inPytest("cart.total()\nstore.save.assert_called_once()"), sound),
		"an annotation": newTests("src/test/CartTest.java", "class CartTest {\n@Test(expected = Empty.class)\npublic void "+
			"total() {\ntotal(0);\n}\n}\n", sound),
		"should_panic":    newTests("tests/a.rs", "#[test]\n#[should_panic]\nfn total() {\ncart::total(0);\n}\n", sound),
		"a throw":         newTests("a.test.js", inJest("if (total() !== 1) {\nthrow new Error('wrong')\n}"), sound),
		"Kotest":          newTests("src/test/CartTest.kt", "@Test\nfun total() {\ncart.total() shouldBe 1\n}\n", sound),
		"Dart":            newTests("test/cart_test.dart", "void main() {\ntest('totals', () {\nexpect(total(), 1);\n});\n}\n", sound),
		"Dart, empty":     newTests("test/cart_test.dart", "void main() {\ntest('totals', () {\ntotal();\n});\n}\n", empty),
		"Bats":            newTests("test/cart.bats", "@test \"totals\" {\n  run total\n  [ \"$status\" -eq 0 ]\n}\n", sound),
		"a tautology":     newTests("a.test.js", inJest("const sum = total()\nexpect(sum).toBe(sum)"), empty),
		"no matcher":      newTests("a.test.js", inJest("expect(total() === 1)"), empty),
		"equal constants": newTests("tests/test_a.py", inPytest("cart.total()\nassert 1 == 1"), empty),
		"only a variable": newTests("a_test.go", inGo("expected := Total()\nt.Log(expected)"), empty),
		"a handler": newTests("tests/test_a.py", inPytest("@app.get(\"/\")\ndef index():\n    return \"\"\n\nr = "+
			"app.test_client().get(\"/\")"), empty),

		"a helper": newTests("tests/test_a.py", inPytest("same(cart, 1)"), cleared,
			helpers("def same(a, b):\n    inner(a, b)\n\ndef inner(a, b):\n    assert a == b\n")),
		"a hollow helper": newTests("tests/test_a.py", inPytest("assert_total(cart, 1)"), empty,
			helpers("def assert_total(a, b):\n    print(a, b)\n")),
		"a hollow one nearby": newTests("a.test.js", "function checkTotal(n) {\nconsole.log(n)\n}\n"+inJest("checkTotal(total())"), empty),
		"a helper in a loop": newTests("tests/test_a.py", inPytest("same(cart)"), empty,
			helpers("def same(a):\n    again(a)\n\ndef again(a):\n    same(a)\n")),
		"a library's helper": newTests("tests/test_a.py", inPytest("assert_frame_equal(cart, want)"), sound),
		"the product's check": newTests("tests/test_cart.py", inPytest("validate(cart)"), empty,
			tree{"cart.py": "def validate(cart):\n    assert cart\n"}),
		"a fixture": newTests("tests/test_a.py", inPytest("cart.total()"), cleared,
			tree{"tests/conftest.py": "@pytest.fixture\ndef cart():\n    c = Cart()\n    yield c\n    assert c.closed\n"}),
		"a base class": newTests("src/test/CartTest.java", inJUnit("roundTrip(cart);"), cleared,
			tree{"src/test/Base.java": "class Base {\nvoid roundTrip(Cart c) {\nassertEquals(c, read(write(c)));\n}\n}\n"}),
		"RSpec's support": newTests("spec/cart_spec.rb", inRSpec("balances cart"), cleared,
			tree{"spec/support/money.rb": "def balances(cart)\n  expect(cart.total).to eq(0)\nend\n"}),
		"Go's handle": newTests("a_test.go", inGo("same(t, Total())"), sound,
			tree{"b_test.go": "package cart\n\nfunc same(t *testing.T, n int) {\nt.Fatal(n)\n}\n"}),
		"Go's idle handle": newTests("a_test.go", inGo("same(t, Total())"), empty,
			tree{"b_test.go": "package cart\n\nfunc same(t *testing.T, n int) {\nt.Log(n)\n}\n"}),
		"a macro":           newTests("tests/a.rs", inRust("same!(cart::sum());"), sound, macro("assert_eq!($a, 1);")),
		"a macro that logs": newTests("tests/a.rs", inRust("same!(cart::sum());"), empty, macro(`println!("{}", $a);`)),

		"it says so": newTests("tests/test_a.py", "def test_empty_cart_does_not_raise():\n    total([])\n", "no test-without-assertion"),
		"a missing value": newTests("a_test.go", "package cart\n\nfunc TestSortNilCart(t *testing.T) {\nvar c Cart\nc.Sort()\n}\n",
			"lowered test-without-assertion"),
		"a race": newTests("a_test.go", "package cart\n\nfunc TestTotalRace(t *testing.T) {\ngo Total()\n}\n",
			"no test-without-assertion"),
		"a word in a word": newTests("tests/test_a.py", "def test_braces_and_workbench():\n    render(\"skip an example\")\n", empty),
		"the last assertion": {
			"Tidy the test", tree{"a.test.js": inJest("const sum = total()\nexpect(sum).toBe(1)")},
			tree{"a.test.js": inJest("const sum = total()")},
			"finds test-without-assertion",
		},
	})
}

// discountWith is a Python function with a number of conditions.
func discountWith(count int) string {
	code := "def discount(n):\n"
	for i := range count {
		code += fmt.Sprintf("    if n == %d:\n        return %d\n", i, i+1)
	}
	return code + "    return 0\n"
}

func TestOnlyTestsThatReachTheCodeAreEvidence(t *testing.T) {
	const tested, untested = "no untested-change; no fix-without-test; testCoverage >= 5.5", "finds untested-change; testCoverage <= 4"
	const billing, tax = "shop/billing.py", "def vat(n):\n    return n\n"
	discount := discountWith(6)
	calling := func(module, call string) string {
		return "from shop." + module + " import *\n\n\ndef test_it():\n    assert " + call + "\n"
	}
	table := func(rows string) string {
		return inGo("tests := []struct{ in, want int }{\n{1, 1},\n{2, 2},\n" + rows + "}\nfor _, " +
			"tt := range tests {\nrequire.Equal(t, tt.want, Total(tt.in))\n}")
	}
	total := func(guard string) string {
		return "package cart\n\nfunc Total(n int) int {\n" + guard + "return n\n}\n"
	}
	const guard, fix = "if n < 0 {\nreturn 0\n}\n", "fix: never go below zero"
	old, fixed := tree{"cart.go": total("")}, tree{"cart.go": total(guard)}
	tell(t, map[string]story{
		"a new module alone": {"Add discounts", nil, tree{billing: discountWith(12)}, untested},
		"only imported": {"Add discounts", nil, tree{billing: discount,
			"tests/test_billing.py": calling("billing", "callable(discount)")}, untested},
		"another module": {"Add discounts", tree{"shop/tax.py": tax},
			tree{billing: discount, "tests/test_tax.py": calling("tax", "vat(1) == 1")}, untested},
		"another function": {
			"Add discounts", tree{billing: tax}, tree{billing: tax + discount, "tests/test_billing.py": calling("billing", "vat(1) == 1")},
			untested,
		},
		"a module that never imports it": {
			"Add discounts", tree{"shop/tax.py": tax, billing: discountWith(0)},
			tree{billing: discount, "tests/test_tax.py": calling("tax", "vat(1) == 1")}, untested,
		},
		"through a caller": {
			"Add discounts", tree{billing: tax},
			tree{billing: "def vat(n):\n    return discount(n)\n" + discount, "tests/test_billing.py": calling("billing", "vat(1) == 2")},
			"no untested-change; testCoverage >= 7",
		},
		"through an entry point": {
			"Add discounts", tree{"shop/api.py": "from .billing import discount\n\ndef quote(n):\n    return discount(n)\n",
				billing: discountWith(0)},
			tree{billing: discount, "tests/test_api.py": calling("api", "quote(1) == 2")}, tested,
		},
		"a row": {fix, old.With(tree{"cart_test.go": table("")}), fixed.With(tree{"cart_test.go": table("{-1, 0},\n")}),
			tested + "; testCoverage >= 7"},
		"a golden file": {fix, old.With(tree{"testdata/a.golden": "-1\n"}), fixed.With(tree{"testdata/a.golden": "0\n"}), tested},
		"an old golden": {fix, old.With(tree{"testdata/TestTotal.golden": "-1\n"}), fixed, "finds fix-without-test"},
		"a doctest": {
			fix, tree{billing: tax},
			tree{billing: "def vat(n):\n    \"\"\"\n    >>> vat(-1)\n    0\n    \"\"\"\n    if n < 0:\n        return 0\n    return n\n"},
			tested,
		},
		"a test's own file beside it": {fix, old.With(tree{"cart_test.go": table("")}), fixed,
			"upheld fix-without-test; says TestTotal; testCoverage <= 4"},
		"test support":              {"Add a fake store", nil, tree{"shop/testing/fake_store.py": discount}, "no untested-change"},
		"a word in a folder's name": {"Add discounts", nil, tree{"shop/latest/contest.py": discount}, untested},
		"passing errors on": {
			"Load the cart", nil, tree{"load.go": "package cart\n\nfunc Load() error {\n" + strings.Repeat("if err := step(); err != "+
				"nil {\nreturn err\n}\n", 6) + "return nil\n}\n"},
			"no untested-change",
		},
	})
}

func TestUntestedCodeIsJudgedByItsKindAndItsRepository(t *testing.T) {
	const billing, test = "shop/billing.py", "from shop.billing import discount\n\n\ndef test_none():\n    assert discount(0) == 1\n"
	many := func(format, content string) tree {
		files := tree{}
		for i := range 12 {
			files[fmt.Sprintf(format, i)] = content
		}
		return files
	}
	screen := func(body string) string { return "export function Cart({ n }) {\n" + body + "return <p>{n}</p>\n}\n" }
	lookup := "def discount(n):\n" + strings.Repeat("    n = step(n)\n    n = turn(n)\n", 4) + "    return RATES[n]\n"
	tell(t, map[string]story{
		"a covered refactoring": {
			"refactor: spell out the rates", tree{billing: lookup, "tests/test_billing.py": test}, tree{billing: discountWith(5)},
			"withdrawn untested-change; says test_none; testCoverage >= 6",
		},
		"new branches beside a test": {
			"Add more discounts", tree{billing: discountWith(1), "tests/test_billing.py": test}, tree{billing: discountWith(6)},
			"upheld untested-change; testCoverage <= 4",
		},
		"another way to do the same": {
			"Use a chain of tests instead of the table", tree{billing: "def discount(n):\n    return RATES[n]\n", "tests/test_billing.py": test},
			tree{billing: discountWith(6)}, "lowered untested-change",
		},
		"no tests anywhere": {"Add discounts", many("shop/m%d.py", "x = 1\n"), tree{billing: discountWith(5)},
			"no untested-change; testCoverage <= 4"},
		"a large module there": {"Add discounts", many("shop/m%d.py", "x = 1\n"), tree{billing: discountWith(12)}, "finds untested-change"},
		"a deletion":           {"Drop the second rate", tree{billing: discountWith(2)}, tree{billing: discountWith(1)}, "testCoverage >= 5"},
		"a fix to no condition": {"Fix the rate", tree{billing: "def rate(n):\n    return f(n, 1) if n else 0\n"},
			tree{billing: "def rate(n):\n    return f(n, 2) if n else 0\n"}, "no fix-without-test"},
		"a fix to a comparison": {"Fix the limit", tree{billing: "def fits(n):\n    return n < 9\n"},
			tree{billing: "def fits(n):\n    return n <= 9\n"}, "finds fix-without-test"},
		"a fix by reverting": {"fix: revert the new limit", tree{billing: "def fits(n):\n    return n < 9\n"},
			tree{billing: "def fits(n):\n    return n <= 9\n"}, "lowered fix-without-test"},
		"a fix with a ternary": {"Fix the rate", tree{"rate.js": "function rate(n) {\nreturn n\n}\n"},
			tree{"rate.js": "function rate(n) {\nreturn n ? n : one\n}\n"}, "finds fix-without-test; says n ? n : one"},
		"a fix as a module loads": {"Fix the flags", tree{billing: numbered(3, "def f§():\n    return §\n") + "read(ARGV)\n"},
			tree{billing: numbered(3, "def f§():\n    return §\n") + "if ARGV:\n    read(ARGV)\n"}, "lowered fix-without-test"},
		"a screen among its like": {
			"Fix the empty cart", many("src/ui/C%d.tsx", screen("")).With(tree{"src/lib/sum.test.ts": inJest("expect(sum()).toBe(1)")}),
			tree{"src/ui/C1.tsx": screen("if (n === 0) return null\n")}, "lowered fix-without-test",
		},
		"errors that are expected already": {
			"Check the port",
			tree{"port.py": "def check(p):\n    return p\n", "test_old.py": "def test_a():\n    fails(\"port is low\")\n    " +
				"fails(\"port is high\")\n"},
			tree{
				"port.py": "def check(p):\n    if p < 1:\n        raise E(\"port is low\")\n    if p > 9:\n        raise " +
					"E(\"port is high\")\n    return p\n",
				"test_port.py": "def test_ok():\n    assert check(2) == 2\n",
			},
			"withdrawn untested-error-path",
		},
	})
}

func TestTestsThatGoOrStopAreAccountedFor(t *testing.T) {
	const (
		source, tests = "shop/slug.py", "tests/test_slug.py"
		slug, title   = "def slug(s):\n    return s.lower()\n", "def title(s):\n    return s.upper()\n"
		testSlug      = "def test_slug():\n    assert slug(\"Ab Cd\") == \"ab cd\"\n\n\n"
		testTitle     = "def test_title():\n    assert title(\"ef gh\") == \"EF GH\"\n"
	)
	both := tree{source: slug + title, tests: testSlug + testTitle}
	skipping := func(mark string) tree { return tree{tests: testSlug + mark + "\n" + testTitle} }
	jest := func(body string) string { return inJest(body + "\nexpect(done()).toBe(true)") }
	tell(t, map[string]story{
		"deleted": {"Update slugs", both, tree{tests: testSlug}, "upheld deleted-test; testCoverage <= 5"},
		"with other code": {"Update slugs", both.With(tree{"shop/old.py": "def old():\n    return 1\n"}),
			tree{tests: testSlug, "shop/old.py": ""}, "finds deleted-test"},
		"beside a new test": {"Update slugs", both, tree{tests: "def test_empty():\n    assert slug(\"\") == \"\"\n\n\n" + testSlug},
			"finds deleted-test"},
		"among several new tests": {"Update slugs", both,
			tree{tests: numbered(3, "def test_short_§():\n    assert slug(\"§\") == \"§\"\n\n\n") + testSlug}, "lowered deleted-test"},
		"because it failed":      {"Remove the failing test", both, tree{tests: testSlug}, "finds deleted-test"},
		"with its code":          {"Update slugs", both, tree{source: slug, tests: testSlug}, "withdrawn deleted-test"},
		"its code is deprecated": {"Update slugs", both, tree{source: slug + "@deprecated\n" + title, tests: testSlug}, "lowered deleted-test"},
		"moved and renamed": {"Update slugs", both, tree{tests: testSlug,
			"tests/test_text.py": strings.Replace(testTitle, "test_title", "test_caps", 1)}, "no deleted-test"},
		"a duplicate": {"Update slugs", both.With(tree{"tests/test_text.py": testTitle}), tree{tests: testSlug},
			"withdrawn deleted-test"},
		"folded into each": {
			"Update sums",
			tree{"a.test.js": "it('one', () => {\n  expect(sum(1)).toBe(2)\n})\nit('two', () => {\n  expect(sum(3)).toBe(4)\n})\n"},
			tree{"a.test.js": "it.each([\n  [1, 2],\n  [3, 4],\n])('sums', (n, want) => {\n  expect(sum(n)).toBe(want)\n})\n"},
			"no deleted-test; testCoverage >= 6",
		},
		"skipped as flaky": {"Update slugs", both, skipping("@pytest.mark.skip(\n    reason=\"flaky\",\n)"), "upheld skipped-test"},
		"skipped for a service": {"Update slugs", both, skipping(`@pytest.mark.skip(reason="requires a mail server")`),
			"lowered skipped-test"},
		"skipped on a platform": {"Update slugs", both, skipping(`@pytest.mark.skipif(WINDOWS, reason="paths")`), "no skipped-test"},
		"skipped in Scala": newTests("src/test/CartSpec.scala",
			"class CartSpec {\n  ignore(\"totals\") {\n    assert(total() == 1)\n  }\n}\n", "finds skipped-test"),
		"skipped in Dart": newTests("test/a_test.dart", "void main() {\ntest('totals', () {\nexpect(total(), 1);\n}, skip: "+
			"true);\n}\n", "finds skipped-test"),
		"skipped in Bats": newTests("test/a.bats", "@test \"totals\" {\n  skip\n  [ -f total ]\n}\n", "finds skipped-test"),
		"skipped in RSpec": newTests("spec/a_spec.rb", "describe Cart do\n  xit \"totals\" do\n    expect(total).to eq(1)\n  "+
			"end\nend\n", "finds skipped-test"),
		"skipped in xUnit": newTests("Shop.Tests/A.cs", "class A {\n[Fact(Skip = \"broken\")]\npublic void Totals() "+
			"{\nAssert.True(Ok());\n}\n}\n", "finds skipped-test"),
		"skipped with a guard": newTests("spec/a_spec.rb", inRSpec("skip \"no db\" unless db?\nexpect(total).to eq(1)"), "no skipped-test"),
		"a wait": newTests("a.test.js", jest("await new Promise((resolve) =>\n  setTimeout(resolve, 500))"),
			"upheld sleep-in-test"),
		"a wait for time": newTests("a.test.js", jest("// let the token expire\nawait sleep(500)"), "lowered sleep-in-test"),
		"a slow stand-in": newTests("a.test.js", jest("app.get('/', async () => {\nawait sleep(500)\n})"), "no sleep-in-test"),
	})
}

func TestAFixToTheAuthorsOwnFreshWorkIsANote(t *testing.T) {
	const path = "shop/billing.py"
	for age, want := range map[time.Duration]string{time.Hour: "lowered", 48 * time.Hour: "upheld"} {
		c := changetest.New("Fix the limit", tree{path: "def fits(n):\n    return n < 9\n"}, tree{path: "def fits(n):\n    return n <= 9\n"})
		c.Commit.Date = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
		earlier := &change.Commit{Hash: "earlier", Author: c.Commit.Author, Date: c.Commit.Date.Add(-age), Message: "Add limits"}
		c.Past = slices.Repeat([]*change.Ancestor{{Commit: earlier, Paths: []change.Touch{{Path: path}}}}, 5)
		card := evaluate(t, c)
		if !holds(t, want+" fix-without-test", card) {
			t.Errorf("after %s it is not %s: %s", age, want, verdictOf(card))
		}
	}
}
