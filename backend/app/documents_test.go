package app_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quorum/backend/base/stats"
	"quorum/backend/documents"
	"quorum/backend/documents/quality"
	"quorum/backend/gittest"
	"quorum/backend/models"
	"quorum/backend/repository"
	"quorum/backend/review"
)

const (
	draftRecord = "# Use queues\n\n## Context\n\nOrders pile up.\n\n## Decision\n\nTBD\n"
	fullRecord  = "# Use queues\n\nStatus: accepted\n\n## Context\n\nOrders pile up.\n\n## Decision\n\n" +
		"A queue, because it evens the load.\n\n## Consequences\n\nOrders wait.\n"
)

func TestRealDocumentsGetTheirTypesAndCounts(t *testing.T) {
	folder := sharedData(t, "documents")
	found := map[string]quality.Assessment{}
	for _, a := range must(newApp(t).Assessor.Assess(t.Context(), folder, documents.AssessOptions{})).Documents {
		found[a.Path] = a
	}
	for _, row := range must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(filepath.Join(folder, "expected.csv")))))).ReadAll())[1:] {
		a, kind := found[filepath.ToSlash(filepath.Join(folder, row[0]))], "none"
		if a.Type != nil {
			kind = *a.Type
		}
		if got := fmt.Sprint(kind, " ", a.Tokens.Total, a.Tokens.Lines); got != strings.Join(row[1:4], " ") {
			t.Errorf("%v: %s", row[:4], got)
		}
	}
}

func TestWelchsTestMatchesPublishedCases(t *testing.T) {
	type figures struct {
		T, DF, P float64
		D        float64 `json:"cohens_d"`
		CI95     []float64
	}
	var known struct {
		Cases []struct {
			A, B     []float64
			Computed figures
		}
		Tails []figures `json:"tail_probabilities_computed_only"`
	}
	check(t, json.Unmarshal(must(os.ReadFile(sharedData(t, "welch.json"))), &known))
	near := func(got, want float64) {
		if !(math.Abs(got-want) <= 1e-6*min(1, math.Abs(want))) {
			t.Errorf("%v, want %v", got, want)
		}
	}
	for _, c := range known.Cases {
		trial, want := quality.Compare(quality.Variant{Deltas: c.A}, quality.Variant{Deltas: c.B}, 0.05, 2), c.Computed
		for _, pair := range [][2]float64{{*trial.T, want.T}, {*trial.DF, want.DF}, {*trial.P, want.P}, {*trial.D, want.D}, {trial.Interval[0], want.CI95[0]}, {trial.Interval[1], want.CI95[1]}} {
			near(pair[0], pair[1])
		}
	}
	for _, tail := range known.Tails {
		near(stats.TwoSided(tail.T, tail.DF), tail.P)
	}
}

func TestADocumentBelongsToItsAgentOrAuthorAndAnEditIsFeedback(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Draft", gittest.Files{"adr/1.md": draftRecord, "adr/2.md": draftRecord, "README.md": "# Shop\n"})
	p := evaluated(t, repo)
	must(p.Documents.List(t.Context()))
	must(p.Documents.List(t.Context()))
	repo.Write(gittest.Files{"adr/1.md": fullRecord})
	ingested(t, p.App, newSession("one", p.Repo.Root(), time.Now()).mends("adr/1.md").String(), unlabelled)
	must(p.Assessor.Assess(t.Context(), filepath.Join(repo.Dir, "adr", "1.md"), documents.AssessOptions{Strategy: "checklist"}))
	var owners []string
	for _, r := range must(p.Records.TokenReport(t.Context(), documents.RecordQuery{})).Records {
		owners = append(owners, r.Path+" "+r.Agent)
	}
	if got := strings.Join(owners, ", "); got != "adr/1.md Test Author, adr/2.md Test Author, adr/1.md claude" {
		t.Error(got)
	}
	// A change of pattern is no feedback.
	repo.Write(gittest.Files{"adr/2.md": fullRecord})
	must(p.Assessor.Assess(t.Context(), filepath.Join(repo.Dir, "adr", "2.md"), documents.AssessOptions{Type: "sad"}))
	if rounds := must(
		p.Records.FeedbackReport(t.Context(), documents.RecordQuery{}),
	).Records; len(rounds) != 1 || rounds[0].Before != 19 || rounds[0].Delta != 49 || rounds[0].Strategy != "checklist" ||
		rounds[0].Agent != "claude" {
		t.Errorf("%+v", rounds)
	}
}

