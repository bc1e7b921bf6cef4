package builtin

import (
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/text"
)

func gradeAsAnalyst(measured *facts.Change, s *sheet) {
	message, hasCode := measured.Message, len(measured.Select((*facts.File).IsSourceCode)) > 0
	if hasCode && message.Present {
		s.start(panel.Quality, 8, "I judge how easy the change is to review: its message, its focus and any unannounced break.")
		if message.Explains {
			s.add(panel.Quality, 1, "The message explains the change.")
		} else if message.Issue != "" {
			s.add(panel.Quality, 0.5, "The message points to %s for the reason.", text.Code(message.Issue))
		}
	}
}

func gradeAsSDET(measured *facts.Change, s *sheet) {
	tests := measured.Tests
	if len(tests.Cases) > 0 {
		point(s.start(panel.Quality, 9, "I read %s for missing assertions and fixed waits.", text.Count(len(tests.Cases), "changed test")), tests.Cases[0].File, tests.Cases[0].Line)
	}
}
