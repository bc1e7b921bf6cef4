package steps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"quorum/backend/change"
)

// squash makes the commit that a host would have made of some, given oldest first. It takes the hash of the one that names it.
func squash(commits []*change.Commit, named *change.Commit, request change.Request, merger change.Person) *change.Commit {
	author := mainAuthor(commits, merger)
	newestFirst := slices.Clone(commits)
	slices.Reverse(newestFirst)
	return &change.Commit{
		Hash: named.Hash, Committed: named.Committed, Author: author,
		Message: message(commits, request, author),
		Landing: &change.Landing{Commits: newestFirst},
	}
}

func message(commits []*change.Commit, request change.Request, author change.Person) string {
	title := cmp.Or(request.Title, commits[0].Subject())
	if number := fmt.Sprintf("(#%d)", request.Number); request.Number != 0 && !strings.Contains(title, number) {
		title += " " + number
	}
	paragraphs := []string{title, request.Description}
	var trailers []string
	for _, commit := range commits {
		paragraphs = append(paragraphs, "* "+strings.TrimSpace(commit.Message))
		if address(commit.Author) != address(author) {
			trailers = append(trailers, fmt.Sprintf("Co-authored-by: %s <%s>", commit.Author.Name, commit.Author.Email))
		}
	}
	paragraphs = append(paragraphs, strings.Join(lo.Uniq(trailers), "\n"))
	return strings.Join(lo.Compact(paragraphs), "\n\n")
}

// mainAuthor wrote the most commits, or of several the earliest. The merger and tools only touch a branch up, unless they began it.
func mainAuthor(commits []*change.Commit, merger change.Person) change.Person {
	counts := lo.CountValuesBy(commits, func(commit *change.Commit) string { return address(commit.Author) })
	main := commits[0].Author
	for _, commit := range commits {
		author := commit.Author
		isMerger := address(author) == address(merger) || author.Name == merger.Name
		if counts[address(author)] > counts[address(main)] && !isMerger && !author.IsTool() {
			main = author
		}
	}
	return main
}

func address(person change.Person) string { return strings.ToLower(cmp.Or(person.Email, person.Name)) }
