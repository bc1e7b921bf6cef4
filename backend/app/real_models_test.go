package app_test

import (
	"cmp"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"quorum/backend/card"
	"quorum/backend/gittest"
	"quorum/backend/llm/llmtest"
	"quorum/backend/repository"
	"quorum/backend/review"
)

// BenchmarkPrompts reports what a panel that agrees in round 1 is sent, for the commits in QUORUM_COMMITS or else the latest ten.
func BenchmarkPrompts(b *testing.B) {
	dir, server, s := realRepository(b), llmtest.New(b, llmtest.Agree), newApp(b)
	useModel(b, s, "openai-compatible", server.URL, "tiny")
	check(b, s.Paths.Settings.Set("llm.contextTokens", "200000"))
	p := openProject(b, s, dir)
	commits := strings.Fields(cmp.Or(os.Getenv("QUORUM_COMMITS"), gittest.At(b, dir).Git("rev-list", "--no-merges", "-10", "HEAD")))
	for b.Loop() {
		var mostCalls, mostWaits, characters int
		var shares float64
		for _, commit := range commits {
			card, calls := must(
				p.Reviewer.Evaluate(b.Context(), repository.RevisionTarget(commit), review.Options{UseModel: true, Force: true}),
			).Card, server.Calls()
			sent, added, file := map[string]bool{}, 0, ""
			for _, call := range calls {
				characters += utf8.RuneCountInString(call.Prompt)
				for line := range strings.Lines(call.Prompt) {
					if strings.HasPrefix(line, "File ") {
						file = line
					} else if line[0] == '+' && !call.IsOverview() {
						sent[file+line] = true
					}
				}
			}
			for _, entry := range card.Files {
				added += entry.Added
			}
			// The overview is one wait, and each round another.
			mostCalls, mostWaits, shares = max(
				mostCalls,
				len(calls),
			), max(
				mostWaits,
				1+len(card.Rounds),
			), shares+float64(len(sent)+1)/float64(added+1)
			b.Logf("%s: %d of %d added lines sent", commit, len(sent), added)
		}
		b.ReportMetric(float64(mostCalls), "most-calls/commit")
		b.ReportMetric(float64(mostWaits), "most-waits/commit")
		b.ReportMetric(float64(characters), "prompt-characters")
		b.ReportMetric(100*shares/float64(len(commits)), "%-added-lines-sent")
	}
}

// A tiny model answers badly, and the card must then say so.
func TestARealModelGivesAValidCardOrAnHonestFailure(t *testing.T) {
	name := os.Getenv("QUORUM_REAL_MODEL")
	if name == "" {
		t.Skip("QUORUM_REAL_MODEL does not name a model; see `make test-model`")
	}
	s := newApp(t)
	useModel(t, s, os.Getenv("QUORUM_REAL_PROVIDER"), os.Getenv("QUORUM_REAL_URL"), name)
	check(t, s.Paths.Settings.Set("llm.contextTokens", "4096"))
	check(t, s.Paths.Settings.Set("llm.maxTokens", "200"))
	reportCard := must(
		openProject(
			t,
			s,
			historyOf(t, 1).Dir,
		).Reviewer.Evaluate(
			t.Context(),
			repository.RevisionTarget("HEAD"),
			review.Options{UseModel: true, Depth: review.Fast},
		),
	).Card
	t.Logf(
		"%s, with %d calls and %d tokens in. %s %s",
		reportCard.Status,
		len(reportCard.Model.Calls),
		reportCard.Tokens.InputTokens,
		reportCard.Overview.Failure,
		reportCard.Reason,
	)
	answered := len(reportCard.LatestAssessments())
	if reportCard.Tokens.InputTokens == 0 || (reportCard.Status == card.Evaluated) != (answered == 5) ||
		(reportCard.Reason == "") != (answered == 5) ||
		answered == 0 && reportCard.Metrics.CommitScore != nil {
		t.Errorf("%d reviewers answered, and the card is %+v", answered, reportCard)
	}
}
