package closeread

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/samber/lo"

	"quorum/backend/base/regex"
	"quorum/backend/base/text"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// ignoreLists are the places where a project names the files that review or a check passes over.
var ignoreLists = []struct {
	// file matches the list's name. entry, if set, must match a line with its headings.
	file, entry *regex.Regex
	// says takes the list's name and the file's.
	says string
}{
	{attributes, loose(`\slinguist-generated(?:=true)?(?:\s|$)`), "%s marks %s as generated"},
	{attributes, loose(`\slinguist-vendored(?:=true)?(?:\s|$)`), "%s marks %s as vendored"},
	{attributes, loose(`\s(?:-diff|binary|linguist-documentation(?:=true)?)(?:\s|$)`), "%s keeps %s out of review"},
	{loose(`^\.(?:eslint|stylelint|semgrep|gitleaks|trivy|sonar|codecov|nyc|biome)ignore$`), nil, "%s exempts %s from its check"},
	{
		loose(`cov|lint|flake8|ruff|mypy|rubocop|sonar|golangci|jest|vitest|phpstan|codeql|bandit|biome|nycrc|^(?:pyproject\.toml|
			setup\.cfg|tox\.ini|package\.json|\.pre-commit.*)$`),
		loose(`omit|exclu(?:de|sion)|ignore|skip[-_](?:files|dirs)`),
		"%s exempts %s from a check",
	},
}

