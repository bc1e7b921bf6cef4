package grade

import (
	"math"
	"slices"
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

// Readability holds the measures of how statements read. The fitted weights and typical values have the same form.
type Readability struct {
	// Density is the mean, over the statements of logic, of the base-2 logarithm of their weight.
	Density float64
	// Comments is the share of the statements that have a sentence above them.
	Comments float64
}

// reading is the evidence behind a Readability.
type reading struct {
	Readability
	weighed  int
	heaviest statement
	// heaviestWeight is 0 if no statement is heavier than the one that it replaces.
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
	r.Density /= float64(max(1, r.weighed))
	r.Comments = float64(len(r.commented)) / float64(len(c.statements)+padding)
	return r
}

// weigh counts a statement toward the density. One that was as dense before the change counts as typical at worst.
func (r *reading) weigh(s statement) {
	const lightest, slack = 2, 3
	weight := weigh(s.Code)
	if weight < lightest {
		return
	}
	density := math.Log2(float64(weight))
	if before := s.replaced.heaviest[s.Keyword()]; before > 0 && weight <= before+slack {
		density = min(density, typical.Density)
	} else if weight > r.heaviestWeight {
		r.heaviest, r.heaviestWeight = s, weight
	}
	r.Density += density
	r.weighed++
}

// hasNewComment reports whether the change wrote a sentence above a line, with only annotations between.
func hasNewComment(side facts.Side, below int) bool {
	const reach = 12
	for line := below - 1; line >= max(0, below-reach); line-- {
		if side.Kinds[line] == syntax.Comment && side.Has(line) && isSentence(side.Comment(line)) {
			return true
		}
		if side.Kinds[line] != syntax.Comment && !strings.HasPrefix(side.Code(line), "@") && !strings.HasPrefix(side.Code(line), "#[") {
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
const pointsPerLogit = 1.1

func (r reading) densitySteps(c *Code) []Step {
	const mostGained, mostLost = 1, 1.2
	if r.weighed == 0 {
		return nil
	}
	points := pointsPerLogit * weights.Density * (r.Density - typical.Density)
	points = max(-mostLost, min(mostGained, points)) * certainty(r.weighed, 0.5)
	const format = "Its statements are %s: %.1f names and operators to hold at once, where %.1f is usual."
	file, line := c.First()
	if r.heaviestWeight > 0 {
		file, line = r.heaviest.file, r.heaviest.Line
	}
	if points >= 0 {
		return []Step{newStep(points, file, line, format, "easy to take in", math.Exp2(r.Density), math.Exp2(typical.Density))}
	}
	return []Step{newStep(points, file, line, format+" This one has %d.", "dense", math.Exp2(r.Density), math.Exp2(typical.Density), r.heaviestWeight)}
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
