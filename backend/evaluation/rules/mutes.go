package rules

import (
	"cmp"
	"slices"
	"strings"

	"quorum/backend/base/secrets"
	"quorum/backend/base/text"
	"quorum/backend/card"
)

const muteMarker = "quorum:ignore"

var muteComment = re(`(?i)` + muteMarker + `[ :=]+([\w-]+)[\s:,–—-]*(.*?)\s*(?:\*/\}?|-->)?$`)

// muteOn finds a comment that mutes the rule on a hit's line: beside it, or alone on the line above. Its reason may be "".
func (r *Rule) muteOn(h hit) (reason string, found bool) {
	if h.file == nil || h.line < 0 || h.old || h.line >= len(h.file.New.Lines) {
		return "", false
	}
	side := h.file.After
	for line := h.line; line >= max(0, h.line-1); line-- {
		written := strings.TrimSpace(side.Line(line))
		if !strings.Contains(strings.ToLower(written), muteMarker) {
			continue
		}
		comment := side.Comment(line)
		if !side.Language.Structural() {
			comment = cmp.Or(comment, strings.TrimSpace(trailingComment.FindString(written)))
		}
		match := muteComment.FindStringSubmatch(comment)
		if match != nil && strings.EqualFold(match[1], r.ID) && (line == h.line || comment == written) {
			return match[2], true
		}
	}
	return "", false
}

// setMutedAside takes out the hits that a comment mutes with a reason, and keeps them for the card to name.
func (report *Report) setMutedAside(rule *Rule, hits []hit) []hit {
	for i, h := range hits {
		if reason, found := rule.muteOn(h); found && reason == "" {
			hits[i].message += " The " + text.Code(muteMarker) + " there gives no reason, so it mutes nothing."
		}
	}
	return slices.DeleteFunc(hits, func(h hit) bool {
		reason, _ := rule.muteOn(h)
		if reason != "" && h.severity != mention {
			if h.identity != "" {
				reason = strings.ReplaceAll(reason, h.identity, secrets.Masked)
			}
			finding := rule.finding(h)
			finding.AgentRole = rule.Reviewer
			finding.Mark = &card.Mark{Judgement: card.Wrong, Reason: text.Clip(secrets.Mask(reason), 300)}
			report.Muted = append(report.Muted, finding)
		}
		return reason != ""
	})
}
