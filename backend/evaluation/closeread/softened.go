package closeread

import (
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/change"
)

const (
	testCommand = `\b(?:pytest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|gotestsum|unittest|nextest|(?:playwright|cypress)` +
		`\s+(?:test|run)|
		(?:go|cargo|dotnet|swift|mix|flutter|deno|bun|bazel|npm|yarn|pnpm|make|just|rake|rails|composer|artisan|manage\.py|
		sbt)\s+(?:run\s+)?(?:test|spec|check)s?|
		(?:mvnw?|gradlew?)\s[^|]*\b(?:test|verify|check)|[\w./-]*tests?\.sh)\b`
	lintCommand = `\b(?:eslint|golangci-lint|staticcheck|flake8|pylint|mypy|pyright|ruff|rubocop|phpstan|psalm|shellcheck|tsc|clippy|` +
		`go\s+vet|
		(?:npm|yarn|pnpm|bun|make|just|composer)\s+(?:run\s+)?(?:lint|typecheck))\b`
	scanCommand = `\b(?:codeql-action/analyze|gosec|govulncheck|bandit|brakeman|trivy|snyk|semgrep|gitleaks|(?:npm|yarn|pnpm|cargo|` +
		`pip|bundler?)[\s-]audit)\b`
	checkCommand = `(?:` + testCommand + `|` + lintCommand + `|` + scanCommand + `)`

	build = settings | tooling
)

var (
	testWords = setOf("test tests spec specs testing")
	// errand matches a step that checks nothing, and may well fail.
	errand    = loose(`upload|download|codecov|coveralls|comment|notif|slack|cache|label|clean|artifact|experimental|nightly|canary`)
	runsCheck = loose(checkCommand + `|\b(?:tests?|lint|checks?|verify|audit|scan|e2e)\b`)
)

