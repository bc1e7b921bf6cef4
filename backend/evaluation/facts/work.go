package facts

import (
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"quorum/backend/base/linediff"
	"quorum/backend/evaluation/syntax"
)

// changedLine is a non-blank line in or between edits, reduced to what a formatter leaves alone.
type changedLine struct {
	file   *File
	number int
	// written keeps optional punctuation, essence keeps parentheses, and bare has none, since wrapping a line often adds a pair.
	written, essence, bare string
	// open is true while the line still counts as work.
	open bool
	// keptAbove counts the unchanged lines of substance above it in its group of edits.
	keptAbove int
}

var withoutParentheses = strings.NewReplacer("(", "", ")", "")

func reduce(side Side, number int, buffer *[]byte) changedLine {
	*buffer = side.AppendEssence((*buffer)[:0], number)
	line := changedLine{number: number, written: string(*buffer)}
	line.essence = line.written
	if side.Language.Family == "JavaScript" {
		line.essence = unwrapWords(unwrapWords(line.essence, '(', ")=>"), '"', `":`)
	}
	line.open = strings.Trim(line.essence, "(){}[]") != ""
	return line
}

// unwrapWords drops the marks round a word that JavaScript's formatters add and drop, as in (x) => and {"key": 1}.
// The closing mark is the first byte of after.
func unwrapWords(essence string, opening byte, after string) string {
	if !strings.Contains(essence, after) {
		return essence
	}
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(essence, after)
		if !found {
			return out.String() + essence
		}
		lead := strings.TrimRightFunc(before, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
		if lead != before && lead != "" && lead[len(lead)-1] == opening {
			out.WriteString(lead[:len(lead)-1] + before[len(lead):] + after[1:])
		} else {
			out.WriteString(before + after)
		}
		essence = rest
	}
}

// findMeaningfulLines fills in each side's Changed, setting aside reformatted lines and then moved ones.
func findMeaningfulLines(files []*File) {
	removed, added := make([][]changedLine, len(files)), make([][]changedLine, len(files))
	for i, file := range files {
		removed[i], added[i] = withoutReformatted(file)
	}
	moves := indexRemoved(removed)
	for i, file := range files {
		file.Moved = moves.claim(file, added[i])
	}
	for i, file := range files {
		file.Before.Changed, file.After.Changed = openNumbers(removed[i]), openNumbers(added[i])
	}
}

func openNumbers(lines []changedLine) []int {
	numbers := make([]int, 0, len(lines))
	for _, line := range lines {
		if line.open {
			numbers = append(numbers, line.number)
		}
	}
	return numbers
}

// withoutReformatted returns the lines that a file's edits really remove and add.
func withoutReformatted(file *File) (removed, added []changedLine) {
	const nearby = 3
	var reindented [][2]changedLine
	for edits := file.Edits; len(edits) > 0; {
		// Rewrapping can span an unchanged line, so edits that lie close are matched as one.
		count := 1
		for count < len(edits) && edits[count].OldStart-edits[count-1].OldEnd <= nearby {
			count++
		}
		oldCount, newCount := len(removed), len(added)
		removed = appendLines(removed, file.Before, edits[:count], func(e linediff.Edit) (int, int) { return e.OldStart, e.OldEnd })
		added = appendLines(added, file.After, edits[:count], func(e linediff.Edit) (int, int) { return e.NewStart, e.NewEnd })
		before, after := removed[oldCount:], added[newCount:]
		for i := range before {
			before[i].file = file
		}
		candidates := len(openNumbers(after))
		if candidates > 0 && slices.ContainsFunc(before, func(l changedLine) bool { return l.open }) {
			reindented = append(reindented, closeRewrapped(file, before, after)...)
			closeIfSameText(file, before, after)
		}
		file.Reformatted += candidates
		edits = edits[count:]
	}
	closeReorderedImports(file, removed, added)
	isClosed := func(l changedLine) bool { return !l.open }
	removed, added = slices.DeleteFunc(removed, isClosed), slices.DeleteFunc(added, isClosed)
	if len(removed)+len(added) == 0 {
		// With nothing else to explain it, moving a line into or out of a block is the change.
		isWork := map[int]bool{}
		for _, pair := range reindented {
			removed, added = append(removed, pair[0]), append(added, pair[1])
			isWork[pair[1].number] = true
		}
		file.Carried = slices.DeleteFunc(file.Carried, func(c MovedLine) bool { return isWork[c.NewLine] })
	}
	file.Reformatted -= len(added)
	return removed, added
}

