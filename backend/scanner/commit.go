package scanner

import (
	"strconv"
	"strings"
	"time"
	"unique"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"

	"quorum/backend/change"
)

// maxMessageBytes bounds what is held, masked and searched for each commit of a history.
const maxMessageBytes = 1 << 20

// parseCommit keeps whatever it can: real histories hold commits that git fsck would reject.
func parseCommit(hash string, data []byte) *change.Commit {
	header, message, _ := strings.Cut(string(data), "\n\n")
	if len(message) > maxMessageBytes {
		// The end is kept for its trailers.
		message = wholeLines(message[:maxMessageBytes/2], message[len(message)-maxMessageBytes/2:])
	}
	commit := &change.Commit{Hash: hash}
	var author, committer string
	charset := unicode.UTF8
	for line := range strings.SplitSeq(header, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			commit.Tree = value
		case "parent":
			commit.Parents = append(commit.Parents, value)
		case "author":
			author = value
		case "committer":
			committer = value
		case "encoding":
			if declared, err := htmlindex.Get(value); err == nil {
				charset = declared
			}
		}
	}
	// A decoder replaces invalid bytes, and never fails.
	commit.Message, _ = charset.NewDecoder().String(message)
	author, _ = charset.NewDecoder().String(author)
	commit.Author, commit.Date = parseSignature(author)
	_, commit.Committed = parseSignature(committer)
	compact(commit)
	return commit
}

// compact moves a commit's texts into one string. That lets go of the header, which is mostly signature, and leaves
// the garbage collector less to trace in a long history.
func compact(commit *change.Commit) {
	commit.Author = unique.Make(commit.Author).Value()
	rest := strings.Join(append([]string{commit.Tree, commit.Message}, commit.Parents...), "")
	move := func(text *string) { *text, rest = rest[:len(*text)], rest[len(*text):] }
	move(&commit.Tree)
	move(&commit.Message)
	for i := range commit.Parents {
		move(&commit.Parents[i])
	}
}

// wholeLines joins the two ends of a text without the lines that were cut, unless the start is all one line.
func wholeLines(start, end string) string {
	if last := strings.LastIndexByte(start, '\n'); last >= 0 {
		start = start[:last]
	}
	_, end, _ = strings.Cut(end, "\n")
	return start + "\n" + end
}

// parseSignature reads "Name <address> seconds zone". A date that RFC 3339 cannot hold becomes 1970.
func parseSignature(line string) (change.Person, time.Time) {
	const endOfYear9999 = 253402214400
	name, rest, _ := strings.Cut(line, "<")
	email, _, _ := strings.Cut(rest, ">")
	person := change.Person{Name: strings.TrimSpace(name), Email: strings.TrimSpace(email)}
	stamp, zone, _ := strings.Cut(strings.TrimSpace(rest[strings.LastIndexByte(rest, '>')+1:]), " ")
	seconds, err := strconv.ParseInt(stamp, 10, 64)
	if err != nil || seconds < 0 || seconds > endOfYear9999 {
		seconds = 0
	}
	offset, err := strconv.Atoi(zone)
	if err != nil || offset <= -2300 || offset >= 2300 {
		offset = 0
	}
	return person, time.Unix(seconds, 0).In(time.FixedZone("", offset/100*3600+offset%100*60))
}
