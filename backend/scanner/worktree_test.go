package scanner

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"quorum/backend/gittest"
)

// settled has an index that is newer than its files, so that their times are trusted.
func settled(t *testing.T) *gittest.Repo {
	repo := gittest.New(t).Write(gittest.Files{"run.sh": "echo\n", "touched.sh": "true\n"})
	check(t, os.Chtimes(filepath.Join(repo.Dir, "run.sh"), time.Time{}, time.Unix(1e9, 0)))
	check(t, os.Symlink("run.sh", filepath.Join(repo.Dir, "link")))
	repo.Commit("Start", nil)
	return repo
}

func TestModesAndLinksCountAsTheConfigSays(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		want   []string
	}{
		"both count":         {"", []string{"link", "run.sh", "touched.sh"}},
		"fileMode off":       {"fileMode = false", []string{"link"}},
		"symlinks off":       {"symlinks = \"no\"", []string{"run.sh", "touched.sh"}},
		"the last line wins": {"fileMode = false\nsymlinks = off\nfileMode = true", []string{"run.sh", "touched.sh"}},
	} {
		t.Run(name, func(t *testing.T) {
			repo := settled(t)
			check(t, os.Remove(filepath.Join(repo.Dir, "link")))
			repo.Write(gittest.Files{".git/config": "[core]\n" + c.config + "\n", "link": "run.sh", "touched.sh": "true\n"})
			for _, script := range []string{"run.sh", "touched.sh"} {
				check(t, os.Chmod(filepath.Join(repo.Dir, script), 0o700)) //nolint:gosec // the bit is what is tested
			}
			r := open(t, repo.Dir)
			withGit := paths(must(r.WorktreeChange()))
			if byGit := gitPaths(repo, "diff HEAD --name-only -z"); !slices.Equal(withGit, c.want) || !slices.Equal(byGit, c.want) {
				t.Errorf("got %q, git says %q", withGit, byGit)
			}
			t.Setenv("PATH", t.TempDir())
			if got := paths(must(r.WorktreeChange())); !slices.Equal(got, c.want) {
				t.Errorf("without git: %q", got)
			}
		})
	}
}

func TestFileModeMayBeSetInAnIncludedFile(t *testing.T) {
	repo := settled(t)
	repo.Git("update-index", "--chmod=+x", "touched.sh")
	repo.CommitStaged("Make it run")
	repo.Write(gittest.Files{".git/more": "[core]\nfileMode = false\n", "touched.sh": "true\n"}).Git("config", "include.path", "more")
	agreeWithGit(t, repo)
}

func TestAStagedEditThatIsUndoneOnDiskIsNoUncommittedWork(t *testing.T) {
	repo := settled(t)
	repo.Write(gittest.Files{"run.sh": "echo more\n"}).Git("add", "run.sh")
	agreeWithGit(t, repo.Write(gittest.Files{"run.sh": "echo\n"}))
}

func TestUncommittedWorkHasTheAttributesOnDisk(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Start", gittest.Files{".gitattributes": "old\n", "gone/.gitattributes": "gone\n"})
	check(t, os.RemoveAll(filepath.Join(repo.Dir, "gone")))
	repo.Write(gittest.Files{".gitattributes": "edited\n", "new/.gitattributes": "new\n"})
	if got := must(open(t, repo.Dir).WorktreeChange()).Attributes; got[""] != "edited\n" || got["new"] != "new\n" || got["gone"] != "" {
		t.Errorf("attributes = %q", got)
	}
}
