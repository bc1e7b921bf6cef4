package okr

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/text"
	"quorum/backend/growth/measures"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/trends"
)

// Status is how a key result is going.
type Status string

// The statuses. Waiting is for too few commits to tell.
const (
	Waiting  Status = "waiting"
	OnTrack  Status = "on track"
	AtRisk   Status = "at risk"
	OffTrack Status = "off track"
	Done     Status = "done"
)

// fewestToTrack is lower than growth.Fewest, since a status is looked at again and a profile's claim is not.
const fewestToTrack = 3

// Progress is a key result as it stands.
type Progress struct {
	// Measure is nil for a manual result.
	Measure *measures.Measure
	// Text and Due are the result's own, or else the ones that follow from the plan.
	Text, Due string
	// Baseline is read from today's cards. Rebased says so if that differs from when the target was set.
	Baseline *float64
	Rebased  string
	Current  measures.Measurement
	Status   Status
	// Course has the value so far at the end of each span, up to the due date.
	Unit   trends.Unit
	Course []ProgressPoint
}

// ProgressPoint has no value in the future, nor before the first commit.
type ProgressPoint struct {
	trends.Span
	Value *float64
}

func between(commits []*digest.Commit, span trends.Span) []*digest.Commit {
	return digest.Where(commits, func(c *digest.Commit) bool { return span.Holds(c.Date) })
}

// Baseline narrows a person's commits to those that baselines are read from.
func (b Basis) Baseline(own []*digest.Commit) []*digest.Commit {
	return between(digest.Paths(b.Paths).Narrow(own), b.span())
}

func (b Basis) span() trends.Span {
	return trends.Span{Start: b.Since, End: b.Until.Add(time.Nanosecond)}
}

func (b Basis) narrow(work Work) Work {
	work.Own = digest.Paths(b.Paths).Narrow(work.Own)
	return work
}

// Track reads a checked plan against the work up to a moment. The result is by key result's ID.
func (p Plan) Track(work Work, now time.Time) map[string]Progress {
	work = p.Basis.narrow(work)
	all := map[string]Progress{}
	p.Results(func(kr *KeyResult) {
		progress := Progress{
			Measure: measures.MeasureByID(kr.Metric),
			Text:    kr.Text,
			Due:     cmp.Or(kr.Due, p.End),
			Status:  cmp.Or(kr.Status, Waiting),
		}
		if progress.Measure != nil && kr.Target != nil {
			span := trends.Span{Start: dayIn(p.Start, now), End: dayIn(progress.Due, now).AddDate(0, 0, 1)}
			progress.follow(*kr, work, p.Basis.span(), span, now)
		}
		all[kr.ID] = progress
	})
	return all
}

func dayIn(day string, zoneOf time.Time) time.Time {
	start, _ := time.ParseInLocation(time.DateOnly, day, zoneOf.Location()) // Check has read it
	return start
}

func (p *Progress) follow(kr KeyResult, work Work, base, span trends.Span, now time.Time) {
	m := p.Measure
	readUpTo := func(end time.Time) measures.Measurement {
		return work.read(m, kr, trends.Span{Start: span.Start, End: lo.Earliest(end, span.End, now.Add(time.Second))})
	}
	p.Baseline, p.Current = cmp.Or(work.read(m, kr, base).Value, kr.Baseline), readUpTo(span.End)
	if kr.Baseline != nil && m.Format(*kr.Baseline) != m.Format(*p.Baseline) {
		p.Rebased = describeRebase(m, *kr.Baseline, *p.Baseline)
	}
	p.Text = cmp.Or(p.Text, wording(m, kr.Place, p.Baseline, *kr.Target))
	p.Status = status(m, p.Baseline, *kr.Target, p.Current, float64(now.Sub(span.Start))/float64(span.End.Sub(span.Start)))
	var spans []trends.Span
	p.Unit, spans = trends.Divide(span.Start, span.End.Add(-time.Second), 16)
	for _, step := range spans {
		point := ProgressPoint{Span: step}
		if step.Start.Before(now) {
			point.Value = readUpTo(step.End).Value
		}
		p.Course = append(p.Course, point)
	}
}

