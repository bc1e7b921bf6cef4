package quality

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2"

	"quorum/backend/base/fault"
	"quorum/backend/base/stats"
	"quorum/backend/base/text"
)

// Pattern is what one type of document should and should not have. It reads from AIWG's JSON.
type Pattern struct {
	ID           string `json:"id"`
	Name         string `json:"name"`
	Required     []Rule `json:"required"`
	Recommended  []Rule `json:"recommended"`
	Antipatterns []Rule `json:"antipatterns"`
	// Source is a user's pattern as it was written.
	Source string `json:"-"`
}

// Rule is one thing to look for.
type Rule struct {
	ID          string `json:"id"`
	Expression  string `json:"pattern"`
	Description string `json:"description"`
	Advice      string `json:"advice"`
	// Weight is the share of the score that an antipattern costs.
	Weight *float64 `json:"weight"`

	// hint is weaker evidence than find: enough to score a document of a known type, but not to tell its type.
	find, hint finder
	// needs is what a section must hold to count.
	needs    contentTest
	compiled *regexp2.Regexp
}

// matchTimeout is far longer than a sound expression takes on any document.
const matchTimeout = time.Second

// ParsePattern reads and checks a user's pattern. Its id defaults to name.
func ParsePattern(data []byte, name string) (p Pattern, err error) {
	if err := text.UnmarshalJSON(data, &p); err != nil {
		return p, fault.New(fault.Invalid, "it is not a pattern: %w", err)
	}
	if len(p.Required)+len(p.Recommended)+len(p.Antipatterns) == 0 {
		return p, fault.New(fault.Invalid, `it has no rule under "required", "recommended" or "antipatterns"`)
	}
	p.ID, p.Source = cmp.Or(strings.TrimSpace(p.ID), name), text.Decode(data)
	p.Name = cmp.Or(p.Name, p.ID)
	for list, rules := range [][]Rule{p.Required, p.Recommended, p.Antipatterns} {
		for i := range rules {
			r := &rules[i]
			r.ID = cmp.Or(r.ID, fmt.Sprint([]string{"required", "recommended", "antipattern"}[list], "-", i+1))
			if err := r.compile(); err != nil {
				return p, fault.New(fault.Invalid, "the rule %q %w", r.ID, err)
			}
			r.Description = cmp.Or(r.Description, r.Expression)
			r.Advice = cmp.Or(r.Advice, []string{"Add", "Add", "Remove the"}[list]+" text that matches "+text.Code(r.Expression)+".")
		}
	}
	return p, nil
}

func (r *Rule) compile() (err error) {
	expression, ignoresCase := strings.CutPrefix(r.Expression, "(?i)")
	options := regexp2.RegexOptions(regexp2.ECMAScript | regexp2.Multiline)
	if ignoresCase {
		options |= regexp2.IgnoreCase
	}
	if expression == "" {
		return fault.New(fault.Invalid, `has no "pattern"`)
	}
	if r.Weight != nil && (*r.Weight < 0 || *r.Weight > 1) {
		return fmt.Errorf("has the weight %v, but weights run from 0 to 1: 0.05 costs 5 points", *r.Weight)
	}
	r.compiled, err = regexp2.Compile(expression, options)
	if err != nil {
		return fmt.Errorf("is not a regular expression: %w", err)
	}
	r.compiled.MatchTimeout = matchTimeout
	return nil
}

// locate gives the line where a built-in rule is met, or 0.
func (r Rule) locate(d *Document) int {
	d = d.asking(r.needs)
	if line := r.find(d); line > 0 || r.hint == nil {
		return line
	}
	return r.hint(d)
}

func (r Rule) check(d *Document) (Check, error) {
	c := Check{ID: r.ID, Description: r.Description, Advice: r.Advice}
	if r.find != nil {
		c.Line = r.locate(d)
		return c, nil
	}
	match, err := r.compiled.FindStringMatch(d.Text)
	if err != nil {
		return c, fault.New(
			fault.Invalid,
			"the rule %q took over %v on %s; nested repeats, as in (a+)+, are the usual cause",
			r.ID,
			matchTimeout,
			d.Path,
		)
	}
	if match != nil {
		c.Line = 1 + strings.Count(string([]rune(d.Text)[:match.Index]), "\n")
	}
	return c, nil
}

// Check is how one rule fared. Line is 0 if nothing was found.
type Check struct {
	ID string `json:"id"`
	// Kind is "required", "recommended" or "antipattern".
	Kind        string `json:"kind"`
	Description string `json:"description"`
	Advice      string `json:"advice"`
	Line        int    `json:"line"`
	// Points is what it is worth, or what it costs.
	Points float64 `json:"points"`
}

// Assessment is a document's score with its working. Type, Score and Grade are nil for a document of no known type.
type Assessment struct {
	Path         string   `json:"path"`
	Type         *string  `json:"type"`
	Score        *float64 `json:"score"`
	Grade        *string  `json:"grade"`
	Met          []Check  `json:"met"`
	Missing      []Check  `json:"missing"`
	Antipatterns []Check  `json:"antipatterns"`
	Tokens       Tokens   `json:"tokens"`
	Status       string   `json:"thresholdStatus"`
	// Recommendations say how to bring a red status down.
	Recommendations []string `json:"recommendations"`
}

// Assess scores a document. With no pattern, it only counts the tokens.
func Assess(d *Document, p *Pattern) (Assessment, error) {
	const requiredPoints, recommendedPoints, usualWeight = 60.0, 40.0, 0.05
	a := Assessment{Path: d.Path, Met: []Check{}, Missing: []Check{}, Antipatterns: []Check{}, Tokens: CountTokens(d.Text)}
	a.Status, a.Recommendations = a.Tokens.Status(), recommendations(d, a.Tokens)
	if p == nil {
		return a, nil
	}
	score := requiredPoints + recommendedPoints
	for i, r := range slices.Concat(p.Required, p.Recommended, p.Antipatterns) {
		c, err := r.check(d)
		switch {
		case err != nil:
			return a, fmt.Errorf("in the pattern %s, %w", p.ID, err)
		case i < len(p.Required):
			c.Kind, c.Points = "required", requiredPoints/float64(len(p.Required))
		case i < len(p.Required)+len(p.Recommended):
			c.Kind, c.Points = "recommended", recommendedPoints/float64(len(p.Recommended))
		default:
			c.Kind, c.Points = "antipattern", 100**cmp.Or(r.Weight, new(usualWeight))
		}
		points, unwanted := c.Points, c.Kind == "antipattern"
		c.Points = round(points)
		switch {
		case unwanted && c.Line > 0:
			a.Antipatterns, score = append(a.Antipatterns, c), score-points
		case !unwanted && c.Line == 0:
			a.Missing, score = append(a.Missing, c), score-points
		case !unwanted:
			a.Met = append(a.Met, c)
		}
	}
	score = round(max(0, score))
	a.Type, a.Score, a.Grade = &p.ID, &score, new(Grade(score))
	return a, nil
}

func round(value float64) float64 { return stats.Round(value, 2) }

// Grade words a score.
func Grade(score float64) string {
	switch {
	case score >= 90:
		return "excellent"
	case score >= 75:
		return "good"
	case score >= 60:
		return "acceptable"
	}
	return "needs-work"
}