func appendLines(lines []changedLine, side Side, edits []linediff.Edit, extent func(linediff.Edit) (int, int)) []changedLine {
	at, _ := extent(edits[0])
	_, last := extent(edits[len(edits)-1])
	lines = slices.Grow(lines, last-at)
	var buffer []byte
	kept := 0
	for _, edit := range edits {
		for start, end := extent(edit); at < end; at++ {
			if side.Kinds[at] != syntax.Blank {
				line := reduce(side, at, &buffer)
				line.keptAbove = kept
				if line.open && at < start {
					line.open = false
					kept++
				}
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// closeRewrapped closes, in order, the runs of old and new lines that spell the same text.
// It returns the lines whose nesting changed, in a language where indentation decides that.
func closeRewrapped(file *File, before, after []changedLine) (reindented [][2]changedLine) {
	const lookAhead, distinctive = 150, 5
	for _, lines := range [][]changedLine{before, after} {
		for i := range lines {
			lines[i].bare = withoutParentheses.Replace(lines[i].essence)
		}
	}
	for i, next := 0, 0; i < len(before); i++ {
		for j := next; j < min(len(after), next+lookAhead); j++ {
			if j > next && after[j].keptAbove > max(before[i].keptAbove, after[next].keptAbove) {
				break // the line has changed places with another
			}
			oldCount, newCount := sameText(before[i:], after[j:])
			if oldCount == 0 || j > next && oldCount+newCount == 2 && len(before[i].bare) < distinctive {
				continue
			}
			changesDepth := file.Before.Depth[before[i].number] != file.After.Depth[after[j].number]
			if file.After.Language.IndentationMatters() && before[i].open && after[j].open && changesDepth {
				reindented = append(reindented, [2]changedLine{before[i], after[j]})
			}
			file.carry(before[i:i+oldCount], after[j:j+newCount])
			i, next = i+oldCount-1, j+newCount
			break
		}
	}
	return reindented
}

// closeIfSameText closes the lines that are still open if the two sides spell the same text as wholes.
// A long stretch of rewrapping can have more in it than closeRewrapped can pair off.
func closeIfSameText(file *File, before, after []changedLine) {
	length := func(lines []changedLine) int {
		return lo.SumBy(lines, func(line changedLine) int { return len(line.written) })
	}
	joined := func(lines []changedLine) string {
		return strings.Join(lo.Map(lines, func(line changedLine, _ int) string { return line.written }), "")
	}
	if length(before) == length(after) && joined(before) == joined(after) {
		file.carry(before, after)
	}
}

// sameText counts the fewest lines from the start of each side that spell the same text, or gives 0, 0.
func sameText(before, after []changedLine) (oldCount, newCount int) {
	const longestRun = 200
	a, b := before[0].bare, after[0].bare
	if a == "" || b == "" {
		return 0, 0
	}
	for oldCount, newCount = 1, 1; oldCount+newCount < longestRun; {
		shared := min(len(a), len(b))
		if a[:shared] != b[:shared] {
			break
		}
		a, b = a[shared:], b[shared:]
		switch {
		case a == "" && b == "":
			if oldCount+newCount == 2 && before[0].essence != after[0].essence {
				return 0, 0 // on one line, parentheses change the meaning
			}
			return oldCount, newCount
		case a == "" && oldCount < len(before):
			a, oldCount = before[oldCount].bare, oldCount+1
		case b == "" && newCount < len(after):
			b, newCount = after[newCount].bare, newCount+1
		default:
			return 0, 0
		}
	}
	return 0, 0
}

// carry closes some old lines and the new ones that they became.
func (f *File) carry(before, after []changedLine) {
	for i := range before {
		before[i].open = false
	}
	for i := range after {
		if origin := before[min(i, len(before)-1)]; after[i].open {
			after[i].open, f.Carried = false, append(f.Carried, MovedLine{origin.file, origin.number, after[i].number})
		}
	}
}

func closeReorderedImports(file *File, removed, added []changedLine) {
	imports := map[string][]changedLine{}
	for i, line := range removed {
		if line.open && file.Before.Kinds[line.number] == syntax.Import {
			imports[line.essence] = removed[i : i+1]
		}
	}
	for i := 0; i < len(added) && len(imports) > 0; i++ {
		if twin := imports[added[i].essence]; twin != nil && twin[0].open && added[i].open {
			file.carry(twin, added[i:i+1])
		}
	}
}
