package scanner

import (
	"fmt"
	"strings"
	"testing"

	"quorum/backend/change"
	"quorum/backend/gittest"
)

func awkwardCommit(t *testing.T) *gittest.Repo {
	repo := gittest.New(t)
	kept := strings.Repeat("the same line\n\n", 10)
	repo.Commit("Start", gittest.Files{"tests/helpers.py": "a = 1\n\nb = 2\n", "a/old name.txt": kept, "gone.txt": "x\n"})
	repo.Git("mv", "a/old name.txt", "a/new name.txt")
	repo.Git("rm", "gone.txt")
	repo.Commit("Help the tests\n\nIt had no helper.\n\n    commit this", gittest.Files{
		"tests/helpers.py": "a = 1\n\nb = 3\n", "a/new name.txt": kept + "more\n", "b/café.py": "c = 1\n", "empty": "",
	})
	repo.Git("notes", "add", "-m", "A note.")
	repo.Git("tag", "-a", "-m", "The first.", "v1")
	return repo
}

func filesOf(c *change.Change) (files string) {
	for _, file := range c.Files {
		added, deleted := file.Counts()
		files += fmt.Sprintln(file.Status, file.OldPath, file.Path, added, deleted)
	}
	return files
}

func TestEveryCommonFormOfACommitReadsAsThePlainOne(t *testing.T) {
	repo := awkwardCommit(t)
	read := func(command string) (*change.Change, error) { return parsePatch(repo.Git(strings.Fields(command)...)) }
	plain := must(read("show --no-notes"))
	if plain.Commit.Message != "Help the tests\n\nIt had no helper.\n\n    commit this" ||
		!strings.Contains(filesOf(plain), " tests/helpers.py") {
		t.Fatalf("%q\n%s", plain.Commit.Message, filesOf(plain))
	}
	for _, command := range []string{
		"show", "show v1", "show --no-prefix", "show --stat -p", "show --numstat --summary -p", "show --raw -p", "show --shortstat -p",
		"show --date=relative", "show --date=iso", "show --date=iso-strict", "show --date=rfc", "show --date=short", "show --date=human",
		"show --date=raw", "show --date=unix", "show --date=format:%d.%m.", "show --pretty=fuller", "show --pretty=full", "show --pretty=raw",
		"show --pretty=email", "show --decorate --abbrev-commit", "show --color=always", "show --color=always --stat -p", "show -U0", "show -W",
		"show --full-index --binary", "show --src-prefix=old/ --dst-prefix=new/", "show --patience", "log -p -1", "log -p -1 --stat --parents",
		"-c diff.noprefix=true show", "-c diff.mnemonicPrefix=true show", "-c core.quotePath=false show --no-prefix",
		"-c diff.suppressBlankEmpty=true show", "-c color.ui=always -c color.diff.meta=blue show", "-c log.date=relative show",
		"format-patch -1 --stdout", "format-patch -1 --stdout --no-prefix", "format-patch -1 --stdout -k --no-stat --no-signature",
		"format-patch -1 --stdout --rfc -v2 --thread --notes", "format-patch -1 --stdout --base=HEAD~1",
	} {
		got, err := read(command)
		if err != nil {
			t.Errorf("%s: %v", command, err)
		} else if filesOf(got) != filesOf(plain) || got.Commit.Message != plain.Commit.Message || got.Commit.Author != plain.Commit.Author {
			t.Errorf("%s: %v, %q\n%s", command, got.Commit.Author, got.Commit.Message, filesOf(got))
		}
	}
	for command, subject := range map[string]string{
		"show --oneline --decorate --stat -p": "Help the tests", "show --pretty=short": "Help the tests",
		"diff HEAD~1": "", "diff --no-prefix --stat -p HEAD~1": "", "show --format=": "",
	} {
		got, err := read(command)
		if err != nil || filesOf(got) != filesOf(plain) || got.Commit.Subject() != subject {
			t.Errorf("%s: %+v, %v", command, got, err)
		}
	}
}

func TestAFormThatLacksTheChangeIsRefusedByName(t *testing.T) {
	repo := awkwardCommit(t)
	repo.Commit("Add another", gittest.Files{"other.py": "d = 1\n"})
	for command, cause := range map[string]string{
		"show HEAD~1 --word-diff": "--word-diff", "log -p -1 --graph": "--graph", "log -p -2": "several commits",
		"log -p -2 --oneline": "several commits", "format-patch -2 --stdout": "several commits", "format-patch -1 --stdout --attach": "--attach",
		"show --stat": "has no `diff --git`",
	} {
		_, err := parsePatch(repo.Git(strings.Fields(command)...))
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: %v", command, err)
		}
	}
}
