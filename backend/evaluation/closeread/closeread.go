// Package closeread finds the places in a change that a person should look at. It blames nobody and scores nothing.
package closeread

import (
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
)

// Find lists a change's close reads.
func Find(measured *facts.Change) []panel.CloseRead {
	found := []panel.CloseRead{}
	for _, broken := range measured.BrokenSurface() {
		if broken.UsedWithin {
			continue
		}
		side := panel.NewSide
		if broken.Status == change.Deleted {
			side = panel.OldSide
		}
		return append(found, panel.CloseRead{
			Reason: panel.ContractBreak, File: broken.File.Path, Line: broken.Line + 1, Side: side,
			Message: broken.Describe() + ".", Excerpt: panel.Excerpt(broken.File.File, side, broken.Line+1),
		})
	}
	return found
}
