// Package dates reads the dates that users type, and gives the one type for a period between two.
package dates

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"quorum/backend/base/fault"
)

// Period is a span of author dates. A zero end is open.
type Period struct{ Since, Until time.Time }

// Holds reports whether a date is within the period.
func (p Period) Holds(date time.Time) bool {
	return (p.Since.IsZero() || !date.Before(p.Since)) && (p.Until.IsZero() || !date.After(p.Until))
}

// ParsePeriod reads two dates, either of which may be empty. A day as the end includes the whole of it.
func ParsePeriod(since, until string, now time.Time) (period Period, err error) {
	period.Since, err = parseDate(since, now, false)
	if err != nil {
		return period, err
	}
	period.Until, err = parseDate(until, now, true)
	if err != nil {
		return period, err
	}
	if !period.Until.IsZero() && period.Since.After(period.Until) {
		return period, fault.New(fault.Usage, "the period starts (%s) after it ends (%s)", since, until)
	}
	return period, nil
}

var relativeDate = regexp.MustCompile(`^(\d{1,5})[ .]?(d|w|m|y)(?:ays?|eeks?|onths?|ears?)?(?:[ .]ago)?$`)

func parseDate(value string, now time.Time, endOfDay bool) (time.Time, error) {
	value = strings.TrimSpace(value)
	if value == "" {
		return time.Time{}, nil
	}
	if match := relativeDate.FindStringSubmatch(value); match != nil {
		n, _ := strconv.Atoi(match[1]) // at most five digits
		switch match[2] {
		case "d":
			return now.AddDate(0, 0, -n), nil
		case "w":
			return now.AddDate(0, 0, -7*n), nil
		case "m":
			return AddMonths(now, -n), nil
		}
		return AddMonths(now, -12*n), nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04:05 -0700"} {
		if date, err := time.ParseInLocation(layout, value, now.Location()); err == nil {
			if endOfDay && layout == time.DateOnly {
				date = date.AddDate(0, 0, 1).Add(-time.Nanosecond)
			}
			return date, nil
		}
	}
	return time.Time{}, fault.New(
		fault.Usage,
		"cannot read the date %q; write it as 2025-03-31, as RFC 3339, or as an age such as 30d, 6w or 3m",
		value,
	)
}

// Before is the period of the same length that ends where this one starts. An open start has none before it.
func (p Period) Before(now time.Time) Period {
	end := p.Since.Add(-time.Nanosecond)
	return Period{end.Add(-cmp.Or(p.Until, now).Sub(p.Since)), end}
}