// describeRebase asks for a second look at a target that a large move has made much harder or easier than it was meant to be.
func describeRebase(m *measures.Measure, then, now float64) string {
	note := fmt.Sprintf("The baseline was %s when the target was set. It is now %s, because the rules or the changes that count have changed.",
		m.Format(then), m.Format(now))
	if math.Abs(now-then) > m.Step {
		note += " The target has not moved with it, and may need setting again."
	}
	return note
}

// status compares the way gone toward the target with the share of the time that has gone.
func status(m *measures.Measure, baseline *float64, target float64, current measures.Measurement, elapsed float64) Status {
	const onTrackLag, atRiskLag = 0.15, 0.45
	// A file's health, or a count, is a fact however few changes led to it. A mean or a share is not.
	isFact := m.NeedsPlace() && m.Unit != measures.Share
	if current.Value == nil || !isFact && current.Changes < fewestToTrack {
		return Waiting
	}
	short := m.Lead(target, *current.Value)
	holds := baseline == nil || m.Lead(target, *baseline) <= 0
	switch {
	case short <= 0 && (elapsed >= 1 || !holds && (isFact || current.Changes >= 2*measures.Fewest)):
		return Done
	case short <= 0:
		return OnTrack
	case elapsed >= 1 || holds && short > m.Step:
		return OffTrack
	case holds:
		return AtRisk
	}
	switch lag := elapsed - m.Lead(*current.Value, *baseline)/m.Lead(target, *baseline); {
	case lag <= onTrackLag:
		return OnTrack
	case lag <= atRiskLag:
		return AtRisk
	}
	return OffTrack
}

// Over reports whether the plan's last day has passed.
func (p Plan) Over(now time.Time) bool { return p.End < now.Format(time.DateOnly) }

// Outcome counts the statuses in a sentence. For a finished quarter it is the review's opening.
func (p Plan) Outcome(progress map[string]Progress, now time.Time) string {
	counts, nearer := map[Status]int{}, 0
	for _, one := range progress {
		counts[one.Status]++
		if one.Status == OffTrack && one.Measure != nil && one.Baseline != nil && one.Measure.Lead(*one.Current.Value, *one.Baseline) > 0 {
			nearer++
		}
	}
	if p.Over(now) {
		outcome := fmt.Sprintf("The quarter is over: %d of %s met.", counts[Done], text.Count(len(progress), "key result"))
		if nearer > 0 {
			outcome += fmt.Sprintf(" Better than the baseline, but short of the target: %d.", nearer)
		}
		if counts[Waiting] > 0 {
			outcome += fmt.Sprintf(" With too little to judge by: %d.", counts[Waiting])
		}
		return outcome
	}
	return CountStatuses(progress)
}

// CountStatuses words how many key results have each.
func CountStatuses(progress map[string]Progress) string {
	counts := lo.CountValuesBy(lo.Values(progress), func(one Progress) Status { return one.Status })
	var parts []string
	for _, status := range []Status{Done, OnTrack, AtRisk, OffTrack, Waiting} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprint(counts[status], " ", status))
		}
	}
	return text.Capitalize(cmp.Or(text.List(parts, len(parts)), "no key results yet")) + "."
}

// Resolved is a copy of the plan with its texts, due dates, baselines and statuses filled in as they stand.
func (p Plan) Resolved(progress map[string]Progress) Plan {
	p.Objectives = slices.Clone(p.Objectives)
	for i := range p.Objectives {
		p.Objectives[i].KeyResults = slices.Clone(p.Objectives[i].KeyResults)
	}
	p.Results(func(kr *KeyResult) {
		now := progress[kr.ID]
		kr.Text, kr.Due, kr.Baseline, kr.Status = now.Text, now.Due, now.Baseline, now.Status
	})
	return p
}

// Normalize gives each key result its baseline: the one that it had in the previous version, or else a fresh one.
func (p *Plan) Normalize(previous Plan, work Work) {
	before := map[string]KeyResult{}
	previous.Results(func(kr *KeyResult) { before[kr.ID] = *kr })
	p.Results(func(kr *KeyResult) {
		switch m, old := measures.MeasureByID(kr.Metric), before[kr.ID]; {
		case m == nil:
			kr.Baseline, kr.Target = nil, nil
		case old.Metric == kr.Metric && old.Place == kr.Place && old.Baseline != nil:
			kr.Baseline = old.Baseline
		default:
			kr.Baseline = p.Basis.narrow(work).read(m, *kr, p.Basis.span()).Value
		}
	})
}
