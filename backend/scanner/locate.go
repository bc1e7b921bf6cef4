package scanner

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"quorum/backend/base/fault"
)

// Location says where a repository's parts are.
type Location struct {
	// WorkTree is empty for a bare repository.
	WorkTree string
	// GitDir holds HEAD and the index; CommonDir holds what linked worktrees share.
	GitDir, CommonDir string
}

// Root is the folder that a user would call the repository.
func (l Location) Root() string {
	if l.WorkTree != "" {
		return l.WorkTree
	}
	return l.GitDir
}

// locate finds the repository at or above dir.
func locate(dir string) (Location, error) {
	start, err := filepath.Abs(dir)
	if err == nil {
		start, err = filepath.EvalSymlinks(start)
	}
	if os.IsNotExist(err) {
		return Location{}, fault.New(fault.NotFound, "the folder %s does not exist", dir)
	}
	if err != nil {
		return Location{}, fault.New(fault.Unavailable, "cannot open %s: %w", dir, err)
	}
	for folder := start; ; folder = filepath.Dir(folder) {
		dotGit := filepath.Join(folder, ".git")
		gitDir := pointedTo(dotGit, "gitdir:")
		if gitDir == "" {
			gitDir = dotGit
		}
		if common, ok := commonDirOf(gitDir); ok {
			return Location{WorkTree: folder, GitDir: gitDir, CommonDir: common}, nil
		}
		if gitDir != dotGit {
			return Location{}, fault.New(
				fault.NotFound,
				"%s points to %s, which is not a git repository; if it was moved, run `git worktree repair`",
				dotGit,
				gitDir,
			)
		}
		if _, err := os.ReadDir(dotGit); os.IsPermission(err) {
			return Location{}, fault.New(fault.Unavailable, "you do not have permission to read %s", dotGit)
		}
		if common, ok := commonDirOf(folder); ok && filepath.Base(folder) != ".git" {
			return Location{GitDir: folder, CommonDir: common}, nil
		}
		if filepath.Dir(folder) == folder {
			return Location{}, fault.New(
				fault.NotFound,
				"%s is not a git repository, nor inside one; choose a folder that was cloned or made with `git init`",
				start,
			)
		}
	}
}

func commonDirOf(gitDir string) (string, bool) {
	common := pointedTo(filepath.Join(gitDir, "commondir"), "")
	if common == "" {
		common = gitDir
	}
	_, err := os.Lstat(filepath.Join(gitDir, "HEAD")) // it may be a link to a branch that is packed
	return common, err == nil && exists(filepath.Join(common, "objects"))
}

// pointedTo reads a file that holds the path of a folder, or returns "".
func pointedTo(file, prefix string) string {
	target, ok := strings.CutPrefix(readOptional(file), prefix)
	target = strings.TrimSpace(target)
	if !ok || target == "" {
		return ""
	}
	return resolveAgainst(filepath.Dir(file), target)
}

func resolveAgainst(base, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// objectDirs lists the repository's object folder and those that it borrows from.
func (l Location) objectDirs() []string {
	dirs := []string{filepath.Join(l.CommonDir, "objects")}
	for i := 0; i < len(dirs); i++ {
		for line := range strings.Lines(readOptional(filepath.Join(dirs[i], "info", "alternates"))) {
			line = strings.TrimSpace(line)
			if line == "" || line[0] == '#' {
				continue
			}
			if unquoted, err := strconv.Unquote(line); err == nil && line[0] == '"' {
				line = unquoted
			}
			if dir := resolveAgainst(dirs[i], line); !slices.Contains(dirs, dir) && exists(dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

// readOptional returns "" for a file that is absent or unreadable: git, too, goes on without these.
func readOptional(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		return ""
	}
	return string(data)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
