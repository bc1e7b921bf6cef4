package builtin

import (
	"fmt"
	"strings"
	"testing"
)

// ifs writes conditions in the syntax that the braced languages share.
func ifs(count int) (code string) {
	for i := range count {
		code += fmt.Sprintf("if (n == %d) {\nreturn %d;\n}\n", i, i+1)
	}
	return code + "return 0;\n"
}

func TestHelpersAreFollowedInEachLanguage(t *testing.T) {
	const sound = "no test-without-assertion; testCoverage >= 6"
	tell(t, map[string]story{
		"TypeScript": newTests("src/a.test.ts", "import { roundTrip } from '../test-utils'\n"+inJest("roundTrip('a')"), sound,
			tree{"test-utils/index.ts": "export const roundTrip = (s: string) => {\n  expect(read(write(s))).toBe(s)\n}\n"}),
		"a module among the source": newTests("src/a.test.js", "import { roundTrip } from './harness'\n"+inJest("roundTrip('a')"), sound,
			tree{"src/harness.js": "export function roundTrip(s) {\n  expect(read(write(s))).toBe(s)\n}\n"}),
		"PHP": newTests(
			"tests/CartTest.php",
			"<?php\nclass CartTest extends Codec {\npublic function testIt() {\n$this->trip('a');\n}\n}\n",
			sound,
			tree{"tests/Codec.php": "<?php\nabstract class Codec {\nprotected function trip($a) {\n$this->assertSame($a, f($a));\n}\n}\n"},
		),
		"C#": newTests("Shop.Tests/CartTests.cs", "class CartTests : Codec {\n[Fact]\npublic void It() {\nTrip(1);\n}\n}\n", sound,
			tree{"Shop.Tests/Codec.cs": "class Codec {\nprotected void Trip(int a) {\nAssert.Equal(a, F(a));\n}\n}\n"}),
		"a grandparent": newTests(
			"tests/test_a.py",
			"from .codec import Codec\nclass TestA(Codec):\n    def test_it(self):\n        self.trip(1)\n",
			sound,
			tree{
				"tests/codec.py": "from .root import Root\nclass Codec(Root):\n    pass\n",
				"tests/root.py":  "class Root:\n    def trip(self, a):\n        self.assertEqual(a, f(a))\n",
			},
		),
		"Rust": newTests("tests/a.rs", inRust("common::trip(1);"), sound,
			tree{"tests/common/mod.rs": "pub fn trip(a: i32) {\n    assert_eq!(a, f(a));\n}\n"}),
		"C++": newTests("test/a_test.cpp", "TEST(Cart, Totals) {\nSHOP_SAME(total(), 1);\n}\n", sound),
		"Minitest": newTests("test/a_test.rb", "class ATest < Base\n  def test_it\n    trip 1\n  end\nend\n", sound,
			tree{"test/test_helper.rb": "class Base\n  def trip(a)\n    assert_equal a, f(a)\n  end\nend\n"}),
		"Supertest": newTests("a.test.js", inJest("await request(app).get('/').expect(200)"), sound),
	})
}

