package scanner

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"quorum/backend/gittest"
)

func TestADiffFileOverALimitIsRefusedByThatLimit(t *testing.T) {
	name := filepath.Join(t.TempDir(), "x.diff")
	check(t, os.WriteFile(name, []byte(strings.Repeat("\n", maxWrittenLines+1)), 0o600))
	_, err := ReadPatch(name)
	expectError(t, err, "limit of 2,000,000 lines")
	check(t, os.Truncate(name, maxPatchBytes+1))
	_, err = ReadPatch(name)
	expectError(t, err, "limit of 64 MB")
}

func TestAHugeMessageKeepsItsSubjectAndTrailers(t *testing.T) {
	repo := gittest.New(t)
	repo.CommitStaged("Import\n\n" + strings.Repeat("café crème\n", maxMessageBytes/5) + "\nCo-authored-by: Test Other <other@example.com>\n")
	commit := must(open(t, repo.Dir).Resolve("HEAD"))
	if len(commit.Message) > maxMessageBytes || commit.Subject() != "Import" || len(commit.CoAuthors()) != 1 ||
		strings.Contains(commit.Message, "Ã") {
		t.Errorf("%d bytes, subject %q, co-authors %v", len(commit.Message), commit.Subject(), commit.CoAuthors())
	}
}

func TestADiffInUTF16OrWithAHunkCutOutIsRead(t *testing.T) {
	content, wide := "\n--- a/x\n+++ b/x\n@@ -20,2 +27,2 @@\n c\n-a\n+b\n\n", "\xff\xfe"
	for _, c := range content {
		wide += string(c) + "\x00"
	}
	file := must(ReadPatch(filepath.Join(gittest.At(t, t.TempDir()).Write(gittest.Files{"x.diff": wide}).Dir, "x.diff"))).Files[0]
	checkEdits(t, file)
	if file.New.Line(20) != "b" {
		t.Errorf("edits %v", file.Edits)
	}
}
