package facts

import (
	"regexp"
	"strings"

	"quorum/backend/evaluation/syntax"
)

var (
	// Any identifier that holds "assert" is an assertion too.
	assertingCalls = setOf(`expect Expect expectTypeOf expectThat expectException expectExceptionMessage verify Verify fail Fail fail_unless
		raises warns deprecated_call should Should ShouldBe shouldBe shouldThrow refute is_expected REQUIRE CHECK XCTFail XCTUnwrap should_panic`)
	assertingPrefixes = []string{"EXPECT_", "REQUIRE_", "CHECK_", "BOOST_CHECK", "BOOST_REQUIRE", "must_", "wont_", "refute_"}
	// These are assertions as methods of a test's handle or of an assertion package: t.Fatal, require.Equal.
	handles          = setOf("t b f tb require is c qt rtest test")
	assertingMethods = regexp.MustCompile(`^\.(Error|Fatal|Fail|Equal|Not|No|Nil|True|False|Len|Contains|Empty|OK|Check|is\b|ok\b|equal|deepEqual|throws|true|false)`)
	tautology        = regexp.MustCompile(`(?i)^(self\.|\$this->|assert\.|xct)?(assert_?(true|that)?!?|expect(_true)?|true)\s*\(?\s*(t, )?(true|1)\s*\)?(\.to(be|equal)\((true|1)\)|\.to (eq|be)\W*true\)?)?;?$`)
	errorWords       = []string{"rror", "Throw", "throw", "THROW", "raise", "Raise", "xception", "reject", "panic", "Panic", "is_err", "unwrap_err", "Err(", "wantErr", "err == nil", ", err != nil", "catch", "(err)", "except"}
	raisingWords     = setOf("throw raise bail Errorf Err")
)

// asserts reports whether a line of test code checks something.
func asserts(code string) bool {
	for word, rest := range syntax.Words(code) {
		called := rest != "" && strings.ContainsRune("(.{<] ", rune(rest[0])) && !strings.HasPrefix(rest, " =") && !strings.HasPrefix(rest, " :=")
		if assertingCalls[word] && called || handles[word] && assertingMethods.MatchString(rest) || word == "expected" && strings.HasPrefix(code, "@") ||
			strings.Contains(word, "ssert") || strings.Contains(word, "ASSERT") || hasAnyPrefix(word, assertingPrefixes) {
			const longestTautology = 40
			return len(code) > longestTautology || !tautology.MatchString(code)
		}
	}
	return false
}

// expectsFailure reports whether a line of test code is about an error being raised.
func expectsFailure(code string) bool {
	if strings.Contains(code, "NoError") || strings.Contains(code, "AssertionError") || strings.Contains(code, "t.Error") || strings.Contains(code, " throws ") {
		return false
	}
	for _, word := range errorWords {
		if strings.Contains(code, word) {
			return true
		}
	}
	return false
}

// raises reports whether a line of source makes a new error. Passing one on is not a path of its own.
func raises(code string) bool {
	for word, rest := range syntax.Words(code) {
		if raisingWords[word] && strings.Contains(rest, "(") && !strings.Contains(rest, "err)") || word == "errors" && strings.HasPrefix(rest, ".New(") {
			return true
		}
	}
	return false
}

func hasAnyPrefix(word string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return false
}
