package app_test

import (
	"fmt"
	"math/rand/v2"
	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/gittest"
	"quorum/backend/repository"
	"quorum/backend/review"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
)

func TestMailmapsAreThoseOfCheckMailmap(t *testing.T) {
	random, repo := rand.New(rand.NewPCG(21, 2)), gittest.New(t)
	person := func() change.Person {
		return change.Person{Name: []string{"Ann", "ann", "Bo"}[random.IntN(3)], Email: []string{"a@x", "A@x", "b@x", "c@x"}[random.IntN(4)]}
	}
	lines := func() (content string) {
		for range 3 {
			a, b := person(), person()
			forms := []string{"%[1]s <%[2]s>", "<%[2]s> <%[4]s>", "%[1]s <%[2]s> <%[4]s>", "%[1]s <%[2]s> %[3]s <%[4]s>", "# %[1]s <%[2]s>"}
			content += fmt.Sprintf(forms[random.IntN(len(forms))]+"\n", a.Name, a.Email, b.Name, b.Email)
		}
		return content
	}
	repo.Git("config", "mailmap.file", "names/file")
	repo.Git("config", "mailmap.blob", "HEAD:names/blob")
	p := openProject(t, newApp(t), repo.Dir)
	for range 25 {
		repo.Commit("Names", gittest.Files{".mailmap": lines(), "names/file": lines(), "names/blob": lines()})
		for range 4 {
			asked := person()
			want := strings.TrimSpace(repo.Git("check-mailmap", asked.Name+" <"+asked.Email+">"))
			if got := p.Repo.Git.Mailmap().Apply(asked); got.Name+" <"+got.Email+">" != want {
				t.Fatalf("%v is %s to git, and %v to us", asked, want, got)
			}
		}
	}
}

func TestAFixIsChargedToTheCommitThatBlameNames(t *testing.T) {
	for seed := range uint64(6) {
		random, repo := rand.New(rand.NewPCG(21, seed)), gittest.New(t)
		names := strings.Fields("tax price weight height colour margin volume")
		lines := []string{}
		write := func(message string) string {
			return repo.Commit(message, gittest.Files{"shop.py": strings.Join(lines, "\n") + "\n"})
		}
		for i, name := range names {
			lines = slices.Insert(lines, random.IntN(i+1), fmt.Sprintf("%s = old_lookup(%q, %d)", name, name, i))
			write("Add " + name)
		}
		for i := range lines {
			lines[i] = strings.Replace(lines[i], "old_lookup(", "catalogue.find(", 1)
		}
		codemod, faulty := write("Use the catalogue"), random.IntN(len(lines))
		blamed := func(flags ...string) string {
			return repo.Git(slices.Concat([]string{"blame", "--porcelain", fmt.Sprintf("-L%d,+1", faulty+1)}, flags, []string{codemod, "shop.py"})...)[:40]
		}
		lines[faulty] += " + 1"
		write("Fix an error by one")
		p := openProject(t, newApp(t), repo.Dir)
		evaluateAll(t, p, ignore)
		expect := func(want string) {
			check(t, p.Hindsight.FollowOutcomes(t.Context()))
			if got := lo.Keys(must(p.History.Troubled(t.Context()))); !slices.Equal(got, []string{want}) {
				t.Errorf("seed %d: blame names %s, and we name %s", seed, want, got)
			}
		}
		expect(blamed())
		list := lo.Ternary(seed%2 == 0, ".git-blame-ignore-revs", "tools/ignored")
		repo.Write(gittest.Files{list: "# The codemod\n" + codemod + " # of June\n"})
		repo.Git("config", "blame.ignoreRevsFile", list)
		p = openProject(t, p.App, repo.Dir)
		expect(blamed())
	}
}

func TestAttributesDecideWhatCounts(t *testing.T) {
	repo := gittest.New(t)
	repo.Write(gittest.Files{".git/info/attributes": "own.py linguist-vendored\n"})
	repo.Commit("Add", gittest.Files{
		".gitattributes": "[attr]made linguist-generated\nmade.py made\ndata.py -diff\n*.{py,js} linguist-vendored\nboth.py made linguist-vendored\nboth.py -linguist-vendored\n",
		"made.py":        tiers,
		"data.py":        tiers,
		"own.py":         tiers,
		"both.py":        tiers,
		"plain.py":       tiers,
	})
	made := must(openProject(t, newApp(t), repo.Dir).Reviewer.Evaluate(t.Context(), repository.RevisionTarget("HEAD"), review.Options{})).Card
	kinds := lo.Map(made.Files[1:], func(f card.FileEntry, _ int) string { return f.Path + " " + f.Kind })
	if got := strings.Join(kinds, ", "); got != "both.py generated, data.py binary, made.py generated, own.py vendored, plain.py source" {
		t.Error(got)
	}
}
