package facts

import "hash/maphash"

// minMovedLines is the shortest run that counts as moved: shorter ones recur by chance.
const minMovedLines = 3

var windowSeed = maphash.MakeSeed()

func hashWindow(lines []changedLine) uint64 {
	var hash uint64
	for _, line := range lines {
		hash = hash*1099511628211 + maphash.String(windowSeed, line.essence)
	}
	return hash
}

// moveIndex finds, by its first lines, each run of removed lines.
type moveIndex map[uint64][][]changedLine

func indexRemoved(files [][]changedLine) moveIndex {
	const maxPerWindow = 16
	index := moveIndex{}
	for _, lines := range files {
		for i := 0; i+minMovedLines <= len(lines); i++ {
			if hash := hashWindow(lines[i : i+minMovedLines]); len(index[hash]) < maxPerWindow {
				index[hash] = append(index[hash], lines[i:])
			}
		}
	}
	return index
}

// claim closes the added runs that were removed elsewhere, with their sources, and counts their lines.
func (m moveIndex) claim(file *File, added []changedLine) (moved int) {
	for i := 0; i+minMovedLines <= len(added) && len(m) > 0; i++ {
		var longest []changedLine
		for _, origin := range m[hashWindow(added[i:i+minMovedLines])] {
			length := 0
			for length < len(origin) && i+length < len(added) && origin[length].open && origin[length].essence == added[i+length].essence {
				length++
			}
			if length > len(longest) {
				longest = origin[:length]
			}
		}
		if len(longest) >= minMovedLines {
			file.carry(longest, added[i:i+len(longest)])
			moved, i = moved+len(longest), i+len(longest)-1
		}
	}
	return moved
}
