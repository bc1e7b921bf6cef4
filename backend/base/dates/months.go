package dates

import "time"

// AddMonths keeps the day of the month where it can, and else takes that month's last: a month before 31 March is 28 February.
// time.Time.AddDate would run over into the next month.
func AddMonths(date time.Time, months int) time.Time {
	moved := date.AddDate(0, months, 0)
	if moved.Day() != date.Day() {
		return moved.AddDate(0, 0, -moved.Day())
	}
	return moved
}

// LastDayOf is the last day of a span of months that starts on a date.
func LastDayOf(start time.Time, months int) time.Time {
	next := AddMonths(start, months)
	if next.Day() != start.Day() {
		return next // the month has no such day, so the span takes all of it
	}
	return next.AddDate(0, 0, -1)
}
