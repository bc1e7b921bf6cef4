package app_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/samber/lo"

	"quorum/backend/app"
	"quorum/backend/base/dates"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/gittest"
	"quorum/backend/growth/people"
	"quorum/backend/metrics/history"
	"quorum/backend/repository"
	"quorum/backend/review"
	"quorum/backend/review/cards"
)

// story tells a history in few words. Each commit adds a file that is named after its subject.
type story struct{ *gittest.Repo }

func newStory(t *testing.T) story {
	s := story{gittest.New(t).Every(time.Hour)}
	s.writes("Ana", "start")
	return s
}

func (s story) as(name string) *gittest.Repo { return s.As(name, address(name)) }

func (s story) writes(name string, subjects ...string) story {
	for _, subject := range subjects {
		s.as(name).Commit(subject, gittest.Files{subject + ".py": "def " + subject + "():\n    return 1\n"})
	}
	return s
}

func (s story) branch(name, from string) story {
	s.Git("checkout", "-b", name, from)
	return s
}

func (s story) merge(into, message string, branches ...string) story {
	s.Git("checkout", into)
	s.as("Lead").Git(append([]string{"merge", "--no-ff", "--no-commit"}, branches...)...)
	s.CommitStaged(message)
	return s
}

func withChanges(t *testing.T, repo *gittest.Repo) *app.Project {
	p := openProject(t, newApp(t), repo.Dir)
	check(t, must(p.Reviewer.Backlog(t.Context(), dates.Period{})).Run(t.Context(), 0, ignore))
	return p
}

func changeCards(t *testing.T, p *app.Project) (all []*cards.Evaluation) {
	for evaluation, err := range p.History.CardsOf(t.Context(), must(p.History.Changes(t.Context(), history.Filter{})), "") {
		all = append(all, must(evaluation, err))
	}
	slices.Reverse(all)
	return all[1:]
}

