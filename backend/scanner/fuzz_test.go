package scanner

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"unicode/utf8"

	"github.com/go-git/go-git/v5/plumbing/format/packfile"

	"quorum/backend/base/text"
	"quorum/backend/change"
)

func FuzzPatch(f *testing.F) {
	const edit = "diff --git a/x b/x\n--- a/x\n+++ b/x\n@@ -2,2 +2,2 @@\n c\n-a\n+b\n"
	f.Add(edit + "@@ -9,0 +10 @@\n+d\n\\ No newline at end of file\n")
	f.Add(
		"From 0123456789012345678901234567890123456789 Mon Sep 17 00:00:00 2001\nFrom: A <a@example.com>\n" +
			"Date: Fri, 1 Mar 2024 09:00:00 +0000\nSubject: [PATCH] =?UTF-8?q?Caf=C3=A9?=\n\n---\n" + edit,
	)
	f.Add("commit 0123456789012345678901234567890123456789\nAuthor: A <a@example.com>\nDate:   1709283600 +0100\n\n    Edit\n\n" + edit)
	f.Add(
		"diff --git a/x \"b/\\303\\251\"\nsimilarity index 90%\nrename from x\nrename to \"\\303\\251\"\ndiff --git a/p b/p\n" +
			"new file mode 100644\nBinary files /dev/null and b/p differ\n",
	)
	f.Add("--- a/x\t2024-03-01\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n")
	f.Fuzz(func(t *testing.T, content string) {
		parsed, err := parsePatch(text.Decode([]byte(content)))
		if err != nil {
			return
		}
		if _, err := json.Marshal(parsed.Commit); err != nil ||
			!utf8.ValidString(parsed.Commit.Author.Name+" "+parsed.Commit.Author.Email+" "+parsed.Commit.Message) {
			t.Errorf("the commit cannot be stored as it is: %#v, %v", parsed.Commit, err)
		}
		for _, file := range parsed.Files {
			if file.Path == "" || !utf8.ValidString(file.Path) {
				t.Errorf("path %q", file.Path)
			}
			checkEdits(t, file)
		}
	})
}

// checkEdits holds a file to what its readers rely on: applying the edits to the old lines gives the new ones.
func checkEdits(t *testing.T, file *change.File) {
	var applied []string
	at := 0
	for _, e := range file.Edits {
		if e.OldStart < at || e.OldEnd < e.OldStart || e.OldEnd > len(file.Old.Lines) || e.NewEnd < e.NewStart || e.NewEnd > len(file.New.Lines) {
			t.Fatalf("edits %v in %d and %d lines", file.Edits, len(file.Old.Lines), len(file.New.Lines))
		}
		applied, at = append(append(applied, file.Old.Lines[at:e.OldStart]...), file.New.Lines[e.NewStart:e.NewEnd]...), e.OldEnd
	}
	if !slices.Equal(append(applied, file.Old.Lines[at:]...), file.New.Lines) {
		t.Errorf("the edits %v do not give the new text", file.Edits)
	}
}

// heldTrees is an object store in which a name is short enough for a fuzzer to hit on.
type heldTrees map[string][]byte

func (h heldTrees) read(id string, _ int) (object, error) {
	if data, held := h[id]; held {
		return object{"tree", data}, nil
	}
	return object{}, errMissing
}

func (heldTrees) close() {}

// plant stores the tree of some files as git would write it.
func (h heldTrees) plant(files map[string]string) []byte {
	entries, folders := map[string]string{}, map[string]map[string]string{}
	for name, content := range files {
		if folder, rest, nested := strings.Cut(name, "/"); !nested {
			sum := sha256.Sum256([]byte(content))
			entries[name] = "100644 " + name + "\x00" + string(sum[:])
		} else if folders[folder] == nil {
			folders[folder] = map[string]string{rest: content}
		} else {
			folders[folder][rest] = content
		}
	}
	for folder, inside := range folders {
		entries[folder+"/"] = "40000 " + folder + "\x00" + string(h.plant(inside))
	}
	var raw []byte
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		raw = append(raw, entries[name]...)
	}
	sum := sha256.Sum256(raw)
	h[hex.EncodeToString(sum[:])] = raw
	return sum[:]
}

func listing(lines string) map[string]string {
	files := map[string]string{}
	for line := range strings.Lines(lines) {
		name, content, _ := strings.Cut(line, "=")
		if !slices.Contains(strings.Split(name, "/"), "") && !strings.Contains(name, "\x00") && strings.Count(name, "/") < maxTreeDepth {
			files[name] = "=" + content
		}
	}
	return files
}

