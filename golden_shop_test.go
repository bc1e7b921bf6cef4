package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"quorum/backend/gittest"
)

var goldenDay = time.Date(2024, 6, 30, 12, 0, 0, 0, time.UTC)

// buildShop makes the golden tests' repository, and the transcripts beside it. Its commits are plain, so that few rules bear on them.
func buildShop(t *testing.T, root string) (dir string) {
	dir = filepath.Join(root, "shop")
	check(t, os.Mkdir(dir, 0o750))
	repo := gittest.At(t, dir).On(goldenDay.AddDate(0, 0, -84)).Every(72 * time.Hour)
	repo.Git("init", "--initial-branch=main")
	repo.As("Ana Lima", "ana@example.com").Commit("Describe the shop", gittest.Files{
		"README.md":               "The shop prices orders, with one rate for each kind of item.\n",
		"docs/adr/0001-queues.md": "# Use queues\n\n## Context\n\nOrders pile up.\n\n## Decision\n\nTBD\n",
		".mailmap":                "Ana Lima <ana@example.com> <ana@old.example.com>\n",
	})
	authors := []string{
		"Ana Lima <ana@example.com>",
		"Ben Okoro <ben@example.com>",
		"ana <ana@old.example.com>",
		"Ben Okoro <ben@example.com>",
	}
	repo.Import(16, func(n int) (string, string, gittest.Files) {
		name, folder := fmt.Sprint("rate", n), []string{"cart", "till"}[n%2]
		files := gittest.Files{folder + "/" + name + ".py": priceCode(name, n)}
		if n%2 == 0 {
			files[folder+"/test_"+name+".py"] = fmt.Sprintf("def test_%[1]s():\n    assert %[1]s(0) == 0\n    assert %[1]s(50) == 100\n", name)
		}
		return authors[n%len(authors)], "Add the price for " + name + "\n\nOrders of this kind had no price, so they were refused.", files
	})
	repo.As("Ben Okoro", "ben@example.com").
		Commit("Fix the wrong price of small orders", gittest.Files{"till/rate15.py": priceCode("rate15", 30)})
	repo.As("renovate[bot]", "bot@example.com").Commit("Update the lock file", gittest.Files{"poetry.lock": "[[package]]\nname = \"six\"\n"})
	repo.As("Ana Lima", "ana@example.com").Commit("Decide on queues", gittest.Files{
		"docs/adr/0001-queues.md": "# Use queues\n\nStatus: accepted\n\n## Context\n\nOrders pile up.\n\n" +
			"## Decision\n\nA queue, because it evens the load.\n\n## Consequences\n\nOrders wait.\n",
	})
	last := repo.As("Ben Okoro", "ben@example.com").Commit("Add loading\n\nCo-authored-by: Ana Lima <ana@example.com>", gittest.Files{
		"till/load.py": "def load():\n    try:\n        read()\n    except Exception:\n        pass\n",
	})
	repo.Write(gittest.Files{"cart/total.py": priceCode("total", 1)}).Git("add", "cart/total.py")
	gittest.At(t, root).Write(gittest.Files{
		"runs/coder.jsonl": strings.ReplaceAll(coderTranscript, "HASH", last[:7]),
		"fix.diff":         "--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n def a():\n-    return 1\n+    return 2\n",
	})
	return dir
}

func priceCode(name string, least int) string {
	return fmt.Sprintf("def %s(count):\n    if count <= %d:\n        return 0\n    price = count * 2\n    return price\n", name, least)
}

const coderTranscript = `{"type":"user","text":"Add loading","timestamp":"2024-06-28T09:00:00Z"}
{"type":"decision","text":"I will write the loader now.","timestamp":"2024-06-28T09:00:01Z"}
{"type":"tool_use","name":"Write","input":{"file_path":"till/load.py"},"timestamp":"2024-06-28T09:00:02Z"}
{"type":"error","message":"Pre-edit hook validation failed","timestamp":"2024-06-28T09:00:03Z"}
{"type":"tool_use","name":"Write","input":{"file_path":"till/load.py"},"timestamp":"2024-06-28T09:00:04Z"}
{"type":"error","message":"Pre-edit hook validation failed","timestamp":"2024-06-28T09:00:05Z"}
{"type":"tool_use","name":"Write","input":{"file_path":"till/load.py","content":"def load"},"timestamp":"2024-06-28T09:00:06Z"}
{"type":"tool_result","success":true,"timestamp":"2024-06-28T09:00:07Z"}
{"type":"tool_use","name":"Bash","input":{"command":"git commit -m 'Add loading'"},"timestamp":"2024-06-28T09:00:08Z"}
{"type":"tool_result","success":true,"output":"[main HASH] Add loading","timestamp":"2024-06-28T09:00:09Z"}
`
