package scanner

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"quorum/backend/base/fault"
	"quorum/backend/base/secrets"
	"quorum/backend/base/system"
)

// Fetch runs a plain `git fetch`, with the user's own git, settings and credentials.
func (r *Repository) Fetch(ctx context.Context) error {
	if !gitInstalled() {
		return fault.New(fault.Unavailable, "fetching needs git; install it and put it on PATH")
	}
	command := exec.CommandContext(ctx, "git", "fetch")
	system.HideConsole(command)
	command.Dir = r.Root()
	// There is no terminal to answer a prompt on.
	command.Env = append(os.Environ(), "GIT_TERMINAL_PROMPT=0")
	command.WaitDelay = time.Second
	output, err := command.CombinedOutput()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		return fault.New(fault.Unavailable, "git fetch failed: %s", secrets.MaskLines(strings.TrimSpace(string(output))))
	}
	return nil
}

// LastFetch is when the repository was last fetched into. It is the zero time if it never was.
func (r *Repository) LastFetch() time.Time {
	var last time.Time
	for _, dir := range []string{r.GitDir, r.CommonDir} {
		// A failed fetch leaves this file empty.
		if info, err := os.Stat(filepath.Join(dir, "FETCH_HEAD")); err == nil && info.Size() > 0 && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}

var (
	remoteSection = regexp.MustCompile(`(?i)\[remote\s+"([^"]+)"\][^\[]*?\burl\s*=\s*"?([^"\r\n]+)`)
	scpAddress    = regexp.MustCompile(`^[\w.-]+@([\w.-]+):(.+)$`)
)

// RemoteURL is the address of origin, else of the first remote, else "".
func (r *Repository) RemoteURL() string {
	address := ""
	for _, match := range remoteSection.FindAllStringSubmatch(readOptional(filepath.Join(r.CommonDir, "config")), -1) {
		if address == "" || match[1] == "origin" {
			address = strings.TrimSpace(match[2])
		}
	}
	return address
}

// PullRequestURL is the web page of a pull request, or "" if the remote has no web address.
func PullRequestURL(remote string, number int) string {
	page, err := url.Parse(scpAddress.ReplaceAllString(remote, "ssh://$1/$2"))
	if err != nil || page.Hostname() == "" || number == 0 {
		return ""
	}
	host, section := page.Hostname(), "pull"
	if page.Scheme == "https" {
		host = page.Host
	}
	switch {
	case strings.Contains(host, "gitlab"):
		section = "-/merge_requests"
	case strings.Contains(host, "bitbucket"):
		section = "pull-requests"
	case strings.Contains(host, "codeberg"), strings.Contains(host, "gitea"):
		section = "pulls"
	}
	project := url.URL{Scheme: "https", Host: host, Path: strings.TrimSuffix(strings.TrimSuffix(page.Path, "/"), ".git")}
	return project.JoinPath(section, strconv.Itoa(number)).String()
}
