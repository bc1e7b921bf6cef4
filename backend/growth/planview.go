package growth

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/stats"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/okr"
	"quorum/backend/growth/people"
	"quorum/backend/render"
	"quorum/backend/render/chart"
	"quorum/backend/render/doc"
	"quorum/backend/review/cardview"
)

// OKRs is a person's plan as it stands. Its JSON keys may be added to, and never renamed.
type OKRs struct {
	Author string   `json:"author"`
	Emails []string `json:"emails"`
	// Label is the name, with an address if someone else has it too.
	Label string `json:"-"`
	// Adopted is false for a draft.
	Adopted bool `json:"adopted"`
	okr.Plan
	// Current has the reading so far of each measured key result, by its id.
	Current map[string]measures.Measurement `json:"current"`
	// Profile is set on a fresh draft.
	Profile *measures.Profile `json:"-"`

	stored   okr.Plan
	progress map[string]okr.Progress
	work     okr.Work
	now      time.Time
}

// NewOKRs tracks a plan against its owner's work.
func NewOKRs(person *people.Person, plan okr.Plan, adopted bool, work okr.Work, now time.Time) OKRs {
	o := OKRs{
		Author: person.Name, Emails: person.Emails, Label: person.Label,
		Adopted: adopted, Current: map[string]measures.Measurement{}, stored: plan, progress: plan.Track(work, now), work: work, now: now,
	}
	o.Plan = plan.Resolved(o.progress)
	for id, progress := range o.progress {
		if progress.Measure != nil {
			o.Current[id] = progress.Current
		}
	}
	return o
}

// PlanView is how a plan stands, in words.
type PlanView struct {
	Dates   string `json:"dates"`
	Basis   string `json:"basis"`
	Outcome string `json:"outcome"`
	Over    bool   `json:"over"`
	// Results are by key result's id.
	Results map[string]Result `json:"results"`
}

// Result is how a key result stands, in words.
type Result struct {
	Text     string   `json:"text"`
	Baseline string   `json:"baseline"`
	Target   string   `json:"target"`
	Current  string   `json:"current"`
	Rebased  string   `json:"rebased"`
	Status   string   `json:"status"`
	Tone     doc.Tone `json:"tone"`
	// Plot is nil until there is a value to draw.
	Plot     *render.Plot     `json:"plot"`
	Evidence render.ChartLink `json:"evidence"`
}

var statusTones = map[okr.Status]doc.Tone{okr.Done: doc.Good, okr.OnTrack: doc.Good, okr.AtRisk: doc.Fair, okr.OffTrack: doc.Poor}

// View words the plan for the window.
func (o OKRs) View() (v PlanView, err error) {
	v = PlanView{Dates: o.dates(), Basis: o.basis(), Outcome: o.Outcome(o.progress, o.now), Over: o.Over(o.now), Results: map[string]Result{}}
	o.Results(func(kr *okr.KeyResult) {
		result := o.result(*kr)
		v.Results[kr.ID] = result
		if result.Plot != nil {
			err = cmp.Or(err, result.Plot.Prepare())
		}
	})
	return v, err
}

func (o OKRs) dates() string { return render.Days(text.ParseTime(o.Start), text.ParseTime(o.End)) }

func (o OKRs) basis() string {
	by := map[string]string{card.Builtin: "Drafted by rules.", card.Imported: "Imported from CodeWave."}[o.Source]
	return fmt.Sprintf(
		"%s Baselines are from %s, scored by %s.",
		cmp.Or(by, "Drafted by "+o.Source+"."),
		render.Days(o.Basis.Since, o.Basis.Until),
		cardview.EngineName(o.Basis.Engine),
	)
}

func reading(m *measures.Measure, r measures.Measurement) string {
	if r.Value == nil {
		return "no changes yet"
	}
	if m.NeedsPlace() && m.Unit != measures.Share {
		return m.Format(*r.Value)
	}
	return fmt.Sprintf("%s over %s", m.Format(*r.Value), text.Count(r.Changes, "change"))
}

