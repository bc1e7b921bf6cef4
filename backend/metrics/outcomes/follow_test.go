package outcomes

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"quorum/backend/card"
	"quorum/backend/change"
	"quorum/backend/evaluation/facts"
	"quorum/backend/gittest"
	"quorum/backend/scanner"
)

func TestMain(m *testing.M) { gittest.RunInScratchHome(m) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// traced reads a whole history. It also gives each commit's paths as they were before it.
func traced(dir string) (*CommitGraph, map[string]*Trace, map[string]string) {
	repo, reader := must(scanner.Open(dir)), facts.NewReader()
	defer repo.Close()
	var commits []*change.Commit
	traces, former := map[string]*Trace{}, map[string]string{}
	for commit, err := range repo.History(must(repo.Resolve("HEAD"))) {
		commits = append(commits, must(commit, err))
		if commit.IsMerge() {
			traces[commit.Hash] = TraceMerge(must(repo.MergeChanges(commit)))
			continue
		}
		c := must(repo.CommitChange(commit))
		traces[commit.Hash] = TraceOf(reader.Read(c, nil))
		for _, file := range c.Files {
			former[commit.Hash+file.Path] = file.FormerPath()
		}
	}
	return NewCommitGraph(commits), traces, former
}

func outcomesOf(repo *gittest.Repo) map[string]card.Outcome {
	lineage, traces, _ := traced(repo.Dir)
	return Follow(lineage, traces, time.Now())
}

// troubles words every fix and revert, by the subjects of the commits.
func troubles(repo *gittest.Repo) (all []string) {
	for hash, outcome := range outcomesOf(repo) {
		for _, fix := range outcome.FixedBy {
			all = append(all, repo.Git("log", "-1", "--format=%s", hash)+" < "+fix.Subject)
		}
		if outcome.RevertedBy != nil {
			all = append(all, repo.Git("log", "-1", "--format=%s", hash)+" << "+outcome.RevertedBy.Subject)
		}
	}
	slices.Sort(all)
	return all
}

func wantTroubles(t *testing.T, repo *gittest.Repo, want ...string) {
	t.Helper()
	slices.Sort(want)
	if !slices.Equal(troubles(repo), want) {
		t.Errorf("\n got %q\nwant %q", troubles(repo), want)
	}
}

func block(name string) string {
	return fmt.Sprintf(
		"func %s(n int) int {\n\t// %[1]s doubles\n\ttotal := %[1]sBase(n, 2)\n\ttotal += %[1]sTax(n)\n\treturn %[1]sRound(total)\n}\n\n",
		name,
	)
}

func TestAFixBlamesWhoWroteTheLineThroughFormattingMovesAndRenames(t *testing.T) {
	repo, head := gittest.New(t), "package shop\n\n"
	repo.Commit("Add a", gittest.Files{"a.go": head + block("a") + block("kept") + block("also"), "c.go": head + block("c")})
	repo.Commit("Add b", gittest.Files{"a.go": head + block("a") + block("kept") + block("also") + block("b")})
	wrapped := strings.Replace(block("b"), "bBase(n, 2)", "bBase(\n\t\tn,\n\t\t2,\n\t)", 1)
	repo.Commit("Fix the wrapping", gittest.Files{"a.go": head + block("a") + block("kept") + block("also") + wrapped})
	repo.Commit(
		"Fix the place of b",
		gittest.Files{"a.go": head + block("a") + block("kept") + block("also"), "c.go": head + block("c") + wrapped},
	)
	repo.Git("mv", "c.go", "d.go")
	repo.Commit("Rename c", nil)
	commented := strings.NewReplacer("c doubles", "c triples", "cTax(n)\n", "cTax(n) // in cents\n", "\n\n", "\n").Replace(block("c"))
	repo.Commit("Fix what c says", gittest.Files{"d.go": head + commented + wrapped, "e.go": head + block("e")})
	wantTroubles(t, repo)

	repo.Commit("Fix the factor", gittest.Files{"d.go": head + commented + strings.Replace(wrapped, "\t\t2,", "\t\t3,", 1)})
	repo.Commit("Add a discount", gittest.Files{"a.go": head + strings.Replace(block("a"), "aTax", "aNet", 1) + block("kept") + block("also")})
	wantTroubles(t, repo, "Add b < Fix the factor")
}

func TestLinesAreFollowedThroughAMergeWithARenameOnOneSide(t *testing.T) {
	repo, middle := gittest.New(t), block("m1")+block("m2")+block("m3")
	repo.Commit("Start", gittest.Files{"a.go": middle})
	repo.Git("switch", "-c", "topic")
	repo.Commit("Add the end", gittest.Files{"a.go": middle + block("end")})
	repo.Git("switch", "main")
	repo.Git("mv", "a.go", "b.go")
	repo.Commit("Add the top", gittest.Files{"b.go": block("top") + middle})
	repo.Git("merge", "--no-edit", "topic")
	merged := block("top") + middle + block("end")
	for _, name := range []string{"top", "m2", "end"} {
		merged = strings.Replace(merged, name+"Tax", name+"Net", 1)
		repo.Commit("Fix "+name, gittest.Files{"b.go": merged})
	}
	wantTroubles(t, repo, "Add the top < Fix top", "Start < Fix m2", "Add the end < Fix end")
}

func TestABranchThatUndoesItsOwnEditTakesNoBlameOnAnother(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Start", gittest.Files{"a.go": block("a")})
	repo.Git("switch", "-c", "topic")
	repo.Commit("Try net", gittest.Files{"a.go": strings.Replace(block("a"), "aTax", "aNet", 1)})
	repo.Commit("Use tax after all", gittest.Files{"a.go": block("a")})
	repo.Git("switch", "main")
	repo.Commit("Fix the tax", gittest.Files{"a.go": strings.Replace(block("a"), "aTax", "aVat", 1)})
	repo.Git("merge", "--no-edit", "topic")
	wantTroubles(t, repo, "Start < Fix the tax")
}

func TestRevertsAreKnownByHashSubjectOrContentAndThroughMerges(t *testing.T) {
	repo, hashes := gittest.New(t), map[string]string{}
	for _, name := range []string{"a", "b", "c", "d"} {
		hashes[name] = repo.Commit("Add "+name, gittest.Files{name + ".go": block(name)})
	}
	repo.Git("switch", "-c", "topic")
	repo.Commit("Add e", gittest.Files{"e.go": block("e")})
	repo.Git("switch", "main")
	repo.Git("merge", "--no-ff", "-m", "Take topic", "topic")
	repo.Git("revert", "--no-edit", "--mainline=1", "HEAD")
	repo.Git("revert", "--no-edit", hashes["a"])
	repo.Commit("Revert \"Add b\"\n\nThis reverts commit "+strings.Repeat("0", 40)+".", gittest.Files{"b.go": ""})
	repo.Git("rm", "c.go")
	repo.Commit("Back out the experiment", nil)
	repo.Commit("Do not revert "+hashes["d"][:8]+" yet", gittest.Files{"undo.go": block("undo")})
	wantTroubles(
		t,
		repo,
		`Add a << Revert "Add a"`,
		`Add b << Revert "Add b"`,
		"Add c << Back out the experiment",
		`Add e << Revert "Take topic"`,
	)
}

func TestRewritesCountForThreeWeeksAndTheLatestCommitsAreTooRecent(t *testing.T) {
	const day = 24 * time.Hour
	repo := gittest.New(t)
	first := repo.Commit("Start", gittest.Files{"a.py": "a = 1\nb = 2\nc = 3\nd = 4\n"})
	onTime := repo.Every(21*day).Commit("Change a", gittest.Files{"a.py": "a = 5\nb = 2\nc = 3\nd = 4\n"})
	late := repo.Every(time.Second).Commit("Change b", gittest.Files{"a.py": "a = 5\nb = 6\nc = 3\nd = 4\n"})
	repo.Every(21*day-time.Second).Commit("Add e", gittest.Files{"e.py": "e = 1\n"})
	all := outcomesOf(repo)
	if o := all[first]; o.LinesWritten != 4 || o.LinesRewritten != 1 || len(o.RewrittenBy) != 1 || o.RewrittenBy[0].Commit != onTime ||
		o.Troubled() {
		t.Errorf("%+v", o)
	}
	if all[onTime].TooRecent || !all[late].TooRecent {
		t.Errorf("three weeks before the tip: %+v; a second later: %+v", all[onTime], all[late])
	}

	lineage, traces, _ := traced(repo.Dir)
	delete(traces, onTime)
	if known := Follow(lineage, traces, time.Now()); len(known) != 2 {
		t.Errorf("commits before an untraced one were judged: %+v", known)
	}
}

// Each statement is unique and stands between comments, so that the planted author of every line is beyond doubt.
func TestGeneratedHistoriesGiveExactlyThePlantedOutcomes(t *testing.T) {
	for seed := range uint64(3) {
		random, repo := rand.New(rand.NewPCG(seed, 8)), gittest.New(t)
		const slots = 8
		path, writers, planted := "shop0.go", slices.Repeat([]string{"Start"}, slots), []string{}
		content := func(writers []string) gittest.Files {
			var code strings.Builder
			for slot, writer := range writers {
				fmt.Fprintf(&code, "// slot %d\n// of the shop\nvar v%[1]d = price(%q)\n// ends %[1]d\n// here\n", slot, writer)
			}
			return gittest.Files{path: code.String()}
		}
		edit := func(writers []string, slot, n int) {
			subject := fmt.Sprint("Change ", n)
			if random.IntN(3) == 0 {
				subject = fmt.Sprint("Fix ", n)
				planted = append(planted, writers[slot]+" < "+subject)
			}
			writers[slot] = subject
			repo.Commit(subject, content(writers))
		}
		repo.Commit("Start", content(writers))
		for n := 1; n < 50; n += 2 {
			switch slot := random.IntN(slots); random.IntN(5) {
			case 0:
				repo.Git("mv", path, fmt.Sprint("shop", n, ".go"))
				path = fmt.Sprint("shop", n, ".go")
				repo.Commit(fmt.Sprint("Rename ", n), nil)
			case 1:
				repo.Commit(fmt.Sprint("Try ", n), gittest.Files{fmt.Sprint("try", n, ".go"): block(fmt.Sprint("try", n))})
				repo.Git("revert", "--no-edit", "HEAD")
				planted = append(planted, fmt.Sprintf(`Try %d << Revert "Try %[1]d"`, n))
			case 2:
				branch := slices.Clone(writers)
				repo.Git("switch", "-C", "topic")
				edit(branch, slot, n)
				repo.Git("switch", "main")
				edit(writers, (slot+1+random.IntN(slots-1))%slots, n+1)
				repo.Git("merge", "--no-edit", "topic")
				writers[slot] = branch[slot]
			default:
				edit(writers, slot, n)
			}
		}
		wantTroubles(t, repo, planted...)
	}
}

// QUORUM_REAL_REPO names a clone. It takes up to 150 files that fixes changed, evenly through the history.
func TestTheCommitBlamedAgreesWithGit(t *testing.T) {
	dir := os.Getenv("QUORUM_REAL_REPO")
	if dir == "" {
		t.Skip("QUORUM_REAL_REPO is not set")
	}
	lineage, traces, former := traced(dir)
	type mending struct {
		commit *change.Commit
		file   FileTrace
		owners owners
	}
	var all []mending
	f := newFollower(lineage, traces)
	for i, commit := range lineage.Commits {
		for _, file := range traces[commit.Hash].Files {
			if len(file.Mended) > 0 {
				all = append(all, mending{commit, file, f.ownersAt(i, file.From)})
			}
		}
		f.step(i)
	}
	var agreed, agreedAcrossFiles, lines float64
	for some := range slices.Chunk(all, 1+len(all)/150) {
		m := some[0]
		blame := func(flag string) []string {
			return strings.Split(
				gittest.At(t, dir).Git("blame", "-w", flag, "-l", "-s", "--root", m.commit.Parents[0], "--", former[m.commit.Hash+m.file.Path]),
				"\n",
			)
		}
		within, across := blame("-M"), sync.OnceValue(func() []string { return blame("-C") })
		for line := range m.file.Mended.each {
			lines++
			if line >= len(m.owners) || m.owners[line] == 0 {
				continue
			}
			if ours := lineage.Commits[m.owners[line]-1].Hash; strings.HasPrefix(within[line], ours) {
				agreed++
			} else if strings.HasPrefix(across()[line], ours) {
				agreedAcrossFiles++
			}
		}
	}
	t.Logf("of %v lines, %.1f%% agree with -M, and %.1f%% with -M or -C", lines, 100*agreed/lines, 100*(agreed+agreedAcrossFiles)/lines)
	if agreed == 0 || agreed+agreedAcrossFiles < 0.9*lines {
		t.Error("that is under 90%")
	}
}