func TestReachIsKnownInEachLanguage(t *testing.T) {
	const fix, tested, untested = "fix: pad more codes", "no fix-without-test; testCoverage >= 5", "testCoverage <= 4"
	golang := func(count int) string { return "package codes\n\nfunc PadCode(n int) int {\n" + ifs(count) + "}\n" }
	java := func(count int) string {
		return "public class Codes {\npublic static int padCode(int n) {\n" + ifs(count) + "}\n}\n"
	}
	rust := func(count int) string { return "pub fn pad_code(n: i32) -> i32 {\n" + ifs(count) + "}\n" }
	script := func(count int) string { return "export function padCode(n) {\n" + ifs(count) + "}\n" }
	// expecting fixes a source, and changes what another file expects from WANT's 1 to 2.
	expecting := func(source string, code func(int) string, path, content string) story {
		return story{
			fix, tree{source: code(1), path: strings.ReplaceAll(content, "WANT", "1")},
			tree{source: code(2), path: strings.ReplaceAll(content, "WANT", "2")}, tested,
		}
	}
	adding := func(source, code, path, test string) story {
		return story{"Add codes", nil, tree{source: code, path: test}, untested}
	}
	tell(t, map[string]story{
		"another Go service": expecting("libs/codes/codes.go", golang, "services/api/api_test.go",
			"package api\n\nimport \"shop/libs/codes\"\n\nfunc TestIt(t *testing.T) {\nrequire.Equal(t, WANT, codes.PadCode(1))\n}\n"),
		"another Java module": expecting("core/src/main/java/Codes.java", java, "web/src/test/java/CartTest.java",
			inJUnit("assertEquals(WANT, Codes.padCode(1));")),
		"another crate": expecting("crates/core/src/lib.rs", rust, "crates/cli/tests/a.rs", inRust("assert_eq!(shop_core::pad_code(1), WANT);")),
		"a package by another name": expecting("packages/core/src/codes.ts", script, "packages/ui/a.test.ts",
			"import { padCode } from '@shop/runtime'\n"+inJest("expect(padCode(1)).toBe(WANT)")),
		"Jest's snapshot": expecting("src/codes.js", script, "src/__snapshots__/codes.test.js.snap", "exports[`pads`] = `WANT`;\n"),
		"insta":           expecting("src/lib.rs", rust, "src/snapshots/shop__pads.snap", "WANT\n"),
		"approved text":   expecting("src/main/java/Codes.java", java, "src/test/java/CodesTest.pads.approved.txt", "WANT\n"),
		"expected output": expecting("codes.go", golang, "tests/expected/pads.out", "WANT\n"),

		"only named in Jest": adding("src/codes.js", script(6), "src/codes.test.js",
			"import { padCode } from './codes'\n"+inJest("expect(padCode).toBeDefined()\nexpect(typeof padCode).toBe('function')")),
		"only named in Go":   adding("codes.go", golang(6), "codes_test.go", inGo("assert.NotNil(t, PadCode)")),
		"arithmetic in Go":   adding("codes.go", golang(6), "codes_test.go", inGo("if 1+1 != 2 {\nt.Fatal(\"wrong\")\n}")),
		"only named in Java": adding("src/main/java/Codes.java", java(6), "src/test/java/CodesTest.java", inJUnit("assertNotNull(Codes.class);")),
		"a list in Jest": adding("src/codes.js", script(6), "src/codes.test.js",
			"import { padCode } from './codes'\n"+inJest("const list = [1, 2]\nexpect(list.length).toBe(2)")),
		"a library in Python": adding("shop/billing.py", discountWith(6), "tests/test_billing.py",
			"import json\nfrom shop.billing import discount\n\n\ndef test_it():\n    assert json.dumps(1) == \"1\"\n"),
		"arithmetic in Rust": adding("src/lib.rs", rust(6), "tests/a.rs", "#[test]\nfn works() {\nassert_eq!(2 + 2, 4);\n}\n"),
	})
}

func TestTablesAndMessagesAreKnownInEachLanguage(t *testing.T) {
	goTest := func(name, in, want string) string {
		return fmt.Sprintf("func Test%s(t *testing.T) {\nif Slug(%q) != %q {\nt.Fatal(\"wrong\")\n}\n}\n", name, in, want)
	}
	javaTest := func(name, in, want string) string {
		return fmt.Sprintf("@Test\nvoid %s() {\nassertEquals(%q, slug(%q));\n}\n", name, want, in)
	}
	port := func(low, high string) string {
		return "package port\n\nfunc Check(p int) error {\nif p < 1 {\nreturn " + low + "\n}\nif p > 9 {\nreturn " + high + "\n}\nreturn nil\n}\n"
	}
	tell(t, map[string]story{
		"a Go table": {
			"Tidy slugs", tree{"a_test.go": "package a\n" + goTest("Upper", "AB", "ab") + goTest("Space", "a b", "a-b") + goTest("Empty", "", "")},
			tree{"a_test.go": "package a\nfunc TestSlug(t *testing.T) {\nfor _, c := range []struct{ in, want string }{\n" +
				"{\"AB\", \"ab\"},\n{\"a b\", \"a-b\"},\n{\"\", \"\"},\n} {\nif Slug(c.in) != c.want {\nt.Fatal(c.in)\n}\n}\n}\n"},
			"no deleted-test; testCoverage >= 6",
		},
		"JUnit's rows": {
			"Tidy slugs",
			tree{"src/test/SlugTest.java": "class SlugTest {\n" + javaTest("upper", "AB", "ab") + javaTest("space", "a b", "a-b") + "}\n"},
			tree{"src/test/SlugTest.java": "class SlugTest {\n@ParameterizedTest\n@CsvSource({\"AB, ab\", \"a b, a-b\"})\n" +
				"void slugs(String in, String want) {\nassertEquals(want, slug(in));\n}\n}\n"},
			"no deleted-test",
		},
		"a table that drops cases": {
			"Tidy slugs",
			tree{
				"test_a.py": "def test_upper():\n    assert slug(\"ABC\") == \"abc\"\n\n\ndef test_space():\n" +
					"    assert slug(\"a b\") == \"a-b\"\n\n\n" +
					"def test_accent():\n    assert slug(\"café\") == \"cafe\"\n",
			},
			tree{
				"test_a.py": "@pytest.mark.parametrize(\"given,want\", [(\"ABC\", \"abc\")])\ndef test_cases(given, want):\n" +
					"    assert slug(given) == want\n",
			},
			"finds deleted-test",
		},
		"errors of another make": {
			"Clarify port errors", tree{"port.go": port(`errors.New("low")`, `errors.New("high")`)},
			tree{"port.go": port(`fmt.Errorf("%d is low", p)`, `fmt.Errorf("%d is high", p)`), "port_test.go": inGo("require.Nil(t, Check(2))")},
			"no untested-error-path",
		},
	})
}
