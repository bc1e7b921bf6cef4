package text

import "strings"

// Pieces cuts a sentence at its backticks, so that the pieces at odd places are the names that Code marked.
// If the backticks do not pair up, they are text like any other.
func Pieces(sentence string) []string {
	pieces := strings.Split(sentence, "`")
	if len(pieces)%2 == 0 || strings.Contains(sentence, "``") {
		return []string{sentence}
	}
	return pieces
}

var markdownEscaper = strings.NewReplacer(
	`\`,
	`\\`,
	"`",
	"\\`",
	"*",
	`\*`,
	"_",
	`\_`,
	"[",
	`\[`,
	"]",
	`\]`,
	"<",
	"&lt;",
	">",
	"&gt;",
	"&",
	"&amp;",
	"~",
	`\~`,
	"|",
	`\|`,
	"\n",
	" ",
	"\r",
	" ",
)

// EscapeMarkdown makes one line of Markdown that shows text as it is, backticks included.
func EscapeMarkdown(s string) string { return markdownEscaper.Replace(s) }

// MarkdownSentence is EscapeMarkdown, except that the sentence's code spans keep their meaning.
func MarkdownSentence(sentence string) string {
	if strings.ContainsAny(sentence, "\r\n") {
		return EscapeMarkdown(sentence)
	}
	pieces := Pieces(sentence)
	for i := 0; i < len(pieces); i += 2 {
		pieces[i] = EscapeMarkdown(pieces[i])
	}
	return strings.Join(pieces, "`")
}
