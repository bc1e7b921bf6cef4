package facts

import "testing"

func TestTestsAreMatchedToTheirSource(t *testing.T) {
	const source, test = "services/shop/src/price.py", "def test_it():\n    assert run()\n"
	old := files{source: "def price(n):\n    return 0\n"}
	for path, want := range map[string]Match{
		"services/shop/tests/test_price.py": Direct, "services/shop/tests/test_other.py": Nearby,
		"services/mail/tests/test_price.py": Unmatched, "services/shop/web/price.test.js": Unmatched,
	} {
		if got := read("", old, files{source: "def price(n):\n    return n\n", path: test}).Tests.Subjects[0].Match; got != want {
			t.Errorf("%s: match %d, want %d", path, got, want)
		}
	}
	inline := "fn price() -> i32 {\n    1\n}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn one() {\n        assert_eq!(1, " +
		"price());\n    }\n}\n"
	if tests := read("", nil, files{"src/lib.rs": inline}).Tests; tests.Subjects[0].Match != Direct || tests.Cases[0].Assertions != 1 {
		t.Errorf("tests = %+v", tests)
	}
	before := files{"a.py": "def a(x):\n    return x + 1\n"}
	for after, want := range map[string]int{"def a(n):\n    return n + 1\n": 0, "def a(n):\n    return n + 2\n": 1} {
		if got := read("Rename x", before, files{"a.py": after}).Tests.LogicLines(); got != want {
			t.Errorf("%q has %d lines of logic", after, got)
		}
	}
	reworded := read("", files{"a.py": "def a():\n    log(\"it is redy\")\n"},
		files{"a.py": "VERSION = 2\ndef a():\n    log(\"it is ready\")\n"})
	if subjects := reworded.Tests.Subjects; len(subjects) != 0 {
		t.Errorf("a message and a constant need a test: %+v", subjects)
	}
}
