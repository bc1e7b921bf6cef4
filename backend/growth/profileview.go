package growth

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/growth/measures"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/trends"
	"quorum/backend/render"
	"quorum/backend/render/doc"
	"quorum/backend/review/cardview"
)

// Profile is a person's period. Its JSON keys may be added to, and never renamed.
type Profile struct {
	Name   string    `json:"name"`
	Emails []string  `json:"emails"`
	Bot    bool      `json:"bot"`
	Since  time.Time `json:"since"`
	Until  time.Time `json:"until"`
	Engine string    `json:"engine"`
	Team   string    `json:"team"`
	Work   Work      `json:"work"`
	measures.Profile
	// CoAuthored counts other people's commits that credit the person. They are outside the averages.
	CoAuthored  int          `json:"coAuthored"`
	Adjustments []Adjustment `json:"adjustments"`
	Narrative   string       `json:"narrative"`
	NarrativeBy string       `json:"narrativeBy"`

	// Label is the name, with an address if someone else has it too.
	Label string `json:"-"`
	// Where words the branch or repositories. Own are the commits, newest first.
	Where string           `json:"-"`
	Own   []*digest.Commit `json:"-"`
}

// Adjustment is a commit that a lead took out of the profile or put into it.
type Adjustment struct {
	Commit  string `json:"commit"`
	Subject string `json:"subject"`
	Action  string `json:"action"`
	Reason  string `json:"reason"`
}

// The groups of commits that a profile has, beside one for each pattern.
const (
	CoAuthoredGroup = "co-authored"
	AdjustedGroup   = "adjusted"
)

// ProfileView is a profile ready to be shown.
type ProfileView struct {
	Basis string `json:"basis"`
	// Caveat says why nothing is claimed, if nothing is.
	Caveat      string `json:"caveat"`
	Narrative   string `json:"narrative"`
	NarrativeBy string `json:"narrativeBy"`
	// Groups lead to the person's own commits, and to the co-authored and adjusted ones if there are any.
	Groups          []render.ChartLink `json:"groups"`
	Strengths       []Claim            `json:"strengths"`
	Growth          []Claim            `json:"growth"`
	PillarSummaries []PillarSummary    `json:"pillarSummaries"`
	Plots           []render.Plot      `json:"plots"`
	Kinds           render.Listing     `json:"kinds"`
	Areas           render.Listing     `json:"areas"`
	Reading         string             `json:"reading"`
	Unseen          string             `json:"unseen"`
}

// Claim is a pattern, with the way to its commits.
type Claim struct {
	Title    string           `json:"title"`
	Sentence string           `json:"sentence"`
	Pick     render.ChartLink `json:"pick"`
}

// PillarSummary is a row of the table of pillars.
type PillarSummary struct {
	Label    string           `json:"label"`
	Value    string           `json:"value"`
	Interval string           `json:"interval"`
	Previous string           `json:"previous"`
	Change   string           `json:"change"`
	Tone     doc.Tone         `json:"tone"`
	Team     string           `json:"team"`
	Pick     render.ChartLink `json:"pick"`
}

const (
	unseen = "Quorum sees only commits. It cannot see reviewing, mentoring, design, pairing, support or planning, " +
		"nor how hard a problem was. " +
		"Take this as the start of a conversation, not as an appraisal."
	howToRead = "Scores are means of 10, and lower complexity is simpler. " +
		"Times are median estimates that mostly follow a change's size, and do not measure speed. The range is the 95% interval, " +
		"and a difference is named only if it is beyond chance. The team's median is over people with five changes or more, and takes three of them."
)

// TooFew says why nothing is claimed.
func TooFew(commits int) string {
	return fmt.Sprintf(
		"With %s in this period there is too little to go on, so no habit is claimed. At least %d are needed.",
		text.Count(commits, "change"),
		measures.Fewest,
	)
}

// NewProfileView words a profile for the window.
func NewProfileView(p Profile) (ProfileView, error) {
	view := p.view()
	return view, render.Prepare(view.Plots)
}

