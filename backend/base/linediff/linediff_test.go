package linediff

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func apply(before, after []string, edits []Edit) (result []string, changed int) {
	at := 0
	for _, e := range edits {
		result = append(append(result, before[at:e.OldStart]...), after[e.NewStart:e.NewEnd]...)
		changed += e.OldEnd - e.OldStart + e.NewEnd - e.NewStart
		at = e.OldEnd
	}
	return append(result, before[at:]...), changed
}

func longestCommon(a, b []string) int {
	row := make([]int, len(b)+1)
	for _, x := range a {
		previous := slices.Clone(row)
		for j, y := range b {
			row[j+1] = max(row[j], previous[j+1])
			if x == y {
				row[j+1] = previous[j] + 1
			}
		}
	}
	return row[len(b)]
}

func randomLines(r *rand.Rand, count, distinct int) []string {
	lines := make([]string, count)
	for i := range lines {
		lines[i] = strconv.Itoa(r.IntN(distinct)) + "\n"
	}
	return lines
}

func TestEditsAreShortestAndGiveTheNewText(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		distinct := 1 + r.IntN(8)
		before, after := randomLines(r, r.IntN(30), distinct), randomLines(r, r.IntN(30), distinct)
		got, changed := apply(before, after, Diff(before, after))
		if !slices.Equal(got, after) {
			t.Fatalf("%q to %q gave %q", before, after, got)
		}
		if want := len(before) + len(after) - 2*longestCommon(before, after); changed != want {
			t.Fatalf("%q to %q changed %d lines, want %d", before, after, changed, want)
		}
	}
}

func TestShuffledTextPastTheSearchLimitIsStillCorrect(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	before, after := randomLines(r, 20000, 500), randomLines(r, 15000, 500)
	if got, _ := apply(before, after, Diff(before, after)); !slices.Equal(got, after) {
		t.Fatal("the edits do not give the new text")
	}
}

func TestANewFunctionOwnsItsComment(t *testing.T) {
	function := func(name string) string { return "/**\n * " + name + "\n */\nvoid " + name + "() {\n}\n\n" }
	after := Split(function("a") + function("b") + function("c"))
	edits := Diff(Split(function("a")+function("c")), after)
	if len(edits) != 1 || strings.Join(after[edits[0].NewStart:edits[0].NewEnd], "") != function("b") {
		t.Fatalf("edits = %v", edits)
	}
}
