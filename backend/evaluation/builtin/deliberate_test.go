package builtin

import (
	"fmt"
	"strings"
	"testing"
)

func pytests(names ...string) (code string) {
	for i, name := range names {
		code += fmt.Sprintf("def test_%s():\n    assert parse(\"%s!\") == %d\n\n\n", name, name, 100+i)
	}
	return code
}

func TestADeletedTestThatIsAccountedForIsANote(t *testing.T) {
	const source = "def parse(text):\n    text = text.strip()\n    return len(text)\n"
	before := tree{"shop/parse.py": source, "tests/test_parse.py": pytests("plain", "bare_quotes")}
	after := tree{"shop/parse.py": strings.Replace(source, "len(text)", "len(text.split())", 1), "tests/test_parse.py": pytests("plain")}
	helpers := ""
	for i := range 12 {
		helpers += fmt.Sprintf("def order%d(shop):\n    return shop.order(%d)\n", i, i)
	}
	skipped := before.With(tree{"tests/test_parse.py": pytests("plain") + "def test_bare_quotes():\n    pytest.skip(\"no\")\n"})
	tell(t, map[string]story{
		"behaviour is meant to change": {"Reject bare quotes", before, after, "lowered deleted-test"},
		"a fix that drops its witness": {"Fix bare quotes", before, after, "finds deleted-test"},
		"a labelled revert":            {`fix: Revert "Count words"`, before, after, "no deleted-test"},
		"much test code is written":    {"Tidy up", before, after.With(tree{"tests/orders.py": helpers}), "lowered deleted-test"},
		"but the build was failing":    {"Mend the failing build", before, after.With(tree{"tests/orders.py": helpers}), "finds deleted-test"},
		"it never ran":                 {"Count words", skipped, after, "no deleted-test"},
	})
}

func TestANewSkipWithALastingReasonIsANote(t *testing.T) {
	class := func(reason string) string {
		return "@pytest.mark.skip(reason=\"" + reason + "\")\nclass TestProxy(Base):\n    secure = True\n"
	}
	const old = "class TestProxy(Base):\n    secure = True\n"
	tell(t, map[string]story{
		"a new class":  newTests("tests/test_a.py", class("No proxies here"), "lowered skipped-test"),
		"a failure":    newTests("tests/test_a.py", class("Fails at times"), "finds skipped-test"),
		"an old class": newTests("tests/test_a.py", class("No proxies here"), "finds skipped-test", tree{"tests/test_a.py": old}),
		"an empty override": newTests(
			"src/test/ATest.java",
			"class ATest extends Base {\n@Override @Test\n@Disabled\npublic void stops() {\n// this client has no way to stop\n}\n}\n",
			"no skipped-test",
		),
	})
}

func TestAReasonIsFoundWhereverPeopleWriteIt(t *testing.T) {
	writes := func(path, code, expect string) story { return story{"Add a console", nil, tree{path: code}, expect} }
	allowed := strings.Repeat("#[allow(unused)]\nconst A: usize = 0;\n", 4)
	const switchedOff = "func Total() int {\n// check(first)\n// check(second)\n\n" +
		"// The checks above need a clock that CI lacks.\nreturn 1\n}\n"
	tell(t, map[string]story{
		"after a directive": writes(
			"a.py",
			"def run(code):\n    return eval(code)  # noqa: S307 - any code by design\n",
			"no dangerous-call",
		),
		"under another comment": writes(
			"a.py",
			"def run(code):\n    # it returns at once\n    return eval(code)  # any code, by design\n",
			"no dangerous-call",
		),
		"a directive alone":     writes("a.py", "def run(code):\n    return eval(code)  # noqa: S307\n", "finds dangerous-call"),
		"above a run":           writes("src/a.rs", "// Some columns are not read yet.\n"+allowed, "no silenced-linter"),
		"a run with no comment": writes("src/a.rs", allowed, "finds silenced-linter"),
		"below the code":        writes("a.go", "package a\n\n"+switchedOff, "no commented-out-code"),
	})
}

