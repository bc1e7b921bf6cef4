package change

import (
	"regexp"

	"github.com/samber/lo"
)

var requestNumber = regexp.MustCompile(`[#!]\d+`)

// Requested is the set of a history's commits that came in through a merge that names a pull request.
// The history starts at its tip, and has its merges.
func Requested(history []*Commit) map[string]bool {
	byHash, requested := make(map[string]*Commit, len(history)), map[string]bool{}
	for _, commit := range history {
		byHash[commit.Hash] = commit
	}
	// Going down first parents before the others finds each commit on the branch where it was made.
	type line struct {
		tip       string
		requested bool
	}
	for lines := []line{{tip: history[0].Hash}}; len(lines) > 0; {
		next := lines[len(lines)-1]
		lines = lines[:len(lines)-1]
		for commit := byHash[next.tip]; commit != nil; commit = byHash[lo.FirstOrEmpty(commit.Parents)] {
			delete(byHash, commit.Hash)
			if next.requested {
				requested[commit.Hash] = true
			}
			for _, parent := range commit.Parents[min(1, len(commit.Parents)):] {
				lines = append(lines, line{parent, next.requested || requestNumber.MatchString(commit.Message)})
			}
		}
	}
	return requested
}
