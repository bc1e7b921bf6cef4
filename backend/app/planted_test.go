package app_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"quorum/backend/app"
	"quorum/backend/gittest"
	"quorum/backend/growth"
	"quorum/backend/growth/measures"
	"quorum/backend/growth/okr"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/history"
	"quorum/backend/models"
	"quorum/backend/render"
	"quorum/backend/repository"
	"quorum/backend/review"
)

// piece is one commit's worth of work, which a habit bends.
type piece struct {
	verb, name, body string
	branches, lines  int
	untested, terse  bool
	docsOnly, noDocs bool
}

func (p piece) commit(folder string) (message string, files gittest.Files) {
	message = fmt.Sprintf("%s the %s calculation", p.verb, p.name)
	if !p.terse {
		message += "\n\nOrders over the limit were priced wrongly, so they are now handled here."
	}
	files = gittest.Files{}
	if p.docsOnly || p.verb == "Add" && !p.noDocs {
		files["docs/"+p.name+".md"] = "# " + p.name + "\n\n" + strings.Repeat("It is explained here.\n", 1+p.lines/4)
	}
	if p.docsOnly {
		return message, files
	}
	code := fmt.Sprintf("def %s(order):\n%s", p.name, p.body)
	for i := range p.branches {
		code += fmt.Sprintf("    if order.%s_kind == %d:\n        return order.%[1]s_price(%[2]d)\n", p.name, i)
	}
	code += "    return 0\n\n"
	for i := range p.lines {
		code += fmt.Sprintf("%s_RATE_%c%c = rate_%[1]s_%[4]d()\n", p.name, 'A'+i%26, 'A'+i/26, i)
	}
	files[folder+"/"+p.name+".py"] = code
	if !p.untested {
		files[folder+"/test_"+p.name+".py"] = fmt.Sprintf(
			"def test_%[1]s():\n    assert %[1]s(small) == 2\n    assert %[1]s(large) == 0\n    assert %[1]s(empty) == 0\n",
			p.name,
		)
	}
	return message, files
}

var planted = []struct {
	name  string
	habit func(p *piece, chance float64)
	want  []string
}{
	{"Steady", func(*piece, float64) {}, nil},
	{"Untested", func(p *piece, chance float64) { p.untested = chance < 0.9 }, []string{"quality-without-tests"}},
	{"Hasty", func(p *piece, _ float64) { p.untested = p.verb == "Fix" }, []string{"fixes-without-tests"}},
	{"Swallower", func(p *piece, chance float64) {
		if chance < 0.6 {
			p.body = "    try:\n        reserve_" + p.name + "(order)\n    except Exception:\n        pass\n"
		}
	}, []string{"recurring:swallowed-error"}},
	{"Tangler", func(p *piece, _ float64) {
		if p.verb == "Add" {
			p.branches = 28
		}
	}, []string{"debt-in-complex-features", "recurring:complex-function"}},
	{"Bulky", func(p *piece, chance float64) { p.lines += 500 * int(chance+0.6) }, []string{"large-commits"}},
	{"Terse", func(p *piece, _ float64) { p.terse = true }, []string{"unexplained-changes"}},
	{"Secretive", func(p *piece, _ float64) { p.noDocs = true }, []string{"undocumented-features"}},
	{"Writer", func(p *piece, _ float64) { p.docsOnly = true }, nil},
}

func address(name string) string { return strings.ToLower(name) + "@example.com" }

// plant adds commits by each person in turn. Those who have reformed work as Steady does.
func plant(repo *gittest.Repo, seed uint64, each int, reformed ...string) {
	random := rand.New(rand.NewPCG(seed, 5))
	repo.Import(each*len(planted), func(n int) (string, string, gittest.Files) {
		who := planted[n%len(planted)]
		p := piece{
			verb:     []string{"Add", "Fix", "Add"}[n/len(planted)%3],
			name:     fmt.Sprintf("item%dx%d", seed, n),
			branches: 1 + random.IntN(3),
			lines:    26 + random.IntN(15),
		}
		if !slices.Contains(reformed, who.name) {
			who.habit(&p, random.Float64())
		}
		message, files := p.commit([]string{"shop", "cart", "till"}[random.IntN(3)])
		return fmt.Sprintf("Test %s <%s>", who.name, address(who.name)), message, files
	})
}

var quarterEnd = time.Date(2024, 6, 30, 12, 0, 0, 0, time.UTC)

func plantedTeam(t testing.TB, seed uint64) (*app.Project, *gittest.Repo) {
	repo := gittest.New(t).On(quarterEnd.AddDate(0, 0, -85)).Every(12 * time.Hour)
	plant(repo, seed, 18)
	p := evaluated(t, repo)
	p.Now = func() time.Time { return quarterEnd }
	return p, repo
}

func profileOf(t testing.TB, p *app.Project, filter history.Filter, name string) growth.Profile {
	profiles, _, err := p.Profiles.List(t.Context(), filter, []string{name})
	check(t, err)
	return profiles[0]
}

