package trend

import (
	"slices"
	"time"

	"quorum/backend/evaluation/panel"
	"quorum/backend/metrics/digest"
)

// Slice picks the commits behind a point of a chart or a row of a table. What is unset lets all through.
type Slice struct {
	// From and Before are Unix seconds, and count only if Before is not 0.
	From   int64 `json:"from,omitempty"`
	Before int64 `json:"before,omitempty"`
	// Pillar keeps the commits in which it was assessed, and Scored those with a score.
	Pillar panel.Metric `json:"pillar,omitempty"`
	Scored bool         `json:"scored,omitempty"`
	// Band is one more than an index in Spread.
	Band int `json:"band,omitempty"`
	// Place is a path from Hotspots.
	Place  string `json:"place,omitempty"`
	Rule   string `json:"rule,omitempty"`
	Area   string `json:"area,omitempty"`
	Intent string `json:"intent,omitempty"`
	// Hashes names the commits outright. Group names a list that only a profile knows, such as a pattern's.
	Hashes []string `json:"hashes,omitempty"`
	Group  string   `json:"group,omitempty"`
}

// Holds reports whether a commit is in the slice.
func (s Slice) Holds(c *digest.Commit) bool {
	score := c.Metrics.CommitScore
	switch {
	case s.Before != 0 && !(Span{time.Unix(s.From, 0), time.Unix(s.Before, 0)}).Holds(c.Date),
		slices.Contains(panel.Pillars, s.Pillar) && digest.Pillar(s.Pillar)(c) == nil,
		(s.Scored || s.Band > 0) && score == nil,
		s.Band > 0 && Band(*score) != s.Band-1,
		s.Intent != "" && string(c.Intent) != s.Intent,
		s.Area != "" && !slices.Contains(Areas(c), s.Area),
		s.Hashes != nil && !slices.Contains(s.Hashes, c.Hash):
		return false
	case s.Place != "":
		return slices.ContainsFunc(c.Files, func(f digest.File) bool { return Counts(f) && (f.Path == s.Place || Folder(f.Path) == s.Place) })
	case s.Rule != "":
		return c.Found(s.Rule)
	}
	return true
}
