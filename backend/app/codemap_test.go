package app_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"quorum/backend/base/dates"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/gittest"
	"quorum/backend/metrics/codemap"
	"quorum/backend/metrics/digest"
	"quorum/backend/metrics/history"
)

// branching is a function with some branches. Each version differs from the last in one line.
func branching(name string, branches, version int) string {
	code := fmt.Sprintf("def %s(order):\n    total = order.version(%d)\n", name, version)
	for i := range branches {
		code += fmt.Sprintf("    if order.kind == %d:\n        total += %s_rate(order, %d)\n", i, name, i)
	}
	return code + "    return total\n"
}

// mappedShop has a hotspot that was renamed, a busy healthy file, a quiet sick one, an area of one person's and one of a leaver's.
func mappedShop(t testing.TB) *gittest.Repo {
	repo := gittest.New(t).On(time.Date(2023, 5, 1, 9, 0, 0, 0, time.UTC))
	as := func(name string) *gittest.Repo { return repo.As(name, address(name)) }
	for n := range 6 {
		as("Gone").Commit("Add an old format", gittest.Files{"legacy/export.py": branching("export", 30, n)})
	}
	repo.On(time.Date(2024, 3, 1, 9, 0, 0, 0, time.UTC))
	for n := range 6 {
		as(
			"Ana",
		).Commit("Fix the cart's total", gittest.Files{"cart/old.py": branching("total", 24+n, n), "cart/view.py": branching("view", 1, n)})
		as("Bo").Commit("Add a price", gittest.Files{"price/price.py": branching("price", 1, n), "vendor/lib.py": branching("lib", 30, n)})
		as("Cy").Commit("Add a rate", gittest.Files{"price/price.py": branching("price", 1, 100+n)})
	}
	as("Ana").Git("mv", "cart/old.py", "cart/total.py")
	repo.CommitStaged("Rename the total")
	sweep := gittest.Files{"cart/total.py": branching("total", 29, 99)}
	for n := range 35 {
		sweep[fmt.Sprintf("misc/file%d.py", n)] = branching("misc", 0, n)
	}
	as("Bo").Commit("Add headers everywhere", sweep)
	return repo
}

func TestTheMapFindsHotspotsAndWhoKnowsThem(t *testing.T) {
	repo := mappedShop(t)
	p := evaluated(t, repo)
	m := must(p.CodeMap.Map(t.Context(), history.Filter{Until: "2024-06-30"}))
	worst := m.Files[0]
	followed := len(strings.Fields(repo.Git("log", "--follow", "--format=%h", "--", "cart/total.py")))
	if worst.Path != "cart/total.py" || worst.Changes != followed || worst.Fixes != 6 || *worst.Health > 6 || worst.Worst[0].Name != "total" {
		t.Errorf("the worst is %+v, and git follows %d commits", worst, followed)
	}
	if len(m.Hotspots()) != 1 || m.File("vendor/lib.py") != nil || *m.File("price/price.py").Health < 9.5 {
		t.Errorf("the hotspots are %+v", m.Hotspots())
	}
	if len(worst.Authors) != 1 || worst.Authors[0].Name != "Ana" || len(worst.CoupledWith) != 1 || worst.CoupledWith[0].Share != 1 {
		t.Errorf("the sweep counted: %+v, %+v", worst.Authors, worst.CoupledWith)
	}
	risks := strings.Join(lo.Map(m.Risks, func(r codemap.AreaRisk, _ int) string { return r.Area + lo.FromPtr(r.Knower).Name }), " ")
	if risks != "cart/Ana legacy/" {
		t.Errorf("the risks are %+v", m.Risks)
	}

	earlier := must(p.CodeMap.Map(t.Context(), history.Filter{Until: "2024-03-10"})).Files[0]
	if earlier.Path != "cart/old.py" || earlier.Changes != 3 {
		t.Errorf("before the rename, the worst was %+v", earlier)
	}
	if touched := must(p.CodeMap.TouchedBy(t.Context(), cardOf(t, p, "HEAD").Card)); len(touched) != 0 {
		t.Errorf("a year later, a card still touches %+v", touched)
	}
}

// BenchmarkHotspotForecast asks, at the start of each of a history's last four half years, where that half year's fixes will fall.
func BenchmarkHotspotForecast(b *testing.B) {
	dir := os.Getenv("QUORUM_REAL_REPO")
	if dir == "" {
		b.Skip("QUORUM_REAL_REPO names a clone")
	}
	p := openProject(b, newApp(b), dir)
	all := must(p.History.Steps(b.Context()))
	end := all[0].Landed
	check(b, must(p.Reviewer.Backlog(b.Context(), dates.Period{Since: dates.AddMonths(end, -36)})).Run(b.Context(), 0, ignore))
	changes := must(p.History.Select(b.Context(), history.Filter{})).Changes
	var fixes, inWorst, inBusiest int
	for half := 1; half <= 4; half++ {
		next := dates.Period{Since: dates.AddMonths(end, -6*half), Until: dates.AddMonths(end, 6-6*half)}
		m := must(p.CodeMap.Map(b.Context(), history.Filter{Until: next.Since.Format(time.RFC3339)}))
		busiest := slices.SortedFunc(slices.Values(m.Files), func(x, y *codemap.File) int {
			return lo.CoalesceOrEmpty(y.Changes-x.Changes, strings.Compare(x.Path, y.Path))
		})
		for _, c := range history.InPeriod(changes, next) {
			isIn := func(files []*codemap.File) bool {
				return slices.ContainsFunc(c.Files, func(touched digest.File) bool {
					return slices.ContainsFunc(lo.Slice(files, 0, 10), func(f *codemap.File) bool { return f.Path == touched.NameThen() })
				})
			}
			if c.Intent == change.Fix && slices.ContainsFunc(c.Files, func(f digest.File) bool { return f.Kind == facts.Source }) {
				fixes++
				inWorst, inBusiest = inWorst+lo.Ternary(isIn(m.Files), 1, 0), inBusiest+lo.Ternary(isIn(busiest), 1, 0)
			}
		}
	}
	b.ReportMetric(float64(fixes), "fixes")
	b.ReportMetric(100*float64(inWorst)/float64(fixes), "%worst")
	b.ReportMetric(100*float64(inBusiest)/float64(fixes), "%busiest")
}