func TestWhatIsNotNewIsNotChargedAsNew(t *testing.T) {
	loader := func(call string) tree { return tree{"lib/a.rb": "def load(script)\n  " + call + "\nend\n"} }
	method := func(header string) tree {
		return tree{"lib/shop.rb": "module Shop\n  def " + header + "\n    1\n  end\nend\n"}
	}
	factory := func(receiver string) tree {
		return tree{"shop/__init__.py": "class Shop:\n    @classmethod\n    def open(" + receiver + ", name):\n        return cls(name)\n"}
	}
	swallows := tree{
		"a.py": "def load():\n    try:\n        read()\n    except OSError:\n        raise\n    # x = read()\n    # y = read(x)\n",
	}
	tell(t, map[string]story{
		"an eval of the same text": {"Keep comments", loader(`eval "(" + script + ")"`), loader("eval script, binding"), "no dangerous-call"},
		"Ruby's parentheses":       {"Tidy", method("sell item, count"), method("sell(item, count)"), "no breaking-change; no close read"},
		"a typed receiver":         {"Tidy", factory("cls: type[T]"), factory("cls"), "no breaking-change; no close read"},
		"a revert":                 {`Revert "Tidy loading"`, nil, swallows, "lowered commented-out-code"},
		"a stand-in that throws": newTests("a.test.js",
			inJest("const load = () => {\nthrow new Error('no')\nreturn 1\n}\nexpect(() => total(load)).toThrow()"), "no unreachable-code"),
		"a helper named like a test": newTests("test/a_test.rb", "class ATest < Base\n  def test_server(*args)\n    start(args)\n  end\nend\n",
			"no test-without-assertion"),
		"warnings made errors": newTests(
			"tests/test_a.py",
			inPytest("warnings.simplefilter(\"error\")\ncart.total()"),
			"no test-without-assertion",
		),
	})
}

func TestTestsKeptFarFromTheCodeAreFound(t *testing.T) {
	script := func(count int) string {
		return "function padded(n) {\n" + ifs(count) + "}\nexport function padCode(n) {\nreturn padded(n)\n}\n"
	}
	fixes := func(path, test, expect string) story {
		const source = "packages/core/src/codes.js"
		return story{"fix: pad more codes", tree{source: script(1)}, tree{source: script(2), path: test}, expect}
	}
	golang := func(count int) string { return "package shop\n\nfunc PadCode(n int) int {\n" + ifs(count) + "}\n" }
	tell(t, map[string]story{
		"end to end": fixes("packages/app/e2e/a.test.js", inJest("expect(await open('/')).toBe(2)"), "no fix-without-test"),
		"through a caller": fixes(
			"packages/app/a.test.js",
			"import { padCode } from 'shop'\n"+inJest("expect(padCode(1)).toBe(2)"),
			"no fix-without-test",
		),
		"other code": fixes(
			"packages/app/a.test.js",
			"import { sum } from './sum'\n"+inJest("expect(sum(1)).toBe(2)"),
			"finds fix-without-test",
		),
		"a suite's data": {"Pad codes", tree{"codes.go": golang(1)},
			tree{"codes.go": golang(7), "shoptest/integration/pads.txt": "pad 7\n----\n8\n"}, "no untested-change"},
	})
}

func TestAFasterWayIsCoveredByTheOldTests(t *testing.T) {
	golang := func(count int) string { return "package shop\n\nfunc PadCode(n int) int {\n" + ifs(count) + "}\n" }
	before := tree{"codes.go": golang(1), "codes_test.go": inGo("require.Equal(t, 1, PadCode(0))")}
	tell(t, map[string]story{
		"speed":     {"perf: look codes up", before, tree{"codes.go": golang(7)}, "lowered untested-change"},
		"a feature": {"feat: pad more codes", before, tree{"codes.go": golang(7)}, "finds untested-change"},
	})
}

func TestIdiomsOfTestsAreNotTakenForFaults(t *testing.T) {
	minitest := func(body string) string { return "class ATest < Base\n  def test_stops\n" + body + "\n  end\nend\n" }
	fails := "package cart\n\nfunc Total(n int) error {\nif n < 0 {\nreturn errors.New(\"low\")\n}\nif n > 9 {\n" +
		"return errors.New(\"high\")\n}\nreturn nil\n}\n"
	python := tree{"src/codes.py": discountWith(1)}
	tell(t, map[string]story{
		"testify's Error": {"Add totals", nil, tree{"a.go": fails, "a_test.go": inGo("assert.Error(t, Total(-1))")}, "no untested-error-path"},
		"super":           newTests("test/a_test.rb", minitest("self.io = StringIO.new\nsuper"), "no test-without-assertion"),
		"polling":         newTests("test/a_test.rb", minitest("sleep 0.01 until stopped?\nassert stopped?"), "no sleep-in-test"),
		"a plain wait":    newTests("test/a_test.rb", minitest("sleep 0.5\nassert stopped?"), "finds sleep-in-test"),
		"a program as input": {"Fix the layout of rates", python,
			tree{"src/codes.py": discountWith(2), "tests/data/cases/rates.py": "import os\n"}, "no fix-without-test"},
		"a playground": {"Add a page", nil, tree{"playground/a/main.js": "console.log(total())\n"}, "no debug-leftover"},
		"the witness of a crash": {"Fix the panic in Sort", tree{"a.go": "package cart\n\nfunc Sort() {\nswap(1)\n}\n"},
			tree{"a.go": "package cart\n\nfunc Sort() {\nswap(0)\n}\n", "a_test.go": inGo("Sort()")}, "lowered test-without-assertion"},
	})
}

