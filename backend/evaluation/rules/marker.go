package rules

import (
	"strings"

	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/syntax"
)

var debtMarker = &Rule{
	ID: "debt-marker", Reviewer: card.Author,
	Reason: "The author marked this as unfinished, and such notes are easily forgotten.",
	Advice: "Finish it, or file an issue and name that in the comment.",
	mended: "TODO note", line: checkMarker, examine: examineMarker,
}

var (
	markerComment = re(`^\W*(?:(TODO|FIXME|HACK|XXX)\b|(?i:(todo|fixme|hack)[:(]))`)
	trackedNote   = re(`#\d+|[A-Z]+-\d+|https?://|\bb/\d+`)
	// Only a note that says what is wrong or left undone is a finding. An idea, a question or a reminder for some later day is not.
	admitsGap = re(
		`(?i)\b(?:handl(?:e|es|ing)|implement|validat\w+|check|verify|fix|broken|bugs?|wrong|incorrect\w*|race|leak\w*|(?:un)?safe\w*|secur\w+|` +
			`hard.?cod\w+|crash\w*|missing|temporar\w+|hack\w*|errors?|retry|auth\w*|escap\w+|sanit\w+|finish|unfinished|(?:add|write|` +
			`needs?) (?:\w+ )?tests?)\b|` +
			`n.t work|not work`,
	)
	ideaForLater = re(
		`(?i)\?|\b(?:maybe|perhaps|consider\w*|could|might|ideally|once|when we|after we|until|future|eventually|someday|v\d+|move|` +
			`rename|refactor)\b`,
	)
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
	severity, hours := card.Minor, 0.5
	if marker == "TODO" {
		hours = 0.25
	}
	whole := note + " " + restOfComment(l)
	isGap := (marker == "FIXME" || marker == "HACK" || admitsGap.MatchString(whole)) && !ideaForLater.MatchString(whole)
	if !isGap || trackedNote.MatchString(whole) || l.inTests {
		severity = card.Info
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
