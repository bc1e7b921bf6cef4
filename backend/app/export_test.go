package app_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quorum/backend/app"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/desktop"
	"quorum/backend/exchange"
	"quorum/backend/gittest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/render/pdf/pdftest"
	"quorum/backend/repository"
	"quorum/backend/review/cards"
)

func exported(t testing.TB, p *app.Project, revision string, format render.Format) []byte {
	return must(
		p.Exporter.Card(t.Context(), must(p.Reviewer.Shown(t.Context(), repository.RevisionTarget(revision), "")), render.Style{Format: format}),
	).Data
}

func wideCommit(repo *gittest.Repo) string {
	wide := gittest.Files{}
	for i := range 300 {
		wide[fmt.Sprintf("services/module_%d/handlers/file_%03d.py", i%12, i)] = troubled(fmt.Sprint("handle", i))
	}
	return repo.Commit("Add the handlers", wide)
}

func TestCardsReadBackFromTheirPDFs(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Start", gittest.Files{"a.py": "def limit():\n    return 1\n"})
	oneLine := repo.Commit("Raise the limit", gittest.Files{"a.py": "def limit():\n    return 2\n"})
	wide := wideCommit(repo)
	foreign := repo.As("Тест Автор", "t@example.com").
		Commit("Исправить расчёт 価格の計算を直す 🎉\n\nΔοκιμή 한국어", gittest.Files{"цена.py": troubled("цена")})
	broken := repo.Commit("Add a constant", gittest.Files{"b.py": "b = 1\n"})
	p := openProject(t, newApp(t), repo.Dir)
	p.Exporter.Renderer.Paths.Fonts = []string{"/usr/share/fonts", "/System/Library/Fonts"}
	failed := card.New(&change.Change{Origin: change.FromCommit, Commit: *must(p.Repo.Git.Resolve(broken))})
	failed.Engine, failed.Status, failed.Reason, failed.EvaluatedAt = "local/tiny", card.Failed, "No reviewer answered: the server is not running", time.Now()
	check(
		t,
		p.Cards.Append(
			t.Context(),
			p.Repo.ID,
			&cards.Evaluation{Summary: cards.Summary{Target: broken, EngineVersion: cards.EngineVersion{Engine: failed.Engine}}, Card: failed},
			nil,
			false,
		),
	)

	for name, test := range map[string]struct {
		hash, engine string
		want         []string
	}{
		"one-line": {oneLine, "", []string{"Raise the limit", "Ship", "Pillars", "Round 1: each reviewer alone", "a.py modified source 1 1"}},
		"wide":     {wide, "", []string{"Needs work", "except Exception:", "services/module_0/handlers/file_000.py", "services/module_11/handlers/file_299.py"}},
		"foreign":  {foreign, "", []string{"Исправить расчёт 価格の計算を直す \ufffc", "Тест Автор", "Δοκιμή 한국어", "цена.py:4"}},
		"failed":   {broken, "local/tiny", []string{"Failed", "the server is not running"}},
	} {
		data := must(
			p.Exporter.Card(
				t.Context(),
				must(p.Reviewer.Shown(t.Context(), repository.RevisionTarget(test.hash), test.engine)),
				render.Style{Format: render.PDF},
			),
		).Data
		text := pdftest.Text(t, data)
		for _, want := range append(test.want, "Page 1 of") {
			if !strings.Contains(text, want) {
				t.Errorf("%s lacks %q in %.1500s", name, want, text)
			}
		}
		if len(data) > 500_000 || name == "failed" && strings.Contains(text, "Pillars") {
			t.Errorf("%s takes %d bytes: %.500s", name, len(data), text)
		}
		if folder := os.Getenv("QUORUM_KEEP_PDFS"); folder != "" {
			check(t, os.WriteFile(filepath.Join(folder, name+".pdf"), data, 0o600))
		}
	}
	if comment := exported(t, p, wide, render.Markdown); len(comment) > 65_536 || !strings.Contains(string(comment), "And 260 more files") {
		t.Errorf("the Markdown has %d bytes", len(comment))
	}
}

func TestACSVCellNeverBecomesAFormula(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Add a fault", gittest.Files{"a.py": troubled("a")})
	subjects := []string{"=1+1", "+1", "-2+3", "@SUM(A1)", "x;=cmd|' /C calc'!A0", "＝1", "a, \"b\"\tc"}
	for i, subject := range subjects {
		repo.As("=HYPERLINK(1)", "-x@example.com").Commit(subject, gittest.Files{"a.py": strings.Repeat("run()\n", i+1)})
	}
	p := evaluated(t, repo)
	rows := must(
		csv.NewReader(strings.NewReader(string(must(p.Exporter.List(p.History.StoredCards(t.Context(), history.Filter{}), "", exchange.CSV)).Data))).
			ReadAll(),
	)
	if len(rows) != len(subjects)+2 || len(rows[0]) != len(exchange.CSVHeader) {
		t.Fatalf("rows = %q", rows)
	}
	for i, want := range []string{"'=1+1", "'+1", "'-2+3", "'@SUM(A1)", "x;'=cmd|' /C calc'!A0", "'＝1", "a, \"b\"\tc"} {
		if row := rows[len(subjects)-i]; row[4] != want || row[2] != "'=HYPERLINK(1)" || row[3] != "'-x@example.com" {
			t.Errorf("row = %q", row)
		}
	}
	if debt := rows[len(subjects)][18]; !strings.HasPrefix(debt, "-") {
		t.Errorf("debt removed is written as %q, and should stay a number", debt)
	}
}

func TestQuotesAndOperatorsInASearchAreWords(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit(
		`Say "yes" OR NOT (a*b) -c`,
		gittest.Files{"README.md": "# Prices\n\nTotals are NOT rounded before the tax is added to them.\n"},
	)
	repo.Commit("Say yes", gittest.Files{"a.py": "a = 1\n"})
	w := must(desktop.OpenWorkspace(t.Context(), newApp(t), repo.Dir, func() {}))
	defer w.Close()
	for w.Status().Loading {
		time.Sleep(time.Millisecond)
	}
	for search, want := range map[string]int{`"yes"`: 1, "yes": 2, "OR NOT": 1, "(a*b) -c": 1, `"`: 1, "y*": 0, "yes OR no%": 0} {
		if got := must(w.Commits(t.Context(), history.Filter{Search: search}, 0, 9)).Total; got != want {
			t.Errorf("%s finds %d commits, want %d", search, got, want)
		}
	}
}

func BenchmarkCardAsPDF(b *testing.B) {
	repo := gittest.New(b)
	repo.Commit("Add the checkout", gittest.Files{"checkout.py": troubled("checkout")})
	wideCommit(repo)
	p := evaluated(b, repo)
	for name, revision := range map[string]string{"one file": "HEAD~", "300 files": "HEAD"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(float64(len(exported(b, p, revision, render.PDF)))/1000, "KB")
			}
		})
	}
}
