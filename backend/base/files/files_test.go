package files

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestANameNeverSteersAPath(t *testing.T) {
	for name, want := range map[string]string{
		"../../etc/hosts": "x-etc-hosts", `C:\Windows\a.exe`: "x-c-windows-a-exe", "Zoë Ω 李": "x-zoë-ω-李", "a\x00\n.b": "x-a-b", "..": "x",
		strings.Repeat("a", 300): "x-" + strings.Repeat("a", 58),
	} {
		if got := Name("x", name); got != want {
			t.Errorf("%q gives %q", name, got)
		}
	}
}

func TestAFailureLeavesTheOldFilesAndNoDraft(t *testing.T) {
	folder := t.TempDir()
	kept := filepath.Join(folder, "kept")
	if err := Write(kept, []byte("old")); err != nil {
		t.Fatal(err)
	}
	if err := Write(filepath.Join(kept, "under"), nil); err == nil || !strings.Contains(err.Error(), "is a file, not a folder") {
		t.Errorf("error = %v", err)
	}
	if err := Write(filepath.Join(folder, strings.Repeat("n", 300)), []byte("new")); err == nil {
		t.Error("a name that is too long was written")
	}
	entries, _ := os.ReadDir(folder)
	if content, _ := os.ReadFile(kept); len(entries) != 1 || string(content) != "old" {
		t.Errorf("the folder holds %v, and the file %q", entries, content)
	}
}

func TestALinkIsFollowedAndAModeKept(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if os.WriteFile(target, nil, 0o600) != nil || os.Symlink(target, link) != nil {
		t.Skip("links cannot be made here")
	}
	err := Write(link, []byte("new"))
	content, _ := os.ReadFile(target)
	if info, _ := os.Stat(target); err != nil || string(content) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("%v: %q, %v", err, content, info.Mode())
	}
}