func TestIdiomsOfSourceAreNotTakenForFaults(t *testing.T) {
	documented := func(example string) tree {
		return tree{"a.go": "package a\n\n// Param reads a value.\n//\n" + example + "//\treturn id\nfunc Param() {}\n"}
	}
	rescues := func(method, errors string) tree {
		return tree{"lib/a.rb": "def " + method + "\n  @io.flush\nrescue" + errors + "\nend\n"}
	}
	tell(t, map[string]story{
		"an edited example": {"Explain Param", documented(""), documented("//\tid := Param()\n//\tid = trim(id)\n"), "no commented-out-code"},
		"closing":           {"Add closing", nil, rescues("close", " IOError"), "withdrawn swallowed-error"},
		"saving":            {"Add saving", nil, rescues("save", " IOError"), "finds swallowed-error"},
		"every error":       {"Add closing", nil, rescues("close", ""), "finds swallowed-error"},
	})
}

func TestWhatCannotBeTracedIsNotBlamed(t *testing.T) {
	golang := func(count int) string { return "package shop\n\nfunc PadCode(n int) int {\n" + ifs(count) + "}\n" }
	suite := "class ATest < Base\n  def test_pads\n    screen.type 'pad'\n    screen.until { |lines| lines.any? }\n  end\nend\n"
	smoke := func(names ...string) (code string) {
		for _, name := range names {
			code += "test('" + name + "', () => {\nschema.parse('" + name + "')\n})\n"
		}
		return code
	}
	block := ""
	for i := range 9 {
		block += fmt.Sprintf("    total = total + order.price_of_item(%d)\n", i)
	}
	pair := func(name string) string {
		return "def " + name + "(order, total):\n" + block + "\n\ndef other(order, total):\n" + block
	}
	const fixtured = "@pytest.mark.usefixtures(\"db\")\ndef test_total():\n    assert total() == 1\n"
	tell(t, map[string]story{
		"a suite in another language": {"Pad codes", tree{"codes.go": golang(1)}, tree{"codes.go": golang(7), "test/a_test.rb": suite},
			"no untested-change; no test-without-assertion"},
		"the file's way": newTests(
			"a.test.js",
			smoke("one", "two", "three"),
			"lowered test-without-assertion",
			tree{"a.test.js": smoke("one", "two")},
		),
		"usefixtures": newTests("tests/test_a.py", fixtured, "no deleted-test",
			tree{"tests/test_a.py": "def test_total(db):\n    assert total() == 1\n"}),
		"a script":      {"Try it", nil, tree{"play.js": "import { z } from 'z'\nconsole.log(z.parse(1))\n"}, "no debug-leftover"},
		"a module":      {"Try it", nil, tree{"sum.js": "export const sum = add(1)\nconsole.log(sum)\n"}, "finds debug-leftover"},
		"a legend":      {"Add keys", nil, tree{"a.rb": "# t = type\n# d = data\nKEYS = [1]\n"}, "no commented-out-code"},
		"a new pair":    {"Add sums", nil, tree{"sums.py": pair("first")}, "finds copied-block"},
		"a translation": {"Add Hindi", nil, tree{"locales/hi.py": pair("first")}, "no copied-block"},
	})
}

func TestAnotherSpellingIsNoNewFault(t *testing.T) {
	waits := func(how string) tree { return tree{"a.test.js": inJest(how + "\nexpect(total()).toBe(1)")} }
	tell(t, map[string]story{
		"a wait": {
			"Use sleep",
			waits("await new Promise((resolve) => setTimeout(resolve, 50))"),
			waits("await sleep(50)"),
			"no sleep-in-test",
		},
		"a skip in a hook": newTests("spec/a_spec.rb", "describe Cart do\n  before { skip } if offline?\nend\n", "no skipped-test"),
		"verified stubs":   newTests("spec/a_spec.rb", inRSpec("cart.total\nstubs.verify_stubbed_calls"), "no test-without-assertion"),
		"a shared suite": newTests("src/test/CartTest.kt", "@Test\nfun totalsEveryItemInTheCart() {\nshared.totalsEveryItemInTheCart()\n}\n",
			"no test-without-assertion"),
	})
}
