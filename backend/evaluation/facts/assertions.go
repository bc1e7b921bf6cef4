package facts

import (
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

// assertion is what a statement of test code checks.
type assertion int

const (
	noAssertion assertion = iota
	// tautology has the form of an assertion, and cannot fail.
	tautology
	// namedAssertion calls something that is named like an assertion, and may be the project's own: assertValid, EXPECT_SORTED.
	namedAssertion
	// libraryAssertion is one of a language or of a well-known test library.
	libraryAssertion
)

var (
	assertingCalls = setOf(`assert Assert ASSERT assertThat assert_that assert_eq assert_ne assert_type static_assert
		Assertions expect Expect EXPECT expects expectTypeOf expectType expectError expectThat expectLater expectException
		expectExceptionMessage expectOutputString is_expected verify Verify VerifyAll verifyAll verifyNoMoreInteractions
		verifyNoInteractions coVerify Received DidNotReceive MustHaveHappened fail Fail fail_unless flunk raises warns
		deprecated_call intercept should Should must refute Eventually Consistently REQUIRE CHECK XCTFail XCTUnwrap should_panic
		panic unreachable andExpect expectStatus satisfies waitForSelector waitForURL waitForFunction waitForElementToBeRemoved`)
	libraryPrefixes = strings.Fields(`assertEqual assertNot assertTrue assertFalse assertNull assertSame assertIs assertIn assertRaises
		assertThrows assertContains assert_equal assert_raise assert_match assert_nil assert_includes assert_not assert_called
		assert_response XCTAssert EXPECT_EQ EXPECT_TRUE ASSERT_EQ ASSERT_TRUE BOOST_CHECK BOOST_REQUIRE ExpectedException`)
	assertingPrefixes = strings.Fields("EXPECT_ REQUIRE_ CHECK_ must_ wont_ refute_ should_ verify_stub")
	// matcherPrefixes follow a value, as in "total shouldBe 2" and "total.ShouldBe(2)".
	matcherPrefixes = strings.Fields(`shouldBe shouldNot shouldEqual shouldThrow shouldContain shouldHave shouldMatch shouldReceive
		mustBe mustEqual ShouldBe ShouldNot ShouldContain ShouldThrow ShouldHave toMatchSnapshot toMatchInlineSnapshot`)
	// handles have assertions as their methods: t.Fatal, require.Equal.
	handles          = setOf("t b f tb require is c qt rtest test s suite g tt")
	assertingMethods = regex.New(`^\.(Error(f|Is|As|Contains)?\([^)]|Fatal|Fail|Equal|Not|No|Nil|True|False|Len\([^)]|` +
		`Contains\(t|Empty\([^)]|OK|Check|Require|` +
		`(is|ok|not|equal|same|match|like|regex|snapshot|deepEqual|strictEqual|notThrows|throws|throwsAsync|true|false|truthy|` +
		`falsy)\(|\w+\(t,)`)
	throwingQuery = regex.New(`^(?:(?:const|let|var)\b[^=]*=)?(?:await |` +
		`return )*(?:(?:\w+(?:\(.*\))?\.)?(?:get|find)(?:All)?By[A-Z]\w+\(|cy\.(?:get|contains)\()`)
	// throwingLookup is the same in Capybara, Selenium and Vue Test Utils, where it stands alone and nothing uses what it finds.
	throwingLookup = regex.New(`^(?:(?:page\.)?find(?:_(?:button|field|link))?\((?:""|:\w+,)[^()]*\)|` +
		`(?:(?:new )?WebDriverWait\(.*\)|\w*[wW]ait)\.[uU]ntil\(.*\)|\w*[wW]rapper\.get(?:Component)?\([^()]*\))$`)
	forbidsWarnings = regex.New(`^warnings\.(?:simplefilter|filterwarnings)\(["']error`)
	// waitsUntil is a wait that fails its test if the condition never holds.
	waitsUntil = regex.New(`^(?:\w+\.|wait_)until(?:[({ ]|$)`)
	shellCheck = regex.New(`^(?:! )?(?:\[\[? |test |diff |cmp |grep |exit [1-9])`)
)

// assertionIn says what a statement's code checks, and by which word.
func assertionIn(code string, language *syntax.Language) (assertion, string) {
	if language == syntax.Shell && shellCheck.MatchString(code) {
		return libraryAssertion, "test"
	}
	if language.Family == "JavaScript" && isThrowingQuery(code) {
		return libraryAssertion, "getBy"
	}
	if containsAny(code, []string{"find", "ntil(", "rapper.get"}) && throwingLookup.MatchString(code) {
		return libraryAssertion, "find"
	}
	if language == syntax.Ruby && strings.Contains(code, "until") && waitsUntil.MatchString(code) {
		return libraryAssertion, "until"
	}
	found, by := noAssertion, ""
	for word, rest := range syntax.Words(code) {
		kind := assertionBy(word, rest)
		if language == syntax.Ruby && isOperatorMatcher(word, rest) {
			kind = libraryAssertion
		}
		// Rust's expect unwraps a value, and says nothing of what the value is.
		if kind > found && (word != "expect" || language != syntax.Rust) {
			found, by = kind, word
		}
	}
	return found, by
}

func assertionBy(word, rest string) assertion {
	if rest != "" && strings.IndexByte("=,);", rest[0]) >= 0 || strings.HasPrefix(rest, ":=") {
		return noAssertion // a variable
	}
	switch {
	case assertingCalls[word] && (rest != "" || word == "fail" || word == "verify"):
		return libraryAssertion
	case handles[word] && strings.HasPrefix(rest, ".") && assertingMethods.MatchString(rest):
		return libraryAssertion
	case len(word) < len("must_be"):
		return noAssertion
	case hasAnyPrefix(word, libraryPrefixes) || hasAnyPrefix(word, matcherPrefixes):
		return libraryAssertion
	case strings.Contains(word, "ssert") || strings.Contains(word, "ASSERT") || hasAnyPrefix(word, assertingPrefixes):
		return namedAssertion
	}
	return noAssertion
}

// isOperatorMatcher knows RSpec's "total.should == 2" and "name.should =~ /a/".
func isOperatorMatcher(word, rest string) bool {
	return (word == "should" || word == "should_not") && hasAnyPrefix(rest, []string{"==", "=~"})
}

// isThrowingQuery knows the queries that fail when nothing matches. Playwright's, on a page, only describe what to look for.
func isThrowingQuery(code string) bool {
	return (strings.Contains(code, "By") || strings.HasPrefix(code, "cy.")) && !strings.Contains(code, "page.") &&
		throwingQuery.MatchString(code)
}

// readAssertion is assertionIn for a whole statement, which also shows whether the assertion can fail.
func readAssertion(statement *syntax.Statement, language *syntax.Language) (assertion, string) {
	if language == syntax.Python && strings.HasPrefix(statement.Code, "warnings.") && forbidsWarnings.MatchString(statement.Text) {
		return libraryAssertion, "warnings"
	}
	kind, word := assertionIn(statement.Code, language)
	if kind != noAssertion && (isTautology(statement) || lacksMatcher(statement, language)) {
		return tautology, word
	}
	return kind, word
}

var (
	comparesPlainly = regex.New(`^(?:self\.|\$this->|\w*[aA]ssert\w*\.|require\.|t\.)?` +
		`(?:(?i:(?:xct)?assert_?(?:eq|equals?|same)?!?|expect_eq|(?:are|strict|deep)?equal|is)[( ](?:t,)?([\w."']+)(?:,|===?)([\w."']+)\)?|` +
		`(?:expect|assertThat)\(([\w."']+)\)\.(?:toBe|toEqual|toStrictEqual|isEqualTo|to\.equal|to eq|to be)[( ]([\w."']+)\)?)$`)
	assertsTruth = regex.New(`(?i)^(?:self\.|\$this->|assert\w*\.|require\.|t\.|xct)?(?:assert_?(?:true|that)?!?|` +
		`expect(?:_true)?|(?:is)?true|ok)` +
		`[( ](?:t,)?(?:true|1)(?:,"")?\)?(?:\.(?:toBeTruthy|isTrue)\(\))?$`)
)

func isTautology(statement *syntax.Statement) bool {
	const longest = 64
	code := statement.Code
	if len(code) > longest || statement.Size() > 0 {
		return false
	}
	if (strings.Contains(code, "rue") || strings.Contains(code, "1")) && assertsTruth.MatchString(code) {
		return true
	}
	if !repeatsItsLastWord(statement.Text) {
		return false
	}
	sides := comparesPlainly.FindStringSubmatch(statement.Text)
	return sides != nil && sides[1] == sides[2] && sides[3] == sides[4]
}

// lacksMatcher is true for expect(total) or assertThat(total) with nothing after it.
func lacksMatcher(statement *syntax.Statement, language *syntax.Language) bool {
	keyword := statement.Keyword()
	needsMatcher := keyword == "expect" && language.Family == "JavaScript" || keyword == "assertThat" && language == syntax.Java
	if !needsMatcher {
		return false
	}
	argument := statement.Operand()
	return len(argument.Code) == len(statement.Code)-len(keyword+"()") && len(argument.Split(',')) == 1
}

// repeatsItsLastWord spares most assertions the search for two equal sides.
func repeatsItsLastWord(code string) bool {
	last := ""
	for word := range syntax.Words(code) {
		last = word
	}
	return strings.Count(code, last) > 1
}

var existenceCheck = regex.New(`^(?:assert (?:[\w.]+(?: is not None)?|callable\([\w.]+\)|hasattr\([\w.]+,""\)|` +
	`[\w.]+\.__(?:name|doc)__.*|inspect\.is\w+\([\w.]+\))|` +
	`(?:self\.|\$this->|Assert\.|assert\.|require\.)?(?:assert_?)?(?i:(?:is)?_?not_?(?:none|null|nil))[( ](?:t,)?[\w.]+\)?|` +
	`(?:self\.)?assertTrue\((?:callable|hasattr)\([^()]*\)\)|` +
	`expect\((?:typeof [\w.]+\).*|[\w.]+\)\.(?:toBeDefined\(\)|toBeTruthy\(\)|toBeInstanceOf\(Function\)|` +
	`not\.toBe(?:Null|Undefined)\(\)|to respond_to.*))|` +
	`_=[\w.]+)$`)

// onlyNames reports whether a statement merely checks that a name exists, which runs none of its code.
func onlyNames(code string) bool {
	const longest = 80
	hinted := strings.Contains(code, "ssert") || hasAnyPrefix(code, []string{"expect(", "require.", "_="})
	return hinted && len(code) <= longest && existenceCheck.MatchString(code)
}

var (
	failureWords = strings.Fields(`rror Throw throw THROW raise Raise xception reject panic Panic is_err unwrap_err expect_err Err(
		wantErr wantsErr expectErr expectedErr errMsg err==nil catch except Fail fails assert_err intercept[`)
	// The first pair keeps testify's assert.Error from being taken for t.Error.
	notFailure = strings.NewReplacer(
		"assert.Error",
		"Error",
		"NoError",
		"",
		"AssertionError",
		"",
		"t.Error",
		"",
		"throws ",
		"",
		"not.toThrow",
		"",
		"DoesNotThrow",
		"",
		"not_to raise_error",
		"",
		")error",
		"",
		",error)",
		"",
	)
	failingStatus = regex.New(`\b[45]\d\d\b|Status(?:Bad|NotFound|Forbidden|Unauth)`)
)

// expectsFailure reports whether some test code is about an error being raised.
func expectsFailure(code string) bool {
	if containsAny(code, failureWords) && containsAny(notFailure.Replace(code), failureWords) {
		return true
	}
	return strings.Contains(code, "tatus") && failingStatus.MatchString(code)
}

func expectsWarning(code string) bool {
	return strings.Contains(strings.ToLower(code), "warn") || strings.Contains(code, "deprecated")
}

func hasAnyPrefix(word string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(word, prefix) })
}
