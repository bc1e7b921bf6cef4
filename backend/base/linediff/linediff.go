// Package linediff compares two texts line by line, in bounded time.
package linediff

import (
	"slices"
	"strings"
)

// Edit replaces the old lines [OldStart, OldEnd) with the new lines [NewStart, NewEnd), counted from 0.
type Edit struct {
	OldStart, OldEnd int
	NewStart, NewEnd int
}

// Split cuts a text into lines that keep their line endings.
func Split(s string) []string {
	lines := make([]string, 0, strings.Count(s, "\n")+1)
	for line := range strings.Lines(s) {
		lines = append(lines, line)
	}
	return lines
}

// Diff returns the edits that turn before into after, in order.
func Diff(before, after []string) []Edit {
	prefix := 0
	for prefix < len(before) && prefix < len(after) && before[prefix] == after[prefix] {
		prefix++
	}
	oldEnd, newEnd := len(before), len(after)
	for oldEnd > prefix && newEnd > prefix && before[oldEnd-1] == after[newEnd-1] {
		oldEnd--
		newEnd--
	}
	deleted, added := changedLines(before[prefix:oldEnd], after[prefix:newEnd])
	return alignToBlocks(collectEdits(deleted, added, prefix), before, after)
}

// Reverse returns the edits that undo some others.
func Reverse(edits []Edit) []Edit {
	reversed := make([]Edit, len(edits))
	for i, e := range edits {
		reversed[i] = Edit{OldStart: e.NewStart, OldEnd: e.NewEnd, NewStart: e.OldStart, NewEnd: e.OldEnd}
	}
	return reversed
}

// changedLines numbers each line by where it first occurs, and searches only those that occur on both sides.
// The others cannot match, and leaving them out makes a rewrite as cheap as a small edit.
func changedLines(before, after []string) (deleted, added []bool) {
	if len(before) == 0 || len(after) == 0 {
		return slices.Repeat([]bool{true}, len(before)), slices.Repeat([]bool{true}, len(after))
	}
	ids := make(map[string]int32, len(before))
	oldIDs, newIDs := make([]int32, len(before)), make([]int32, len(after))
	for i, line := range before {
		id, known := ids[line]
		if !known {
			id = int32(i)
			ids[line] = id
		}
		oldIDs[i] = id
	}
	shared := make([]bool, len(before)+1)
	onlyNew := int32(len(before))
	// expected is the old line that follows the last one matched. Between edits it is the next new line too, which spares a lookup.
	expected := 0
	for i, line := range after {
		if expected == len(before) || before[expected] != line {
			id, known := ids[line]
			if !known {
				newIDs[i] = onlyNew
				continue
			}
			expected = int(id)
		}
		newIDs[i], shared[oldIDs[expected]] = oldIDs[expected], true
		expected++
	}
	a, b := newSequence(oldIDs, shared), newSequence(newIDs, shared)
	newSearch(a, b).compare(0, len(a.ids), 0, len(b.ids))
	return a.changed, b.changed
}

// sequence is one side of a search: the ids of its shared lines, and where each stands in the text.
type sequence struct {
	ids     []int32
	lines   []int32
	changed []bool
}

func newSequence(ids []int32, shared []bool) sequence {
	s := sequence{ids: ids[:0], lines: make([]int32, 0, len(ids)), changed: make([]bool, len(ids))}
	for line, id := range ids {
		if shared[id] {
			s.ids, s.lines = append(s.ids, id), append(s.lines, int32(line))
		} else {
			s.changed[line] = true
		}
	}
	return s
}

func (s sequence) markChanged(from, to int) {
	for _, line := range s.lines[from:to] {
		s.changed[line] = true
	}
}

func collectEdits(deleted, added []bool, offset int) []Edit {
	var edits []Edit
	for i, j := 0, 0; i < len(deleted) || j < len(added); i, j = i+1, j+1 {
		oldStart, newStart := i, j
		for i < len(deleted) && deleted[i] {
			i++
		}
		for j < len(added) && added[j] {
			j++
		}
		if i > oldStart || j > newStart {
			edits = append(edits, Edit{offset + oldStart, offset + i, offset + newStart, offset + j})
		}
	}
	return edits
}
