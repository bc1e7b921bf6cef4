package syntax

import (
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"quorum/backend/base/linediff"
	"quorum/backend/base/propertytest"
	"quorum/backend/change"
	"quorum/backend/scanner"
)

// difference shows the first part in which a revised file is not what a whole analysis gives, or is "".
func difference(revised *File) string {
	whole := Analyze(revised.Content, revised.Language)
	parts := func(f *File) map[string]any {
		return map[string]any{
			"mask": f.masked, "kinds": f.Kinds, "decisions": f.Decisions, "depth": f.Depth, "functions": f.Functions, "types": f.Types,
			"imports": f.Imports, "tests": f.TestsFrom, "statements": f.spans, "seams": f.seams, "regularity": f.isIrregular,
		}
	}
	for name, want := range parts(whole) {
		if !reflect.DeepEqual(parts(revised)[name], want) {
			return fmt.Sprintf("%s\n%+v, not\n%+v", name, parts(revised)[name], want)
		}
	}
	return ""
}

// disturbances change how the text far from them is read.
var disturbances = strings.Fields(`{ } ( ) [ ] < > /* */ " ' """ ; , : = => \ # @ <<~TEXT TEXT private end do else class interface fun def`)

func edit(t *rapid.T, lines []string) []string {
	at := rapid.IntRange(0, len(lines)-1).Draw(t, "line")
	other := rapid.IntRange(0, len(lines)-1).Draw(t, "other line")
	count := rapid.IntRange(1, 6).Draw(t, "count")
	lines = slices.Clone(lines)
	switch rapid.IntRange(0, 4).Draw(t, "kind") {
	case 0:
		return slices.Delete(lines, at, min(at+count, len(lines)))
	case 1:
		return slices.Insert(lines, at, slices.Clone(lines[other:min(other+count, len(lines))])...)
	case 2:
		lines[at] = lines[other]
	case 3:
		lines[at] = " " + lines[at]
	default:
		column := rapid.IntRange(0, len(lines[at])-1).Draw(t, "column")
		lines[at] = lines[at][:column] + rapid.SampledFrom(disturbances).Draw(t, "text") + lines[at][column:]
	}
	return lines
}

// lengthened writes each of a sample's functions four times.
func lengthened(name, sample string) string {
	f := analyze(name, sample)
	lines := slices.Clone(f.Lines)
	for _, fn := range f.Functions {
		if fn.Parent < 0 {
			lines[fn.End] += strings.Repeat(strings.Join(f.Lines[fn.Start:fn.End+1], ""), 3)
		}
	}
	return strings.Join(lines, "")
}

func TestPartialAnalysisEqualsWholeAnalysis(t *testing.T) {
	samples := fixtures(t)
	for _, name := range slices.Sorted(maps.Keys(samples)) {
		t.Run(name, func(t *testing.T) {
			first, partial := analyze(name, lengthened(name, samples[name])), 0
			propertytest.Check(t, func(t *rapid.T) {
				earlier := first
				for range 8 {
					lines := earlier.Lines
					for range rapid.IntRange(1, 2).Draw(t, "edits") {
						lines = edit(t, lines)
					}
					content := change.NewContent("", strings.Join(lines, ""))
					revised := earlier.reviseInPart(content, linediff.Diff(earlier.Lines, content.Lines))
					if revised == nil {
						continue
					}
					if part := difference(revised); part != "" {
						t.Fatalf("%s\nafter %v in:\n%s", part, linediff.Diff(earlier.Lines, content.Lines), content.Text)
					}
					earlier = revised
					partial++
				}
			})
			if first.Language != Scala && first.Language != Shell && partial < 50 {
				t.Errorf("only %d versions were read in part", partial)
			}
		})
	}
}

func TestAnEditSkipsTheFunctionsThatItDoesNotTouch(t *testing.T) {
	method := "  int size() {\n    return 1;\n  }\n"
	earlier := analyze("Cart.java", "class Cart {\n"+strings.Repeat(method, 100)+"}\n")
	edited := 1 + 3*50 + 1
	skipped := 0
	for _, r := range earlier.reusableRuns([]linediff.Edit{{OldStart: edited, OldEnd: edited + 1, NewStart: edited, NewEnd: edited + 1}}) {
		skipped += (r.end() - r.start()) / 3
	}
	if skipped != 97 {
		t.Errorf("%d methods are skipped, want all but the first, the last and the one edited", skipped)
	}
}

func TestPartialAnalysisOfARealHistory(t *testing.T) {
	folder := os.Getenv("QUORUM_REAL_REPO")
	if folder == "" {
		t.Skip("set QUORUM_REAL_REPO to a clone")
	}
	repository, err := scanner.Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer repository.Close()
	tip, err := repository.Resolve("HEAD")
	if err != nil {
		t.Fatal(err)
	}
	var versions, partial, lines, skipped int
	for commit, err := range repository.History(tip) {
		if err != nil || commit.IsMerge() {
			continue
		}
		c, err := repository.CommitChange(commit)
		if err != nil {
			continue
		}
		for _, file := range c.Files {
			language := ForPath(file.Path)
			if !language.Structural() || len(file.Edits) == 0 || file.Status != change.Modified {
				continue
			}
			earlier := Analyze(file.Old, language)
			versions, lines = versions+1, lines+len(file.New.Lines)
			revised := earlier.reviseInPart(file.New, file.Edits)
			if revised == nil {
				continue
			}
			partial++
			for _, r := range earlier.reusableRuns(file.Edits) {
				skipped += r.end() - r.start()
			}
			if part := difference(revised); part != "" {
				t.Errorf("%s %s: %s", commit.Hash, file.Path, part)
			}
		}
	}
	t.Logf("%d of %d versions were read in part, and %d%% of all lines skipped", partial, versions, 100*skipped/max(1, lines))
}
