package scanner

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"quorum/backend/base/cache"
	"quorum/backend/change"
	"quorum/backend/gittest"
)

// allocatedBy counts the bytes of the whole process, so its callers are not parallel.
func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// imported packs each version of a file as a delta of the one before, as fast-import does.
func imported(t *testing.T, versions ...string) (*gittest.Repo, *packSource) {
	repo := gittest.New(t)
	repo.Git("config", "fastimport.unpackLimit", "0")
	repo.Git("config", "core.compression", "0")
	repo.Import(len(versions), func(n int) (string, string, gittest.Files) {
		return "Test Author <author@example.com>", "Step", gittest.Files{"data.txt": versions[n]}
	})
	if base := repo.GitWithInput("HEAD:data.txt", "cat-file", "--batch-check=%(deltabase)"); strings.Trim(base, "0") == "" {
		t.Fatal("git did not make a delta")
	}
	source := newPackSource(&packCache{objects: cache.New[object](packCacheBytes)}, listPacks(must(locate(repo.Dir))))
	t.Cleanup(source.close)
	return repo, source
}

func TestLargeDeltasAreReadAndOversizeOnesAreNotUnpacked(t *testing.T) {
	// The tail lies past 16 MB, so a copy from it takes all four bytes of an offset.
	head, tail := strings.Repeat("filler\n", 2_500_000), numbered("tail", 100_000)
	versions := []string{head + tail, tail + "end\n", tail + tail + "again\n"}
	repo, source := imported(t, versions...)
	for back, want := range []string{versions[2], versions[1], versions[0]} {
		id := repo.Git("rev-parse", fmt.Sprintf("HEAD~%d:data.txt", back))
		if allocated := allocatedBy(func() {
			if _, err := source.read(id, 1<<10); !errors.Is(err, errOversize) {
				t.Errorf("HEAD~%d over a limit: %v", back, err)
			}
		}); allocated > 1<<20 {
			t.Errorf("HEAD~%d took %d bytes to refuse", back, allocated)
		}
		if found, err := source.read(id, maxMetadataBytes); err != nil || string(found.data) != want {
			t.Errorf("HEAD~%d: %d bytes, want %d (%v)", back, len(found.data), len(want), err)
		}
	}
	r := open(t, repo.Dir)
	expect(t, changeAt(r, "HEAD"), "modified text data.txt +100001 -1")
	expect(t, changeAt(r, "HEAD~1"), "modified oversize data.txt +0 -0")
}

func TestADeltaThatIsItselfOverTheLimitIsNotUnpacked(t *testing.T) {
	start := numbered("start", 20_000)
	repo, source := imported(t, start, start+strings.Repeat("added\n", 1_500_000))
	id := repo.Git("rev-parse", "HEAD:data.txt")
	if allocated := allocatedBy(func() {
		if _, err := source.read(id, maxFileBytes); !errors.Is(err, errOversize) {
			t.Errorf("error = %v", err)
		}
	}); allocated > 1<<20 {
		t.Errorf("it took %d bytes to refuse", allocated)
	}
}

func TestObjectsOverTheLimitsAreRefusedUnread(t *testing.T) {
	repo := twoCommits(t)
	tree, filler := repo.Git("rev-parse", "HEAD^{tree}"), strings.Repeat("x", maxMetadataBytes+1)
	commit := repo.GitWithInput(
		"tree "+tree+"\nauthor A <a> 1 +0000\ncommitter A <a> 1 +0000\n\n"+filler,
		"hash-object",
		"-t",
		"commit",
		"-w",
		"--literally",
		"--stdin",
	)
	blob := repo.GitWithInput(filler[:50<<20], "hash-object", "-w", "--stdin")
	repo.Git("update-index", "--add", "--cacheinfo", "100644,"+blob+",huge.txt")
	repo.Write(gittest.Files{"src/a.txt": "one\n"}).Git("add", "src")
	head := repo.CommitStaged("Add data")
	for _, way := range []string{"loose", "through git", "packed"} {
		if way == "packed" {
			repo.GitWithInput(commit+"\n"+blob+"\n", "pack-objects", "--window=0", "--compression=1", ".git/objects/pack/pack")
			repo.Git("prune-packed")
		}
		r := open(t, repo.Dir)
		r.objectsViaGit = way == "through git"
		if allocated := allocatedBy(func() {
			_, err := r.Resolve(commit)
			expectError(t, err, "larger than the limit of 64 MB")
			expect(t, changeAt(r, head), "added oversize huge.txt +0 -0", "modified text src/a.txt +0 -1")
		}); allocated > maxFileBytes {
			t.Errorf("%s: %d bytes were allocated", way, allocated)
		}
	}
}

func TestThousandsOfFilesAreReadUntilTheBudgetIsSpent(t *testing.T) {
	const count, size = 3000, 40 << 10
	repo := gittest.New(t)
	commit := func(folder, content string, parents ...string) string {
		blob, listing := repo.GitWithInput(content, "hash-object", "-w", "--stdin"), &strings.Builder{}
		for i := range count {
			fmt.Fprintf(listing, "100644 blob %s\t%s%d\n", blob, folder, i)
		}
		return repo.Git(append([]string{"commit-tree", "-m", "Replace", repo.GitWithInput(listing.String(), "mktree")}, parents...)...)
	}
	c := changeAt(open(t, repo.Dir), commit("new", strings.Repeat("x", size), "-p", commit("a-old", "old\n")))
	read, forms := 0, map[change.Form]int{}
	for _, file := range c.Files {
		read += len(file.New.Text)
		forms[file.Form]++
	}
	if len(c.Files) != 2*count || read > maxChangeBytes || read < maxChangeBytes*9/10 || forms[change.Oversize] != count-read/size {
		t.Errorf("%d files, %d bytes read, %v", len(c.Files), read, forms)
	}
}
