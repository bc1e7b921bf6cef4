package evidence

import (
	"path"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
)

// namesakes has the repository's files that are named like a changed one, by that name in lower case.
// A report's path is matched with all of them, so that what it says of one util.py is not taken for another's.
type namesakes map[string][]string

func nameOf(file string) string { return strings.ToLower(path.Base(file)) }

func findNamesakes(measured *facts.Change) namesakes {
	all, gone := namesakes{}, map[string]bool{}
	for _, file := range measured.Files {
		gone[file.FormerPath()] = true
		if file.Status != change.Deleted {
			all[nameOf(file.Path)] = append(all[nameOf(file.Path)], file.Path)
		}
	}
	if tree := measured.Change.BaseTree; tree != nil {
		tree.Walk(func(folder string, names []string) bool {
			for _, name := range names {
				if file := path.Join(folder, name); all[nameOf(name)] != nil && !gone[file] {
					all[nameOf(name)] = append(all[nameOf(name)], file)
				}
			}
			return true
		})
	}
	return all
}

func segments(file string) []string {
	return strings.Split(strings.Trim(path.Clean("/"+strings.ReplaceAll(strings.TrimSpace(file), `\`, "/")), "/"), "/")
}

// fit is how well a report's path names a file: the more of their ends agree, the better.
type fit struct {
	file string
	// shared counts the parts that agree. The others count what is left over of each path.
	shared, leftOfFile, leftOfReport int
}

func fitOf(file string, reported []string) fit {
	own, shared := segments(file), 0
	for shared < min(len(own), len(reported)) && strings.EqualFold(own[len(own)-1-shared], reported[len(reported)-1-shared]) {
		shared++
	}
	return fit{file, shared, len(own) - shared, len(reported) - shared}
}

// rank prefers, of two files that agree as far, the one whose whole path is there.
func (f fit) rank() int { return 2*f.shared + lo.Ternary(f.leftOfFile == 0, 1, 0) }

// bestFits has one fit if the report's file can only be that, and several if it is ambiguous.
// A relative path may start at the folder that the report is in, or at one above it.
func (n namesakes) bestFits(reported *reportedFile, reportPath string) []fit {
	var fits []fit
	for _, written := range reported.paths {
		parts := segments(written)
		for _, file := range n[nameOf(parts[len(parts)-1])] {
			fits = append(fits, fitOf(file, parts))
		}
	}
	best := lo.MaxBy(fits, func(a, b fit) bool { return a.rank() > b.rank() })
	fits = lo.UniqBy(lo.Filter(fits, func(f fit, _ int) bool { return f.rank() == best.rank() }), func(f fit) string { return f.file })
	beside := lo.Filter(fits, func(f fit, _ int) bool {
		return strings.Contains("/"+strings.Join(segments(reportPath), "/"), "/"+strings.Join(segments(f.file)[:f.leftOfFile], "/")+"/")
	})
	if len(beside) == 1 {
		return beside
	}
	return fits
}

// match gives each changed file what the report says of it. It also lists those that it may or may not speak of.
func (n namesakes) match(report *Report, changed map[string]*facts.File) (matched map[*facts.File][]*reportedFile, ambiguous []string) {
	type claim struct {
		fit
		reported *reportedFile
	}
	claims := map[string][]claim{}
	for _, reported := range report.files {
		fits := n.bestFits(reported, report.Path)
		for _, f := range fits {
			if changed[f.file] != nil && len(fits) > 1 {
				ambiguous = append(ambiguous, f.file)
			} else if changed[f.file] != nil {
				claims[f.file] = append(claims[f.file], claim{f, reported})
			}
		}
	}
	matched = map[*facts.File][]*reportedFile{}
	for file, all := range claims {
		// A copy among the installed packages ends in the same way, and has the longer path.
		best := slices.MaxFunc(all, func(a, b claim) int { return lo.CoalesceOrEmpty(a.shared-b.shared, b.leftOfReport-a.leftOfReport) })
		if best.isChance(report) {
			continue
		}
		for _, c := range all {
			if c.fit == best.fit {
				matched[changed[file]] = append(matched[changed[file]], c.reported)
			}
		}
	}
	return matched, lo.Filter(lo.Uniq(ambiguous), func(file string, _ int) bool { return matched[changed[file]] == nil })
}

// isChance is true where only the names agree, and the folders contradict one another. A Go module's path stands for any folder.
func (f fit) isChance(report *Report) bool {
	isGoModule := report.IsCoverage && path.Ext(f.file) == ".go"
	return f.shared == 1 && f.leftOfFile > 0 && f.leftOfReport > 0 && !isGoModule
}
