package trends

import (
	"slices"
	"time"

	"quorum/backend/card"
	"quorum/backend/metrics/digest"
	"quorum/backend/render"
)

// InSlice keeps the commits behind a point of a chart or a row of a table.
func InSlice(commits []*digest.Commit, slice render.CommitSubset) []*digest.Commit {
	return digest.Where(commits, func(c *digest.Commit) bool { return isInSlice(c, slice) })
}

func isInSlice(c *digest.Commit, s render.CommitSubset) bool {
	score := c.Metrics.CommitScore
	switch {
	case s.Before != 0 && !(Span{time.Unix(s.From, 0), time.Unix(s.Before, 0)}).Holds(c.Date),
		slices.Contains(card.Pillars, s.Pillar) && digest.Pillar(s.Pillar)(c) == nil,
		(s.Scored || s.Band > 0) && score == nil,
		s.Band > 0 && Band(*score) != s.Band-1,
		s.Intent != "" && string(c.Intent) != s.Intent,
		s.Area != "" && !slices.Contains(digest.Areas(c), s.Area),
		s.Hashes != nil && !c.IsAmong(s.Hashes):
		return false
	case s.Place != "":
		return slices.ContainsFunc(
			c.Files,
			func(f digest.File) bool { return Counts(f) && (f.Path == s.Place || digest.Folder(f.Path) == s.Place) },
		)
	case s.Rule != "":
		return c.Found(s.Rule)
	}
	return true
}