func (o OKRs) result(kr okr.KeyResult) Result {
	progress := o.progress[kr.ID]
	r := Result{
		Text:    kr.Text,
		Rebased: progress.Rebased,
		Status:  string(kr.Status),
		Tone:    cmp.Or(statusTones[kr.Status], doc.Neutral),
		Evidence: render.ChartLink{
			Title: "The evidence for this key result",
			Count: len(kr.Evidence),
			Slice: render.CommitSubset{Hashes: kr.Evidence},
		},
	}
	m := progress.Measure
	if m == nil {
		return r
	}
	r.Baseline = "none"
	r.Target = m.Format(*kr.Target)
	r.Current = reading(m, progress.Current)
	if kr.Baseline != nil {
		r.Baseline = m.Format(*kr.Baseline)
	}
	if progress.Current.Value != nil {
		r.Plot = course(m, kr, progress)
	}
	return r
}

// course starts at the baseline, and goes on with the value so far.
func course(m *measures.Measure, kr okr.KeyResult, progress okr.Progress) *render.Plot {
	unit := metricOf(m)
	suffix := map[measures.Unit]string{measures.Share: "%", measures.Hours: " h"}[m.Unit]
	if m.Unit == measures.Hours && *kr.Target < 1 {
		unit.Scale, suffix = 60, " min"
	}
	point := func(value *float64) chart.Point {
		if value == nil {
			return chart.Point{Text: "–"}
		}
		return chart.Point{Value: new(stats.Round(*value*unit.Scale, lo.Ternary(unit.Scale == 1, 2, 0))), Text: m.Format(*value)}
	}
	_, most := m.Range()
	plot := &render.Plot{Picks: []render.ChartLink{{Title: "Baseline"}}, Chart: chart.Chart{
		Kind:   chart.Lines,
		Labels: []string{"Baseline"},
		Series: []chart.Series{{Name: "So far", Points: []chart.Point{point(kr.Baseline)}}},
		Target: point(kr.Target).Value,
		Scale:  chart.Scale{LeastSpan: 3 * m.Step * unit.Scale, Ceiling: most * unit.Scale, Unit: suffix},
	}}
	for _, step := range progress.Course {
		plot.Labels = append(plot.Labels, progress.Unit.Label(step.Span))
		plot.Picks = append(plot.Picks, render.ChartLink{Title: progress.Unit.Title(step.Span)})
		plot.Series[0].Points = append(plot.Series[0].Points, point(step.Value))
	}
	return plot
}

// Metric is a measure as the editor offers it. A target is typed as its value times Scale, in Unit.
type Metric struct {
	ID    string  `json:"id"`
	Name  string  `json:"name"`
	Group string  `json:"group"`
	Unit  string  `json:"unit"`
	Scale float64 `json:"scale"`
}

func metricOf(m *measures.Measure) Metric {
	metric := Metric{
		m.ID,
		text.Capitalize(strings.ReplaceAll(strings.TrimPrefix(m.Name, "the "), "`", "")),
		"Scores and sizes",
		string(m.Unit),
		1,
	}
	if m.Unit == measures.Share {
		metric.Group, metric.Unit, metric.Scale = "Habits", "%", 100
	}
	if m.Rule() != "" {
		metric.Group = "Findings"
	}
	if m.NeedsPlace() {
		metric.Group = placeGroup
	}
	return metric
}

// placeGroup has the metrics that only a key result with a place can have.
const placeGroup = "Places"

// Metrics lists every measure.
func Metrics() (all []Metric) {
	for _, m := range slices.Concat(measures.Measures, measures.OfPlaces) {
		all = append(all, metricOf(m))
	}
	return all
}

