package scanner

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"quorum/backend/base/files"
	"quorum/backend/base/system"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

func gitInstalled() bool {
	_, err := exec.LookPath("git")
	return err == nil
}

// plumbingCommand prepares a git command that reads. It can neither fetch nor run a program
// that the repository's config names.
func plumbingCommand(location Location, args ...string) *exec.Cmd {
	safe := []string{
		"--no-pager", "--no-optional-locks", "--no-replace-objects", "--git-dir=" + location.GitDir,
		"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull,
	}
	command := exec.Command("git", append(safe, args...)...)
	system.HideConsole(command)
	command.Dir = location.Root()
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
	command.Env = append(command.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_GRAFT_FILE="+os.DevNull, "LC_ALL=C")
	if index := location.hookIndex(); index != "" {
		command.Env = append(command.Env, "GIT_INDEX_FILE="+index)
	}
	return command
}

// hookIndex is the index that git has handed a hook of this repository, or "". `git commit -a` and `git commit PATH` commit from another than the usual.
func (l Location) hookIndex() string {
	index := os.Getenv("GIT_INDEX_FILE")
	if index == "" {
		return ""
	}
	index = files.FullPath(index)
	if here, _ := locate("."); here.GitDir != l.GitDir && filepath.Dir(index) != l.GitDir {
		return ""
	}
	return index
}

func runPlumbing(location Location, args ...string) (string, error) {
	command := plumbingCommand(location, args...)
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return string(output), nil
}

// catFile reads objects through one long-lived `git cat-file --batch`, started on first use.
type catFile struct {
	location Location
	process  *exec.Cmd
	requests io.Writer
	replies  *bufio.Reader
}

func (c *catFile) start() error {
	process := plumbingCommand(c.location, "cat-file", "--batch")
	requests, err := process.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return fmt.Errorf("start git: %w", err)
	}
	c.process = process
	c.requests = requests
	c.replies = bufio.NewReaderSize(replies, 64<<10)
	return nil
}

func (c *catFile) read(id string, limit int) (object, error) {
	if c.process == nil {
		if err := c.start(); err != nil {
			return object{}, err
		}
	}
	var header string
	_, err := io.WriteString(c.requests, id+"\n")
	if err == nil {
		header, err = c.replies.ReadString('\n')
	}
	if err != nil {
		// git exits when an object is corrupt, or is promised by a remote that it may not ask.
		c.close()
		return object{}, errMissing
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return object{}, errMissing
	}
	size, err := strconv.Atoi(fields[2])
	if err != nil || size > limit {
		c.close()
		return object{}, errOversize
	}
	data := make([]byte, size+1)
	if _, err := io.ReadFull(c.replies, data); err != nil {
		c.close()
		return object{}, errMissing
	}
	return object{fields[1], data[:size]}, nil
}

func (c *catFile) close() {
	if c.process != nil {
		// It only reads, so how it ends does not matter.
		_ = c.process.Process.Kill()
		_ = c.process.Wait()
		c.process = nil
	}
}

func plumbingRefs(location Location) (Refs, error) {
	refs := newRefs()
	output, err := runPlumbing(location, "for-each-ref", "--format=%(refname) %(objectname) %(symref)")
	if err != nil {
		return refs, err
	}
	for line := range strings.Lines(output) {
		if fields := strings.Fields(line); len(fields) == 3 {
			refs.symbolic[fields[0]] = fields[2]
		} else if len(fields) == 2 {
			refs.direct[fields[0]] = fields[1]
		}
	}
	if branch, err := runPlumbing(location, "symbolic-ref", "--quiet", "HEAD"); err == nil {
		refs.symbolic["HEAD"] = strings.TrimSpace(branch)
	} else if id, err := plumbingResolve(location, "HEAD"); err == nil {
		refs.direct["HEAD"] = id
	}
	return refs, nil
}

func plumbingResolve(location Location, revision string) (string, error) {
	output, err := runPlumbing(location, "rev-parse", "--quiet", "--verify", "--end-of-options", revision)
	return strings.TrimSpace(output), err
}

// indexDetails is what --debug adds after a path. Should git change it, files are compared by content instead.
var indexDetails = regexp.MustCompile(`mtime: (\d+):(\d+)\n(?s:.*)size: (\d+)\sflags: ([0-9a-f]+)`)

func plumbingIndex(location Location) ([]indexEntry, error) {
	const intentToAdd = 1 << 29
	output, err := runPlumbing(location, "ls-files", "--stage", "-v", "--debug", "-z")
	if err != nil {
		return nil, err
	}
	var entries []indexEntry
	for output != "" {
		record, rest, _ := strings.Cut(output, "\x00")
		for output = rest; strings.HasPrefix(output, " "); {
			_, output, _ = strings.Cut(output, "\n")
		}
		info, path, _ := strings.Cut(record, "\t")
		var tag, id string
		var mode, stage uint32
		if _, err := fmt.Sscanf(info, "%s %o %s %d", &tag, &mode, &id, &stage); err != nil {
			return nil, fmt.Errorf("git ls-files gave %q: %w", info, err)
		}
		// A tag in lower case marks a file that git was told to assume unchanged.
		staged := indexEntry{
			path:            path,
			entry:           entry{mode: canonicalMode(mode), id: id},
			conflicted:      stage != 0,
			outsideCheckout: tag == "S" || tag >= "a",
		}
		if details := indexDetails.FindStringSubmatch(rest[:len(rest)-len(output)]); details != nil {
			number := func(at, base int) int64 {
				n, _ := strconv.ParseInt(details[at], base, 64) // the pattern admits only digits
				return n
			}
			staged.modified = time.Unix(number(1, 10), number(2, 10))
			staged.size = number(3, 10)
			staged.intentOnly = number(4, 16)&intentToAdd != 0
		}
		entries = append(entries, staged)
	}
	return entries, nil
}
