package app_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"quorum/backend/app"
	"quorum/backend/card"
	"quorum/backend/gittest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review/cardview"
)

func answer(role string, round int, metrics string) string {
	return fmt.Sprintf(`{"agentRole": %q, "round": %d, "summary": "<b>Fine</b>", "concerns": ["Why?"], "metrics": %s}`, role, round, metrics)
}

func resultsFor(hash, date, message string, agents ...string) string {
	return fmt.Sprintf(`{"timestamp": "2025-01-02T10:00:00.250Z", "metadata": {"commitHash": %q, "commitDate": %q, "commitMessage": %q},
		"developerOverview": "## Developer Overview\n\n**Summary:** Prices\n\n**Key Changes:**\n- One\n- Two", "agents": [%s]}`, hash, date, message, strings.Join(agents, ","))
}

const twoRuns = `[
	{"timestamp": "2025-01-02T10:00:00.250Z", "metrics": {"codeQuality": 7, "testCoverage": 0, "commitScore": 6.5}, "convergenceScore": 0.8},
	{"timestamp": "2025-01-03T10:00:00.000Z", "metrics": {"codeQuality": 0, "idealTimeHours": 0, "commitScore": 0}, "convergenceScore": 0}]`

func importedCards(t *testing.T, p *app.Project) map[string]*card.Card {
	cards := map[string]*card.Card{}
	for evaluation, err := range p.History.StoredCards(t.Context(), history.Filter{Engine: card.Imported}) {
		check(t, err)
		cards[evaluation.Card.Subject] = evaluation.Card
		for _, format := range []render.Format{render.PDF, render.HTML, render.Markdown} {
			must(p.Exporter.Card(t.Context(), evaluation, render.Style{Format: format}))
		}
	}
	return cards
}

func TestAnAwkwardTreeIsImportedWholeAndOnlyOnce(t *testing.T) {
	repo := gittest.New(t)
	short := repo.Commit("Add prices", sound("price", "price"))[:7]
	repo.Commit("Add tax", sound("price", "tax"))
	head := repo.Commit("Add tips", sound("price", "tips"))
	clone := repo.Clone()
	later := repo.Commit("Add fees", sound("price", "fees"))[:8]
	quality := answer("developer-reviewer", 0, `{"codeQuality": "8", "testCoverage": null, "technicalDebtHours": -2}`)
	tree := gittest.At(t, t.TempDir()).Write(gittest.Files{
		".evaluated-commits/index.json": "[]",
		".evaluated-commits/" + short + "/results.json": "\ufeff" + resultsFor(short, "", "", quality, answer("sdet", 0, `{"codeQuality": 4}`),
			answer("sdet", 1, `{"codeQuality": 6}`), answer("developer-reviewer", 1, `{}`), answer("poet", 1, `{"codeQuality": 1}`)),
		".evaluated-commits/" + short + "/history.json": twoRuns,
		".evaluated-commits/HEAD/results.json":          resultsFor("HEAD", "2024-03-03 10:00:00 +0100", "Add tax", quality),
		".evaluated-commits/HEAD~9/results.json":        resultsFor("HEAD~9", "", "Lost", quality),
		".evaluated-commits/" + later + "/results.json": resultsFor(later, "2024-03-05T09:00:00Z", "Add fees", quality),
		".evaluated-commits/broken/results.json":        "{\n\"agents\": [,]}",
	}).Dir
	p := evaluated(t, clone)

	result := must(p.Import(t.Context(), tree))
	if result.Commits != 4 || result.Evaluations != 5 || len(result.Missing) != 2 || len(result.Problems) != 1 ||
		!strings.Contains(result.Problems[0], "results.json, line 2") {
		t.Fatalf("result = %+v", result)
	}
	cards := importedCards(t, p)
	prices := cards["Add prices"]
	if len(cards) != 4 || prices.Status != card.Evaluated || len(*prices.Commit) != 40 || *cards["Add tax"].Commit == head ||
		cards["Lost"].Commit != nil {
		t.Fatalf("cards = %v", cards)
	}
	// (8 × .417 + 6 × .167) / .584: each reviewer's latest answer that has values.
	if m := prices.Metrics; *m.CodeQuality != 7.43 || m.TestCoverage != nil || *m.NetDebtHours != -2 || *m.CommitScore != 6.5 ||
		*prices.ConvergenceScore != 0.8 {
		t.Errorf("metrics = %+v", cardview.New(prices).Pillars)
	}
	if prices.Overview.Summary != "Prices" || len(prices.Overview.KeyChanges) != 2 || !strings.Contains(prices.Limits[0], "Imported") {
		t.Errorf("overview %+v, limits %q", prices.Overview, prices.Limits)
	}
	if shown := must(p.Reviewer.Shown(t.Context(), repository.RevisionTarget(short), "")); shown.Engine != card.Builtin ||
		must(p.Reviewer.Shown(t.Context(), repository.RevisionTarget(later), "")).Engine != card.Imported {
		t.Errorf("the card shown is by %s", shown.Engine)
	}
	if own, theirs := must(
		p.Trends.Page(t.Context(), history.Filter{}),
	), must(
		p.Trends.Page(t.Context(), history.Filter{Engine: card.Imported}),
	); own.Trends.Changes != 3 ||
		theirs.Trends.Changes != 2 {
		t.Errorf("engines are mixed: %q and %q", own.Basis, theirs.Basis)
	}

	clone.Git("pull", "--quiet")
	p = openProject(t, p.App, clone.Dir)
	again := must(p.Import(t.Context(), filepath.Join(tree, ".evaluated-commits")))
	if cards := importedCards(t, p); again.Evaluations != 0 || again.Duplicates != 5 || len(again.Missing) != 1 || len(cards) != 4 ||
		len(*cards["Add fees"].Commit) != 40 {
		t.Errorf("the second import gave %+v and %d cards", again, len(cards))
	}
}

