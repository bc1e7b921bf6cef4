package syntax

import (
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"quorum/backend/change"
)

// repetitive is a text of one piece many times over, and then of another as often.
type repetitive struct{ file, opening, closing string }

func (r repetitive) content(bytes int) *change.Content {
	count := bytes / max(1, len(r.opening)+len(r.closing))
	return change.NewContent("", strings.Repeat(r.opening, count)+strings.Repeat(r.closing, count))
}

// Each of these makes a careless scanner read the text again and again.
var hardTexts = []repetitive{
	{"a.js", "`${\n", ""}, {"a.js", "`${", "}`"}, {"a.js", `"\`, ""}, {"a.js", "(/[", ""}, {"a.js", "a=>", ""}, {"a.js", "f(()=>{\n", "})\n"},
	{"a.js", "f(a=>1);", ""}, {"a.js", "if(a)", ""}, {"a.ts", "a.", "f(b=>1,"}, {"a.swift", `"\(` + "\n", ""}, {"a.swift", `"\(`, ""},
	{"a.kt", `"${`, ""}, {"a.kt", "fun f(){};", "\nfun g(){}"}, {"a.rb", "x = <<~A\n", ""}, {"a.rb", "<<~A ", "\nb\nA"}, {"a.rb", `"#{`, ""},
	{"a.rb", "def a\n", "end\n"}, {"a.rb", "f(a do ", "end)"}, {"a.rb", "def a+", ""}, {"a.php", "<<<A\n", ""}, {"a.sh", "cat <<A\n", ""},
	{"a.sh", `"$(`, ""}, {"a.sh", "f() {\n", "}\n"}, {"a.rs", "#[a]", ""}, {"a.scala", "def f=\n ", ""}, {"a.py", "def f(a):", ""},
	{"a.vue", "<script ", ""}, {"a.ipynb", `{"cells":[`, ""}, {"A.java", "class A{", "}"},
}

// readAll asks all that a review can ask of a file.
func readAll(content *change.Content, language *Language) {
	f := Analyze(content, language)
	for i := range f.Functions {
		f.FullName(i)
		f.OwnLines(i)
	}
	for line := range f.Lines {
		f.FunctionAt(line)
		f.StatementAround(line)
	}
	for s := range f.StatementsIn(0, len(f.Lines)) {
		s.Calls()
		s.Function()
		s.Previous()
		s.EndLine()
	}
}

// At this size, work that grows with the square of the text would take minutes.
func TestHardTextsAreReadToTheEnd(t *testing.T) {
	for _, text := range hardTexts {
		content := text.content(512 << 10)
		if f := Analyze(content, ForPath(text.file)); len(f.Kinds) != len(content.Lines) {
			t.Errorf("%v: %d of %d lines were read", text, len(f.Kinds), len(content.Lines))
		}
	}
}

func TestCodeAfterAnUnclosedLiteralIsStillRead(t *testing.T) {
	for name, text := range map[string]string{
		"a.rb":    strings.Repeat("x = a <<MAX\n", 50_000) + "def last\nend\n",
		"a.swift": strings.Repeat("\"\\(\n", 5_000) + "func last() {}\n",
		"a.js":    strings.Repeat("`${\n", 200) + "function last() {}\n",
	} {
		if f := analyze(name, text); !slices.ContainsFunc(f.Functions, func(fn Function) bool { return fn.Name == "last" }) {
			t.Errorf("%s has the functions %+v", name, f.Functions)
		}
	}
}

func allLanguages() []*Language {
	byName := map[string]*Language{Plain.Name: Plain}
	for _, language := range byExtension {
		byName[language.Name] = language
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *Language) int { return strings.Compare(a.Name, b.Name) })
}

// FuzzLinearTime fails on a text that takes far more than eight times as long when it is eight times as large.
// It reads the clock only under -fuzz, so that a busy machine cannot fail an ordinary run.
func FuzzLinearTime(f *testing.F) {
	const small, large, allowedGrowth, noticeable = 16 << 10, 128 << 10, 30, 200 * time.Millisecond
	languages := allLanguages()
	for _, text := range hardTexts {
		f.Add(uint8(slices.Index(languages, ForPath(text.file))), text.opening, text.closing)
	}
	fuzzing := flag.Lookup("test.fuzz").Value.String() != ""
	f.Fuzz(func(t *testing.T, choice uint8, opening, closing string) {
		language := languages[int(choice)%len(languages)]
		timeFor := func(bytes int) time.Duration {
			start := time.Now()
			readAll(repetitive{opening: opening, closing: closing}.content(bytes), language)
			return time.Since(start)
		}
		base := timeFor(small)
		if !fuzzing {
			return
		}
		for range 3 {
			if took := timeFor(large); took < noticeable || took < allowedGrowth*base {
				return
			}
		}
		t.Errorf("%s: %q then %q takes more than linear time", language.Name, opening, closing)
	})
}

func BenchmarkHardTexts(b *testing.B) {
	for _, text := range hardTexts {
		content := text.content(256 << 10)
		b.Run(text.file+" "+text.opening, func(b *testing.B) {
			b.SetBytes(int64(len(content.Text)))
			for b.Loop() {
				readAll(content, ForPath(text.file))
			}
		})
	}
}
