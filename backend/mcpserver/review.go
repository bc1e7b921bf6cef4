package mcpserver

import (
	"context"
	"quorum/backend/app"
	"quorum/backend/change"
	"quorum/backend/config"
	"quorum/backend/repository"
	"quorum/backend/review/gate"
	"strings"

	"github.com/samber/lo"
)

type reviewInput struct {
	Target string `json:"target,omitempty" jsonschema:"uncommitted (the default), staged, branch (what HEAD adds to its base), a branch's name, a commit, or BASE...REV"`
}

type reviewAnswer struct {
	Passed     bool        `json:"passed"`
	Summary    string      `json:"summary"`
	Findings   []gate.Note `json:"findings" jsonschema:"those that fail the gate first"`
	CloseReads []gate.Note `json:"closeRead" jsonschema:"lines that are no fault, but should be read with care"`
	Omitted    int         `json:"omitted" jsonschema:"how many items were left out for length"`
}

func (a *reviewAnswer) shorten() bool {
	if len(a.CloseReads) >= len(a.Findings) {
		return dropLast(&a.CloseReads, &a.Omitted)
	}
	return dropLast(&a.Findings, &a.Omitted)
}

func reviewChange(ctx context.Context, project *app.Project, in reviewInput) (*reviewAnswer, error) {
	const most = 30
	target, err := targetOf(ctx, project, strings.TrimSpace(in.Target))
	if err != nil {
		return nil, err
	}
	result, err := project.Gate.Check(ctx, gate.Request{Target: target})
	if err != nil {
		return nil, err
	}
	closeReads, findings := lo.FilterReject(result.Notes(), func(n gate.Note, _ int) bool { return n.Severity == config.CloseReads })
	answer := &reviewAnswer{Passed: result.Passed, Summary: result.Verdict() + " " + result.Summary()}
	answer.Findings = firstFew(findings, most, &answer.Omitted)
	answer.CloseReads = firstFew(closeReads, most, &answer.Omitted)
	return answer, nil
}

func targetOf(ctx context.Context, project *app.Project, name string) (repository.Target, error) {
	switch strings.ToLower(name) {
	case "", "uncommitted", "current":
		return repository.Target{Origin: change.FromWorktree}, nil
	case "staged":
		return repository.Target{Origin: change.FromStaged}, nil
	case "branch":
		return project.Gate.DefaultTarget(ctx)
	}
	return project.Gate.NamedTarget(ctx, name)
}
