package gate

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"quorum/backend/base/fault"
	"quorum/backend/change"
	"quorum/backend/repository"
)

// baseVariables name the branch or commit that a pull request is to land on.
var baseVariables = []string{
	"GITHUB_BASE_REF",
	"CI_MERGE_REQUEST_DIFF_BASE_SHA", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", // GitLab
	"BITBUCKET_PR_DESTINATION_BRANCH",
	"SYSTEM_PULLREQUEST_TARGETBRANCH", // Azure Pipelines
	"CHANGE_TARGET",                   // Jenkins
	"BUILDKITE_PULL_REQUEST_BASE_BRANCH",
	"PRE_COMMIT_FROM_REF", // pre-commit, before a push
}

// DefaultTarget is what HEAD adds to the base that CI names, or else to the integration branch.
// On that branch itself it is what was just pushed, or else the last commit.
func (g Gate) DefaultTarget(ctx context.Context) (repository.Target, error) {
	head, err := g.Repo.Git.Resolve("HEAD")
	if err != nil {
		return repository.Target{}, err
	}
	base, err := g.findBase(ctx)
	if err != nil {
		return repository.Target{}, err
	}
	before, beforeErr := g.Repo.Git.Resolve(beforePush())
	for _, start := range []*change.Commit{base, before} {
		if start == nil {
			continue
		}
		own, err := g.Repo.Git.Between(start, head)
		if err != nil || len(own) > 0 {
			return repository.RevisionTarget(start.Hash + "...HEAD"), err
		}
	}
	if g.Repo.Git.IsShallow() && (beforeErr != nil || base == nil) {
		return repository.Target{}, fault.New(fault.Unavailable, "this shallow clone does not show where the change starts; %s", deepenAdvice)
	}
	return repository.RevisionTarget("HEAD"), nil
}

// NamedTarget is a range, a commit, or for a branch's name all that it adds to the base.
func (g Gate) NamedTarget(ctx context.Context, name string) (repository.Target, error) {
	target := repository.RevisionTarget(name)
	tip, notBranch := g.Repo.Git.Resolve("refs/heads/" + name)
	if target.Origin == change.FromRange || notBranch != nil {
		return target, nil //nolint:nilerr // reading the target says what is wrong with it
	}
	base, err := g.findBase(ctx)
	if base == nil {
		return target, err
	}
	own, err := g.Repo.Git.Between(base, tip)
	if len(own) > 0 {
		target = repository.RevisionTarget(base.Hash + "..." + tip.Hash)
	}
	return target, err
}

// findBase is nil if the repository has no branch that could be it.
func (g Gate) findBase(ctx context.Context) (*change.Commit, error) {
	for _, variable := range baseVariables {
		if name := os.Getenv(variable); name != "" {
			return g.need(strings.TrimPrefix(name, "refs/heads/"), variable)
		}
	}
	refs, err := g.Repo.Git.Refs()
	if err != nil {
		return nil, err
	}
	var usual *change.Commit
	for _, name := range []string{os.Getenv("CI_DEFAULT_BRANCH"), refs.RemoteDefault(), "main", "master"} {
		usual = cmp.Or(usual, g.branch(name))
	}
	own, err := g.Repo.OwnSettings(ctx)
	if err != nil {
		return nil, err
	}
	// The team's choice is read from the usual branch, so that the change cannot make it.
	team, err := g.Repo.TeamAt(cmp.Or(usual, &change.Commit{}).Hash)
	if err != nil {
		return nil, err
	}
	if name := own.Over(team.Repository).IntegrationBranch; name != "" {
		return g.need(name, "the setting repository.integrationBranch")
	}
	return usual, nil
}

// branch prefers the remote's, which is where the work will land. It is nil if the clone has neither.
func (g Gate) branch(name string) *change.Commit {
	if name == "" {
		return nil
	}
	remote, _ := g.Repo.Git.Resolve("refs/remotes/origin/" + name)
	local, _ := g.Repo.Git.Resolve(name)
	return cmp.Or(remote, local)
}

func (g Gate) need(name, namedBy string) (*change.Commit, error) {
	if commit := g.branch(name); commit != nil {
		return commit, nil
	}
	return nil, fault.New(fault.Unavailable, "%s names %q as the base, which this clone lacks; %s", namedBy, name, deepenAdvice)
}

// beforePush is where the branch stood before the push that CI runs for. For a new branch it is zeros, and outside CI it is "".
func beforePush() string {
	event, _ := os.ReadFile(os.Getenv("GITHUB_EVENT_PATH")) // GitHub's runner sets it, and elsewhere there is none
	return cmp.Or(gjson.GetBytes(event, "before").String(), os.Getenv("CI_COMMIT_BEFORE_SHA"))
}
