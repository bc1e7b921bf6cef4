package syntax

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"quorum/backend/change"
)

func fixtures(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no fixtures")
	}
	texts := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[strings.TrimSuffix(filepath.Base(path), ".txt")] = string(data)
	}
	return texts
}

func analyze(name, text string) *File { return Analyze(change.NewContent("", text), ForPath(name)) }

// Each function in a fixture has a "want" comment on its first line, and nothing else has one.
func TestFunctions(t *testing.T) {
	for name, text := range fixtures(t) {
		for ending, content := range map[string]string{"LF": text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n")} {
			f := analyze(name, content)
			got := map[int]string{}
			for i, fn := range f.Functions {
				got[fn.Start] += fmt.Sprintf(
					"%s complexity=%d nesting=%d params=%d lines=%d",
					f.FullName(i),
					fn.Complexity,
					fn.Nesting,
					fn.Params,
					fn.End-fn.Start+1,
				)
				if fn.Public {
					got[fn.Start] += " public"
				}
				if fn.Test {
					got[fn.Start] += " test"
				}
			}
			for line := range f.Lines {
				if _, want, _ := strings.Cut(f.Comment(line), " want "); got[line] != want {
					t.Errorf("%s:%d (%s)\n got %s\nwant %s", name, line+1, ending, got[line], want)
				}
			}
		}
	}
}

func TestImports(t *testing.T) {
	texts := fixtures(t)
	for extension, want := range map[string]string{
		"go": "fmt os", "js": "./a", "py": "os", "java": "java.util.List", "kt": "kotlin.math.max", "cs": "System", "c": "stdio.h",
		"cpp": "grid.h", "rs": "std::io", "rb": "json", "php": `App\Models\User`, "swift": "Foundation",
		"scala": "scala.util.Try", "dart": "package:shop/cart.dart",
	} {
		var got []string
		f := analyze("sample."+extension, texts["sample."+extension])
		for _, dependency := range f.Imports {
			if f.Kinds[dependency.Line] == Import {
				got = append(got, dependency.Module)
			}
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got %q, want %q", extension, got, want)
		}
	}
}

func TestCodeLeavesOutCommentsAndStrings(t *testing.T) {
	f := analyze("a.js", "  run('eval(x)') // eval(y)\n")
	if f.Mentions("eval") || !f.Mentions("run") || f.Comment(0) != "// eval(y)" {
		t.Errorf("code %q, comment %q", f.Code(0), f.Comment(0))
	}
}

func TestALineOfUnicodeSpacesIsBlank(t *testing.T) {
	for _, name := range []string{"a.c", "a.cs", "A.java"} {
		f := analyze(name, "class A {\n\u3000\n\u00a0// note\n\u00a0\nvoid f() {\n\u00e9();\n}\n}\n")
		if want := []LineKind{Code, Blank, Comment, Blank, Code, Code, Code, Code}; !slices.Equal(f.Kinds, want) || len(f.Functions) != 1 {
			t.Errorf("%s: kinds %v, functions %+v", name, f.Kinds, f.Functions)
		}
	}
}

func TestEmbeddedCodeDoesNotEndItsString(t *testing.T) {
	for name, text := range map[string]string{
		"a.js":    "a = `${b ? `${'}'}` : c.replace(/'/, \"`\")} eval`; run()\n",
		"a.swift": "a = \"\\(f(\"eval)\"))\"; run()\n",
		"a.rb":    "a = \"#{b[\"eval\"]}\"; run(<<~A, <<~B)\n eval\nA\n A eval\nB\n",
		"a.sh":    "a=\"$(echo \"eval\")\" b='\\' c=\\\"; run <<<eval_not; cat << 'X'\neval\nX\n",
		"a.dart":  "a = r'\\' + '${b['eval']}'; run();\n",
	} {
		if f := analyze(name, text); f.Mentions("eval") || !f.Mentions("run") {
			t.Errorf("%s is masked as %q", name, f.masked)
		}
	}
}

func checkConsistent(t *testing.T, name, text string) {
	f := analyze(name, text)
	checkStatements(t, f)
	for i, fn := range f.Functions {
		if fn.Start > fn.End || fn.End >= len(f.Lines) || fn.Parent >= i || fn.Complexity < 1 {
			t.Fatalf("%s: %+v in %q", name, fn, text)
		}
	}
}

func TestUnfinishedCodeIsRead(t *testing.T) {
	for name, text := range fixtures(t) {
		for cut := range len(text) {
			checkConsistent(t, name, text[:cut])
			checkConsistent(t, name, text[cut:])
		}
	}
}

func BenchmarkAnalyze(b *testing.B) {
	content := change.NewContent("", strings.Repeat(fixtures(b)["sample.java"], 200))
	b.SetBytes(int64(len(content.Text)))
	for b.Loop() {
		Analyze(content, Java)
	}
}
