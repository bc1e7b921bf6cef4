package text

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Alphabetical lists a set of names, whatever their letter case and accents. An empty one is left out.
func Alphabetical(names map[string]bool) []string {
	sorted := slices.DeleteFunc(slices.AppendSeq([]string{}, maps.Keys(names)), func(name string) bool { return name == "" })
	slices.SortFunc(sorted, CompareNames)
	return sorted
}

// CompareNames orders two names as Alphabetical does.
func CompareNames(a, b string) int { return cmp.Or(cmp.Compare(Fold(a), Fold(b)), cmp.Compare(a, b)) }

// Fold drops a name's letter case and accents.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
}
