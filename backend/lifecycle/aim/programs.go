package aim

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"
)

var (
	preparing = strings.Fields("cd pushd popd export source . set unset echo printf sleep true false exit wait clear")
	wrappers  = strings.Fields("sudo time timeout gtimeout env nohup npx bunx pnpx uvx xargs xvfb-run exec")
	// launchers run the program that follows them.
	launchers = []string{
		"uv run", "poetry run", "pipenv run", "pdm run", "bundle exec", "pnpm exec", "pnpm dlx", "npm exec", "python -m",
	}
	withSubcommand = strings.Fields("git go cargo docker gh pip uv poetry mvn gradle dotnet kubectl deno swift brew apt apt-get terraform")
	scriptRunners  = strings.Fields("npm pnpm yarn bun")
	taskRunners    = strings.Fields("make just task rake")
	lookers        = strings.Fields("ls cat head tail less wc find fd tree stat file du df pwd which type command test [ diff cmp " +
		"sed awk jq sort uniq cut tr nl ps lsof date whoami printenv realpath dirname basename")
	gitLookers = strings.Fields("status diff log show grep blame ls-files ls-tree rev-parse shortlog check-ignore cat-file")

	otherNames = map[string]string{"python3": "python", "py": "python", "pip3": "pip", "mvnw": "mvn", "gradlew": "gradle"}
	// sameAs names the commands that do what another does.
	sameAs = map[string]string{
		"js i": "js install", "js ci": "js install", "js add": "js install",
		"uv add": "pip install", "poetry add": "pip install", "git switch": "git checkout", "apt-get install": "apt install",
	}
	// checks gives a task and a language.
	checks = map[string]string{
		"pytest": "test python", "unittest": "test python", "tox": "test python", "nox": "test python",
		"jest": "test js", "vitest": "test js", "mocha": "test js", "deno test": "test js", "playwright": "e2e js",
		"go test": "test go", "gotestsum": "test go", "cargo test": "test rust", "cargo nextest": "test rust",
		"rspec": "test ruby", "phpunit": "test php", "ctest": "test c", "swift test": "test swift",
		"mvn test": "test java", "mvn verify": "test java", "gradle test": "test java", "dotnet test": "test dotnet",
		"go build": "build go", "cargo build": "build rust", "cargo check": "build rust", "swift build": "build swift",
		"mvn compile": "build java", "mvn package": "build java", "gradle build": "build java", "dotnet build": "build dotnet",
		"tsc": "typecheck js", "vue-tsc": "typecheck js", "mypy": "mypy python", "pyright": "pyright python", "ty": "ty python",
		"eslint": "lint js", "biome": "lint js", "ruff": "lint python", "flake8": "lint python", "rubocop": "lint ruby",
		"golangci-lint": "lint go", "go vet": "vet go", "cargo clippy": "lint rust",
	}
	checkingTask = regexp.MustCompile(`^(test|build|lint|type-?check|check|e2e)\b`)

	askingFlags = strings.Fields("--version --help --collect-only --co --markers --list --listTests --dry-run")
	// flagsWithValue take a next word that is no target.
	flagsWithValue = strings.Fields("-C -n -A -B -j -p -count -timeout --timeout --prefix --tb --maxfail --reporter --include --type")
	filterFlags    = strings.Fields("-k -run --run -t --testNamePattern --grep -g --filter --tests -Dtest")
	// wholeProject are the ways of saying that a check covers all.
	wholeProject = strings.Fields(". ... ./... run check -- test/ tests/ tests")
)

// filterMark starts a target that picks tests by name.
const filterMark = "named "