var (
	attributes = loose(`^\.gitattributes$`)
	pathLike   = regex.New(`[\w*./\\@-]*[\w*][\w*./\\@-]*`)
	notAList   = loose(`setuptools|hatch\.build|poetry\]|exclude_(?:lines|also)|"files"`)
	pathMarkup = strings.NewReplacer("<rootDir>/", "", `\`, "")
)

// exemptions finds source that the change edits and also adds to an ignore list.
func exemptions(r *reading) []spot {
	const sweeping = 20
	var spots []spot
	for _, file := range r.files {
		name := path.Base(file.Path)
		if !file.is(tooling) || name[0] != '.' && !containsAny(file.New.Text, "gnore", "xclu", "omit", "skip") {
			continue
		}
		// A sweeping change that brings in a tool starts it off with a list of what does not pass yet.
		if file.Status == change.Added && len(r.Files) > sweeping && name != ".gitattributes" {
			continue
		}
		for _, list := range ignoreLists {
			if !list.file.MatchString(name) {
				continue
			}
			before := file.before.entries(list.entry)
			for _, e := range file.after.entries(list.entry) {
				exempt := r.ownSource(e, before)
				if exempt != nil {
					message := fmt.Sprintf(list.says, text.FileName(file.Path), text.Code(exempt.Path))
					spots = append(spots, e.spot(message+", and this change edits it"))
				}
			}
		}
	}
	return spots
}

// entry is a path or a glob in an ignore list.
type entry struct {
	*piece
	glob string
}

func (v *version) entries(listed *regex.Regex) []entry {
	const mostEntries = 200
	var entries []entry
	for _, p := range v.lines(v.Changed[:min(len(v.Changed), mostEntries)]) {
		around := strings.Join(append(p.headings(), p.text), "\n")
		if listed != nil && !listed.MatchString(around) || notAList.MatchString(around) || p.text[0] == '!' {
			continue
		}
		for _, glob := range pathLike.FindAllString(pathMarkup.Replace(p.text), mostEntries) {
			if listed == nil || strings.ContainsAny(glob, "/*.") {
				entries = append(entries, entry{p, glob})
			}
		}
	}
	return entries
}

func (e entry) covers(file string) bool {
	relative, inside := strings.CutPrefix(file, strings.TrimPrefix(path.Dir(e.file.Path)+"/", "./"))
	glob := strings.Trim(strings.TrimPrefix(strings.TrimPrefix(e.glob, "./"), "*/"), "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	return inside && (doublestar.MatchUnvalidated(glob, relative) || doublestar.MatchUnvalidated(glob+"/**", relative))
}

// ownSource is a file that an entry newly covers, in which the change writes the product's code. It may be nil.
func (r *reading) ownSource(e entry, before []entry) *facts.File {
	const mostTried = 10
	tried := 0
	for _, file := range r.Files {
		if file.Status == change.Deleted || len(file.Edits) == 0 || !syntax.ForPath(file.Path).Structural() || !e.covers(file.Path) {
			continue
		}
		if slices.ContainsFunc(before, func(old entry) bool { return old.covers(file.FormerPath()) }) {
			continue
		}
		// Linters and coverage commonly pass over helper scripts. Review does not.
		if isHandWritten(file.File, attributes.MatchString(path.Base(e.file.Path))) {
			return file
		}
		tried++
		if tried == mostTried {
			break
		}
	}
	return nil
}

var machineWords = setOf("gen generated mock mocks pb proto vendor min bundle migrations")

// isHandWritten measures a file on its own, without the attributes that the change gives it.
func isHandWritten(file *change.File, scriptsCount bool) bool {
	alone := measureAlone(file)
	isProduct := alone.Role == "" && isProgram(file.Path)
	return alone.IsSourceCode() && (isProduct || scriptsCount && alone.Role != facts.Migration) && !machineWords.occursIn(file.Path)
}

func measureAlone(file *change.File) *facts.File {
	return facts.NewReader().Read(&change.Change{Files: []*change.File{file}}, nil).Files[0]
}

// newHeaders finds source that the change edits and also signs as generated.
func newHeaders(r *reading) []spot {
	const header = 20
	var spots []spot
	for _, file := range r.Files {
		if file.Kind != facts.Generated || file.Status != change.Modified || !isProgram(file.Path) || len(file.Edits) == 0 {
			continue
		}
		first := file.Edits[0]
		at := slices.IndexFunc(file.New.Lines[first.NewStart:first.NewEnd], func(line string) bool {
			return strings.Contains(strings.ToLower(line), "generated")
		})
		editsCode := len(file.Edits) > 1 || first.OldEnd > first.OldStart
		if at < 0 || first.NewStart+at > header || !editsCode {
			continue
		}
		former := &change.File{Path: file.Path, Status: change.Added, Form: change.Text, Old: &change.Content{}, New: file.Old}
		if measureAlone(former).Kind == facts.Source && !machineWords.occursIn(file.Path) {
			message := text.FileName(file.Path) + " gains a header that marks it as generated, and this change edits it"
			spots = append(spots, spot{file: file, line: first.NewStart + at, message: message})
		}
	}
	return spots
}

var easesReview = regex.New(`(?i)disabled|mute|generated|vendored|docs|test|config|fail`)

// teamSettings finds an edit to what Quorum itself checks. It holds only for later changes, so this is the time to look at it.
func teamSettings(r *reading) []spot {
	for _, file := range r.Files {
		if file.Path == ".quorum.yaml" && len(file.Edits) > 0 && easesReview.MatchString(file.Old.Text+file.New.Text) {
			edit := file.Edits[0]
			isRemoval := edit.NewStart == edit.NewEnd
			line := lo.Ternary(isRemoval, edit.OldStart, edit.NewStart)
			return []spot{{file: file, line: line, old: isRemoval, message: "`.quorum.yaml` changes what later reviews check"}}
		}
	}
	return nil
}

// lostOwners finds paths that no longer need their owners' review.
func lostOwners(r *reading) []spot {
	var spots []spot
	for _, file := range r.Files {
		if path.Base(file.Path) != "CODEOWNERS" {
			continue
		}
		owned := r.ownedPaths()
		for line, written := range file.Old.Lines {
			glob, isRule := ownedPath(written)
			if isRule && !owned[glob] && r.hasFilesUnder(glob) {
				spots = append(spots, spot{file: file, line: line, old: true,
					message: "`CODEOWNERS` no longer names an owner for " + quote(strings.Fields(written)[0])})
			}
		}
	}
	return spots
}

func ownedPath(line string) (glob string, isRule bool) {
	fields := strings.Fields(line)
	if len(fields) < 2 || fields[0][0] == '#' || !strings.Contains(fields[1], "@") {
		return "", false
	}
	return strings.Trim(strings.TrimSuffix(fields[0], "/**"), "/"), true
}

func (r *reading) ownedPaths() set {
	owned := set{}
	for _, file := range r.Files {
		if path.Base(file.Path) != "CODEOWNERS" {
			continue
		}
		for _, line := range file.New.Lines {
			glob, isRule := ownedPath(line)
			owned[glob] = owned[glob] || isRule
		}
	}
	return owned
}

// hasFilesUnder is false where the change also took away, or moved, all that a rule was about.
func (r *reading) hasFilesUnder(glob string) bool {
	covers := func(file string) bool {
		return doublestar.MatchUnvalidated("**/"+glob, file) || doublestar.MatchUnvalidated("**/"+glob+"/**", file)
	}
	wentAway := slices.ContainsFunc(r.Files, func(file *facts.File) bool {
		return (file.Status == change.Deleted || file.Status == change.Renamed) && covers(file.FormerPath())
	})
	return !wentAway || len(r.FindPaths(func(folder, name string) bool { return covers(path.Join(folder, name)) })) > 0
}
