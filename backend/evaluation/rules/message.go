package rules

import (
	"fmt"
	"strings"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/secrets"
	"quorum/backend/text"
)

var vagueMessage = &Rule{
	ID: "vague-message", Reviewer: panel.Analyst, Pillars: []panel.Metric{panel.Quality},
	Reason: "Whoever meets this commit in a log or a blame learns nothing from it.",
	Advice: "Say in the subject what changed, and in the body why.",
	whole: func(measured *facts.Change) []hit {
		const selfEvident = 10
		lines := measured.SourceLines()
		if !measured.Message.Vague || lines <= selfEvident {
			return nil
		}
		return []hit{{severity: panel.Minor, message: fmt.Sprintf("The message, “%s”, does not say what its %s of source do.",
			text.Clip(measured.Change.Commit.Subject(), 60), text.Count(lines, "changed line"))}}
	},
}

var unexplainedChange = &Rule{
	ID: "unexplained-change", Reviewer: panel.Analyst, Pillars: []panel.Metric{panel.Quality},
	Reason: "The diff shows what changed; only the author knows why.",
	Advice: "Add a few lines on the problem and the approach, or link the issue.",
	whole: func(measured *facts.Change) []hit {
		const large = 300
		message, lines := measured.Message, measured.SourceLines()
		if !message.Present || message.Vague || message.Explains || message.Issue != "" || lines < large || measured.Change.Base == "" {
			return nil
		}
		return []hit{{severity: panel.Info, message: fmt.Sprintf("It changes %s of source, and the message gives neither a reason nor an issue.", text.Count(lines, "line"))}}
	},
}

var joinsTwoTasks = re(`(?i)(?:\band|\balso|[;,+&]) (?:also )?(?:fix|add|refactor|remove|rename|update|implement|bump)(?:e?[sd])?\b`)

var tangledScope = &Rule{
	ID: "tangled-scope", Reviewer: panel.Analyst, Pillars: []panel.Metric{panel.Quality},
	Reason: "Separate tasks in one commit cannot be reviewed or reverted separately.",
	Advice: "Make one commit for each task.",
	whole: func(measured *facts.Change) []hit {
		const minModules, minLines = 3, 60
		if measured.Change.Origin == change.FromRange || measured.Change.Commit.IsMerge() || measured.SourceLines() < minLines {
			return nil
		}
		modules := facts.Modules(measured.Select(func(file *facts.File) bool { return file.IsSourceCode() && file.Role == "" }))
		if len(modules) < minModules || !joinsTwoTasks.MatchString(measured.Change.Commit.Subject()) {
			return nil
		}
		for i, module := range modules {
			modules[i] = text.Code(module)
		}
		return []hit{{severity: panel.Minor, message: fmt.Sprintf("The subject names more than one task, and the code changes in %d folders: %s.", len(modules), text.List(modules, 3))}}
	},
}

var markerComment = re(`^\W*(?:(TODO|FIXME|HACK|XXX)\b|(?i:(todo|fixme|hack)[:(]))`)

var debtMarker = &Rule{
	ID: "debt-marker", Reviewer: panel.Author,
	Reason: "The author marked this as unfinished, and such notes are easily forgotten.",
	Advice: "Finish it, or file an issue and name that in the comment.",
	mended: "TODO note",
	line: func(l *line) *hit {
		if !strings.ContainsAny(l.comment, "OXK:(") || l.file.Role == facts.Example {
			return nil
		}
		match := markerComment.FindStringSubmatch(l.comment)
		if match == nil {
			return nil
		}
		marker := strings.ToUpper(match[1] + match[2])
		note := strings.Trim(strings.TrimSuffix(l.comment[len(match[0]):], "*/"), " :-.")
		severity, hours := panel.Minor, 0.5
		if marker == "TODO" {
			hours = 0.25
		}
		if trackedNote.MatchString(note) {
			severity = panel.Info
		}
		if note == "" {
			return l.report(severity, hours, "leaves a bare %s", marker)
		}
		return l.report(severity, hours, "leaves the note “%s: %s”", marker, strings.ReplaceAll(text.Clip(secrets.Mask(note), 90), "`", "'"))
	},
}

var trackedNote = re(`#\d+|[A-Z]+-\d+|https?://`)

var admittedShortcut = &Rule{
	ID: "admitted-shortcut", Reviewer: panel.Author,
	Reason: "The message says that the work is not finished.",
	Advice: "Finish or squash it before it merges, or file the follow-up.",
	whole: func(measured *facts.Change) []hit {
		lines := measured.SourceLines()
		if measured.Message.Shortcut == "" || lines == 0 {
			return nil
		}
		return []hit{{severity: panel.Minor, hours: facts.HoursToWrite(float64(lines)) / 2,
			message: fmt.Sprintf("The subject calls these %s of source “%s”.", text.Count(lines, "changed line"), measured.Message.Shortcut)}}
	},
}
