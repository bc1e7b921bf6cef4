package scanner

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"quorum/backend/base/cache"
	"quorum/backend/gittest"
)

func packed(t *testing.T, repack ...string) (*gittest.Repo, func() *packSource) {
	repo := gittest.New(t)
	repo.Import(40, func(n int) (string, string, gittest.Files) {
		var lines strings.Builder
		for i := range 200 + n {
			fmt.Fprintln(&lines, "line", i, "of version", n*(i/(200+n-3)))
		}
		return "Test Author <author@example.com>", fmt.Sprint("Step ", n), gittest.Files{"a.txt": lines.String(), "empty": ""}
	})
	repo.Git(repack...)
	return repo, func() *packSource {
		source := newPackSource(&packCache{objects: cache.New[object](20 << 10)}, listPacks(must(locate(repo.Dir))))
		t.Cleanup(source.close)
		return source
	}
}

func TestEveryPackedObjectReadsAsGitHasIt(t *testing.T) {
	for name, setting := range map[string]string{"offset deltas": "repack.useDeltaBaseOffset=true", "named deltas": "repack.useDeltaBaseOffset=false", "no compression": "pack.compression=0"} {
		t.Run(name, func(t *testing.T) {
			repo, open := packed(t, "-c", setting, "repack", "-adF")
			source, deltas := open(), 0
			for line := range strings.Lines(repo.Git("cat-file", "--batch-all-objects", "--batch-check=%(objectname) %(objecttype) %(deltabase)")) {
				fields := strings.Fields(line)
				found, err := source.read(fields[0], 1<<20)
				if err != nil || found.kind != fields[1] ||
					repo.GitWithInput(string(found.data), "hash-object", "-t", found.kind, "--stdin") != fields[0] {
					t.Fatalf("%s: %s of %d bytes, %v", line, found.kind, len(found.data), err)
				}
				if _, err := source.read(fields[0], len(found.data)-1); len(found.data) > 0 && !errors.Is(err, errOversize) {
					t.Fatalf("%s under its size: %v", line, err)
				}
				deltas += min(1, len(strings.Trim(fields[2], "0")))
			}
			if _, err := source.read(strings.Repeat("f", 40), 1); deltas < 10 || !errors.Is(err, errMissing) {
				t.Errorf("%d deltas; an absent object gives %v", deltas, err)
			}
		})
	}
}

func TestADamagedPackGivesAnErrorOrTheRightObject(t *testing.T) {
	repo, open := packed(t, "repack", "-adF")
	id, path := repo.Git("rev-parse", "HEAD~20:a.txt"), open().packs[0].path
	want, whole, refused := must(open().read(id, 1<<20)), must(os.ReadFile(path)), 0
	if err := os.Chmod(path, 0o600); err != nil {
		t.Fatal(err)
	}
	for at := 12; at < len(whole); at += 7 {
		damaged := []byte(string(whole))
		damaged[at] ^= 0xd5
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		source := open()
		found, err := source.read(id, 1<<20)
		source.close()
		if err != nil {
			refused++
		} else if string(found.data) != string(want.data) {
			t.Errorf("damage at %d gives another object", at)
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}
