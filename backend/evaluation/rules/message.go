package rules

import (
	"fmt"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

var changeNotes = re(`(?i)(?:^|/)\.?(?:change(?:log|s|set)|news|history|release.?notes)\b`)

var vagueMessage = &Rule{
	ID: "vague-message", Reviewer: card.Analyst, Pillars: []card.Metric{card.Quality},
	Reason: "Whoever meets this commit in a log or a blame learns nothing from it.",
	Advice: "Say in the subject what changed, and in the body why.",
	examine: func(measured *facts.Change, _ hit) ruling {
		for _, file := range measured.Worked {
			if changeNotes.MatchString(file.Path) && len(file.After.Changed) > 0 {
				return lower(
					"The entry in %s says what the message does not.",
					text.FileName(file.Path),
				).citing(file.Path, file.New, file.After.Changed[0])
			}
		}
		return uphold("I looked for a body, a linked issue or an entry in a changelog that says what it is for. There is none.")
	},
	whole: func(measured *facts.Change) []hit {
		const selfEvident = 10
		lines := measured.SourceLines()
		if !measured.Message.Vague || lines <= selfEvident {
			return nil
		}
		return []hit{{severity: card.Minor, message: fmt.Sprintf("The message, “%s”, does not say what its %s of source do.",
			text.Clip(measured.Change.Commit.Subject(), 60), text.Count(lines, "changed line"))}}
	},
}

var unexplainedChange = &Rule{
	ID: "unexplained-change", Reviewer: card.Analyst, Pillars: []card.Metric{card.Quality},
	Reason: "The diff shows what changed; only the author knows why.",
	Advice: "Add a few lines on the problem and the approach, or link the issue.",
	whole: func(measured *facts.Change) []hit {
		const large = 300
		message, lines := measured.Message, measured.SourceLines()
		if !message.Present || message.Vague || message.Explains || message.Issue != "" || lines < large || measured.Change.Base == "" {
			return nil
		}
		return []hit{
			{
				severity: card.Info,
				message:  fmt.Sprintf("It changes %s of source, and the message gives neither a reason nor an issue.", text.Count(lines, "line")),
			},
		}
	},
}

var admittedShortcut = &Rule{
	ID: "admitted-shortcut", Reviewer: card.Author,
	Reason: "The message says that the work is not finished.",
	Advice: "Finish or squash it before it merges, or file the follow-up.",
	examine: func(measured *facts.Change, _ hit) ruling {
		if issue := measured.Message.Issue; issue != "" {
			return lower("The message refers to %s, where what is left can be followed up.", text.Code(issue))
		}
		if c := measured.Change; c.Origin == change.FromRange || c.Origin == change.FromLanding && c.Commit.PullRequest() == 0 {
			return withdraw("That is the subject of the branch's first commit, and says nothing of how the branch ends.")
		}
		return uphold("The message names no issue in which the rest of the work is recorded.")
	},
	whole: func(measured *facts.Change) []hit {
		lines := measured.SourceLines()
		if measured.Message.Shortcut == "" || lines == 0 {
			return nil
		}
		return []hit{{severity: card.Minor, hours: facts.HoursToWrite(float64(lines)) / 2,
			message: fmt.Sprintf("The subject calls these %s of source “%s”.", text.Count(lines, "changed line"), measured.Message.Shortcut)}}
	},
}
