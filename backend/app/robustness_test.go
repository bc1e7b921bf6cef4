package app_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"quorum/backend/card"
	"quorum/backend/documents"
	"quorum/backend/gittest"
	"quorum/backend/lifecycle/ingest"
	"quorum/backend/repository"
	"quorum/backend/review"
)

func TestAPanicFailsOnlyItsCommit(t *testing.T) {
	repo, s := historyOf(t, 1), newApp(t)
	repo.Git("mv", "step0.py", "one.py")
	repo.CommitStaged("Rename the step")
	edit := repo.Commit("Edit the step", gittest.Files{"one.py": swallows + "load()\n"})
	repo.Git("mv", "one.py", "two.py")
	repo.CommitStaged("Rename it again")
	p, reader := openProject(t, s, repo.Dir), s.Reader

	p.Reviewer.Evaluator.Reader = nil // it is first used on an edited file, so the renames do not meet it
	if got := evaluateAll(t, p, ignore); got.Failed != 2 || got.Evaluated != 2 {
		t.Errorf("result = %+v", got)
	}
	if reportCard := cardOf(t, p, edit).Card; reportCard.Status != card.Failed || !strings.Contains(reportCard.Reason, "a bug in Quorum") {
		t.Errorf("%s: %s", reportCard.Status, reportCard.Reason)
	}
	p.Reviewer.Evaluator.Reader = reader
	if got := evaluateAll(t, p, ignore); got.Failed != 0 || got.Evaluated != 2 {
		t.Errorf("once the bug is gone: %+v", got)
	}
}

func TestPatternsAndDocumentsReadTheSameHoweverTheyWereSaved(t *testing.T) {
	const pattern = "{\n\"id\": \"runbook\",\n\"required\": [{\"pattern\": \"^## Étapes$\"}, {\"pattern\": \"^Owner$\"}, " +
		"{\"pattern\": \"Rollback\"}]\n}\n"
	const document = "# Restart\n\n## Étapes\n\nOwner\n"
	dir := t.TempDir()
	save := func(name, content string) string {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		return filepath.Join(dir, name)
	}
	assessor := newApp(t).Assessor
	assess := func(document, pattern string) (documents.Assessed, error) {
		return assessor.Assess(t.Context(), save("a.md", document), documents.AssessOptions{PatternFile: save("p.json", pattern)})
	}
	score := func(as func(string) string) *float64 {
		return must(assess(as(document), as(pattern))).Documents[0].Score
	}
	want := score(strings.Clone)
	for way, as := range map[string]func(string) string{
		"BOM": func(s string) string { return "\ufeff" + s }, "CRLF": strings.NewReplacer("\n", "\r\n").Replace,
		"blank lines": strings.NewReplacer("\n", "\n\n").Replace, "no final newline": strings.TrimSpace,
		"UTF-16": func(s string) string {
			return must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(s))
		},
	} {
		if got := score(as); !reflect.DeepEqual(got, want) || *got <= 0 || *got >= 100 {
			t.Errorf("%s: %v, want %v", way, *got, *want)
		}
	}
	if _, err := assess(document, strings.Replace(pattern, `"runbook",`, `runbook,`, 1)); err == nil ||
		!strings.Contains(err.Error(), "line 2") {
		t.Errorf("error = %v", err)
	}
}

func TestReadingRunsNoHookOfTheRepository(t *testing.T) {
	repo, marker := historyOf(t, 2), filepath.Join(t.TempDir(), "ran")
	repo.Write(gittest.Files{"step0.py": "x = 1\n"}).Git("add", "--all")
	for _, hook := range []string{"post-index-change", "reference-transaction", "post-checkout", "pre-auto-gc", "fsmonitor-watchman"} {
		repo.Write(gittest.Files{".git/hooks/" + hook: "#!/bin/sh\ntouch " + marker + "\n"})
		check(t, os.Chmod(filepath.Join(repo.Dir, ".git/hooks", hook), 0o700)) //nolint:gosec // a hook must be executable
	}
	repo.Git("config", "core.fsmonitor", ".git/hooks/fsmonitor-watchman")
	p := openProject(t, newApp(t), repo.Dir)
	evaluateAll(t, p, ignore)
	for _, target := range []repository.Target{{Origin: "staged"}, {Origin: "current"}, repository.RevisionTarget("HEAD@{1}...HEAD")} {
		must(p.Reviewer.Evaluate(t.Context(), target, review.Options{}))
	}
	if _, err := os.Stat(marker); err == nil {
		t.Error("a hook ran")
	}
	repo.Git("status")
	if _, err := os.Stat(marker); err != nil {
		t.Error("git itself runs none of these hooks, so the test shows nothing")
	}
}

func TestAHookEventOverTheLimitIsRefusedByThatLimit(t *testing.T) {
	env := newApp(t).Environment
	env.Paths.Log = filepath.Join(t.TempDir(), "quorum.log")
	event := `{"transcript_path": "a.jsonl", "last_assistant_message": "` + strings.Repeat("a", 16<<20) + `"}`
	if err := (ingest.Hook{Environment: env}).Handle(t.Context(), strings.NewReader(event)); err == nil ||
		!strings.Contains(ingest.ReadHookStatus(env).Error, "limit of 16 MB") {
		t.Errorf("error = %v", err)
	}
}
