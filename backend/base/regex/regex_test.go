package regex

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"quorum/backend/base/propertytest"
)

func expressions(depth int) *rapid.Generator[string] {
	leaves := rapid.SampledFrom([]string{"a", "ab", "B", "éa", "[ab]", ".", `\b`, "^", "$", "", " "})
	if depth == 0 {
		return leaves
	}
	return rapid.Custom(func(t *rapid.T) string {
		form := rapid.SampledFrom([]string{"1", "12", "12", "(1|2)", "(?:1)*2", "(1)+", "(?:1)?2", "(?i:1)2", "(?:1){0,2}"}).Draw(t, "form")
		inner := expressions(depth - 1)
		return strings.NewReplacer("{0,2}", "{0,2}", "1", inner.Draw(t, "first"), "2", inner.Draw(t, "second")).Replace(form)
	})
}

func TestAnswersAreThoseOfRegexp(t *testing.T) {
	propertytest.Check(t, func(t *rapid.T) {
		expression := expressions(3).Draw(t, "expression")
		ours, plain := New(expression), regexp.MustCompile(expression)
		for _, s := range rapid.SliceOfN(rapid.StringOfN(rapid.RuneFrom([]rune("abABéÉ ")), 0, 8, -1), 30, 30).Draw(t, "texts") {
			got := []any{
				ours.MatchString(s), ours.FindString(s), ours.FindStringSubmatch(s), ours.FindAllString(s, 2),
				ours.FindAllStringSubmatch(s, -1), ours.FindAllStringSubmatchIndex(s, -1), ours.ReplaceAllString(s, "<$0>"),
			}
			want := []any{
				plain.MatchString(s), plain.FindString(s), plain.FindStringSubmatch(s), plain.FindAllString(s, 2),
				plain.FindAllStringSubmatch(s, -1), plain.FindAllStringSubmatchIndex(s, -1), plain.ReplaceAllString(s, "<$0>"),
			}
			if !reflect.DeepEqual(got, want) {
				t.Fatalf("%q in %q: got %v, want %v", expression, s, got, want)
			}
		}
	})
}

func TestATextWithoutTheWordsIsNotSearched(t *testing.T) {
	r := New(`(?i)drop\s+(?:table|column)\b`)
	for text, want := range map[string]bool{"DROP the Column": true, "drop the index": false, "a table": false} {
		if r.MayMatch(text) != want {
			t.Errorf("MayMatch(%q) = %v", text, !want)
		}
	}
}
