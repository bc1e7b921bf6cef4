package app_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"quorum/backend/cli"
	"quorum/backend/gittest"
	"quorum/backend/llm/llmtest"
	"quorum/backend/store"
)

// Each value is put together here, so that no scanner takes this file for a leak.
var plantedSecrets = map[string]string{
	"aws_access_key_id = AKIA" + "Q3EGRJ7TNWX5LM2P\naws_secret_access_key = %s": "r8Tq2LmZx7Vb4NcK" + "p1Ys9WdHf6Ju3GaE5oRiBz0X",
	`BROKER = "amqp://:%s@db/0"`:                       "Zk4vT9" + "qLw2Xr7b",
	`DATABASE_URL=postgres://shop:%s@db.internal/shop`: "h7Gm2Q" + "x9Vt4Lpw",
	`token = "%s"`:     "ghp_" + "u4Kd9Wm2Xq7Lb5Tz8Rn3Vc6Hy1Jf0GsPaE2o",
	"the key is “%s”":  "sk_live_" + "9Tb4Xm7Qw2Lk5Vz8Rn3Hc6Jy",
	"\x1b[1m%s\x1b[0m": "xoxb-" + "738201945612-4829105736482-Qm7Xt2Lb9Vk4Wz5Rn8Hc3Jy6",
	`curl -H "Authorization: Bearer %s" shop.internal`: "c9Xm4Qt7Lb2Vk8Wz" + "5Rn3Hy6Jf1GsPa0E",
	`{"password": "%s"}`: "Wq7!tB2" + "xLm9#Rv4",
	"-----BEGIN RSA PRIVATE KEY-----\n%s\n-----END RSA PRIVATE KEY-----": "MIIEowIBAAKCAQEA" + "x7Lm2Qw9Tb4Vk8Zr5Nc3Hy6Jf1GsPa0EuD4iOq7Xt2Lb9Wm5",
}

func TestPlantedSecretsReachNoOutput(t *testing.T) {
	t.Parallel()
	server, env, repo, out := llmtest.New(t, llmtest.Agree), scratchEnvironment(t), gittest.New(t), t.TempDir()
	var printed bytes.Buffer
	env.Log, env.Paths.Log = slog.New(slog.DiscardHandler), filepath.Join(out, "quorum.log")
	run := func(args ...string) {
		program := cli.Program{Environment: env, Stdout: &printed, Stderr: &printed}
		if code := program.Run(t.Context(), append(args, "--verbose", "--repo", repo.Dir)); code != 0 {
			t.Fatalf("%q exits with %d: %s", args, code, printed.String())
		}
	}
	for _, setting := range []string{"llm.provider=openai", "llm.baseUrl=" + server.URL, "llm.model=tiny"} {
		run("config", "--set", setting)
	}

	var all string
	for layout, value := range plantedSecrets {
		all += fmt.Sprintf(layout, value) + "\n"
	}
	repo.Commit("Start", sound("price", "price"))
	files := gittest.Files{"settings.py": all + swallows, ".env": all, "docs/adr/0001-keys.md": "# Keys\n\n" + all, "test_keys.py": all}
	repo.Commit("Add settings\n\n"+all, files)
	repo.Write(gittest.Files{"deploy.sh": all})
	transcript := filepath.Join(t.TempDir(), "run.jsonl")
	session := newSession("run", repo.Dir, time.Now()).mends("cart.py").says(all).String()
	check(t, os.WriteFile(transcript, []byte(strings.ReplaceAll(session, "“", `\u201c`)), 0o600))

	run("ingest", transcript)
	run("query", "--query", "key password token broker")
	run("evaluate", "--current", "--json")
	run("evaluate")
	run("batch", "--all", "--yes")
	for _, format := range []string{"html", "md", "json", "csv", "changelog", "codewave"} {
		run("export", "HEAD", "--format", format, "--output", filepath.Join(out, format))
	}

	places := map[string]string{"the terminal": printed.String(), "the database": wholeDatabase(t, env.Paths.Database)}
	for i, call := range server.Calls() {
		places[fmt.Sprint("request ", i)] = call.Prompt
	}
	for _, path := range must(doublestar.FilepathGlob(out+"/**", doublestar.WithFilesOnly())) {
		places[path] = string(must(os.ReadFile(path)))
	}
	if !strings.Contains(places["the database"], "amqp://") || !strings.Contains(places["request 0"], "amqp://") {
		t.Fatal("the search does not reach the lines that were planted")
	}
	for place, content := range places {
		for layout, value := range plantedSecrets {
			if strings.Contains(content, value[len(value)-10:]) {
				t.Errorf("%s holds the secret of %q", place, layout)
			}
		}
	}
}

// wholeDatabase is the file's own bytes, and every compressed value in it unpacked.
func wholeDatabase(t *testing.T, path string) string {
	whole := must(os.ReadFile(path))
	db := must(store.Open(t.Context(), path))
	defer db.Close()
	const blobs = `SELECT format('SELECT "%w" FROM "%w"', c.name, t.name) FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND c.type = 'BLOB'`
	for _, query := range must(store.All(t.Context(), db.Reader, store.ScanString, blobs)) {
		for _, packed := range must(store.All(t.Context(), db.Reader, store.ScanValue[[]byte], query)) {
			unpacked, _ := store.Decompress(packed) // some are not compressed, and those are in the file's bytes
			whole = append(whole, unpacked...)
		}
	}
	return string(whole)
}