func (p Profile) view() ProfileView {
	v := ProfileView{
		Basis:           fmt.Sprintf("%s, in %s, scored by %s.", render.Days(p.Since, p.Until), p.Where, cardview.EngineName(p.Engine)),
		Narrative:       p.Narrative,
		NarrativeBy:     p.NarrativeBy,
		Strengths:       []Claim{},
		Growth:          []Claim{},
		PillarSummaries: []PillarSummary{},
		Plots:           []render.Plot{},
		Reading:         howToRead,
		Unseen:          unseen,
		Groups:          []render.ChartLink{{Title: text.Count(p.Changes, "change"), Count: p.Changes}},
		Kinds: p.parts(
			"Kinds of work",
			"Kind",
			p.Kinds,
			func(name string) render.CommitSubset { return render.CommitSubset{Intent: name} },
		),
		Areas: p.parts(
			"Areas of the code",
			"Area",
			p.Areas,
			func(name string) render.CommitSubset { return render.CommitSubset{Area: name} },
		),
	}
	if p.CoAuthored > 0 {
		v.Groups = append(
			v.Groups,
			render.ChartLink{
				Title: text.Number(p.CoAuthored) + " co-authored, outside the averages",
				Count: p.CoAuthored,
				Slice: render.CommitSubset{Group: CoAuthoredGroup},
			},
		)
	}
	if count := len(p.Adjustments); count > 0 {
		v.Groups = append(
			v.Groups,
			render.ChartLink{
				Title: text.Number(count) + " excluded or reassigned",
				Count: count,
				Slice: render.CommitSubset{Group: AdjustedGroup},
			},
		)
	}
	if p.Bot {
		v.Caveat = "This is a bot, so nothing is claimed, and it is left out of the team's median."
		return v
	}
	if !p.Enough {
		v.Caveat = TooFew(p.Changes)
		return v
	}
	for _, pattern := range p.Patterns {
		claim := Claim{
			pattern.Title,
			pattern.Sentence,
			render.ChartLink{Title: pattern.Title, Count: len(pattern.Commits), Slice: render.CommitSubset{Group: pattern.ID}},
		}
		if pattern.Strength {
			v.Strengths = append(v.Strengths, claim)
		} else {
			v.Growth = append(v.Growth, claim)
		}
	}
	for i, comparison := range p.Comparisons {
		v.PillarSummaries = append(v.PillarSummaries, standing(i, comparison))
	}
	unit, buckets := trends.OverTime(p.Own, p.Until.Location(), 14)
	series := trends.TimeSeries{Unit: unit, Buckets: buckets}
	v.Plots = slices.DeleteFunc(
		append([]render.Plot{series.Score()}, series.Pillars(card.Quality, card.Tests, card.Complexity)...),
		func(plot render.Plot) bool {
			return !slices.ContainsFunc(plot.Picks, func(pick render.ChartLink) bool { return pick.Count > 0 })
		},
	)
	return v
}

// standing words a comparison. They come as the score, and then the pillars in their order.
func standing(i int, c measures.Comparison) PillarSummary {
	m := measures.Compared[i]
	s := PillarSummary{
		Label:    "Commit score",
		Value:    "not assessed",
		Previous: "–",
		Team:     "–",
		Tone:     doc.Neutral,
		Pick:     render.ChartLink{Count: c.Now.Changes, Slice: render.CommitSubset{Scored: true}},
	}
	if i > 0 {
		s.Label = cardview.PillarWordings[i-1].Label
		s.Pick.Slice = render.CommitSubset{Pillar: cardview.PillarWordings[i-1].Pillar}
	}
	if m == measures.ActualTime {
		s.Label = "Estimated time"
	}
	s.Pick.Title = "Changes assessed for " + strings.ToLower(s.Label)
	if c.Now.Changes == 0 {
		return s
	}
	s.Value, s.Interval = m.Format(*c.Now.Value), "too few to tell"
	if !c.Now.Firm() {
		return s
	}
	s.Interval = m.Format(*c.Now.Low) + " to " + m.Format(*c.Now.High)
	if c.Previous.Firm() {
		s.Previous = fmt.Sprintf("%s (%s)", m.Format(*c.Previous.Value), text.Number(c.Previous.Changes))
	}
	if m == measures.ActualTime || m == measures.IdealTime {
		// An estimate's own error is far wider than that of the sample.
		low, high := card.HoursRange(*c.Now.Value)
		s.Interval = m.Format(low) + " to " + m.Format(high) + " (80%)"
	}
	if c.Team.Value != nil {
		s.Team = fmt.Sprintf("%s (%d people)", m.Format(*c.Team.Value), c.Team.People)
	}
	// Impact and the times are neither good nor bad.
	s.Change = strings.Replace(c.Change, "same", "no clear change", 1)
	if c.Change != "" && c.Change != "same" && i <= 4 {
		s.Tone = lo.Ternary(m.Lead(*c.Now.Value, *c.Previous.Value) > 0, doc.Good, doc.Fair)
	}
	return s
}

func (p Profile) parts(title, kind string, parts []measures.Part, slice func(string) render.CommitSubset) render.Listing {
	listing := render.Listing{Title: title, Head: []string{kind, "Changes", "Share"}, Rows: []render.ListingRow{}, Empty: "No changes."}
	for _, part := range parts {
		listing.Rows = append(listing.Rows, render.ListingRow{
			Cells: []string{part.Name, text.Number(part.Changes), render.Percent(float64(part.Changes) / float64(p.Changes))},
			Pick:  render.ChartLink{Title: kind + ": " + part.Name, Count: part.Changes, Slice: slice(part.Name)},
		})
	}
	return listing
}
