package exchange

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"quorum/backend/card"
	"quorum/backend/change"
)

// unifiedDiff writes hunks as git does, less the modes, blob ids and line endings.
func unifiedDiff(files []card.FileEntry, hunks map[string][]change.Hunk) []byte {
	var out []byte
	for _, file := range files {
		if len(hunks[file.Path]) == 0 {
			continue
		}
		before, after := quoted("a/"+cmp.Or(file.OldPath, file.Path)), quoted("b/"+file.Path)
		out = fmt.Appendf(out, "diff --git %s %s\n", before, after)
		switch file.Status {
		case change.Added:
			out, before = append(out, "new file mode 100644\n"...), "/dev/null"
		case change.Deleted:
			out, after = append(out, "deleted file mode 100644\n"...), "/dev/null"
		case change.Renamed:
			out = fmt.Appendf(out, "rename from %s\nrename to %s\n", quoted(file.OldPath), quoted(file.Path))
		}
		out = fmt.Appendf(out, "--- %s\n+++ %s\n", before, after)
		for _, hunk := range hunks[file.Path] {
			out = fmt.Appendf(
				out,
				"@@ -%s +%s @@\n",
				extent(hunk, func(l change.HunkLine) int { return l.Old }),
				extent(hunk, func(l change.HunkLine) int { return l.New }),
			)
			for _, line := range hunk.Lines {
				out = fmt.Appendf(out, "%s%s\n", line.Op, line.Text)
			}
		}
	}
	return out
}

func extent(hunk change.Hunk, number func(change.HunkLine) int) string {
	first, count := 0, 0
	for _, line := range hunk.Lines {
		if number(line) > 0 {
			first, count = cmp.Or(first, number(line)), count+1
		}
	}
	return fmt.Sprintf("%d,%d", first, count)
}

func quoted(path string) string {
	if q := strconv.Quote(path); strings.Contains(q, `\`) {
		return q
	}
	return path
}
