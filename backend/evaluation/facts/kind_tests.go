package facts

import (
	"path"
	"slices"
	"strings"

	"quorum/backend/base/regex"
	"quorum/backend/evaluation/syntax"
)

var (
	testFolders = setOf(
		`test tests __tests__ spec specs testsuite e2e cypress androidtest integrationtest runtime-tests runtime_tests __mocks__
		unittest unittests integration_test integration_tests integration-test integration-tests e2e-tests test_driver fuzz_targets`,
	)
	testDataFolders = setOf("testdata fixtures __fixtures__ _fixture _fixtures _testdata test-data test_data")
	// testSupportFolders hold what only tests use.
	testSupportFolders = setOf(`testutil testutils test_util test_utils test-utils testhelper testhelpers test_helpers test-helpers testsupport
		test_support test-support testfixtures test_fixtures test-fixtures testvectors test_vectors test-vectors mocks fakes`)
	inputFolders = setOf("data resources samples inputs expected corpus")
	suiteFolders = setOf("integration e2e acceptance functional regression")
	// commandFolders hold a program's subcommands, of which "test" can be one.
	commandFolders = setOf("cmd command commands subcommands")

	testName = regex.New(
		`^(test_.*\.\w+|conftest\.py|tests?\.py|tests\.rs|.*\.bats|.*[._-](test|tests|spec|unittest)\.\w+|.*\.(cy|e2e)\.[jt]sx?|` +
			`.*(\w(Test|Tests|TestCase|Spec)|[a-z0-9]IT)\.(java|kt|cs|swift|php|scala|groovy|cpp))$`,
	)
	testSupportName = regex.New(`^(?:test[_-]?(?:util|helper|support)s?|setup[_-]?tests?|mock_\w+|.+[._]mocks?|` +
		`(?:re)?(?:gen|generate|make|create|update)[_-]?(?:\w+[_-])?(?:fixtures?|test[_-]?(?:data|vectors?|cases)|goldens?))\.\w+$`)

	testFrameworks = []string{
		"org.junit",
		"org.testng",
		"kotlin.test",
		"io.kotest",
		"org.scalatest",
		"import XCTest",
		"using Xunit",
		"NUnit.Framework",
		"gtest/gtest.h",
		"import pytest",
		"import unittest",
		"vitest",
		"@jest/globals",
		"@playwright/test",
		"node:test",
		"package:test/",
		"flutter_test",
		`PHPUnit\`,
	}
	declaresTest = regex.New(`(?m)^\s*(?:@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test)\b|#\[(?:\w+::)?test\]|TEST(?:_[FP])?\(|` +
		`(?:async |public )?(?:def|func|function) test|(?:describe|it|test|testWidgets)[ (]['"` + "`" + `]|RSpec\.|.*" in \{)`)
)

// isTestCode reports whether a program is a test or serves tests alone.
func (s *fileToClassify) isTestCode() bool {
	switch {
	case s.isNamedAsTest():
		return true
	case s.isInTestFolder():
		return !strings.Contains(s.name, ".config.") || s.declaresTests()
	case containsAny(s.name, []string{"test", "mock", "fixture", "golden"}) && testSupportName.MatchString(s.name):
		return true
	case s.servesTests():
		return true
	}
	hasFramework := s.language != syntax.Go && s.language != syntax.Rust && containsAny(s.head(), testFrameworks)
	return (hasFramework || strings.TrimSuffix(s.name, s.extension) == "test") && s.declaresTests()
}

var (
	generatorName = regex.New(`^(?:re)?(?:gen|generate|make|create|update)[_-]`)
	testDataPath  = regex.New(`["'/](?:tests?/(?:data|vectors|fixtures|resources)|testdata|test_vectors|__fixtures__)[/"']`)
)

// servesTests knows a generator of test data by where it writes, and a factory of test objects by its library.
func (s *fileToClassify) servesTests() bool {
	if s.name == "factories.py" {
		return containsAny(s.head(), []string{"import factory", "from factory"})
	}
	return strings.IndexAny(s.name, "rgmcu") == 0 && generatorName.MatchString(s.name) && !shippedFolders.hasAny(s.folders) &&
		testDataPath.MatchString(s.content.Text)
}

