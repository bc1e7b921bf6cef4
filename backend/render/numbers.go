package render

import (
	"fmt"
	"strconv"
	"time"

	"quorum/backend/base/stats"
)

// Decimal writes a value to some decimal places, and a dash for none.
func Decimal(value *float64, places int) string {
	if value == nil {
		return "–"
	}
	return strconv.FormatFloat(stats.Round(*value, places), 'f', places, 64)
}

// Percent writes a share from 0 to 1 as a whole percentage.
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// Exact writes a value with no rounding.
func Exact(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

// Bytes writes a size.
func Bytes(size int64) string {
	if size >= 1e9 {
		return fmt.Sprintf("%.2f GB", float64(size)/1e9)
	}
	return fmt.Sprintf("%.1f MB", float64(size)/1e6)
}

// Money writes a cost in US dollars, or says that it is unknown.
func Money(cost *float64) string {
	switch {
	case cost == nil:
		return "unknown"
	case *cost > 0 && *cost < 0.1:
		return fmt.Sprintf("$%.4f", *cost)
	}
	return fmt.Sprintf("$%.2f", *cost)
}

// Moment writes a date and a time in the local zone.
func Moment(at time.Time) string { return at.Local().Format("2006-01-02 15:04") }

// Day writes a date, such as "2 Jan 2006".
func Day(date time.Time) string { return date.Format("2 Jan 2006") }

// Days writes a span of dates.
func Days(first, last time.Time) string {
	if first.Year() == last.Year() {
		return first.Format("2 Jan") + " to " + Day(last)
	}
	return Day(first) + " to " + Day(last)
}
