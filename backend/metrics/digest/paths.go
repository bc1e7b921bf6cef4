package digest

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"quorum/backend/base/fault"
)

// Paths chooses files. Each entry is a file, a folder or a glob, and none at all chooses every file.
type Paths []string

// windowsSeparator is a backslash that does not escape a bracket of a glob.
var windowsSeparator = regexp.MustCompile(`\\([^\[\]{}]|$)`)

// ParsePaths tidies what users type, and refuses a broken glob.
func ParsePaths(entries ...string) (Paths, error) {
	var paths Paths
	for _, entry := range entries {
		slashed := windowsSeparator.ReplaceAllString(strings.TrimSpace(entry), "/$1")
		tidy := strings.Trim(path.Clean("/"+slashed), "/")
		if !doublestar.ValidatePattern(tidy) {
			return nil, fault.New(fault.Usage, "%q is not a valid path or glob", entry)
		}
		if tidy != "" {
			paths = append(paths, tidy)
		}
	}
	return paths, nil
}

// Hold reports whether a file is among the paths. A glob without a slash matches a name in any folder.
func (p Paths) Hold(file string) bool {
	return len(p) == 0 || slices.ContainsFunc(p, func(entry string) bool {
		if rest, starts := strings.CutPrefix(file, entry); starts && (rest == "" || rest[0] == '/') {
			return true
		}
		if !strings.ContainsAny(entry, "*?[{") {
			return false
		}
		return doublestar.MatchUnvalidated(entry+"/**", file) ||
			!strings.Contains(entry, "/") && doublestar.MatchUnvalidated(entry, path.Base(file))
	})
}

// Narrow keeps the commits that touch the paths. One that also touches other files is replaced
// by a copy with only the files, findings and net debt that lie within them.
func (p Paths) Narrow(commits []*Commit) []*Commit {
	if len(p) == 0 {
		return commits
	}
	var kept []*Commit
	for _, c := range commits {
		var inside []File
		debt := 0.0
		for _, file := range c.Files {
			if p.Hold(file.Path) {
				inside, debt = append(inside, file), debt+file.Debt
			}
		}
		if len(inside) > 0 && len(inside) < len(c.Files) {
			part := *c
			part.Findings = slices.DeleteFunc(slices.Clone(c.Findings), func(f Finding) bool { return f.File != "" && !p.Hold(f.File) })
			part.Files, c = inside, &part
			if part.Metrics.NetDebtHours != nil {
				part.Metrics.NetDebtHours = &debt
			}
		}
		if len(inside) > 0 {
			kept = append(kept, c)
		}
	}
	return kept
}
