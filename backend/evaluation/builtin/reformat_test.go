package builtin

import (
	"fmt"
	"hash/fnv"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"quorum/backend/base/linediff"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/syntax"
)

// formatter lays code out in a style of its own. It treats equal lines alike, so that a line which a change kept is still kept.
type formatter struct{ seed int }

// chooses decides, by the seed, one time in two.
func (f formatter) chooses(about ...any) bool {
	hash := fnv.New32a()
	fmt.Fprint(hash, f.seed, about)
	return hash.Sum32()>>16&1 == 1
}

func (f formatter) format(path string, content *change.Content) *change.Content {
	language := syntax.ForFile(path, content)
	if !language.Structural() || language == syntax.Notebook || language == syntax.Component {
		return content
	}
	file := syntax.Analyze(content, language)
	var out strings.Builder
	for i, line := range content.Lines {
		code := file.Code(i)
		indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if file.Kinds[i] != syntax.Blank && !startsInString(code) && f.chooses("indent") {
			out.WriteString(indent)
		}
		if !mayWrap(file, i) {
			out.WriteString(line)
			continue
		}
		out.WriteString(indent + f.wrap(language, strings.TrimSpace(line), code, "\n"+indent+"    ") + "\n")
		if strings.ContainsRune(";{}", rune(code[len(code)-1])) && f.chooses("blank", code) {
			out.WriteString("\n")
		}
	}
	if f.chooses("CRLF") {
		return change.NewContent("", strings.ReplaceAll(strings.ReplaceAll(out.String(), "\r\n", "\n"), "\n", "\r\n"))
	}
	return change.NewContent("", out.String())
}

func startsInString(code string) bool { return code != "" && code[0] == syntax.StringByte }

// mayWrap is false for strings of several lines, directives, conflict markers and the lines beside comments, which formatters leave alone.
func mayWrap(file *syntax.File, line int) bool {
	code := file.Code(line)
	if file.Kinds[line] != syntax.Code || file.Comment(line) != "" || code == "" || len(code) != len(strings.TrimSpace(file.Lines[line])) {
		return false
	}
	isInString := startsInString(code) || strings.Count(code, `"`)%2 == 1 || strings.Contains(code, "<<")
	return !isInString && !strings.ContainsAny(code[:1], "#<=>") && !strings.HasSuffix(code, `\`)
}

// wrap breaks a line where its language allows. code is the same line with its strings masked.
func (f formatter) wrap(language *syntax.Language, line, code, newline string) string {
	keyword, rest, _ := strings.Cut(line, " ")
	isCondition := (keyword == "if" || keyword == "elif" || keyword == "while") && strings.HasSuffix(code, ":")
	if language == syntax.Python && isCondition && strings.Count(code, "(") == strings.Count(code, ")") && f.chooses(line) {
		return keyword + " (" + newline + strings.TrimSuffix(rest, ":") + newline + "):"
	}
	var out strings.Builder
	var open []byte
	for at := range len(code) {
		c := code[at]
		if mayBreakAt(language, code, at, open) && f.chooses(line, at) {
			out.WriteString(newline)
		}
		out.WriteByte(line[at])
		if strings.IndexByte("([{", c) >= 0 {
			open = append(open, c)
		} else if strings.IndexByte(")]}", c) >= 0 && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	return out.String()
}

// mayBreakAt is given the brackets that are open at that place.
func mayBreakAt(language *syntax.Language, code string, at int, open []byte) bool {
	c, before := code[at], code[:at]
	inParentheses := len(open) > 0 && open[len(open)-1] == '('
	afterOperator := strings.HasSuffix(before, " &&") || strings.HasSuffix(before, " ||")
	switch {
	case language == syntax.Shell:
		return c == ' ' && len(open) == 0 && (afterOperator || strings.HasSuffix(before, " |"))
	case c == '{' && at == len(code)-1 && strings.HasSuffix(before, ") "):
		return language != syntax.Go && language != syntax.Ruby && language != syntax.Python
	case c == ' ' && afterOperator:
		return true
	case inParentheses && c != ')':
		return strings.HasSuffix(before, "(") || strings.HasSuffix(before, ",") || strings.HasSuffix(before, " and") && c == ' '
	}
	return false
}

// reformatted is the same change in a repository that has always been laid out in another style.
func (f formatter) reformatted(c *change.Change) *change.Change {
	other := *c
	other.Files = nil
	for _, file := range c.Files {
		copied := *file
		copied.Old, copied.New = f.format(file.Path, file.Old), f.format(file.Path, file.New)
		copied.Edits = linediff.Diff(copied.Old.Lines, copied.New.Lines)
		other.Files = append(other.Files, &copied)
	}
	return &other
}

func findingsOf(card *card.Card) []string {
	var found []string
	for _, finding := range card.Findings {
		found = append(found, fmt.Sprint(finding.Rule, " ", finding.Severity, " in ", finding.File))
	}
	slices.Sort(found)
	return found
}

// fixtures are the changes of the rules' fixtures and of the cases.
func fixtures(t *testing.T) map[string]*change.Change {
	paths, _ := filepath.Glob("testdata/rules/*.txtar")
	changes := map[string]*change.Change{}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		changes[name], _ = readFixture(t, name)
	}
	paths, _ = filepath.Glob("testdata/cases/*.txtar")
	for _, path := range paths {
		header, sides := readCase(t, path)
		before := changetest.Files(sides["before"])
		changes[filepath.Base(path)] = changetest.New(header["message"], before, before.With(changetest.Files(sides["after"])))
	}
	if len(changes) == 0 {
		t.Fatal("there are no fixtures")
	}
	return changes
}

func TestReformattingChangesNoFinding(t *testing.T) {
	const seeds = 6
	for name, c := range fixtures(t) {
		t.Run(name, func(t *testing.T) {
			want := findingsOf(evaluate(t, c))
			for seed := range seeds {
				got := findingsOf(evaluate(t, formatter{seed}.reformatted(c)))
				if !slices.Equal(got, want) {
					t.Fatalf("seed %d loses %q and gains %q", seed, missingFrom(got, want), missingFrom(want, got))
				}
			}
		})
	}
}

func TestAChangeThatOnlyReformatsHasNoFinding(t *testing.T) {
	const seeds = 3
	for name, c := range fixtures(t) {
		for seed := range seeds {
			before, after := changetest.Files{}, changetest.Files{}
			for _, file := range c.Files {
				formatted := formatter{seed}.format(file.Path, file.New)
				before[file.Path], after[file.Path] = file.New.Text, formatted.Text
			}
			only := changetest.New("Format the code in the house style", before, after)
			if found := findingsOf(evaluate(t, only)); len(found) > 0 {
				t.Errorf("%s, seed %d: %q", name, seed, found)
			}
		}
	}
}

// missingFrom lists what have lacks of all, as often as it lacks it.
func missingFrom(have, all []string) []string {
	missing := slices.Clone(all)
	for _, item := range have {
		if at := slices.Index(missing, item); at >= 0 {
			missing = slices.Delete(missing, at, at+1)
		}
	}
	return missing
}
