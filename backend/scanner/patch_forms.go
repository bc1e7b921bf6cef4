package scanner

// Git writes one change in many forms, by its flags and settings. This file reads those that hold the whole of it, and names the rest.

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"quorum/backend/base/text"
	"quorum/backend/change"
)

// unreadableForms are tried in order. A line of a hunk starts with a sign or a space, so it matches none of them.
var unreadableForms = []struct {
	hint    string
	pattern *regexp.Regexp
	cause   string
}{
	{"diff --c", regexp.MustCompile(`(?m)^diff --(?:cc|combined) `),
		"it is the combined diff of a merge; write it with `git show --first-parent`"},
	{"* commit ", regexp.MustCompile(`\A\* +commit [0-9a-f]{4}`), "it has a graph down its side; write it without `--graph`"},
	{"\nContent-Type: multipart/", regexp.MustCompile(`\AFrom [0-9a-f]{40}(?s:.*?)\nContent-Type: multipart/`),
		"it is a mail with an attachment; write it without `--attach` or `--inline`"},
	{"\ncommit ", regexp.MustCompile(`(?ms)^diff --git .*^commit [0-9a-f]{7,}\b`), severalCommits},
	{"\nFrom ", regexp.MustCompile(`(?ms)^diff --git .*^From [0-9a-f]{40,} `), severalCommits},
	{"", regexp.MustCompile(`\A[0-9a-f]{7,} (?ms:.*^diff --git .*^[0-9a-f]{7,} )`), severalCommits},
}

const severalCommits = "it holds several commits, as a series of patches does; review one patch, or the branch"

func checkPatchForm(content string) error {
	for _, form := range unreadableForms {
		if (form.hint == "" || strings.Contains(content, form.hint)) && form.pattern.MatchString(content) {
			return errors.New(form.cause)
		}
	}
	return nil
}

var wordMarks = regexp.MustCompile(`\[-.*-\]|\{\+.*\+\}`)

// explainParseError adds the likely cause to gitdiff's complaint.
func explainParseError(err error, content string) error {
	switch {
	case wordMarks.MatchString(content):
		return errors.New("it marks changed words, not lines; write it without `--word-diff`")
	case strings.Contains(err.Error(), "miscounts"):
		return errors.New(err.Error() + "; it may have been cut off or edited")
	}
	return err
}

// addMissingPrefixes gives a diff that was written with --no-prefix the a/ and b/ that gitdiff takes off each path.
func addMissingPrefixes(content string) string {
	const opening = "diff --git "
	sections := strings.Split("\n"+content, "\n"+opening)
	for i, section := range sections[1:] {
		head, hunks, hasHunks := strings.Cut(section, "\n@@ ")
		lines := strings.Split(head, "\n")
		from, to, isBare := barePaths(lines)
		if !isBare {
			continue
		}
		lines[0] = prefixed("a/", from) + " " + prefixed("b/", to)
		for j, line := range lines {
			if path, isOld := strings.CutPrefix(line, "--- "); isOld && path != "/dev/null" {
				lines[j] = "--- " + prefixed("a/", path)
			} else if path, isNew := strings.CutPrefix(line, "+++ "); isNew && path != "/dev/null" {
				lines[j] = "+++ " + prefixed("b/", path)
			}
		}
		sections[i+1] = strings.Join(lines, "\n")
		if hasHunks {
			sections[i+1] += "\n@@ " + hunks
		}
	}
	return strings.Join(sections, "\n"+opening)[1:]
}

// barePaths reads a file's header, whose first line has its two paths. They have no prefix if they are equal, or are those of its rename.
func barePaths(header []string) (from, to string, isBare bool) {
	paths := header[0]
	from, to = paths[:len(paths)/2], paths[:len(paths)/2]
	for _, line := range header[1:] {
		switch words := strings.SplitN(line, " ", 3); {
		case len(words) < 3 || words[0] != "rename" && words[0] != "copy":
		case words[1] == "from":
			from = words[2]
		case words[1] == "to":
			to = words[2]
		}
	}
	return from, to, paths == from+" "+to
}

func prefixed(prefix, path string) string {
	if quoted, isQuoted := strings.CutPrefix(path, `"`); isQuoted {
		return `"` + prefix + quoted
	}
	return prefix + path
}

var (
	// oneLine is the heading of --oneline: a hash, perhaps some references, and the subject.
	oneLine     = regexp.MustCompile(`^[0-9a-f]{7,} (?:\((?:HEAD|tag: |refs/)[^)]*\) )?(.+)`)
	authorField = regexp.MustCompile(`^[Aa]uthor:? +(.*?) *<([^<>]*)>(?: (\d+ [+-]\d{4}))?$`)
	dateField   = regexp.MustCompile(`^(?:Author)?Date: +(.+)`)
)

// readPreamble takes the author, the date and the message from what stands before the first file.
func readPreamble(preamble string) (commit change.Commit) {
	lines := strings.Split(strings.TrimLeft(preamble, "\n"), "\n")
	// The heading of an annotated tag comes before its commit's.
	start := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "commit ") })
	switch subject := oneLine.FindStringSubmatch(lines[0]); {
	case strings.HasPrefix(lines[0], "From"):
		commit = readMail(preamble)
	case start >= 0:
		commit = readLogEntry(lines[start+1:])
	case subject != nil:
		commit.Message = subject[1]
	}
	if _, err := commit.Date.MarshalJSON(); err != nil {
		commit.Date = time.Time{}
	}
	return commit
}

func readMail(preamble string) change.Commit {
	header, err := gitdiff.ParsePatchHeader(preamble)
	if err != nil || header.Author == nil {
		return change.Commit{}
	}
	// A mail's encoded words may decode to any bytes.
	return change.Commit{
		Author:  change.Person{Name: text.Repair(header.Author.Name), Email: text.Repair(header.Author.Email)},
		Date:    header.AuthorDate,
		Message: text.Repair(header.Message()),
	}
}

// readLogEntry reads fields up to a blank line, and then the indented message. Notes and statistics follow that, and are not indented so.
// A date such as "2 days ago" names no day, so it is left out.
func readLogEntry(lines []string) (commit change.Commit) {
	const indent = "    "
	blank := slices.Index(append(lines, ""), "")
	for _, line := range lines[:blank] {
		if author := authorField.FindStringSubmatch(line); author != nil {
			commit.Author = change.Person{Name: author[1], Email: author[2]}
			commit.Date, _ = gitdiff.ParsePatchDate(author[3])
		} else if date := dateField.FindStringSubmatch(line); date != nil {
			commit.Date, _ = gitdiff.ParsePatchDate(date[1])
		}
	}
	var message []string
	for _, line := range lines[blank:] {
		if line != "" && !strings.HasPrefix(line, indent) {
			break
		}
		message = append(message, strings.TrimPrefix(line, indent))
	}
	commit.Message = strings.TrimSpace(strings.Join(message, "\n"))
	return commit
}
