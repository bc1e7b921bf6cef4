package closeread

import (
	"slices"
	"strings"

	"quorum/backend/evaluation/syntax"
)

// isListItem is true for a value with no key of its own: - "*" or "0.0.0.0/0",
func isListItem(line string) bool {
	isItem := strings.HasPrefix(line, "- ") || line[0] == '"' || line[0] == '\''
	return isItem && !containsAny(line, ": ", `":`, " = ") && !strings.HasSuffix(line, ":")
}

func (v *version) outlined() *syntax.Outline {
	if v.outline == nil {
		v.outline = v.Outline()
	}
	return v.outline
}

func (v *version) withKey(line int, item string) string {
	parent := v.outlined().Parent(line)
	if parent < 0 {
		return item
	}
	return v.Uncommented(parent) + " " + strings.TrimPrefix(item, "- ")
}

// headings lists what encloses a piece, innermost first: keys, blocks and sections, or the headers of statements.
func (p *piece) headings() []string {
	const deepest = 16
	var headings []string
	if p.statement != nil {
		for parent := p.statement.Parent(); parent != nil && len(headings) < deepest; parent = parent.Parent() {
			headings = append(headings, parent.Text)
		}
		return headings
	}
	outline := p.outlined()
	for line := outline.Parent(p.line); line >= 0 && len(headings) < deepest; line = outline.Parent(line) {
		headings = append(headings, p.Uncommented(line))
	}
	return headings
}

// surroundings is a piece with its headings and the plain settings beside it, which say such things as "this rule denies".
func (p *piece) surroundings() string {
	const levels = 4
	around := slices.Concat([]string{p.text}, p.headings())
	if !p.file.is(settings) {
		return strings.Join(around, "\n")
	}
	outline := p.outlined()
	block := p.line
	for range levels {
		for _, child := range outline.Children(block) {
			if len(outline.Children(child)) == 0 {
				around = append(around, p.Uncommented(child))
			}
		}
		// What lies beyond an entry of a list is about other entries.
		written := p.Uncommented(block)
		isEntry := strings.HasPrefix(written, "- ") && !isListItem(written)
		block = outline.Parent(block)
		if isEntry || block < 0 {
			break
		}
	}
	return strings.Join(around, "\n")
}
