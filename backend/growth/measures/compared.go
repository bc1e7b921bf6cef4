package measures

import (
	"fmt"
	"math"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/metrics/digest"
)

// Subject is what a profile is made from.
type Subject struct {
	// Now and Before are the person's own commits in the period, and in the one before it, newest first.
	Now, Before []*digest.Commit
	// Team must hold Now among its members' commits.
	Team *Cohort
}

// comparedMeasure is a person's reading of a measure, beside what is usual for like commits.
type comparedMeasure struct {
	*Measure
	Measurement
	commits []*digest.Commit
	usual   float64
	// compared is set when usual is known.
	compared bool
	// isAlone is set where there is no one to compare with, and the measure does not depend on the forge.
	isAlone bool
}

func (s Subject) comparedMeasure(m *Measure) comparedMeasure {
	st := comparedMeasure{Measure: m, Measurement: m.Read(s.Now), commits: s.Now}
	st.isAlone = len(s.Team.members) == 1 && m != Explained
	if st.Firm() {
		st.usual, st.compared = s.Team.Usual(m, s.Now)
	}
	return st
}

// apart reports whether the reading is a gap or more from the usual, on one side, with all of its interval on that side.
func (s comparedMeasure) apart(side, gap float64) bool {
	return s.compared && side*s.Lead(*s.Value, s.usual) >= gap && side*s.Lead(*s.Low, s.usual) > 0 && side*s.Lead(*s.High, s.usual) > 0
}

func (s comparedMeasure) behind(gap float64) bool { return s.apart(-1, gap) }

func (s comparedMeasure) ahead(gap float64) bool { return s.apart(1, gap) }

// short reports whether the reading is at a bar or worse, unless that is still better than the team does.
func (s comparedMeasure) short(bar float64) bool {
	return s.Firm() && s.Lead(*s.Value, bar) <= 0 && (!s.compared || s.Lead(*s.Value, s.usual) < s.Step)
}

// strong reports whether the reading is good, and no worse than the team's.
func (s comparedMeasure) strong() bool {
	return s.Firm() && s.Lead(*s.Value, s.Good) >= 0 && (!s.compared || s.Lead(*s.Value, s.usual) > -0.005)
}

// sentence states a share with its counts.
func (s comparedMeasure) sentence() string {
	count := int(math.Round(stats.Sum(s.Values(s.commits))))
	sentence := fmt.Sprintf("%s of %s %s %s (%s)", text.Number(count), text.Number(s.Changes), s.Among, s.Did, s.Format(*s.Value))
	if s.compared {
		sentence += ", against " + s.Format(s.usual) + " of other people's changes of like kind and size"
	}
	return sentence + "."
}

// claim makes a pattern of a share. Its weight grows with the distance from good, and from the team.
func (s comparedMeasure) claim(strength bool, importance float64) *Pattern {
	side := lo.Ternary(strength, 1.0, -1.0)
	distance := max(0, side*s.Lead(*s.Value, s.Good))
	if s.compared {
		distance = distance/2 + max(0, side*s.Lead(*s.Value, s.usual))
	}
	sentence := s.sentence()
	if !strength && s.compared && s.Lead(s.usual, *s.Value) < s.Step {
		sentence += " So this is the team's habit as much as this person's."
	}
	return &Pattern{
		Sentence:  sentence,
		Measure:   s.Measure,
		StandsOut: strength && s.Lead(*s.Value, s.Good) >= 0 && (s.isAlone || s.compared && s.Lead(*s.Value, s.usual) >= s.Step),
		Commits:   s.Showing(s.commits, strength, 0.5),
		weight:    importance * (0.1 + distance),
	}
}