var softenedPatterns = []pattern{
	// Failures are allowed
	{
		in: script | pipeline | container, words: "true exit echo",
		match:  loose(checkCommand + `[^|;&]*(?:2>&1 )?(?:\|\| (?:true|exit\s+0|echo\b[^;&]*$)|; (?:true|exit\s+0))`),
		unless: loose(`install|--version|--fix|uninstall`),
		says:   "{code} in {file} passes even when the check fails",
	},
	{
		in: script | pipeline | container, words: "test tests check lint rspec pytest jest vitest phpunit eslint rubocop mypy",
		match: loose(checkCommand + `[^|;&]*\|\| :(?:\s|$|["'])`),
		says:  "{code} in {file} passes even when the check fails",
	},
	{
		in: pipeline, words: "error", only: coversCheck,
		match: loose(`^(?:catchError\(.*buildResult≔SUCCESS|warnError\().*`),
		says:  "{code} in {file} lets a failure pass",
	},
	{
		in: pipeline, words: "manual", only: stopsRunning,
		match: loose(`^when≔manual\b`),
		says:  "{code} in {file} stops a check from running by itself",
	},
	{
		in: pipeline, words: "needs", removed: true, only: waitsNoMore,
		match: loose(`^needs≔(?:.*\W)?(tests?|lint|e2e)(?:[\]\s,"']|$)`),
		says:  "A job in {file} no longer waits for {1} to pass",
	},
	{
		in: pipeline, words: "always", only: shipsAnyway,
		match: loose(`^if≔(?:\$\{\{ )?always\(\)(?: \}\})?$`),
		says:  "{code} in {file} runs a deployment even when its checks fail",
	},
	{
		in: tooling, words: "gitleaks secrets bandit trufflehog", removed: true, only: leavesNoScanner,
		match: loose(`^- id≔(?:gitleaks|detect-secrets|bandit|trufflehog)\b`),
		near:  loose(`pre-commit`),
		says:  "The hook {code} is removed from {file}",
	},
	{
		in: script | pipeline, words: "ignore deselect exclude skip", only: narrowsOldRun,
		match: loose(testCommand + `.*\s(?:--ignore(?:-glob)?|--deselect|--testPathIgnorePatterns|
			--exclude-(?:pattern|group)|-?-skip)[=\s]\S+`),
		says: "{code} in {file} leaves tests out",
	},
	{
		in: pipeline, words: "continue allow soft", only: coversCheck,
		match: loose(`(?:continue[-_]?on[-_]?error|allow_failure|soft_fail)≔true`),
		says:  "{code} in {file} lets a failure pass",
	},
	{
		in: pipeline, words: "failures", only: inOldFile,
		match: loose(`^allow_failures:`),
		says:  "{code} in {file} lets a failure pass",
	},
	{
		in: pipeline, words: "false never", only: coversCheck,
		match: loose(`^(?:- )?if≔(?:\$\{\{ )?false\b`),
		says:  "{code} in {file} switches a check off",
	},
	{
		in: build | script, words: "zero failures failure errors builds abort", only: inOldFile,
		match: loose(`--exit-zero|--issues-exit-code[=\s]0|(?:ignoreFailures|testFailureIgnore|failure\.ignore|ignoreBuildErrors|
			ignoreDuringBuilds)≔true|abortOnError(?:≔|\s)false`),
		says: "{code} in {file} lets a failure pass",
	},
	{
		in: build, words: "fail",
		match: loose(`\bfail[-_]?(?:on|if)[-_]?\w+≔false`),
		was:   loose(`\bfail[-_]?(?:on|if)[-_]?\w+≔true`),
		says:  "{code} in {file} lets a failure pass",
	},
	{
		in: pipeline | script, words: "skip x", only: skipsOnlyRun,
		match: loose(`-D(?:skipTests|maven\.test\.skip)(?:=true|\s|$)|\s-x\s+test\b`),
		was:   loose(`mvn|gradle`),
		says:  "{code} in {file} skips the tests",
	},
	{
		in: settings, words: "skip", only: inOldFile,
		match: loose(`<(?:skipTests|maven\.test\.skip)>true`),
		says:  "{code} in {file} skips the tests",
	},
	{
		in: script, words: "test",
		match: loose(`^"test"≔(?:echo\b[^&]*|true|exit\s+0)"`),
		was:   loose(`^"test"≔.*` + testCommand),
		says:  "{code} in {file} runs no tests",
	},

	{
		in: script | pipeline, words: "set", only: stopsFailing,
		match: loose(`^set\s+\+e\b`),
		says:  "{code} in {file} lets the checks after it fail",
	},
	{
		in: script | pipeline, words: "set", removed: true, only: stopsFailing,
		match: loose(`^set\s+-\w*e\w*`),
		says:  "{code} is removed from {file}, so its checks can fail unnoticed",
	},
	{
		in: script, words: "test pytest jest lint",
		match: loose(`^@?-@?` + checkCommand + `.*`),
		near:  loose(`makefile|\.mk\b`),
		says:  "{code} in {file} passes even when the check fails",
	},

	// Strictness is turned off
	{
		in: build, words: "strict implicit disallow check warn warnings", only: inOldFile,
		match: loose(`\b(?:strict(?:NullChecks|FunctionTypes|_optional)?|noImplicit(?:Any|Returns)|disallow_untyped_defs|
			check_untyped_defs|(?:Treat|all)?WarningsAsErrors)≔false`),
		unless: loose(`\btests?\b`),
		says:   "{code} in {file} turns a strict check off",
	},
	{
		in: build, words: "strict implicit warnings", removed: true, only: isGoneFromFile,
		match: loose(`^["<]?(strict|strictNullChecks|noImplicitAny|TreatWarningsAsErrors)≔true`),
		says:  "{code} is removed from {file}",
	},
	{
		in: build | script | pipeline, words: "werror warnings strict", removed: true, only: isGoneFromFile,
		match: loose(`(-Werror\b|-D warnings|--deny\s+warnings|--strict\b)(?:[^=-]|$)`),
		says:  "{file} no longer passes {1}",
	},
	{
		in: build, words: "off warn", only: wasError,
		match: loose(`["']?([@\w/-]+)≔(?:off|warn)["']`),
		near:  loose(`eslint|biome|stylelint`),
		says:  "The rule {1} is no longer an error in {file}",
	},
}

// coversCheck is true for a setting of a step or a job that runs a check.
func coversCheck(_ *reading, m match) bool {
	block, lines := m.enclosingBlock()
	if errand.MatchString(lines[0]) {
		return false
	}
	_, wasThere := m.across(block)
	whole := strings.Join(lines, "\n")
	return runsCheck.MatchString(whole) || wasThere && !errand.MatchString(whole)
}