// Each input is read twice: as lines of path=content, whose difference is known, and as the bytes of a tree.
func FuzzTrees(f *testing.F) {
	f.Add("a=1\na.b=1\nd/e=1\n", "a/b=1\na.b=2\nd/e=1\nd-e=1\n")
	f.Add("100644 a\x00140000 b\x00s", "100755 a\x002120000 c\x003")
	f.Fuzz(func(t *testing.T, before, after string) {
		store, oldFiles, newFiles := heldTrees{}, listing(before), listing(after)
		want := map[string]bool{}
		for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(oldFiles)), maps.Keys(newFiles)) {
			if oldFiles[name] != newFiles[name] {
				want[name] = true
			}
		}
		changes := must(diffTrees(store, hex.EncodeToString(store.plant(oldFiles)), hex.EncodeToString(store.plant(newFiles)))).changes
		if len(changes) != len(want) || slices.ContainsFunc(changes, func(c pathChange) bool { return !want[c.path] }) {
			t.Errorf("got %v, want %v", changes, want)
		}

		store = heldTrees{"f0": []byte(before), "f1": []byte(after), "73": []byte("100644 inner\x001")}
		if strings.Contains(before+after, "\xf0") || strings.Contains(before+after, "\xf1") {
			return // no real tree can hold itself
		}
		forth, err := diffTrees(store, "f0", "f1")
		back, backErr := diffTrees(store, "f1", "f0")
		if (err == nil) != (backErr == nil) ||
			err == nil &&
				!slices.EqualFunc(
					forth.changes,
					back.changes,
					func(a, b pathChange) bool { return a.old == b.new && a.new == b.old && a.old != a.new },
				) {
			t.Errorf("one way %v (%v), and the other %v (%v)", forth.changes, err, back.changes, backErr)
		}
	})
}

func FuzzCommit(f *testing.F) {
	tree := "tree " + strings.Repeat("a", 40) + "\nparent " + strings.Repeat("b", 40)
	f.Add(
		[]byte(
			tree + "\nauthor A <a@example.com> 1709283600 +0530\ncommitter B <> 253402214399 -2259\ngpgsig x\n parent y\n\nSubject (#1)\n\n" +
				"Co-authored-by: C <c@example.com>\n",
		),
	)
	f.Add([]byte(tree + "\nauthor \x83e <a> 1 +2200\nencoding Shift_JIS\n\n\x83e\x83X\x83g"))
	f.Fuzz(func(t *testing.T, data []byte) {
		commit := parseCommit("hash", data)
		var back change.Commit
		encoded, err := json.Marshal(commit)
		if err != nil || json.Unmarshal(encoded, &back) != nil || !back.Date.Equal(commit.Date) || back.Author != commit.Author ||
			back.Message != commit.Message {
			t.Errorf("%+v is stored as %+v (%v)", commit, back, err)
		}
		header, message, _ := strings.Cut(string(data), "\n\n")
		if !strings.Contains(header, "encoding") && utf8.ValidString(message) && len(message) <= maxMessageBytes && commit.Message != message {
			t.Errorf("message %q", commit.Message)
		}
		for _, parent := range commit.Parents {
			if !strings.Contains("\n"+header, strings.TrimSpace("parent "+parent)) {
				t.Errorf("parent %q is not in the header", parent)
			}
		}
	})
}

func FuzzMailmap(f *testing.F) {
	f.Add(
		"# people\nOne <one@example.com>\n<one@example.com> <OLD@example.com>\nTwo <2@example.com> Shared <team@example.com> # note\n",
		"shared",
		"team@example.com",
	)
	f.Fuzz(func(t *testing.T, content, name, email string) {
		content = text.Repair(content)
		person := change.Person{Name: text.Repair(name), Email: text.Repair(email)}
		got := parseMailmap(content).Apply(person)
		if got.Name != person.Name && !strings.Contains(content, got.Name) ||
			got.Email != person.Email && !strings.Contains(content, "<"+got.Email+">") {
			t.Errorf("%q is in neither the commit nor the map", got)
		}
		if got != person && !strings.Contains(strings.ToLower(content), strings.ToLower("<"+person.Email+">")) {
			t.Errorf("%q, whom the map does not name, became %q", person, got)
		}
		if again := parseMailmap(strings.ReplaceAll(fmt.Sprintf("\n%s\n%[1]s", content), "\n", "\r\n")).Apply(person); again != got {
			t.Errorf("%q, but %q when saved twice over with CRLF", got, again)
		}
	})
}

func FuzzDelta(f *testing.F) {
	base := []byte(strings.Repeat("a line that is long enough to be copied\n", 8))
	f.Add(base, packfile.DiffDelta(base, append([]byte("first\n"), base[20:]...)))
	f.Add(base, []byte{0xc0, 0x02, 5, 0x91, 0xff})
	f.Fuzz(func(t *testing.T, base, delta []byte) {
		_, skipped := binary.Uvarint(delta)
		if size, _ := binary.Uvarint(delta[max(0, skipped):]); size > 1<<20 {
			return
		}
		got, err := applyDelta(base, delta)
		if want, theirs := packfile.PatchDelta(base, delta); err == nil && theirs == nil && !bytes.Equal(got, want) {
			t.Errorf("got %q, and go-git %q", got, want)
		}
	})
}
