package app_test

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

	"quorum/backend/app"
	"quorum/backend/card"
	"quorum/backend/exchange"
	"quorum/backend/gittest"
	"quorum/backend/llm/llmtest"
	"quorum/backend/metrics/history"
	"quorum/backend/render"
	"quorum/backend/render/pdf/pdftest"
	"quorum/backend/repository"
	"quorum/backend/review"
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
	trends, profile := must(p.Trends.Page(t.Context(), history.Filter{})).Trends, profileOf(t, p, march, "Test Author")
	if all := repo.Git("rev-list", "--count", "--no-merges", "HEAD"); all != "4" || trends.Changes != 3 || profile.Commits != 3 {
		t.Errorf("of %s commits, the trends count %d and the profile %d", all, trends.Changes, profile.Commits)
	}
}

func TestADetachedHeadIsListedWithItsCoAuthors(t *testing.T) {
	repo := historyOf(t, 1)
	repo.Git("checkout", "--detach")
	repo.Commit(
		"Add more\n\nCo-authored-by: Test Other <other@example.com>\nCo-authored-by: Tool <noreply@openai.com>",
		gittest.Files{"more.py": swallows},
	)
	w, until := watch(t, newApp(t), repo.Dir)
	until(finished(2))
	page := must(w.Pages.Open(t.Context(), repository.RevisionTarget("HEAD"), review.Options{}))
	if page.View.Card.Author.Name != "Test Author" ||
		!slices.Equal(page.CoAuthors, []review.CoAuthor{{Name: "Test Other", Tool: false}}) || len(page.View.Card.AssistedBy) != 1 {
		t.Errorf("%v with %v", page.View.Card.Author, page.CoAuthors)
	}
}

func TestAPartialCloneIsReviewedAsFarAsItGoes(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Add two", gittest.Files{"small.py": swallows, "large.py": strings.Repeat("run()\n", 1000)})
	reportCard := cardOf(t, openProject(t, newApp(t), repo.Clone("--filter=blob:limit=1k", "--no-checkout").Dir), "HEAD").Card
	if reportCard.Status != card.Evaluated || len(reportCard.Findings) == 0 || reportCard.Files[0].Note != "not in this clone" ||
		!strings.Contains(fmt.Sprint(reportCard.Limits), "lacks the objects: `large.py`") {
		t.Errorf("%s, files %+v, limits %q", reportCard.Status, reportCard.Files, reportCard.Limits)
	}
}

func TestSpecialFilesAreNamedOnTheCard(t *testing.T) {
	repo := historyOf(t, 1).Write(gittest.Files{"model.json": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"})
	check(t, os.Symlink("step0.py", filepath.Join(repo.Dir, "link.py")))
	repo.Git("add", "--all")
	repo.Git("update-index", "--chmod=+x", "step0.py")
	repo.Git("update-index", "--add", "--cacheinfo", "160000,"+repo.Git("rev-parse", "HEAD")+",lib")
	var notes []string
	for _, file := range cardOf(t, openProject(t, newApp(t), repo.Dir), repo.CommitStaged("Add one of each")).Card.Files {
		notes = append(notes, file.Note)
	}
	if !slices.Equal(notes, []string{"submodule", "symbolic link", "LFS pointer", "mode change"}) {
		t.Errorf("notes = %q", notes)
	}
}

// everyExport gives the card of HEAD as text in each format, and the files of CodeWave's tree as one.
func everyExport(t *testing.T, p *app.Project) map[render.Format]string {
	all := map[render.Format]string{render.PDF: pdftest.Text(t, exported(t, p, "HEAD", render.PDF))}
	for _, format := range []render.Format{render.HTML, render.Markdown, render.JSON} {
		all[format] = string(exported(t, p, "HEAD", format))
	}
	for _, format := range []render.Format{exchange.CSV, exchange.Changelog} {
		all[format] = string(must(p.Exporter.List(p.History.StoredCards(t.Context(), history.Filter{}), "", format)).Data)
	}
	root := t.TempDir()
	must(p.Exporter.WriteTree(t.Context(), root, p.History.StoredCards(t.Context(), history.Filter{})))
	tree := os.DirFS(root)
	for _, name := range must(fs.Glob(tree, "*/*")) {
		all[exchange.CodeWave] += string(must(fs.ReadFile(tree, name)))
	}
	return all
}

func TestKeysAndPasswordsAreNeitherSentNorExported(t *testing.T) {
	const token, password = "ghp_" + "aB3dE9fG1hJ2kL4mN5pQ6rS7tU8vW0xY9zA1", "k9Vt2" + "Lq7Xw4Zp"
	digest := sha512.Sum384([]byte("a key"))
	material, lastLine := base64.StdEncoding.EncodeToString(digest[:]), base64.StdEncoding.EncodeToString(digest[20:34])
	b := newModelBench(t, "openai")
	b.repo.Commit(
		"Connect with "+token,
		gittest.Files{"db.py": "def connect():\n    password = \"" + password + "\"\n    return open('" + token + "')\n\nKEY = '''\n" +
			"-----BEGIN PRIVATE" + " KEY-----\n" + material + "\n" + lastLine + "\n-----END PRIVATE KEY-----\n'''\n"},
	)
	cardOf(t, b.Project, "HEAD")
	builtIn := everyExport(t, b.Project)
	b.review(review.Options{})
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
	b.review(review.Options{})
	all := everyExport(t, b.Project)
	if page := all[render.HTML]; strings.Contains(page, "<img") || !strings.Contains(page, "&lt;img src=x onerror") {
		t.Errorf("HTML: %s", page)
	}
	if comment := strings.NewReplacer(`\<`, "", `\]`, "").
		Replace(all[render.Markdown]); strings.Contains(comment, "<img") || strings.Contains(comment, "](http://example") ||
		!strings.Contains(comment, "onerror") {
		t.Errorf("Markdown: %s", all[render.Markdown])
	}
	for format, content := range all {
		if at := strings.Index(content, "\x1b"); at >= 0 {
			t.Errorf("%s holds an escape after %q", format, content[max(0, at-200):at])
		}
	}
}
