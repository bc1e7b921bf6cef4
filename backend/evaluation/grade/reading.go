package grade

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

// Readability holds the measures of how statements read. The fitted weights and typical values have the same form.
type Readability struct {
	// Density is the base-2 logarithm of the mean weight of the statements of logic.
	Density float64
	// Comments is the share of the statements that have a sentence above them.
	Comments float64
}

// reading is the evidence behind a Readability.
type reading struct {
	Readability
	// forgiven counts the weighed statements that are edits, and count for less than they weigh.
	weighed, forgiven int
	totalWeight       float64
	heaviest          statement
	// heaviestWeight is 0 if every statement is an edit of an old one.
	heaviestWeight int
	commented      []statement
}

// Readability measures how the statements read.
func (c *Code) Readability() Readability { return c.read().Readability }

func (c *Code) read() reading {
	var r reading
	for _, s := range c.statements {
		if hasNewComment(s.file.After, s.Line) {
			r.commented = append(r.commented, s)
		}
		if s.isLogic() && !isMarkup(s.Code) {
			r.weigh(s)
		}
	}
	// The count is padded, so that one comment is not the whole of a small change.
	const padding = 3
	r.Density = math.Log2(max(1, r.totalWeight/float64(max(1, r.weighed))))
	r.Comments = float64(len(r.commented)) / float64(len(c.statements)+padding)
	return r
}

// weigh counts a statement toward the density. An edit answers for what it adds, and so is typical at worst unless that is much.
func (r *reading) weigh(s statement) {
	const lightest = 2
	weight := weigh(s.Code)
	if weight < lightest {
		return
	}
	counted := float64(weight)
	if before := s.weightBefore(); before > 0 {
		counted = min(counted, max(math.Exp2(typical.Density), float64(weight-before)))
	} else if weight > r.heaviestWeight {
		r.heaviest, r.heaviestWeight = s, weight
	}
	if counted < float64(weight) {
		r.forgiven++
	}
	r.totalWeight += counted
	r.weighed++
}

// weightBefore is the weight of the statement that this one is an edit of, or 0 for a new one.
func (s statement) weightBefore() int {
	if !s.file.After.Has(s.Line) {
		return weigh(s.Code) // the change is within a wrapped statement that was there
	}
	return s.replaced.heaviest()[s.Keyword()]
}

// hasNewComment reports whether the change wrote a sentence above a line, with only annotations between.
func hasNewComment(side facts.Side, below int) bool {
	const reach = 12
	for line := below - 1; line >= max(0, below-reach); line-- {
		if side.Kinds[line] == syntax.Comment && side.Has(line) && isSentence(side.Comment(line)) {
			return true
		}
		if side.Kinds[line] != syntax.Comment && !side.InAnnotation(line) {
			break
		}
	}
	return false
}

// isSentence tells words for a reader from commented-out code, a directive or a note to come back.
func isSentence(comment string) bool {
	const fewestWords = 3
	isOther := func(mark string) bool { return strings.Contains(comment, mark) }
	return strings.Count(comment, " ") >= fewestWords && !strings.ContainsAny(comment[len(comment)-1:], ";{}") &&
		!slices.ContainsFunc([]string{"TODO", "FIXME", "lint", "noqa", "ts-", " = "}, isOther)
}

// Reading grades how the statements read: their density, their names and their comments.
func (c *Code) Reading() []Step {
	r := c.read()
	return slices.Concat(r.densitySteps(c), c.nameSteps(), r.commentSteps())
}

// pointsPerLogit turns the fitted odds of being found readable into points.
const pointsPerLogit = 1.8

// densitySteps credits statements up to a quarter heavier than the typical ones, and charges gently for heavier.
func (r reading) densitySteps(c *Code) []Step {
	const mostGained, mostLost, tolerated = 1.7, 1, 1.25
	if r.weighed == 0 {
		return nil
	}
	points := pointsPerLogit * weights.Density * (r.Density - typical.Density - math.Log2(tolerated))
	sureness := certainty(r.weighed, 0.3)
	file, line := c.First()
	if points >= 0 {
		return []Step{newStep(min(mostGained, points)*sureness, file, line, "%s", r.describeDensity(false))}
	}
	if r.heaviestWeight > 0 {
		file, line = r.heaviest.file, r.heaviest.Line
	}
	return []Step{newStep(max(-mostLost, points/3)*sureness, file, line, "%s", r.describeDensity(true))}
}

func (r reading) describeDensity(isDense bool) string {
	mean := stats.Round(math.Exp2(r.Density), 1)
	usual := stats.Round(math.Exp2(typical.Density), 1)
	verdict := "can be taken in at a glance"
	switch {
	case isDense:
		verdict = "is denser than most code, as here"
	case r.forgiven == r.weighed:
		return "Its edits make the statements that were there little or no harder to read."
	case mean > usual:
		verdict = "reads about as easily as most code"
	}
	const format = "What it writes %s: a statement holds %.1f names and operators on average, and %.1f is usual."
	sentence := fmt.Sprintf(format, verdict, mean, usual)
	if r.forgiven > 0 {
		sentence += " An edit of a dense statement counts only for what it adds."
	}
	return sentence
}

func (r reading) commentSteps() []Step {
	const mostGained = 0.6
	if len(r.commented) == 0 {
		return nil
	}
	points := min(mostGained, pointsPerLogit*weights.Comments*r.Comments)
	first := r.commented[0]
	return []Step{newStep(points, first.file, first.Line, "It explains itself in %s.", text.Count(len(r.commented), "comment"))}
}
