package scanner

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"quorum/backend/change"
	"quorum/backend/gittest"
)

func numbered(prefix string, count int) string {
	var out strings.Builder
	for i := range count {
		fmt.Fprintf(&out, "%s line %d\n", prefix, i)
	}
	return out.String()
}

func TestCountsAndRenamesAgreeWithGit(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	repo, files := gittest.New(t), gittest.Files{}
	names := []string{"a", "a.b", "a-b/c", "d/e/f", "d/e.g", "d/h", "i"}
	for round := range 25 {
		name, other := names[random.IntN(len(names))], names[random.IntN(len(names))]
		if files[name] == "" {
			files[name] = numbered(fmt.Sprint("file ", round), 30)
		} else {
			lines := strings.SplitAfter(files[name], "\n")
			at := random.IntN(len(lines) - 2)
			files[name] = strings.Join(slices.Replace(lines, at, at+2, numbered(fmt.Sprint("edit ", round), 3)), "")
			if files[other] == "" {
				repo.Git("rm", name)
				files[other] = files[name]
				delete(files, name)
			}
		}
		repo.Commit("Edit", files)
		var got []string
		for _, f := range changeAt(open(t, repo.Dir), "HEAD").Files {
			added, deleted := f.Counts()
			got = append(got, fmt.Sprint(added), fmt.Sprint(deleted))
		}
		if want := strings.Fields(repo.Git("show", "--numstat", "-M", "--format=")); !slices.Equal(got, want[:2]) {
			t.Fatalf("round %d: got %v, git says %v", round, got, want)
		}
	}
}

func TestSpecialFilesAreListedAsWhatTheyAre(t *testing.T) {
	repo := gittest.New(t)
	head := repo.Commit("Start", gittest.Files{"run.sh": "echo\n", "was-file": "x\n", "moved.png": "\x00\x01"})
	repo.Git("rm", "was-file")
	repo.Git("mv", "moved.png", "logo.png")
	repo.Write(gittest.Files{
		"big.txt": strings.Repeat("x", maxFileBytes+1), "caf\xe9.txt": "caf\xe9\r\n", "wide.cs": "\xff\xfea\x00\n\x00b\x00\n\x00",
		"model.bin": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "was-file/now": "y\n",
	})
	if err := os.Symlink("run.sh", filepath.Join(repo.Dir, "link")); err != nil {
		t.Fatal(err)
	}
	repo.Git("add", "--all")
	repo.Git("update-index", "--chmod=+x", "run.sh")
	repo.Git("update-index", "--add", "--cacheinfo", "160000,"+head+",lib")
	repo.CommitStaged("Everything")
	c := changeAt(open(t, repo.Dir), "HEAD")
	expect(t, c,
		"added oversize big.txt +0 -0", "added text caf\ufffd.txt +1 -0", "added submodule lib +0 -0", "added symlink link +0 -0",
		"renamed binary moved.png -> logo.png +0 -0", "added lfs model.bin +0 -0", "modified text run.sh +0 -0",
		"deleted text was-file +0 -1", "added text was-file/now +1 -0", "added text wide.cs +2 -0")
	if !c.Files[6].ModeChanged || c.Files[1].New.Line(0) != "caf\ufffd" {
		t.Errorf("mode changed = %v, text = %q", c.Files[6].ModeChanged, c.Files[1].New.Line(0))
	}
}

func TestZeroPaddedTreeModesAreNoChange(t *testing.T) {
	repo := twoCommits(t)
	raw := "040000 src\x00" + string(must(hex.DecodeString(repo.Git("rev-parse", "HEAD:src"))))
	tree := repo.GitWithInput(raw, "hash-object", "-t", "tree", "-w", "--literally", "--stdin")
	expect(t, changeAt(open(t, repo.Dir), repo.Git("commit-tree", tree, "-p", "HEAD", "-m", "Padded")))
}

func TestThousandsOfEditedRenamesArePairedByName(t *testing.T) {
	var files []*change.File
	for i := range 1500 {
		body, none := numbered(fmt.Sprint(i), 5), &change.Content{}
		files = append(files,
			&change.File{Path: fmt.Sprint("old/", i), Status: change.Deleted, Form: change.Text, Old: change.NewContent("", body), New: none},
			&change.File{Path: fmt.Sprint("new/", i), Status: change.Added, Form: change.Text, Old: none, New: change.NewContent("", body+"more\n")})
	}
	if paired := pairSimilar(files); len(paired) != 1500 || paired[7].OldPath != "old/7" {
		t.Errorf("%d files, the eighth from %q", len(paired), paired[7].OldPath)
	}
}

