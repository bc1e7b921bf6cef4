package dates

import (
	"testing"
	"time"
)

func day(date string) time.Time {
	parsed, _ := time.Parse(time.DateOnly, date)
	return parsed
}

func TestAnAgeInMonthsStopsAtTheMonthsEnd(t *testing.T) {
	for _, c := range [][3]string{
		{"2025-03-31", "1m", "2025-02-28"}, {"2024-03-31", "1m", "2024-02-29"}, {"2025-05-31", "3m", "2025-02-28"},
		{"2024-02-29", "1y", "2023-02-28"}, {"2025-03-15", "1m", "2025-02-15"}, {"2025-03-31", "2w", "2025-03-17"},
	} {
		period, err := ParsePeriod(c[1], "", day(c[0]))
		if err != nil || !period.Since.Equal(day(c[2])) {
			t.Errorf("%s on %s starts on %s (%v)", c[1], c[0], period.Since, err)
		}
	}
}

func TestASpanThatStartsLaterNeverEndsEarlier(t *testing.T) {
	for start := day("2023-01-01"); start.Year() < 2026; start = start.AddDate(0, 0, 1) {
		end, nextEnd := LastDayOf(start, 3), LastDayOf(start.AddDate(0, 0, 1), 3)
		if nextEnd.Before(end) {
			t.Errorf("from %s it ends on %s, and from the next day on %s", start, end, nextEnd)
		}
	}
	if end := LastDayOf(day("2025-01-01"), 3); !end.Equal(day("2025-03-31")) {
		t.Errorf("the first quarter ends on %s", end)
	}
}
