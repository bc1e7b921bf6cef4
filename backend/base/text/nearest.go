package text

import (
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/samber/lo"
)

// Nearest is the name that takes the fewest edits to reach from a mistyped one, letter case aside.
func Nearest(typed string, names []string) string {
	typed = strings.ToLower(Clip(typed, 100))
	distance := func(name string) int { return levenshtein.ComputeDistance(typed, strings.ToLower(name)) }
	return lo.MinBy(names, func(a, b string) bool { return distance(a) < distance(b) })
}
