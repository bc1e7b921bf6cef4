package scanner

import (
	"iter"
	"os"
	"path"
	"path/filepath"
	"quorum/backend/base/text"
	"slices"
	"strings"

	"github.com/go-git/go-billy/v5/osfs"
	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// untracked yields the files that git neither tracks nor ignores. It stays out of nested repositories.
func (r *Repository) untracked(tracked map[string]bool) iter.Seq[string] {
	// go-git's patterns differ from git's on negation, and it reads only the user's own config.
	if output, err := runPlumbing(r.Location, "ls-files", "--others", "--exclude-standard", "-z"); err == nil {
		return slices.Values(
			slices.DeleteFunc(strings.Split(output, "\x00"), func(name string) bool { return name == "" || strings.HasSuffix(name, "/") }),
		)
	}
	var visit func(folder []string, ignored []gitignore.Pattern, yield func(string) bool) bool
	visit = func(folder []string, ignored []gitignore.Pattern, yield func(string) bool) bool {
		dir := filepath.Join(r.WorkTree, filepath.Join(folder...))
		if len(folder) > 0 && exists(filepath.Join(dir, ".git")) {
			return true
		}
		ignored = slices.Concat(ignored, readIgnoreFile(filepath.Join(dir, ".gitignore"), folder))
		matcher := gitignore.NewMatcher(ignored)
		entries, _ := os.ReadDir(dir) // git, too, passes over a folder that it cannot read
		for _, item := range entries {
			parts := append(slices.Clone(folder), item.Name())
			name := path.Join(parts...)
			if item.Name() == ".git" || tracked[name] || matcher.Match(parts, item.IsDir()) {
				continue
			}
			if item.IsDir() && !visit(parts, ignored, yield) || !item.IsDir() && !yield(name) {
				return false
			}
		}
		return true
	}
	return func(yield func(string) bool) {
		visit(nil, slices.Concat(userIgnores(), readIgnoreFile(filepath.Join(r.CommonDir, "info", "exclude"), nil)), yield)
	}
}

// userIgnores reads core.excludesFile, or git's default in its place.
func userIgnores() []gitignore.Pattern {
	if patterns, err := gitignore.LoadGlobalPatterns(osfs.New("/")); err == nil && len(patterns) > 0 {
		return patterns
	}
	configHome := os.Getenv("XDG_CONFIG_HOME")
	if home, err := os.UserHomeDir(); configHome == "" && err == nil {
		configHome = filepath.Join(home, ".config")
	}
	return readIgnoreFile(filepath.Join(configHome, "git", "ignore"), nil)
}

func readIgnoreFile(file string, folder []string) []gitignore.Pattern {
	var patterns []gitignore.Pattern
	for line := range strings.Lines(text.Decode([]byte(readOptional(file)))) {
		line = strings.TrimRight(line, "\r\n")
		if strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(strings.ReplaceAll(line, "[!", "[^"), folder))
		}
	}
	return patterns
}
