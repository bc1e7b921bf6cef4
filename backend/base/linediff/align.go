package linediff

import "strings"

// alignToBlocks slides each pure insertion or deletion, where equal lines allow it, until it covers
// a whole block. A new function then owns its own comment and closing brace, and not its neighbour's.
func alignToBlocks(edits []Edit, before, after []string) []Edit {
	aligned := edits[:0]
	for i, edit := range edits {
		roomAbove, roomBelow := edit.OldStart, len(before)-edit.OldEnd
		if len(aligned) > 0 {
			roomAbove -= aligned[len(aligned)-1].OldEnd
		}
		if i+1 < len(edits) {
			roomBelow = edits[i+1].OldStart - edit.OldEnd
		}
		shift := 0
		if edit.OldStart == edit.OldEnd {
			shift = bestShift(after, edit.NewStart, edit.NewEnd, roomAbove, roomBelow)
		} else if edit.NewStart == edit.NewEnd {
			shift = bestShift(before, edit.OldStart, edit.OldEnd, roomAbove, roomBelow)
		}
		edit = Edit{edit.OldStart + shift, edit.OldEnd + shift, edit.NewStart + shift, edit.NewEnd + shift}
		if last := len(aligned) - 1; last >= 0 && aligned[last].OldEnd == edit.OldStart {
			aligned[last].OldEnd, aligned[last].NewEnd = edit.OldEnd, edit.NewEnd
		} else {
			aligned = append(aligned, edit)
		}
	}
	return aligned
}

func bestShift(lines []string, start, end, roomAbove, roomBelow int) int {
	up, down := 0, 0
	for up < roomAbove && lines[start-up-1] == lines[end-up-1] {
		up++
	}
	for down < roomBelow && lines[start+down] == lines[end+down] {
		down++
	}
	best, lowest := 0, -1
	for shift := -up; shift <= down; shift++ {
		if cost := cutCost(lines, start+shift) + cutCost(lines, end+shift); lowest < 0 || cost <= lowest {
			best, lowest = shift, cost
		}
	}
	return best
}

// cutCost is low for a cut after a blank line and before a shallow one.
func cutCost(lines []string, at int) int {
	if at == 0 || at == len(lines) {
		return 0
	}
	const notAfterBlank, closesBlock = 6, 10
	body := strings.TrimLeft(lines[at], " \t")
	cost := len(lines[at]) - len(body)
	if strings.TrimSpace(lines[at-1]) != "" {
		cost += notAfterBlank
	}
	if body != "" && strings.ContainsRune("})]", rune(body[0])) {
		cost += closesBlock
	}
	return cost
}
