package change

import (
	"regexp"
	"strconv"
	"strings"
)

// Request is what a merge's message says of the branch that it brings in. Any part may be missing.
type Request struct {
	Number                     int
	Title, Description, Branch string
}

// mergeSubjects are the first lines that hosts and git write. Where one has no title, the body starts with it.
var mergeSubjects = []*regexp.Regexp{
	regexp.MustCompile(`^Merge pull request #(?P<number>\d{1,9})(?:$| from (?:[^/\s]+/)?(?P<branch>\S+))`),     // GitHub
	regexp.MustCompile(`^Merge pull request '(?P<title>.*)' \(#(?P<number>\d{1,9})\) from (?P<branch>\S+)`),    // Gitea
	regexp.MustCompile(`^Merged in (?P<branch>\S+) \(pull request #(?P<number>\d{1,9})\)`),                     // Bitbucket
	regexp.MustCompile(`^Merge pull request #(?P<number>\d{1,9}) in \S+ from (?P<branch>\S+)`),                 // Bitbucket Server
	regexp.MustCompile(`^Pull request #(?P<number>\d{1,9}): (?P<title>.*)`),                                    // Bitbucket Data Center
	regexp.MustCompile(`^Merged PR (?P<number>\d{1,9}): (?P<title>.*)`),                                        // Azure DevOps
	regexp.MustCompile(`^Merge pull request (?P<number>\d{1,9}) from (?P<branch>\S+)`),                         // Azure DevOps, untitled
	regexp.MustCompile(`^(?:Auto|Rollup) merge of #(?P<number>\d{1,9}) - (?:[^:\s]+:)?(?P<branch>[^,\s]+)`),    // bors
	regexp.MustCompile(`^Merge (?:remote-tracking |remote )?(?:branch(?:es)?|tag|commit) '(?P<branch>[^']+)'`), // git and GitLab
	regexp.MustCompile(`^Merged? (?P<branch>\S+)(?: (?:in)?to \S+)?$`),
}

var (
	squashSuffix  = regexp.MustCompile(`\(#(\d{1,9})\)`)
	gitLabRequest = regexp.MustCompile(`(?m)^See merge request \S*!(\d{1,9})\s*$`)
	// hostLine starts what a host or git adds to a body, which is no part of the description.
	hostLine = regexp.MustCompile(
		`(?m)^(?:See merge request |Approved-by: |Merge in \S+ from |\* (?:commit )?'.*:$|\* \S+:$|#? ?Conflicts:|-----BEGIN)`,
	)
)

// Request reads the commit's message as a merge's.
func (c *Commit) Request() Request {
	request, isStock := readSubject(c.Subject())
	if !isStock {
		request = Request{Number: c.PullRequest(), Title: c.Subject()}
	}
	body := c.Body()
	if match := gitLabRequest.FindStringSubmatch(body); match != nil {
		request.Number = atoi(match[1])
	}
	if at := hostLine.FindStringIndex(body); at != nil {
		body = body[:at[0]]
	}
	// Without a request, a body is the merger's remark and no title.
	if request.Title == "" && request.Number != 0 {
		request.Title, body, _ = strings.Cut(body, "\n")
	}
	request.Title, request.Description = strings.TrimSpace(request.Title), strings.TrimSpace(body)
	return request
}

func readSubject(subject string) (request Request, isStock bool) {
	for _, pattern := range mergeSubjects {
		match := pattern.FindStringSubmatch(subject)
		if match == nil {
			continue
		}
		part := map[string]string{}
		for i, name := range pattern.SubexpNames() {
			part[name] = match[i]
		}
		return Request{Number: atoi(part["number"]), Title: part["title"], Branch: part["branch"]}, true
	}
	return Request{}, false
}

// PullRequest is the number in a squashed commit's subject, or 0.
func (c *Commit) PullRequest() int {
	subject := c.Subject()
	if matches := squashSuffix.FindAllStringSubmatch(subject, -1); matches != nil {
		return atoi(matches[len(matches)-1][1])
	}
	// Bitbucket and Azure DevOps word a squash as they do a merge.
	if !c.IsMerge() && (strings.HasPrefix(subject, "Merged ") || strings.HasPrefix(subject, "Pull request #")) {
		request, _ := readSubject(subject)
		return request.Number
	}
	return 0
}

// atoi gives 0 for "". The patterns take at most nine digits, so the rest fits.
func atoi(digits string) int {
	number, _ := strconv.Atoi(digits)
	return number
}
