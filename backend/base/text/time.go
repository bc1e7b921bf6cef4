package text

import (
	"strings"
	"time"
)

var timeLayouts = []string{
	time.RFC3339,
	"2006-01-02T15:04:05Z0700",
	"2006-01-02 15:04:05Z07:00",
	"2006-01-02 15:04:05Z0700",
	"2006-01-02 15:04:05 Z0700",
	"2006-01-02 15:04:05 Z07:00",
	"2006-01-02T15:04:05",
	time.DateTime,
	time.DateOnly,
	"Mon Jan 2 15:04:05 2006 -0700",
	time.RFC1123Z,
}

// ParseTime reads a moment as ISO 8601, git or email writes it. One without a zone is in UTC. What cannot be read is zero.
func ParseTime(value string) time.Time {
	for _, layout := range timeLayouts {
		if moment, err := time.Parse(layout, strings.TrimSpace(value)); err == nil {
			return moment
		}
	}
	return time.Time{}
}