func (s *fileToClassify) declaresTests() bool { return declaresTest.MatchString(s.content.Text) }

// lacksTests is true only if the whole file is known, and neither declares a test nor imports a framework for them.
func (s *fileToClassify) lacksTests() bool {
	return s.isWhole() && !containsAny(s.head(), testFrameworks) && !strings.Contains(s.content.Text, "ssert") && !s.declaresTests()
}

func (s *fileToClassify) isNamedAsTest() bool {
	name := path.Base(s.path)
	if s.language == syntax.Go {
		return strings.HasSuffix(name, "_test.go")
	}
	mayBe := containsAny(s.name, []string{"test", "spec", "it.", ".cy.", ".e2e.", ".bats"})
	if !mayBe || !testName.MatchString(name) {
		return false
	}
	// A PodSpec is a specification, and an ABTest among the product's classes is a feature.
	isSpecification := strings.Contains(name, "Spec.") || strings.Contains(name, "_spec.") && s.language != syntax.Ruby
	isAmongProduct := s.isInMainSourceSet(len(s.folders)) || s.folders[0] == "app" && s.language.Family != "JavaScript"
	return !isSpecification && !isAmongProduct || !s.lacksTests()
}

// isInMainSourceSet reports whether Maven's and Gradle's src/main is among the folders before an index.
func (s *fileToClassify) isInMainSourceSet(before int) bool {
	main := slices.Index(s.folders[:before], "main")
	return main > 0 && s.folders[main-1] == "src"
}

func (s *fileToClassify) isInTestFolder() bool {
	for i, folder := range s.folders {
		switch {
		case testSupportFolders[folder]:
			return true
		case testFolders[folder]:
			if !s.isProductPackage(i) {
				return true
			}
		case strings.HasSuffix(folder, "test") || strings.HasSuffix(folder, "tests"):
			// Shop.Tests is a test project, src/jvmTest a source set, and shoptest/integration a suite.
			written := s.folderPath(i)
			holdsSuite := i+1 < len(s.folders) && suiteFolders[s.folders[i+1]]
			if holdsSuite || strings.HasSuffix(written, "Tests") || strings.HasSuffix(written, ".Test") ||
				strings.HasSuffix(written, "Test") && i > 0 && s.folders[i-1] == "src" && s.language.Family == "JVM" {
				return true
			}
		}
	}
	return false
}

// isInputOfTests is true for a file under tests/data or the like. A formatter's or a compiler's inputs are programs too.
func (s *fileToClassify) isInputOfTests() bool {
	for i, folder := range s.folders[1:] {
		if inputFolders[folder] && testFolders[s.folders[i]] && !s.isProductPackage(i) {
			return !testName.MatchString(path.Base(s.path))
		}
	}
	return false
}

// isProductPackage reports whether the folder at an index only shares its name with those of tests.
func (s *fileToClassify) isProductPackage(index int) bool {
	isSpec := strings.HasPrefix(s.folders[index], "spec")
	if !s.isProgram() {
		return isSpec && (s.extension == ".proto" || strings.HasPrefix(s.name, "openapi") || strings.HasPrefix(s.name, "swagger"))
	}
	// Only these languages keep their tests in "spec", and then at the root of a project.
	keepsSpecs := s.language == syntax.Ruby ||
		(s.language.Family == "JavaScript" || s.language == syntax.PHP) && !shippedFolders.hasAny(s.folders[:index])
	misleads := isSpec && !keepsSpecs || s.isInMainSourceSet(index) ||
		index > 0 && commandFolders[s.folders[index-1]] && s.folders[index] == "test"
	return misleads && s.lacksTests()
}

// isAboutFixtures reports whether "fixtures" is one of the product's subjects, as it is for a sport.
func (s *fileToClassify) isAboutFixtures() bool {
	index := slices.Index(s.folders, "fixtures")
	return index > 1 && featureFolders[s.folders[index-1]] && shippedFolders[s.folders[index-2]] && !s.isInTestFolder() &&
		s.isProgram() && branchLine.MatchString(s.content.Text)
}