// KeyResultChange is how a key result has moved.
type KeyResultChange struct {
	Text   string   `json:"text"`
	Then   string   `json:"then"`
	Now    string   `json:"now"`
	Status string   `json:"status"`
	Tone   doc.Tone `json:"tone"`
}

// MovementSince compares each key result with how it stood at a moment, or with its baseline if it had no value then.
func (o OKRs) MovementSince(moment time.Time) []KeyResultChange {
	all, then := []KeyResultChange{}, o.stored.Track(o.work, moment)
	o.Results(func(kr *okr.KeyResult) {
		r := o.result(*kr)
		movement := KeyResultChange{Text: r.Text, Now: r.Current, Status: r.Status, Tone: r.Tone}
		if earlier := then[kr.ID]; earlier.Current.Value != nil {
			movement.Then = reading(earlier.Measure, earlier.Current)
		} else if kr.Baseline != nil {
			movement.Then = r.Baseline + " (baseline)"
		}
		all = append(all, movement)
	})
	return all
}

// Title says whether the plan is a draft, and for when.
func (o OKRs) Title() string {
	return lo.Ternary(o.Adopted, "OKRs, ", "Draft OKRs, ") + o.dates()
}

func (o OKRs) standing() string {
	if !o.Adopted {
		return "A draft, not yet adopted."
	}
	return o.Outcome(o.progress, o.now)
}

// Blocks lays the plan out.
func (o OKRs) Blocks() []doc.Block {
	blocks := []doc.Block{render.Prose(o.standing()), render.Muted("%s", strings.TrimSpace(o.basis()+" "+o.Remark))}
	for i, objective := range o.Objectives {
		blocks = append(
			blocks,
			doc.Heading{
				Text:  fmt.Sprintf("%d. %s", i+1, objective.Title),
				Aside: map[okr.Kind]string{okr.Improve: "to improve", okr.Keep: "a strength to keep"}[objective.Kind],
			},
		)
		if objective.Why != "" {
			blocks = append(blocks, render.Prose(objective.Why))
		}
		for _, kr := range objective.KeyResults {
			blocks = append(blocks, o.resultItem(kr))
		}
	}
	if len(o.Templates) > 0 {
		blocks = append(
			blocks,
			doc.Heading{Text: "Templates"},
			render.Bullets("", lo.Map(o.Templates, func(t okr.Objective, _ int) string { return t.Title })),
		)
	}
	for _, part := range [][2]string{{"Notes", o.Notes}, {"Review", o.Review}} {
		if part[1] != "" {
			blocks = append(blocks, doc.Heading{Text: part[0]}, doc.Verbatim(part[1]))
		}
	}
	return blocks
}

func (o OKRs) resultItem(kr okr.KeyResult) doc.Item {
	r := o.result(kr)
	item := doc.Item{Title: strings.Join(doc.Sentence(r.Text).Pieces(), "")}
	facts := []string{"Due " + render.Day(text.ParseTime(kr.Due))}
	if r.Target != "" {
		facts = append(facts, "baseline "+r.Baseline, "target "+r.Target)
	}
	if o.Adopted {
		item.Tag, item.Tone = text.Capitalize(r.Status), r.Tone
		if r.Current != "" {
			facts = append(facts, "so far "+r.Current)
		}
	}
	if len(kr.Evidence) > 0 {
		var hashes []string
		for _, hash := range kr.Evidence {
			hashes = append(hashes, change.ShortHash(hash))
		}
		facts = append(facts, "evidence "+strings.Join(hashes[:min(3, len(hashes))], ", "))
	}
	item.Blocks = []doc.Block{
		render.Muted("%s", strings.TrimSpace(strings.Join(facts, " · ")+". "+r.Rebased)),
		render.Bullets("", slices.DeleteFunc(slices.Clone(kr.Steps), func(step string) bool { return strings.TrimSpace(step) == "" })),
	}
	if kr.Notes != "" {
		item.Blocks = append(item.Blocks, doc.Verbatim(kr.Notes))
	}
	return item
}