func TestStagedAndUncommittedWork(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		repo := gittest.New(t, "--object-format="+format)
		repo.Write(gittest.Files{"first.txt": "1\n"}).Git("add", "first.txt")
		r := open(t, repo.Dir)
		expect(t, must(r.StagedChange()), "added text first.txt +1 -0")

		repo.Commit("Start", gittest.Files{".gitignore": "*.log\n", "crlf.txt": "a\nb\n", "gone.txt": "g\n"})
		repo.Write(gittest.Files{"first.txt": "1\n2\n"}).Git("add", "first.txt")
		repo.Write(gittest.Files{"first.txt": "1\n2\n3\n", "new/file.txt": "n\n", "new/debug.log": "x\n", "crlf.txt": "a\r\nb\r\n"})
		if err := os.Remove(filepath.Join(repo.Dir, "gone.txt")); err != nil {
			t.Fatal(err)
		}
		expect(t, must(r.StagedChange()), "modified text first.txt +1 -0")
		expect(t, must(r.WorktreeChange()), "modified text first.txt +2 -0", "deleted text gone.txt +0 -1", "added text new/file.txt +1 -0")
	}
}

func TestADiffFileReadsAsItsCommitDoes(t *testing.T) {
	repo := gittest.New(t)
	body := numbered("a", 40)
	repo.Commit("Start", gittest.Files{"a.txt": body, "old.txt": numbered("b", 20), "gone.txt": "g\n"})
	repo.Git("mv", "old.txt", "new name.txt")
	repo.Git("rm", "gone.txt")
	repo.Commit("Edit three places", gittest.Files{
		"a.txt":    strings.NewReplacer("a line 5\n", "five\n", "a line 30\n", "").Replace(body) + "end\n",
		"fresh.go": "package fresh\n", "logo.png": "\x00\x01",
	})
	want := changeAt(open(t, repo.Dir), "HEAD")
	plain := repo.Git("diff", "HEAD~1") + "\n"
	for name, content := range map[string]string{
		"diff": plain, "BOM and CRLF": "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"), "no final newline": strings.TrimSpace(plain),
		"coloured": repo.Git("diff", "--color", "HEAD~1"), "no context": repo.Git("diff", "-U0", "HEAD~1"),
		"show": repo.Git("show"), "mail": repo.Git("format-patch", "-1", "--stdout"),
	} {
		t.Run(name, func(t *testing.T) {
			repo.Write(gittest.Files{"x.diff": content})
			got := must(ReadPatch(filepath.Join(repo.Dir, "x.diff")))
			slices.SortFunc(got.Files, func(a, b *change.File) int { return strings.Compare(a.Path, b.Path) })
			expect(t, got, describe(want))
			if !slices.Equal(got.Files[0].Edits, want.Files[0].Edits) {
				t.Errorf("edits = %v, want %v", got.Files[0].Edits, want.Files[0].Edits)
			}
			if (name == "mail" || name == "show") && got.Commit.Subject() != "Edit three places" {
				t.Errorf("subject = %q", got.Commit.Subject())
			}
		})
	}
}

func TestBrokenDiffFilesAreRefused(t *testing.T) {
	const header = "--- a/x\n+++ b/x\n"
	for content, words := range map[string]string{
		"":                                 "no `diff --git`",
		"Dear diary\n":                     "no `diff --git`",
		header + "@@ -1,3 +1,3 @@\n-a\n+b": "line 4",
		header + "@@ -99999999999 +1 @@\n-a\n+b\n":            "past the limit",
		header + "@@ -5 +5 @@\n-a\n+b\n@@ -2 +2 @@\n-a\n+b\n": "overlaps",
		strings.Repeat(header+"@@ -1,1 +1,1 @@\n-a\n+b\n", 2): "twice",
	} {
		_, err := parsePatch(content)
		expectError(t, err, words)
	}
}

func TestADiffFileKeepsAFolderNamedLikeAPrefixAndKnowsAnLFSPointer(t *testing.T) {
	const pointer = "--- /dev/null\n+++ b/model.json\n@@ -0,0 +1,3 @@\n+version https://git-lfs.github.com/spec/v1\n+oid sha256:0\n+size 1\n"
	expect(
		t,
		must(parsePatch("--- a/b/x\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n"+pointer)),
		"deleted text b/x +0 -1",
		"added lfs model.json +0 -0",
	)
}

func TestAttributesAreFoundUnderAFolderNamedInLatin1(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Start", gittest.Files{"caf\xe9/.gitattributes": "* linguist-generated\n"})
	if c := changeAt(open(t, repo.Dir), "HEAD"); c.Attributes[folderOf(c.Files[0].Path)] == "" {
		t.Errorf("%s has none of %q", c.Files[0].Path, c.Attributes)
	}
}