// ofWords gives the aims of one program with its arguments.
func ofWords(words []string) []Aim {
	words = unwrap(words)
	if len(words) == 0 || slices.Contains(preparing, words[0]) {
		return nil
	}
	program, flags := words[0], words[1:]
	operands, filters := splitArguments(flags)
	name, label := program, program
	hasSubcommand := slices.Contains(withSubcommand, program) || slices.Contains(taskRunners, program)
	if len(operands) > 1 && operands[0] == "run" && slices.Contains(scriptRunners, program) {
		operands = operands[1:]
	}
	if len(operands) > 0 && (hasSubcommand || slices.Contains(scriptRunners, program)) {
		label += " " + operands[0]
		name, operands = nameOf(program, operands[0]), operands[1:]
	}
	found := Aim{Kind: Other, Name: cmp.Or(sameAs[name], name), Label: label, Targets: targets(operands)}
	subcommand, isGit := strings.CutPrefix(name, "git ")
	switch files := writtenBy(program, flags, operands); {
	case lo.Some(flags, askingFlags), subcommand == program+" version":
		found.Kind, found.Targets = Look, nil
	case len(files) > 0:
		found.Kind, found.Name, found.Targets = Change, "", targets(files)
	case slices.Contains(lookers, program), slices.Contains(searchers, program), isGit && slices.Contains(gitLookers, subcommand):
		found.Kind = Look
	case checks[name] != "" || checkingTask.MatchString(name):
		operands = slices.DeleteFunc(operands, func(operand string) bool { return slices.Contains(wholeProject, operand) })
		for i, operand := range operands {
			operands[i] = strings.TrimSuffix(strings.TrimSuffix(operand, "..."), "/")
		}
		found.Kind, found.Name, found.Targets = Check, cmp.Or(checks[name], name), targets(append(operands, filters...))
	case isGit && slices.Contains([]string{"commit", "push", "pull"}, subcommand):
		found.Targets = nil // a second try often has another message or remote
	}
	return []Aim{found}
}

// nameOf makes `npm run test`, `yarn test` and `pnpm vitest` one.
func nameOf(program, subcommand string) string {
	isTask := checkingTask.MatchString(subcommand)
	subcommand = strings.Replace(subcommand, "type-check", "typecheck", 1)
	switch {
	case slices.Contains(taskRunners, program) && isTask:
		return subcommand
	case !slices.Contains(scriptRunners, program):
		return program + " " + subcommand
	case checks[subcommand] != "":
		return subcommand
	case isTask:
		return subcommand + " js"
	}
	return "js " + subcommand
}

// unwrap drops what only launches the program, and gives that its usual name.
func unwrap(words []string) []string {
	for len(words) > 0 {
		name := strings.TrimSuffix(path.Base(strings.ReplaceAll(words[0], `\`, "/")), ".exe")
		name = cmp.Or(otherNames[name], name)
		if strings.HasPrefix(name, "python3.") {
			name = "python"
		}
		switch {
		case words[0] == "", slices.Contains(wrappers, name), strings.Contains(words[0], "="), strings.ContainsAny(words[0][:1], "-0123456789"):
			words = words[1:]
		case len(words) > 2 && name+" "+words[1] == "uv pip":
			words = words[1:]
		case len(words) > 2 && slices.Contains(launchers, name+" "+words[1]):
			words = words[2:]
		default:
			return append([]string{name}, words[1:]...)
		}
	}
	return nil
}

func splitArguments(arguments []string) (operands, filters []string) {
	for i := 0; i < len(arguments); i++ {
		flag, value, hasValue := strings.Cut(arguments[i], "=")
		hasNext := i+1 < len(arguments) && !strings.HasPrefix(arguments[i+1], "-")
		switch {
		case !strings.HasPrefix(flag, "-"):
			operands = append(operands, arguments[i])
		case slices.Contains(filterFlags, flag) && hasValue:
			filters = append(filters, filterMark+value)
		case slices.Contains(filterFlags, flag) && hasNext:
			i++
			filters = append(filters, filterMark+arguments[i])
		case slices.Contains(flagsWithValue, flag) && !hasValue && hasNext && (flag != "-n" && flag != "-p" || isNumber(arguments[i+1])):
			i++
		}
	}
	return operands, filters
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" || word == "auto" }

// writtenBy lists the files that a program changes in place.
func writtenBy(program string, flags, operands []string) []string {
	inPlace := slices.ContainsFunc(flags, func(flag string) bool { return strings.HasPrefix(flag, "-i") || flag == "-pi" })
	switch {
	case program == "tee":
		return operands
	case (program == "sed" || program == "perl") && inPlace && len(operands) > 1:
		return operands[len(operands)-1:]
	}
	return nil
}
