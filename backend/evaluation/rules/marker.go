package rules

import (
	"strings"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
	"quorum/backend/evaluation/syntax"
	"quorum/backend/text"
)

var debtMarker = &Rule{
	ID: "debt-marker", Reviewer: panel.Author,
	Reason: "The author marked this as unfinished, and such notes are easily forgotten.",
	Advice: "Finish it, or file an issue and name that in the comment.",
	mended: "TODO note", line: checkMarker, examine: examineMarker,
}

var (
	markerComment = re(`^\W*(?:(TODO|FIXME|HACK|XXX)\b|(?i:(todo|fixme|hack)[:(]))`)
	trackedNote   = re(`#\d+|[A-Z]+-\d+|https?://|\bb/\d+`)
	// An idea, a question or a reminder for some later day admits no gap in the change.
	ideaForLater = re(`(?i)\?|\b(?:maybe|perhaps|probably|possibly|consider\w*|could|might|would|ideally|nice|better|once|after|until|future|later|` +
		`eventually|someday|next|v\d+|refactor\w*|renam\w+|mov\w+|clean\w*|remov\w+|delet\w+|drop|replace|switch|migrat\w+|doc\w*|deprecat\w+|` +
		`simplif\w+|merge|unif\w+|extract|dedup\w*|reuse|revisit|investigate|optimi\w+|instead|types?|msrv)\b`)
	admitsGap = re(`(?i)\b(?:handl\w+|implement|validat\w+|broken|bug|wrong|incorrect|race|leak\w*|unsafe|secur\w+|hard.?cod\w+|crash\w*)\b`)
)

func checkMarker(l *line) *hit {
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
	whole := note + " " + restOfComment(l)
	isIdea := marker != "FIXME" && marker != "HACK" && (note == "" && l.comment[0] == '*' || ideaForLater.MatchString(whole)) && !admitsGap.MatchString(note)
	if trackedNote.MatchString(whole) || isIdea || l.inTests {
		severity = panel.Info
	}
	if note == "" {
		return l.report(severity, hours, "leaves a bare %s", marker)
	}
	return l.report(severity, hours, "leaves the note %s", quoteWords(marker+": "+note))
}

// restOfComment joins the few lines of comment that follow one.
func restOfComment(l *line) string {
	const most = 3
	rest := ""
	for below := l.number + 1; below <= l.number+most && below < len(l.side.Lines) && l.side.Kinds[below] == syntax.Comment; below++ {
		rest += " " + l.side.Comment(below)
	}
	return rest
}

func examineMarker(measured *facts.Change, h hit) ruling {
	const distinctive = 16
	note := strings.Trim(h.file.After.Comment(h.line), "/*# ")
	for _, file := range measured.Files {
		before, _, found := strings.Cut(file.Old.Text, note)
		if found && len(note) >= distinctive {
			return withdraw("%s already had this very note.", text.FileName(file.FormerPath())).citingOld(file, strings.Count(before, "\n"))
		}
	}
	if !writesCodeNear(h.file, h.line) {
		return lower("The change writes no code there. The note records a gap that was there before, which is a service.")
	}
	return uphold("The note is on code that this change wrote, and names no issue in which it will be followed up.")
}

func writesCodeNear(file *facts.File, line int) bool {
	const nearby = 6
	for _, changed := range file.After.ChangedIn(line-1, line+nearby) {
		if file.After.Kinds[changed] == syntax.Code {
			return true
		}
	}
	return len(file.After.Changed) < len(file.Before.Changed) || file.Before.Text == ""
}
