package closeread

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
)

// steps are the kinds of check that a pipeline runs. Any line that the change writes with one of a kind's words may be its replacement.
var steps = []struct {
	command *regex.Regex
	words   set
}{
	{loose(testCommand), setOf(`test tests spec check verify pytest tox nox jest vitest mocha rspec phpunit ctest gotestsum unittest
		nextest cypress coverage`)},
	{loose(lintCommand), setOf(`lint eslint staticcheck flake8 pylint mypy pyright ruff rubocop phpstan psalm shellcheck tsc clippy
		vet typecheck biome oxlint check`)},
	{loose(scanCommand), setOf("codeql gosec govulncheck bandit brakeman trivy snyk semgrep gitleaks audit")},
}

var (
	notRun = loose(`^(?:- )?(?:name|id|key|if|path|description|needs|env|image):|install|\badd\b|\bget\b|--version|:$|^\w+=\S+$|
		^(?:paths|branches)`)
	delegates = loose(`uses: \S*\.ya?ml|^include:|^extends:|\bmake\s|\bjust\s|scripts?/|\.sh\b|pre-commit`)
)

// removedSteps finds a check that no pipeline runs any more.
func removedSteps(r *reading) []spot {
	var spots []spot
	for _, step := range steps {
		for _, file := range r.files {
			if !file.is(pipeline) {
				continue
			}
			for _, p := range file.before.pieces {
				if !step.words.occursIn(p.text) || notRun.MatchString(p.text) {
					continue
				}
				command := lo.FirstOrEmpty(step.command.FindStringSubmatch(p.text))
				if command != "" && !r.replacesStep(step.command, step.words) && !r.somePipelineRuns(command) {
					message := quote(command) + " is removed from " + text.FileName(file.Path) + ", and no other pipeline runs it"
					spots = append(spots, p.spot(message))
				}
			}
		}
	}
	return spots
}

func (r *reading) replacesStep(command *regex.Regex, kind set) bool {
	return slices.ContainsFunc(r.files, func(file *editedFile) bool {
		return file.is(pipeline|script) && slices.ContainsFunc(file.after.pieces, func(p *piece) bool {
			isCommand := !notRun.MatchString(p.text) && !strings.Contains(p.text, "echo ")
			return command.MatchString(p.text) || isCommand && kind.occursIn(p.text) || delegates.MatchString(p.text)
		})
	})
}

func (r *reading) somePipelineRuns(command string) bool {
	const mostFiles = 40
	pipelines := r.FindPaths(func(folder, name string) bool { return isPipeline(folder + "/" + name) })
	for _, file := range pipelines[:min(len(pipelines), mostFiles)] {
		content := r.ReadText(file)
		if content != nil && slices.ContainsFunc(content.Lines, func(line string) bool {
			line = strings.TrimSpace(line)
			return strings.Contains(line, command) && !strings.HasPrefix(line, "#") && !notRun.MatchString(line)
		}) {
			return true
		}
	}
	return false
}