func growthAreas(profile growth.Profile) (ids []string) {
	for _, pattern := range profile.Patterns {
		if !pattern.Strength {
			ids = append(ids, pattern.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

func draftOf(t testing.TB, p *app.Project, name string, options review.Options) growth.OKRs {
	var session *models.Session
	if options.UseModel {
		session = must(p.Models.OpenChosen(t.Context(), models.Limits{Fresh: options.Force}))
	}
	drafts, _, err := p.Plans.Drafts(t.Context(), history.Filter{}, []string{name}, session)
	check(t, err)
	return drafts[0]
}

func adoptAll(t testing.TB, p *app.Project, name string) growth.PlanPage {
	var ids []string
	draft := draftOf(t, p, name, review.Options{})
	draft.Results(func(kr *okr.KeyResult) { ids = append(ids, kr.ID) })
	must(p.Plans.Adopt(t.Context(), must(p.Plans.OKRs(t.Context(), history.Filter{}, name)).Draft.ID, ids))
	return must(p.Plans.OKRs(t.Context(), history.Filter{}, name)).Plans[0]
}

func TestEachPlantedHabitIsFoundInItsPersonAndNoOneElse(t *testing.T) {
	for seed := range uint64(3) {
		p, _ := plantedTeam(t, seed)
		for _, who := range planted {
			profile := profileOf(t, p, history.Filter{}, who.name)
			if got := growthAreas(profile); !slices.Equal(got, who.want) {
				t.Errorf("seed %d: %s has %v, want %v\n%+v", seed, who.name, got, who.want, profile.Patterns)
			}
			for _, pattern := range profile.Patterns {
				behind := must(p.Profiles.CommitsBehind(t.Context(), history.Filter{}, who.name, render.CommitSubset{Group: pattern.ID}))
				if behind.Total == 0 || len(pattern.Evidence) == 0 ||
					slices.ContainsFunc(behind.Rows, func(row history.Row) bool { return row.Author != "Test "+who.name }) {
					t.Errorf("%s of %s leads to %+v", pattern.ID, who.name, behind)
				}
			}
		}
		if writer := profileOf(t, p, history.Filter{}, "Writer"); writer.Metrics["testCoverage"] != nil ||
			writer.Patterns[0].ID != "looks-after-docs" {
			t.Errorf("the writer has %+v", writer.Patterns)
		}
	}
}

func TestDraftsAreWholeFitTheirPersonAndInventNoFault(t *testing.T) {
	p, _ := plantedTeam(t, 1)
	firsts := map[string]string{}
	for _, who := range planted {
		draft, profile, toImprove := draftOf(t, p, who.name, review.Options{}), profileOf(t, p, history.Filter{}, who.name), 0
		for _, objective := range draft.Objectives {
			if count := len(objective.KeyResults); count < 3 || count > 5 || objective.Why == "" {
				t.Errorf("%s: %+v", who.name, objective)
			}
			if objective.Kind == okr.Improve {
				toImprove++
			}
		}
		draft.Results(func(kr *okr.KeyResult) {
			known, isListed := profile.Metrics[kr.Metric]
			if kr.Metric == okr.Manual {
				return
			}
			if kr.Baseline == nil || strings.Contains(kr.Text, "(it was 0%)") || kr.Target == nil || isListed && *known != *kr.Baseline ||
				len(kr.Steps) == 0 ||
				len(kr.Evidence) == 0 ||
				kr.Text == "" ||
				kr.Due != "2024-09-29" {
				t.Errorf("%s: %+v", who.name, kr)
			}
		})
		if len(draft.Objectives) > toImprove+1 || toImprove != len(who.want) || len(draft.Check()) > 0 {
			t.Errorf("%s has %d objectives, %d of them to improve", who.name, len(draft.Objectives), toImprove)
		}
		if isShort := len(
			draft.Objectives,
		) < 3; isShort != (len(draft.Templates) > 0) ||
			isShort != strings.Contains(draft.Remark, "grounds for") {
			t.Errorf("%s has %d objectives, and the remark %q", who.name, len(draft.Objectives), draft.Remark)
		}
		if toImprove > 0 {
			metric := draft.Objectives[0].KeyResults[0].Metric
			if firsts[metric] != "" {
				t.Errorf("the plans of %s and %s start alike", firsts[metric], who.name)
			}
			firsts[metric] = who.name
		}
	}
}

func TestLaterCommitsMoveTheRightKeyResults(t *testing.T) {
	p, repo := plantedTeam(t, 1)
	for _, name := range []string{"Untested", "Swallower", "Terse"} {
		if outcome := adoptAll(t, p, name).View.Outcome; !regexp.MustCompile(`^\d waiting.$`).MatchString(outcome) {
			t.Errorf("%s starts with %q", name, outcome)
		}
	}
	writeNote(t, p.Meetings, history.Filter{}, "Untested", "", true)
	plant(repo.On(quarterEnd), 9, 12, "Untested", "Terse")
	evaluateAll(t, p, ignore)
	statuses := func(name string) map[string]string {
		page, byMetric := must(p.Plans.OKRs(t.Context(), history.Filter{}, name)).Plans[0], map[string]string{}
		page.Plan.Results(func(kr *okr.KeyResult) { byMetric[kr.Metric] = page.View.Results[kr.ID].Status })
		return byMetric
	}

	p.Now = func() time.Time { return quarterEnd.AddDate(0, 2, 0) }
	if got := statuses("Untested"); got["testedCommitShare"] != "done" || got["testedFixShare"] != "on track" ||
		slices.Contains(slices.Collect(maps.Values(got)), "off track") {
		t.Errorf("after taking up tests: %v", got)
	}
	if got := statuses("Terse"); got["explainedCommitShare"] != "done" {
		t.Errorf("after taking up reasons: %v", got)
	}
	if got := statuses(
		"Swallower",
	); got["findingRate:swallowed-error"] != "off track" && got["findingRate:swallowed-error"] != "at risk" {
		t.Errorf("after no change: %v", got)
	}
	meeting := must(p.Meetings.OneToOne(t.Context(), history.Filter{}, "Untested"))
	if moved := meeting.Movement[0]; meeting.Changes != 12 || meeting.Best.Total != 5 || !strings.Contains(moved.Then, "baseline") ||
		moved.Now != "100% over 12 changes" {
		t.Errorf("the one-to-one has %d commits and %+v", meeting.Changes, meeting.Movement)
	}

	p.Now = func() time.Time { return quarterEnd.AddDate(0, 3, 1) }
	if view := must(p.Plans.OKRs(t.Context(), history.Filter{}, "Untested")).Plans[0].View; !view.Over ||
		!strings.Contains(view.Outcome, "over: 4 of 6") {
		t.Errorf("the review says %q", view.Outcome)
	}
	if got := profileOf(t, p, history.Filter{}, "Untested"); len(growthAreas(got)) > 0 ||
		!slices.ContainsFunc(got.Patterns, func(p measures.Pattern) bool { return p.ID == "rising-scores" }) {
		t.Errorf("the next profile has %+v", got.Patterns)
	}
}

func TestMissedEstimatesNeedRealHours(t *testing.T) {
	p, repo := plantedTeam(t, 1)
	var latest []int64
	for i := range 4 {
		files := gittest.Files{}
		for part := range 12 {
			maps.Copy(files, sound("api", fmt.Sprint("route", i, "x", part)))
		}
		hash := repo.As("Test Steady", address("Steady")).Every(time.Hour).Commit(fmt.Sprint("Add the public routes, for #", i+1), files)
		latest = append(latest, must(p.Reviewer.Shown(t.Context(), repository.RevisionTarget(hash), "")).ID)
	}
	const missed = "high-impact-missed-estimates"
	if profile := profileOf(t, p, history.Filter{}, "Steady"); slices.Contains(growthAreas(profile), missed) ||
		profile.Metrics["estimateRatio"] != nil {
		t.Fatalf("two size formulas gave %v", growthAreas(profile))
	}
	for _, id := range latest {
		check(t, p.Hours.SetCredit(t.Context(), id, people.Credit{Hours: 30}))
	}
	if got := growthAreas(profileOf(t, p, history.Filter{}, "Steady")); !slices.Contains(got, missed) {
		t.Errorf("with the hours entered: %v", got)
	}
}

func BenchmarkProfileOf10000Commits(b *testing.B) {
	repo := gittest.New(b).On(quarterEnd.AddDate(0, 0, -85)).Every(12 * time.Minute)
	repo.Import(10_000, func(n int) (string, string, gittest.Files) {
		message, files := piece{
			verb:     "Add",
			name:     fmt.Sprint("item", n%500),
			branches: 1 + n%7,
			lines:    n % 31,
			untested: n%3 == 0,
		}.commit(fmt.Sprint("part", n%20))
		for path := range files {
			files[path] += fmt.Sprintf("version = %d\n", n)
		}
		return fmt.Sprintf("Test Author %d <author%[1]d@example.com>", max(0, n%40-19)), message, files
	})
	p := evaluated(b, repo)
	p.Now = func() time.Time { return quarterEnd }
	open := func(p *app.Project) {
		if page := must(p.Profiles.Page(b.Context(), history.Filter{}, "author0@example.com")); page.View.Groups[0].Count != 5000 {
			b.Fatal(page.View.Groups)
		}
	}
	open(p)
	b.Run("in the window", func(b *testing.B) {
		for b.Loop() {
			open(p)
		}
	})
	b.Run("from a cold start", func(b *testing.B) {
		for b.Loop() {
			fresh := must(p.OpenProject(b.Context(), repo.Dir))
			open(fresh)
			fresh.Close()
		}
	})
}