func TestAHistoryIsDividedIntoItsChanges(t *testing.T) {
	const pull = "Merge pull request #%d from shop/%s\n\n%s"
	for name, c := range map[string]struct {
		tell func(story)
		want string
	}{
		"a branch that took in its base": {func(s story) {
			s.branch("tax", "main").writes("Bo", "a")
			s.Git("checkout", "main")
			s.writes("Cy", "b").merge("tax", "Merge branch 'main' into tax", "main").writes("Bo", "c")
			s.merge("main", fmt.Sprintf(pull, 1, "tax", "Tax"), "tax")
		}, "b by Cy: b | Tax (#1) by Bo: a c"},
		"several authors, and a merger who touches up": {func(s story) {
			s.branch("tax", "main").writes("Bo", "a").writes("Cy", "b", "c").writes("Lead", "d", "e", "f").merge("main", "Merge branch 'tax'", "tax")
		}, "a by Cy with Bo Lead: a b c d e f"},
		"a branch on a branch": {func(s story) {
			s.branch("one", "main").writes("Bo", "a", "b").branch("two", "one").writes("Cy", "c", "d")
			s.merge("main", "Merged PR 1: One", "one").merge("main", "Merged PR 2: Two", "two")
		}, "One (#1) by Bo: a b | Two (#2) by Cy: c d"},
		"a request into a branch": {func(s story) {
			s.branch("one", "main").writes("Bo", "a", "b").branch("two", "one").writes("Cy", "c", "d")
			s.merge("one", "Merged PR 2: Two", "two").merge("main", "Merged PR 1: One", "one")
		}, "a by Bo: a b | Two (#2) by Cy: c d"},
		"two merge bases": {func(s story) {
			s.branch("one", "main").writes("Bo", "a").branch("two", "one").writes("Cy", "c")
			s.Git("checkout", "main")
			s.writes("Ana", "b").merge("two", "Merge branch 'main' into two", "main").writes("Cy", "d")
			s.merge("main", "Merged PR 1: One", "one").merge("main", "Merged PR 2: Two", "two")
		}, "b by Ana: b | a by Bo: a | Two (#2) by Cy: c d"},
		"an octopus": {func(s story) {
			s.branch("one", "main").writes("Bo", "a", "b").branch("two", "main").writes("Cy", "c", "d")
			s.merge("main", "Merge branches 'one' and 'two'", "one", "two")
		}, "a by Bo: a b | c by Cy: c d"},
		"git-flow": {func(s story) {
			s.branch("develop", "main").writes("Ana", "a", "b").branch("feature/x", "develop").writes("Bo", "c", "d")
			s.merge("develop", "Merge branch 'feature/x' into develop", "feature/x").branch("release/1.0", "develop").writes("Ana", "e")
			s.merge("main", "Merge branch 'release/1.0'", "release/1.0")
		}, "a by Ana: a | b by Ana: b | c by Bo: c d | e by Ana: e"},
		"a pull of the server's main": {func(s story) {
			s.branch("server", "main").writes("Bo", "a", "b")
			s.Git("checkout", "main")
			s.writes("Cy", "c").merge("main", "Merge branch 'main' of example.com:shop", "server")
		}, "c by Cy: c | a by Bo: a | b by Bo: b"},
		"too many authors": {func(s story) {
			s.branch("big", "main").writes("Ana", "a").writes("Bo", "b").writes("Cy", "c").writes("Di", "d").merge("main", "Merged PR 1: Big", "big")
		}, "a by Ana: a | b by Bo: b | c by Cy: c | d by Di: d"},
		"a rebase, among commits that only follow one another": {func(s story) {
			s.branch("tax", "main").writes("Bo", "a", "b")
			s.Git("checkout", "main")
			s.writes("Bo", "c", "d")
			s.On(time.Date(2024, 3, 20, 0, 0, 0, 0, time.UTC)).Git("cherry-pick", "main..tax")
			s.On(time.Date(2024, 4, 1, 0, 0, 0, 0, time.UTC))
			s.writes("Bo", "e")
		}, "c by Bo: c | d by Bo: d | a by Bo: a b | e by Bo: e"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStory(t)
			c.tell(s)
			told := lo.Map(changeCards(t, withChanges(t, s.Repo)), func(e *cards.Evaluation, _ int) string {
				who := e.Card.Author.Name
				if helpers := lo.Map(e.Card.CoAuthors, func(p change.Person, _ int) string { return p.Name }); len(helpers) > 0 {
					who += " with " + strings.Join(helpers, " ")
				}
				files := lo.Map(e.Card.Files, func(f card.FileEntry, _ int) string { return strings.TrimSuffix(f.Path, ".py") })
				return fmt.Sprintf("%s by %s: %s", e.Card.Subject, who, strings.Join(files, " "))
			})
			if got := strings.Join(told, " | "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

// threeCommits is code, then its tests, then an answer to the review.
func threeCommits(s story, name string, n int) {
	unit := fmt.Sprint("price", n)
	files := sound("shop", unit)
	source, test := "shop/"+unit+".py", "shop/test_"+unit+".py"
	s.branch(unit, "main")
	s.as(name).Commit("Add "+unit, gittest.Files{source: files[source]})
	s.Commit("Test it", gittest.Files{test: files[test]})
	s.Commit("Address review", gittest.Files{source: strings.ReplaceAll(files[source], "n * 2", "2 * n")})
}

func TestTheSameWorkGivesTheSameProfileMergedOrSquashed(t *testing.T) {
	merged, squashed := newStory(t), newStory(t)
	for n := 1; n <= 6; n++ {
		threeCommits(merged, "Bo", n)
		merged.merge("main", fmt.Sprintf("Merge pull request #%d from bo/price\n\nAdd a price", n), fmt.Sprint("price", n))
		threeCommits(squashed, "Bo", n)
		squashed.Git("checkout", "main")
		squashed.Git("merge", "--squash", fmt.Sprint("price", n))
		squashed.CommitStaged(fmt.Sprintf("Add a price (#%d)", n))
	}
	p := withChanges(t, merged.Repo)
	one, other := profileOf(t, p, march, "Bo"), profileOf(t, withChanges(t, squashed.Repo), march, "Bo")
	if !reflect.DeepEqual(one.Metrics, other.Metrics) || len(growthAreas(one)) > 0 || len(one.Patterns) != len(other.Patterns) {
		t.Errorf("merged, it is %+v\nand squashed %+v", one, other)
	}
	if one.Changes != 6 || one.Commits != 18 || other.Changes != 6 || other.Commits != 6 {
		t.Errorf("they count %+v and %+v", one.Count, other.Count)
	}
	if team := must(
		p.Trends.TeamReport(t.Context(), march),
	); team.Changes != 7 || team.Commits != 19 ||
		slices.Contains(team.Authors, "Lead") {
		t.Errorf("the team has %+v, by %q", team.Count, team.Authors)
	}
}

func TestWhatWasSaidOfACommitHoldsInItsChange(t *testing.T) {
	s, ctx := newStory(t), t.Context()
	s.branch("load", "main")
	faulty := s.as("Bo").Commit("Add loading", gittest.Files{"load.py": swallows})
	s.Commit("Fix the imports", gittest.Files{"load.py": "import os\n\n\n" + swallows})
	s.merge("main", "Merged PR 1: Load", "load")
	p := withChanges(t, s.Repo)
	whole := repository.Target{Origin: change.FromLanding, Name: changeCards(t, p)[0].Target}
	isSwallowed := func(f card.Finding) bool { return f.Rule == "swallowed-error" }

	marked := markRule(t, p, cardOf(t, p, faulty), "swallowed-error", card.Wrong)
	for _, force := range []bool{false, true} {
		if slices.ContainsFunc(must(p.Reviewer.Evaluate(ctx, whole, review.Options{Force: force})).Card.Findings, isSwallowed) {
			t.Errorf("with force %v, the mark does not reach the change", force)
		}
	}
	check(t, p.Hours.SetCredit(ctx, marked.ID, people.Credit{Excluded: true, Reason: "pairing"}))
	if bo := profileOf(t, p, march, "Bo"); bo.Commits != 1 || len(bo.Adjustments) != 1 || bo.Own[0].Subject != "Fix the imports" {
		t.Errorf("with one commit excluded, Bo has %+v", bo)
	}
}

func TestEveryCommitIsInOneChangeAndRangesAgreeWithGit(t *testing.T) {
	random, s := rand.New(rand.NewPCG(1, 2)), newStory(t)
	branches := []string{"main"}
	pick := func() string { return branches[random.IntN(len(branches))] }
	for n := range 70 {
		from, into := pick(), pick()
		switch action := random.IntN(6); {
		case action == 0:
			branches = append(branches, fmt.Sprint("b", n))
			s.branch(fmt.Sprint("b", n), from)
		case action <= 2 && s.Git("rev-list", into+".."+from) != "":
			s.merge(into, "Merge branch '"+from+"'", from)
		default:
			s.Git("checkout", into)
			s.On(time.Date(2024, 3, 1, n-random.IntN(9), 0, 0, 0, time.UTC)) // some clocks are slow
			s.writes([]string{"Ana", "Bo"}[n%2], fmt.Sprint("f", n))
		}
	}
	p := openProject(t, newApp(t), s.Dir)
	listed := func(args ...string) []string { return strings.Fields(s.Git(append([]string{"rev-list"}, args...)...)) }
	hashOf := func(c *change.Commit, _ int) string { return c.Hash }
	for _, branch := range branches {
		changes := must(p.History.Changes(t.Context(), history.Filter{Branch: branch}))
		parts := lo.FlatMap(changes, func(c *change.Commit, _ int) []*change.Commit {
			return lo.Ternary(c.Landing == nil, []*change.Commit{c}, c.Parts())
		})
		if !isSameSet(lo.Map(parts, hashOf), listed("--no-merges", branch)) {
			t.Errorf("the changes of %s do not hold each commit once", branch)
		}
		for _, c := range changes {
			if files := must(p.Repo.Git.CommitChange(c)).Files; len(files) != max(1, len(c.Parts())) {
				t.Errorf("%s has %d commits and %d files", c.Key(), len(c.Parts()), len(files))
			}
		}
		base := pick()
		own, _ := lo.Difference(listed(branch), listed(base))
		if between := must(
			p.History.Commits(t.Context(), history.Filter{Branch: base + ".." + branch}),
		); !isSameSet(
			lo.Map(between, hashOf),
			own,
		) {
			t.Errorf("%s..%s has %d commits, and not %d", base, branch, len(between), len(own))
		}
	}
}

func isSameSet(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
