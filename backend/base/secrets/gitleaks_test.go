package secrets

import (
	"maps"
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
)

// sampleOf makes up a text that a pattern matches, of letters and digits wherever those will do.
func sampleOf(pattern *syntax.Regexp, random *rand.Rand) string {
	repeat := func(times int) string {
		return strings.Join(lo.Times(times, func(int) string { return sampleOf(pattern.Sub[0], random) }), "")
	}
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpAnyCharNotNL:
		return string(alphanumerics[random.IntN(len(alphanumerics))])
	case syntax.OpCharClass:
		members := lo.Filter([]rune(alphanumerics), func(r rune, _ int) bool {
			return slices.ContainsFunc(lo.Chunk(pattern.Rune, 2), func(span []rune) bool { return span[0] <= r && r <= span[1] })
		})
		if len(members) == 0 {
			return string(max(' ', pattern.Rune[0]))
		}
		return string(members[random.IntN(len(members))])
	case syntax.OpAlternate:
		return sampleOf(pattern.Sub[0], random)
	case syntax.OpPlus, syntax.OpStar:
		// Nobody puts a dozen spaces between a name and its value.
		return strings.ReplaceAll(repeat(12), strings.Repeat(" ", 12), " ")
	case syntax.OpRepeat:
		most := lo.Ternary(pattern.Max < 0, 24, min(pattern.Max, 24))
		return repeat(lo.Ternary(pattern.Min == 0, 0, max(pattern.Min, most)))
	case syntax.OpCapture, syntax.OpConcat:
		return strings.Join(lo.Map(pattern.Sub, func(sub *syntax.Regexp, _ int) string { return sampleOf(sub, random) }), "")
	}
	return ""
}

// Patterns are edited, compiled late and shown only part of a line, so a new version of gitleaks could lose a rule unnoticed.
func TestEveryRuleFindsAndMasksAKeyOfItsOwnPattern(t *testing.T) {
	all := lo.Uniq(slices.Concat(slices.Collect(maps.Values(rules().byKeyword))...))
	if len(all) < 200 {
		t.Fatalf("%d rules", len(all))
	}
	for _, r := range all {
		// A name such as "twitter" does not say by itself that its value is a key.
		named := strings.Replace(r.pattern().String(), `(?:[ \t\w.-]{0,20})`, "_KEY", 1)
		pattern := lo.Must(syntax.Parse(named, syntax.Perl))
		path := lo.Ternary(strings.Contains(r.Path, "php"), "a.php", "nuget.config")
		isFound := func(seed int) bool {
			line := sampleOf(pattern, rand.New(rand.NewPCG(1, uint64(seed))))
			if !r.followsName {
				line = r.Keywords[0] + "_key = " + line
			}
			// A key for a provider's test mode is masked, and not reported.
			if containsAny(line, []string{"_test_", "_TEST-"}) && !r.followsName {
				return strings.Contains(Mask(line), Masked)
			}
			return slices.ContainsFunc(Find(path, "", line), func(m Match) bool { return !strings.Contains(Mask(line), line[m.Start:m.End]) })
		}
		found := lo.CountBy(lo.Range(4), isFound)
		if found < 3 {
			t.Errorf("%s, %s: %d of 4 are found", r.ID, r.describe(), found)
		}
	}
}
