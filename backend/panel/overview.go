package panel

import "strings"

// SetOverview puts an overview on the card, in both of its forms.
func (c *Card) SetOverview(overview Overview) {
	var out strings.Builder
	if overview.Failure != "" {
		out.WriteString(EscapeMarkdown(overview.Failure) + "\n\n")
	}
	out.WriteString("**Summary:** " + EscapeMarkdown(overview.Summary) + "\n\n**Details:** " + EscapeMarkdown(overview.Details) + "\n")
	for _, section := range []struct {
		title string
		items []string
	}{{"Key Changes", overview.KeyChanges}, {"Breaking Changes", overview.Breaking}} {
		if len(section.items) > 0 {
			out.WriteString("\n**" + section.title + ":**\n\n")
		}
		for _, item := range section.items {
			out.WriteString("- " + EscapeMarkdown(item) + "\n")
		}
	}
	c.Overview, c.DeveloperOverview = overview, out.String()
}

var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", "&lt;", ">", "&gt;", "&", "&amp;", "~", `\~`, "|", `\|`, "\n", " ", "\r", " ")

// EscapeMarkdownText makes one line of Markdown that shows text as it is, backticks included.
func EscapeMarkdownText(text string) string { return markdownEscaper.Replace(text) }

// EscapeMarkdown makes one line of Markdown that shows a sentence as it is. Only its code spans keep their meaning.
func EscapeMarkdown(sentence string) string {
	pieces := strings.Split(sentence, "`")
	if len(pieces)%2 == 0 || strings.Contains(sentence, "``") || strings.ContainsAny(sentence, "\r\n") {
		return markdownEscaper.Replace(sentence)
	}
	for i := 0; i < len(pieces); i += 2 {
		pieces[i] = markdownEscaper.Replace(pieces[i])
	}
	return strings.Join(pieces, "`")
}
