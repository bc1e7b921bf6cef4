package service

import (
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"quorum/backend/evaluation/panel"
	"quorum/backend/gittest"
	"quorum/backend/llm/llmtest"
	"quorum/backend/render/pdf/pdftest"
)

func TestACherryPickAndItsMergedOriginalCountOnce(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Add prices", sound("price", "price"))
	repo.Git("checkout", "-b", "topic")
	repo.Commit("Add tax", sound("price", "tax"))
	repo.Git("checkout", "main")
	repo.Commit("Add fees", sound("price", "fee"))
	repo.Git("cherry-pick", "-x", "topic")
	repo.Git("merge", "--no-ff", "topic")
	p := evaluated(t, repo)
	trends, profile := must(p.Trends(t.Context(), Scope{})).Trends, profileOf(t, p, march, "Test Author")
	if all := repo.Git("rev-list", "--count", "--no-merges", "HEAD"); all != "4" || trends.Commits != 3 || profile.Commits != 3 {
		t.Errorf("of %s commits, the trends count %d and the profile %d", all, trends.Commits, profile.Commits)
	}
}

func TestADetachedHeadIsListedWithItsCoAuthors(t *testing.T) {
	repo := historyOf(t, 1)
	repo.Git("checkout", "--detach")
	repo.Commit("Add more\n\nCo-authored-by: Test Other <other@example.com>\nCo-authored-by: Tool <noreply@openai.com>", gittest.Files{"more.py": swallows})
	w, until := watch(t, newService(t), repo.Dir)
	until(finished(2))
	review := must(w.Review(t.Context(), RevisionTarget("HEAD"), Options{}))
	if review.View.Card.Author.Name != "Test Author" || !slices.Equal(review.CoAuthors, []CoAuthor{{"Test Other", false}, {"Tool", true}}) {
		t.Errorf("%v with %v", review.View.Card.Author, review.CoAuthors)
	}
}

func TestAPartialCloneIsReviewedAsFarAsItGoes(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Add two", gittest.Files{"small.py": swallows, "large.py": strings.Repeat("run()\n", 1000)})
	card := cardOf(t, openProject(t, newService(t), repo.Clone("--filter=blob:limit=1k", "--no-checkout").Dir), "HEAD").Card
	if card.Status != panel.Evaluated || len(card.Findings) == 0 || card.Files[0].Note != "not in this clone" || !strings.Contains(fmt.Sprint(card.Limits), "lacks the objects: `large.py`") {
		t.Errorf("%s, files %+v, limits %q", card.Status, card.Files, card.Limits)
	}
}

func TestSpecialFilesAreNamedOnTheCard(t *testing.T) {
	repo := historyOf(t, 1).Write(gittest.Files{"model.json": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"})
	check(t, os.Symlink("step0.py", filepath.Join(repo.Dir, "link.py")))
	repo.Git("add", "--all")
	repo.Git("update-index", "--chmod=+x", "step0.py")
	repo.Git("update-index", "--add", "--cacheinfo", "160000,"+repo.Git("rev-parse", "HEAD")+",lib")
	var notes []string
	for _, file := range cardOf(t, openProject(t, newService(t), repo.Dir), repo.CommitStaged("Add one of each")).Card.Files {
		notes = append(notes, file.Note)
	}
	if !slices.Equal(notes, []string{"submodule", "symbolic link", "LFS pointer", "mode change"}) {
		t.Errorf("notes = %q", notes)
	}
}

// everyExport gives the card of HEAD as text in each format, and the files of CodeWave's tree as one.
func everyExport(t *testing.T, p *Project) map[Format]string {
	all := map[Format]string{PDF: pdftest.Text(t, exported(t, p, "HEAD", PDF))}
	for _, format := range []Format{HTML, Markdown, JSON} {
		all[format] = string(exported(t, p, "HEAD", format))
	}
	for _, format := range []Format{CSV, Changelog} {
		all[format] = string(must(p.ExportList(p.Cards(t.Context(), Selection{}, ""), "", format)).Data)
	}
	root := t.TempDir()
	must(p.WriteTree(t.Context(), root, p.Cards(t.Context(), Selection{}, "")))
	tree := os.DirFS(root)
	for _, name := range must(fs.Glob(tree, "*/*")) {
		all[CodeWave] += string(must(fs.ReadFile(tree, name)))
	}
	return all
}

func TestKeysAndPasswordsAreNeitherSentNorExported(t *testing.T) {
	const token, password = "ghp_" + "aB3dE9fG1hJ2kL4mN5pQ6rS7tU8vW0xY9zA1", "k9Vt2" + "Lq7Xw4Zp"
	digest := sha512.Sum384([]byte("a key"))
	material, lastLine := base64.StdEncoding.EncodeToString(digest[:]), base64.StdEncoding.EncodeToString(digest[20:34])
	b := newModelBench(t, "openai")
	b.repo.Commit("Connect with "+token, gittest.Files{"db.py": "def connect():\n    password = \"" + password + "\"\n    return open('" + token + "')\n\nKEY = '''\n" +
		"-----BEGIN PRIVATE" + " KEY-----\n" + material + "\n" + lastLine + "\n-----END PRIVATE KEY-----\n'''\n"})
	cardOf(t, b.Project, "HEAD")
	builtIn := everyExport(t, b.Project)
	b.review(Options{})
	places := map[string]string{"the prompts": fmt.Sprint(b.Calls())}
	for format, content := range everyExport(t, b.Project) {
		places[string(format)] = builtIn[format] + content
	}
	for place, content := range places {
		for _, secret := range []string{token[4:20], password, material[:20], lastLine[:16]} {
			if strings.Contains(content, secret) || !strings.Contains(content, "Connect with") {
				t.Errorf("%s holds %s, or lacks the commit", place, secret)
			}
		}
	}
}

func TestMarkupInAModelsReplyStaysTextInEveryExport(t *testing.T) {
	const hostile = "<img src=x onerror=alert(1)> [link](http://example.com) \x1b[2J"
	b, said := newModelBench(t, "openai"), string(must(json.Marshal(hostile)))
	b.Answer(func(llmtest.Call) string {
		return fmt.Sprintf(`{"summary": %[1]s, "details": %[1]s, "keyChanges": [%[1]s], "concerns": [%[1]s], "metrics": {"codeQuality": 5},
			"findings": [{"file": "load.py", "line": 4, "quote": "except Exception:", "severity": "major", "message": %[1]s}]}`, said)
	})
	b.review(Options{})
	all := everyExport(t, b.Project)
	if page := all[HTML]; strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img src=x onerror") {
		t.Errorf("HTML: %s", page)
	}
	if comment := strings.NewReplacer(`\<`, "", `\]`, "").Replace(all[Markdown]); strings.Contains(comment, "<img") || strings.Contains(comment, "](http://example") || !strings.Contains(comment, "onerror") {
		t.Errorf("Markdown: %s", all[Markdown])
	}
	for format, content := range all {
		if at := strings.Index(content, "\x1b"); at >= 0 {
			t.Errorf("%s holds an escape after %q", format, content[max(0, at-200):at])
		}
	}
}