func TestWritingIntoCodeWavesOwnTreeLosesNothing(t *testing.T) {
	repo := gittest.New(t)
	hash := repo.Commit("Add prices", sound("price", "price"))
	theirs := resultsFor(hash, "", "Add prices", answer("sdet", 0, `{"codeQuality": 4}`))
	root := gittest.At(t, t.TempDir()).Write(gittest.Files{
		"index.json": `[{"directory": "0123abcd", "note": "theirs"}]`, hash[:8] + "/results.json": theirs, hash[:8] + "/history.json": twoRuns,
	}).Dir
	p := evaluated(t, repo)
	for range 2 {
		must(p.Exporter.WriteTree(t.Context(), root, p.History.StoredCards(t.Context(), history.Filter{})))
	}
	read := func(name string) string { return string(must(os.ReadFile(filepath.Join(root, name)))) }
	if index := read("index.json"); !strings.Contains(index, "theirs") || strings.Count(index, `"directory"`) != 2 ||
		strings.Count(read(hash[:8]+"/history.json"), "evaluationNumber") != 3 || read(hash[:8]+"/results.codewave.json") != theirs {
		t.Errorf("index %s, history %s", index, read(hash[:8]+"/history.json"))
	}
	if result := must(p.Import(t.Context(), root)); result.Evaluations != 2 || result.Duplicates != 1 {
		t.Errorf("Quorum's own run came back: %+v", result)
	}
	check(t, os.WriteFile(filepath.Join(root, "index.json"), []byte("[\n{"), 0o600))
	if _, err := p.Exporter.WriteTree(
		t.Context(),
		root,
		p.History.StoredCards(t.Context(), history.Filter{}),
	); err == nil || !strings.Contains(err.Error(), "line 2") ||
		read("index.json") != "[\n{" {
		t.Errorf("an unreadable index gives %v", err)
	}
}

// sharedData is a folder of other people's files, which is not part of the project.
func sharedData(t testing.TB, name string) string {
	path := filepath.Join(cmp.Or(os.Getenv("QUORUM_DATA"), "../../../shared/data"), name)
	if _, err := os.Stat(path); err != nil {
		t.Skip("QUORUM_DATA does not name a folder with " + name)
	}
	return path
}

func TestTheTreeThatCodeWaveWroteIsImported(t *testing.T) {
	tree, p := sharedData(t, "codewave"), openProject(t, newApp(t), gittest.New(t).Dir)
	first, second := must(p.Import(t.Context(), tree)), must(p.Import(t.Context(), tree))
	if first.Evaluations != 5 || len(first.Missing) != 4 || len(first.Problems) != 0 || second.Evaluations != 0 ||
		len(importedCards(t, p)) != 4 {
		t.Fatalf("%+v, then %+v", first, second)
	}
	card := must(p.Reviewer.Shown(t.Context(), repository.RevisionTarget("29463c39"), "")).Card
	if *card.Metrics.IdealTimeHours != 11.37 || *card.Metrics.TechnicalDebtHours != 2.18 || len(card.Rounds) != 3 ||
		card.Author.Name != "Alice Example" {
		t.Errorf("the weights do not give CodeWave's figures: %+v", cardview.New(card).Pillars)
	}
	if card := must(p.Reviewer.Shown(t.Context(), repository.RevisionTarget("cb85f96"), "")).Card; card.Metrics.TestCoverage != nil ||
		len(card.LatestAssessments()) != 5 {
		t.Errorf("tests %v, %d reviewers", card.Metrics.TestCoverage, len(card.LatestAssessments()))
	}
}
