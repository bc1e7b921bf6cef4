package app_test

import (
	"fmt"
	"quorum/backend/card"
	"quorum/backend/gittest"
	"quorum/backend/lifecycle"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/hindsight"
	"quorum/backend/repository"
	"quorum/backend/review"
	"strings"
	"testing"
	"time"
)

func TestACardNamesTheAgentsThatHelped(t *testing.T) {
	s, repo := newApp(t), gittest.New(t)
	want := map[string]string{}
	commit := func(message, agents string) string {
		hash := repo.Commit(message, gittest.Files{"a.txt": message})
		want[hash] = agents
		return hash
	}
	commit("One\n\nCo-Authored-By: Claude Opus <noreply@anthropic.com>", "Claude Code")
	commit("Two\n\nAssisted-by: Gemini:gemini-3-pro\nCo-authored-by: Copilot <175728472+Copilot@users.noreply.github.com>", "Copilot,Gemini")
	commit("Three\n\nAssisted-by: Claude Example\nCo-authored-by: Devin Example <devin@example.com>", "")
	repo.Git(
		"notes",
		"--ref=ai",
		"add",
		"-m",
		"a.txt\n  ab 1\n---\n"+`{"prompts":{"ab":{"agent_id":{"tool":"cursor"}}}}`,
		commit("Four", "Cursor"),
	)
	repo.Git("notes", "--ref=ai", "add", "-m", "---\n"+`{"prompts":{}}`, commit("Five", ""))
	linked := commit("Six", "Claude Code")
	repo.As("dependabot[bot]", "1+dependabot[bot]@users.noreply.github.com")
	commit("Seven", "")
	repo.As("Cursor Agent", "cursoragent@cursor.com")
	commit("Eight", "Cursor")
	p := openProject(t, s, repo.Dir)
	evaluateAll(t, p, ignore)
	ingested(t, s, newSession("s", repo.Dir, time.Now()).runs("git commit -m Six", "[main "+linked[:7]+"] Six").String(), lifecycle.Labels{})
	for hash, agents := range want {
		got := must(p.Reviewer.Evaluate(t.Context(), repository.RevisionTarget(hash), review.Options{})).Card
		if strings.Join(got.AssistedBy, ",") != agents || got.AssistedBy == nil {
			t.Errorf("%s is assisted by %q", got.Subject, got.AssistedBy)
		}
	}
	if assisted := must(p.Hindsight.TrackRecord(t.Context())).Assisted; assisted.Changes != 5 || assisted.Others != 2 {
		t.Errorf("%+v", assisted)
	}
}

// Agents get the large changes here, which have more findings whoever writes them.
func TestAssistedWorkIsComparedWithItsLike(t *testing.T) {
	var changes []*digest.Commit
	assistants := map[string][]string{}
	add := func(count, withFindings, lines int, agents ...string) {
		for i := range count {
			c := &digest.Commit{Hash: fmt.Sprint(len(changes)), SourceLines: lines, Lines: lines, Metrics: card.Totals{CommitScore: new(7.0)}}
			if i < withFindings {
				c.Findings = []digest.Finding{{Severity: card.Minor}}
			}
			changes, assistants[c.Hash] = append(changes, c), agents
		}
	}
	add(400, 20, 5)
	add(40, 20, 300)
	add(40, 20, 300, "Codex")
	findings := hindsight.CompareAssisted(changes, assistants, nil).Tools[0].Measures[1]
	if findings.Assisted.Rate.Value != 0.5 || findings.Others.Rate.Value != 0.5 || findings.Others.Count != 40 ||
		findings.Verdict != "no clear difference" {
		t.Errorf("%+v", findings)
	}
}
