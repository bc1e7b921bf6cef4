package attributes

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"
)

// pattern is git's kind of glob. Libraries differ from it on braces, named classes and "**".
type pattern struct {
	// expression is nil for one that matches no file.
	expression *regexp.Regexp
	isByName   bool
}

var globPiece = regexp.MustCompile(`(?s)\\.|\*+|\[[!^]?\]?(?:\[:[a-z]+:\]|\\.|[^\]\\])*\]|.`)

func newPattern(glob string) pattern {
	p := pattern{isByName: !strings.Contains(glob, "/")}
	pieces := globPiece.FindAllString(strings.TrimPrefix(glob, "/"), -1)
	var expression strings.Builder
	for i := 0; i < len(pieces); i++ {
		piece, isLast := pieces[i], i == len(pieces)-1
		spansFolders := strings.HasPrefix(piece, "**") && (i == 0 || pieces[i-1] == "/")
		switch {
		case spansFolders && isLast:
			expression.WriteString(".*")
		case spansFolders && pieces[i+1] == "/":
			expression.WriteString("(?:.*/)?")
			i++
		case piece[0] == '*':
			expression.WriteString("[^/]*")
		case piece == "?":
			expression.WriteString("[^/]")
		case piece == "[" || piece == `\`:
			return p
		case piece[0] == '[':
			expression.WriteString(classOf(piece))
		default:
			expression.WriteString(regexp.QuoteMeta(strings.TrimPrefix(piece, `\`)))
		}
	}
	p.expression, _ = regexp.Compile("(?s)^" + expression.String() + "$") // an unknown class matches nothing in git either
	return p
}

var classPiece = regexp.MustCompile(`(?s)\[:[a-z]+:\]|\\.|.`)

func classOf(class string) string {
	members, opening := class[1:len(class)-1], "["
	if strings.HasPrefix(members, "!") || strings.HasPrefix(members, "^") {
		members, opening = members[1:], "[^/"
	}
	pieces := classPiece.FindAllString(members, -1)
	for i, piece := range pieces {
		isRange := piece == "-" && i > 0 && i < len(pieces)-1
		if !isRange && !strings.HasPrefix(piece, "[:") {
			last, _ := utf8.DecodeLastRuneInString(piece)
			pieces[i] = fmt.Sprintf(`\x{%x}`, last)
		}
	}
	return opening + strings.Join(pieces, "") + "]"
}

// matches takes a path from the folder of the pattern's file.
func (p pattern) matches(relative string) bool {
	if p.isByName {
		relative = path.Base(relative)
	}
	return p.expression != nil && p.expression.MatchString(relative)
}
