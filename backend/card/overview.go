package card

import (
	"strings"

	"quorum/backend/base/text"
)

// SetOverview puts an overview on the card, in both of its forms.
func (c *Card) SetOverview(overview Overview) {
	var out strings.Builder
	if overview.Failure != "" {
		out.WriteString(text.MarkdownSentence(overview.Failure) + "\n\n")
	}
	out.WriteString(
		"**Summary:** " + text.MarkdownSentence(overview.Summary) + "\n\n**Details:** " + text.MarkdownSentence(overview.Details) + "\n",
	)
	for _, section := range []struct {
		title string
		items []string
	}{{"Key Changes", overview.KeyChanges}, {"Breaking Changes", overview.Breaking}} {
		if len(section.items) > 0 {
			out.WriteString("\n**" + section.title + ":**\n\n")
		}
		for _, item := range section.items {
			out.WriteString("- " + text.MarkdownSentence(item) + "\n")
		}
	}
	c.Overview, c.DeveloperOverview = overview, out.String()
}
