package trends

import (
	"fmt"
	"time"
)

// Unit is the length of time behind one point of a chart.
type Unit string

// The units, shortest first.
const (
	Day     Unit = "day"
	Week    Unit = "week"
	Month   Unit = "month"
	Quarter Unit = "quarter"
	Year    Unit = "year"
)

// Span is the time from Start up to, but not including, End.
type Span struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
}

// Holds reports whether a moment is within the span.
func (s Span) Holds(moment time.Time) bool { return !moment.Before(s.Start) && moment.Before(s.End) }

// Divide covers the time from first to last with calendar units in first's zone: the shortest unit of which
// at most `most` are needed. Years before the last `most` share one span, since a broken clock can say 1970.
func Divide(first, last time.Time, most int) (Unit, []Span) {
	for _, unit := range []Unit{Day, Week, Month, Quarter} {
		if spans := unit.cover(first, last, most+1); len(spans) <= most {
			return unit, spans
		}
	}
	recent := Year.start(last.In(first.Location())).AddDate(1-most, 0, 0)
	if !recent.After(first) {
		return Year, Year.cover(first, last, most)
	}
	spans := Year.cover(recent, last, most)
	spans[0].Start = Year.start(first)
	return Year, spans
}

func (u Unit) cover(first, last time.Time, limit int) (spans []Span) {
	step := map[Unit][2]int{Day: {0, 1}, Week: {0, 7}, Month: {1, 0}, Quarter: {3, 0}, Year: {12, 0}}[u]
	for start := u.start(first); !start.After(last) && len(spans) < limit; start = spans[len(spans)-1].End {
		spans = append(spans, Span{start, start.AddDate(0, step[0], step[1])})
	}
	return spans
}

func (u Unit) start(moment time.Time) time.Time {
	year, month, day := moment.Date()
	switch u {
	case Week:
		day -= (int(moment.Weekday()) + 6) % 7 // back to Monday
	case Month:
		day = 1
	case Quarter:
		month, day = month-(month-1)%3, 1
	case Year:
		month, day = time.January, 1
	}
	return time.Date(year, month, day, 0, 0, 0, 0, moment.Location())
}

// Label names a span on an axis.
func (u Unit) Label(span Span) string {
	switch u {
	case Month:
		return span.Start.Format("Jan 2006")
	case Quarter:
		return fmt.Sprintf("Q%d %d", (span.Start.Month()+2)/3, span.Start.Year())
	case Year:
		if last := span.End.Year() - 1; last > span.Start.Year() {
			return fmt.Sprint("to ", last)
		}
		return span.Start.Format("2006")
	}
	return span.Start.Format("2 Jan")
}

// Title names a span in full.
func (u Unit) Title(span Span) string {
	switch u {
	case Day:
		return span.Start.Format("2 Jan 2006")
	case Week:
		return span.Start.Format("Week of 2 Jan 2006")
	}
	return u.Label(span)
}
