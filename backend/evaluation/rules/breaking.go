package rules

import (
	"fmt"
	"slices"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
)

var breakingChange = &Rule{
	ID: "breaking-change", Reviewer: panel.Analyst, Pillars: []panel.Metric{panel.Quality},
	Reason: "Code that used the old public surface stops working.",
	Advice: "If it was released, keep the old form for a while, or announce the break in the message and the changelog.",
	whole: func(measured *facts.Change) []hit {
		// A name that the project's own source used, and whose users changed with it, is most often a helper.
		broken := slices.DeleteFunc(measured.BrokenSurface(), func(s facts.SurfaceChange) bool { return s.UsedWithin })
		if len(broken) == 0 || measured.Message.AnnouncesBreak || !measured.Message.Present {
			return nil
		}
		first := broken[0]
		message := first.Describe()
		if len(broken) > 1 {
			message += fmt.Sprintf(", one of %d breaks to the public surface", len(broken))
		}
		return []hit{{file: first.File, line: first.Line, old: first.Status == change.Deleted, severity: panel.Minor,
			message: message + ", and the message does not mention a break."}}
	},
}