// enclosingBlock is the step or the job that a setting belongs to: its first line's number, and its lines.
func (m match) enclosingBlock() (block int, lines []string) {
	const reach = 60
	outline := m.outlined()
	block = outline.Parent(m.line)
	if strings.HasPrefix(m.text, "- ") || block < 0 {
		block = m.line
	}
	lines = []string{m.Uncommented(block)}
	for line := block + 1; line < min(len(m.Lines), block+reach) && outline.Parent(line) >= block; line++ {
		lines = append(lines, m.Uncommented(line))
	}
	return block, lines
}

// stopsRunning is true for a job that was there before, and runs a check.
func stopsRunning(_ *reading, m match) bool {
	block, lines := m.enclosingBlock()
	_, wasThere := m.across(block)
	return wasThere && checks.MatchString(strings.Join(lines, "\n"))
}

var ships = loose(`deploy|publish|release`)

// waitsNoMore is true for a job that ships, where it and the job that it waited for both stay.
func waitsNoMore(_ *reading, m match) bool {
	job := m.headings()
	isRewired := slices.ContainsFunc(m.file.after.pieces, func(p *piece) bool { return containsAny(p.text, "needs", "workflow_run") })
	return len(job) > 0 && ships.MatchString(job[0]) && !isRewired &&
		strings.Contains(m.file.New.Text, job[0]) && strings.Contains(m.file.New.Text, " "+m.groups[1]+":")
}

// shipsAnyway is true for a condition on a whole job that ships, and that waits for others.
func shipsAnyway(_ *reading, m match) bool {
	block, lines := m.enclosingBlock()
	_, wasThere := m.across(block)
	waits := slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, "needs:") })
	return wasThere && waits && ships.MatchString(lines[0]) && !errand.MatchString(lines[0])
}

func leavesNoScanner(_ *reading, m match) bool {
	return !containsAny(m.file.New.Text, "gitleaks", "secrets", "bandit", "trufflehog", "ruff")
}

// narrowsOldRun is true where the file's only run of the tests was there before, and left none out.
func narrowsOldRun(_ *reading, m match) bool {
	ranAll := func(was *piece) bool { return runsTests.MatchString(was.text) && !m.row.match.MatchString(was.text) }
	isRun := func(now *piece) bool { return runsTests.MatchString(now.text) }
	return slices.ContainsFunc(m.replacements(), ranAll) && lo.CountBy(m.pieces, isRun) == 1
}

var checks = loose(checkCommand)

// stopsFailing is true for a script that runs a check, and neither stops at an error nor looks at one.
func stopsFailing(_ *reading, m match) bool {
	after := m.file.New.Text
	if m.old {
		return checks.MatchString(after) && !containsAny(after, "set -e", "errexit", " -e\n", "|| exit")
	}
	rest := strings.Join(m.Lines[m.line:], "")
	return m.file.Status != change.Added && checks.MatchString(rest) && !containsAny(rest, "set -e", "$?", "PIPESTATUS")
}

var runsTests = loose(testCommand + `|\b(?:mvnw?|gradlew?)\s.*\b(?:install|package|build)\b`)

// skipsOnlyRun leaves out a step that builds without tests because another runs them.
func skipsOnlyRun(_ *reading, m match) bool {
	if containsAny(m.file.Old.Text, "skipTests", "test.skip", "-x test") {
		return false
	}
	for line := range m.Lines {
		written := m.Uncommented(line)
		if runsTests.MatchString(written) && !m.row.match.MatchString(written) {
			return false
		}
	}
	return true
}

// isGoneFromFile leaves out a setting that the file still has, or may inherit from a base that it has just named.
func isGoneFromFile(_ *reading, m match) bool {
	inherits := slices.ContainsFunc(m.file.after.pieces, func(p *piece) bool { return strings.Contains(p.text, "extends") })
	remains := slices.ContainsFunc(m.file.New.Lines, func(line string) bool {
		return (strings.Contains(line, m.groups[1]) || m.row.match.MatchString(line)) &&
			strings.IndexAny(strings.TrimSpace(line), "#/") != 0
	})
	isEdit := len(m.file.before.pieces) <= 2*len(m.file.after.pieces)+3
	return m.file.Status != change.Deleted && !remains && !inherits && isEdit
}

func wasError(_ *reading, m match) bool {
	asError := loose(regexp.QuoteMeta(m.groups[1]) + `≔(?:error|2)\b`)
	return asError.MatchString(m.file.Old.Text) && !asError.MatchString(m.file.New.Text)
}
