package outcomes

import (
	"math"
	"quorum/backend/change"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// TraceIgnored is for a commit that blame is told to look past, such as a codemod. It answers for nothing that it changed:
// each such line stays with whoever wrote the line most like it.
func TraceIgnored(c *change.Change) *Trace {
	trace := &Trace{}
	for _, file := range c.Files {
		if file.Form != change.Text {
			continue
		}
		t := FileTrace{
			Path:  file.Path,
			From:  versionOf(file.FormerPath(), file.Old),
			To:    versionOf(file.Path, file.New),
			Lines: len(file.New.Lines),
		}
		t.carryUnchanged(file)
		for _, edit := range file.Edits {
			before, after := file.Old.Lines[edit.OldStart:edit.OldEnd], file.New.Lines[edit.NewStart:edit.NewEnd]
			for line, origin := range origins(before, after) {
				t.carry(t.From, edit.OldStart+origin, edit.NewStart+line, 1)
			}
		}
		trace.Files = append(trace.Files, t)
	}
	return trace
}

// origins gives each new line the old one near its place with which it shares most pairs of letters. It is nil if there were none.
func origins(before, after []string) []int {
	const reach = 20
	if len(before) == 0 {
		return nil
	}
	old, found := lo.Map(before, func(line string, _ int) []uint16 { return letterPairs(line) }), make([]int, len(after))
	for i, line := range after {
		pairs, place, best := letterPairs(line), i*len(before)/len(after), -1.0
		for candidate := max(0, place-reach); candidate < min(len(before), place+reach+1); candidate++ {
			// Of two that are as alike, the nearer wins, and then the one with less left over.
			distance := math.Abs(float64(candidate - place))
			likeness := float64(sharedCount(pairs, old[candidate])) + 0.5/(1+distance) - float64(len(old[candidate]))/1e6
			if likeness > best {
				found[i], best = candidate, likeness
			}
		}
	}
	return found
}

// letterPairs are sorted, and blind to case and white space.
func letterPairs(line string) (pairs []uint16) {
	const longest = 400
	letters := strings.ToLower(strings.Join(strings.Fields(line[:min(len(line), longest)]), ""))
	for i := 1; i < len(letters); i++ {
		pairs = append(pairs, uint16(letters[i-1])<<8|uint16(letters[i]))
	}
	slices.Sort(pairs)
	return pairs
}

func sharedCount(a, b []uint16) (count int) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b, count = a[1:], b[1:], count+1
		}
	}
	return count
}