func TestACommitAndTheHistoryShowWhatAnEditDidToTheScore(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Draft", gittest.Files{"adr/1.md": draftRecord})
	repo.Commit("Finish", gittest.Files{"adr/1.md": fullRecord, "adr/2.md": draftRecord, "README.md": "# Shop\n"})
	p := evaluated(t, repo)
	changes := must(p.Reviewer.Shown(t.Context(), repository.RevisionTarget("HEAD"), "")).Card.Documents
	if len(changes) != 2 || *changes[0].Before != 19 || *changes[0].After.Score != 68 || changes[1].Before != nil {
		t.Errorf("%+v", changes)
	}
	if points := must(p.Documents.ScoreHistory(t.Context(), documents.Preview{Path: "adr/1.md"})).Series[0].Points; len(points) != 2 ||
		*points[0].Value != 19 ||
		*points[1].Value != 68 {
		t.Errorf("%+v", points)
	}
	if _, err := p.Documents.Page(documents.Preview{Path: "../outside.md"}); err == nil || !strings.Contains(err.Error(), "not inside") {
		t.Error(err)
	}
}

func TestAModelsCostsAndTokensAddUp(t *testing.T) {
	b := newModelBench(t, "openai")
	b.review(review.Options{})
	costs := must(b.App.Calls.Costs(t.Context(), documents.RecordQuery{LatestRun: true}))
	if costs.Total.Calls != 6 || math.Abs(*costs.Total.Cost-0.012) > 1e-9 || len(costs.Models) != 1 || len(costs.Reviewers) != 6 ||
		len(costs.Days) == 0 {
		t.Errorf("%+v", costs)
	}
	kinds := map[string]int{}
	for _, r := range must(b.Records.TokenReport(t.Context(), documents.RecordQuery{LatestRun: true})).Records {
		if r.Tokens.Lines > 1 {
			kinds[r.Type] += r.Tokens.Total
		}
	}
	if kinds["review"] != 5*kinds["overview"] || 6*kinds["overview"] != costs.Total.OutputTokens {
		t.Errorf("tokens by kind: %v", kinds)
	}
	check(t, b.App.Calls.RecordCall(t.Context(), models.Call{At: time.Now(), Engine: "other/unpriced", Asker: "Overview"}))
	if total := must(
		b.App.Calls.Costs(t.Context(), documents.RecordQuery{}),
	).Total; total.Cost != nil || total.Unpriced != 1 || total.Priced == 0 ||
		len(must(must(b.App.Calls.Costs(t.Context(), documents.RecordQuery{})).Plots())) != 8 {
		t.Errorf("%+v", total)
	}
}

func BenchmarkAThousandDocuments(b *testing.B) {
	samples := must(newApp(b).Assessor.Assess(b.Context(), sharedData(b, "documents"), documents.AssessOptions{})).Documents
	folder := b.TempDir()
	for i := range 1000 {
		sample := samples[i%len(samples)].Path
		target := filepath.Join(folder, fmt.Sprint(i), filepath.Base(filepath.Dir(sample)))
		check(b, os.MkdirAll(target, 0o700))
		check(b, os.WriteFile(filepath.Join(target, filepath.Base(sample)), must(os.ReadFile(sample)), 0o600))
	}
	for b.Loop() {
		must(newApp(b).Assessor.Assess(b.Context(), folder, documents.AssessOptions{}))
	}
}
