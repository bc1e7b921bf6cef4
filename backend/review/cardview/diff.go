package cardview

import (
	"path"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"quorum/backend/change"
	"quorum/backend/evaluation/syntax"
)

const (
	maxDiffLines      = 5000
	maxHighlightBytes = 200 << 10
)

// FileDiff is one file's hunks, ready to draw.
type FileDiff struct {
	Hunks []DiffHunk `json:"hunks"`
	// Omitted counts the lines past the limit.
	Omitted int `json:"omitted"`
}

// DiffHunk is a run of lines.
type DiffHunk struct {
	Lines []DiffLine `json:"lines"`
}

// DiffLine is a line cut into spans. Its numbers are 0 on the side where it is absent.
type DiffLine struct {
	Op    change.Op `json:"op"`
	Old   int       `json:"old"`
	New   int       `json:"new"`
	Spans []Span    `json:"spans"`
}

// Span is text of one syntactic class, or of none.
type Span struct {
	Class string `json:"class,omitempty"`
	Text  string `json:"text"`
}

// NewFileDiff highlights hunks. Given the whole file, it also gets right a hunk that starts inside a comment or string.
func NewFileDiff(name string, hunks []change.Hunk, whole *change.File) FileDiff {
	diff := FileDiff{Hunks: []DiffHunk{}}
	h := highlighter{lexer: lexers.Match(path.Base(name)), budget: maxHighlightBytes}
	var before, after *syntax.File
	// A notebook is shown as the JSON that it is, in which no string spans lines.
	if language := syntax.ForPath(name); whole != nil && h.lexer != nil && language != syntax.Notebook {
		before, after = syntax.Analyze(whole.Old, language), syntax.Analyze(whole.New, language)
	}
	room := maxDiffLines
	for _, hunk := range hunks {
		shown := hunk.Lines[:min(room, len(hunk.Lines))]
		room, diff.Omitted = room-len(shown), diff.Omitted+len(hunk.Lines)-len(shown)
		if len(shown) == 0 {
			continue
		}
		lines := make([]DiffLine, len(shown))
		for i, line := range shown {
			lines[i] = DiffLine{line.Op, line.Old, line.New, []Span{{Text: line.Text}}}
		}
		h.highlight(lines, shown, before, func(l change.HunkLine) int { return l.Old })
		h.highlight(lines, shown, after, func(l change.HunkLine) int { return l.New })
		diff.Hunks = append(diff.Hunks, DiffHunk{lines})
	}
	return diff
}

type highlighter struct {
	lexer chroma.Lexer
	// budget is the bytes left to lex: chroma is too slow for a huge file, which is then shown plain.
	budget int
}

// highlight lexes the lines that have a number on one side, and gives them their spans.
func (h *highlighter) highlight(into []DiffLine, lines []change.HunkLine, whole *syntax.File, number func(change.HunkLine) int) {
	var indexes []int
	var code strings.Builder
	for i, line := range lines {
		if number(line) > 0 {
			indexes = append(indexes, i)
			code.WriteString(line.Text + "\n")
		}
	}
	if h.lexer == nil || len(indexes) == 0 {
		return
	}
	content, above := code.String(), 0
	if whole != nil {
		first, end := number(lines[indexes[0]])-1, number(lines[indexes[len(indexes)-1]])
		from, to := whole.WidenToLiterals(first, end)
		lead := strings.ReplaceAll(strings.Join(whole.Lines[from:first], ""), "\r", "")
		content, above = lead+content+strings.Join(whole.Lines[end:to], ""), first-from
	}
	h.budget -= len(content)
	if h.budget < 0 {
		return
	}
	tokens, err := chroma.Tokenise(chroma.Coalesce(h.lexer), nil, content)
	if err != nil {
		return
	}
	for row, rowTokens := range chroma.SplitTokensIntoLines(tokens) {
		if row < above || row-above >= len(indexes) {
			continue
		}
		spans, plain := []Span{}, ""
		for _, token := range rowTokens {
			class, value := classOf(token.Type), strings.TrimSuffix(token.Value, "\n")
			plain += value
			if len(spans) > 0 && spans[len(spans)-1].Class == class {
				spans[len(spans)-1].Text += value
			} else if value != "" {
				spans = append(spans, Span{class, value})
			}
		}
		// A lexer may add or drop text, and the diff must show what the file says.
		if at := indexes[row-above]; plain == lines[at].Text {
			into[at].Spans = spans
		}
	}
}

func classOf(token chroma.TokenType) string {
	switch {
	case token.InCategory(chroma.Comment), token == chroma.LiteralStringDoc:
		return "comment"
	case token == chroma.KeywordType, token == chroma.NameClass, token == chroma.NameBuiltin, token == chroma.NameTag:
		return "type"
	case token.InCategory(chroma.Keyword), token == chroma.OperatorWord, token == chroma.GenericHeading, token == chroma.GenericSubheading:
		return "keyword"
	case token.InSubCategory(chroma.LiteralString):
		return "string"
	case token.InSubCategory(chroma.LiteralNumber):
		return "number"
	case token == chroma.NameFunction, token == chroma.NameDecorator, token == chroma.NameAttribute:
		return "function"
	}
	return ""
}
