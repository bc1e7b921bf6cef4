package builtin

import (
	"slices"
	"strings"
	"testing"

	"quorum/backend/card"
	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/panel"
)

// A snippet is a new file, with "⏎" for a line's end. Its fate is what becomes of one rule's finding, or "" if none is made.
type snippet struct{ fate, path, code string }

func checkSnippets(t *testing.T, rule string, snippets []snippet) {
	for _, s := range snippets {
		reportCard := cardFor(t, changetest.Files{s.path: strings.ReplaceAll(s.code, "⏎", "\n") + "\n"})
		got, said := "", ""
		for _, round := range reportCard.Rounds {
			if at := slices.IndexFunc(round.Examinations, func(e card.Examination) bool { return e.Finding.Rule == rule }); at >= 0 {
				got, said = string(round.Examinations[at].Ruling), round.Examinations[at].Finding.Message+" "+round.Examinations[at].Text
			}
		}
		if got != s.fate {
			t.Errorf("%s: %s\ngot %q, want %q. %s", s.path, s.code, got, s.fate, said)
		}
	}
}

func TestSwallowedErrors(t *testing.T) {
	checkSnippets(t, "swallowed-error", []snippet{
		{"upheld", "a.go", "package a⏎func F(⏎a int,⏎) (⏎int,⏎error,⏎) {⏎if err := g(⏎a,⏎); err != nil {⏎return 0, nil⏎}⏎return 1, nil⏎}"},
		{"upheld", "a.go", "package a⏎func F() (n int, err error) {⏎if err != nil { return 0, nil }⏎return 1, nil⏎}"},
		{"upheld", "a.go", "package a⏎func F() {⏎data, _ :=⏎os.ReadFile(⏎name,⏎)⏎use(data)⏎}"},
		{"", "a.go", "package a⏎func F(err error) *T {⏎if err != nil {⏎return nil⏎}⏎return t⏎}"},
		{"", "a.go", "package a⏎func F() error {⏎if err != nil {⏎return err⏎}⏎return nil⏎}"},
		{"withdrawn", "a.go", "package a⏎func F() error {⏎if err := g(); err != nil {⏎// The cache is optional.⏎return nil⏎}⏎return h()⏎}"},
		{"upheld", "A.java", "class A {⏎void f() {⏎try {⏎g();⏎}⏎catch (⏎IOException e⏎)⏎{⏎}⏎}⏎}"},
		{"withdrawn", "A.java", "class A {⏎void f() {⏎try { in.close(); } catch (IOException e) {}⏎}⏎}"},
		{"upheld", "a.ts", "function f() {⏎save(a)⏎.catch(⏎() => {⏎},⏎)⏎}"},
		{"", "a.ts", "function f() {⏎save(a).catch((e) => {⏎report(e)⏎})⏎}"},
		{"withdrawn", "a.ts", "function parse(a) {⏎try {⏎return JSON.parse(a)⏎} catch {}⏎return null⏎}"},
		{"withdrawn", "a.ts", "/** Best effort. */⏎function warm(a) {⏎try { load(a) } catch {}⏎}"},
		{"lowered", "a.ts", "function f(a) {⏎try { load(a) } catch {⏎// ignore⏎}⏎}"},
		{"upheld", "a.py", "def f():⏎    try:⏎        g()⏎    except (⏎        Exception⏎    ):⏎        pass"},
		{"upheld", "a.rb", "def f⏎  g⏎rescue => e⏎end"},
		{"upheld", "a.rs", "fn f() {⏎if let Err(_) =⏎g()⏎{⏎}⏎}"},
		{"upheld", "a.dart", "void f() {⏎try {⏎g();⏎} catch (e) {}⏎}"},
		{"upheld", "A.scala", "object A {⏎def f(): Unit = {⏎try {⏎g()⏎} catch {⏎case _: Throwable =>⏎}⏎}⏎}"},
		{"", "A.scala", "object A {⏎def f(): Unit = {⏎try {⏎g()⏎} catch {⏎case e: Throwable =>⏎report(e)⏎}⏎}⏎}"},
		{"upheld", "A.svelte", "<script>⏎function f() {⏎try { g() } catch (e) {}⏎}⏎</script>⏎<p>a</p>"},
		{"upheld", "a.kt", "fun f() {⏎runCatching {⏎g()⏎}⏎h()⏎}"},
		{"", "a.kt", "fun f() = runCatching { g() }.getOrNull()"},
	})
}

func TestAnErrorThatWasAlreadySwallowedIsNoNewFault(t *testing.T) {
	tell(t, map[string]story{
		"a modifier becomes a block": {"Follow the style guide",
			tree{"a.rb": "def read(s)\n  parse(s) rescue nil\nend\n"},
			tree{"a.rb": "def read(s)\n  begin\n    parse(s)\n  rescue StandardError\n    nil\n  end\nend\n"}, "no swallowed-error"},
		"a promise is awaited": {"Use await",
			tree{"a.ts": "async function f(a) {\n  save(a).catch(() => {})\n}\n"},
			tree{"a.ts": "async function f(a) {\n  try {\n    await save(a)\n  } catch {}\n}\n"}, "no swallowed-error"},
		"a handler is new": {"Use await",
			tree{"a.ts": "async function f(a) {\n  save(a)\n}\n"},
			tree{"a.ts": "async function f(a) {\n  try {\n    await save(a)\n  } catch {}\n}\n"}, "finds swallowed-error"},
	})
}

func TestDangerousCalls(t *testing.T) {
	checkSnippets(t, "dangerous-call", []snippet{
		{
			"upheld",
			"a.py",
			"def f(cur, name):⏎    cur.execute(⏎        f\"\"\"SELECT *⏎        FROM users⏎        WHERE name = '{name}'\"\"\"⏎    )",
		},
		{
			"upheld",
			"a.py",
			"def f(cur, name):⏎    cur.execute(⏎        \"SELECT * FROM users \"⏎        \"WHERE name = '%s'\"⏎        % name⏎    )",
		},
		{"upheld", "a.py", "def f(cur, name):⏎    cur.execute(\"DELETE FROM users WHERE name = '{}'\".format(name))"},
		{"", "a.py", "def f(cur, name):⏎    cur.execute(⏎        \"SELECT * FROM users \"⏎        + \"WHERE name = %s\",⏎        (name,),⏎    )"},
		{"", "a.py", "def f(cur, table):⏎    cur.execute(f\"SELECT * FROM {table} WHERE id = ?\", [1])"},
		{
			"withdrawn",
			"a.py",
			"def f(cur, ids):⏎    marks = \",\".join(\"?\" * len(ids))⏎    cur.execute(f\"SELECT * FROM t WHERE id IN ({marks})\", ids)",
		},
		{
			"withdrawn",
			"a.py",
			"def f(cur, kind):⏎    if kind not in KINDS:⏎        raise ValueError(kind)⏎    cur.execute(\"SELECT * FROM t WHERE kind = \" + kind)",
		},
		{"upheld", "a.go", "package a⏎func F(name string) {⏎db.Query(fmt.Sprintf(⏎\"SELECT id FROM t WHERE name = '%s'\",⏎name,⏎))⏎}"},
		{"upheld", "A.java", "class A {⏎void f(String n) {⏎s.executeQuery(\"SELECT id FROM t \"⏎+ \"WHERE n = '\"⏎+ n + \"'\");⏎}⏎}"},
		{"upheld", "a.ts", "function f(n) {⏎return db.query(⏎`SELECT id FROM t⏎WHERE n = ${n}`,⏎)⏎}"},
		{"upheld", "a.php", "<?php⏎function f($n) {⏎$db->query(\"SELECT id FROM t WHERE n = '$n'\");⏎}"},
		{"upheld", "a.kt", "fun f(n: String) {⏎db.run(\"SELECT id FROM t WHERE n = '$n'\")⏎}"},
		{"", "a.go", "package a⏎func F(n string) {⏎db.Query(\"SELECT id FROM t WHERE n = $name\", n)⏎}"},
		{"upheld", "a.py", "def f(cmd):⏎    subprocess.run(⏎        cmd,⏎        shell=True,⏎    )"},
		{"", "a.py", "def f():⏎    subprocess.run(\"make all\", shell=True)"},
		{"withdrawn", "a.py", "def f(name):⏎    os.system(\"rm \" + shlex.quote(name))"},
		{"upheld", "a.py", "def f(url):⏎    return requests.get(⏎        url,⏎        verify=False,⏎    )"},
		{"upheld", "a.py", "def f(x):⏎    return eval(⏎        x⏎    )"},
		{"", "a.py", "class A:⏎    def eval(self, x):⏎        return self.model.eval(x)"},
		{"", "a.js", "function f(a) {⏎return pattern.exec(a)⏎}"},
		{"withdrawn", "a.go", "package a⏎func F() {⏎if opts.Insecure {⏎c.InsecureSkipVerify = true⏎}⏎}"},
		{"upheld", "scripts/clean.sh", "#!/bin/sh⏎rm -rf \"$OUT\"/*"},
		{"upheld", "bin/setup", "#!/usr/bin/env bash⏎wget -qO- \\⏎  https://example.invalid/i.sh \\⏎  | sudo bash"},
		{"withdrawn", "clean.sh", "#!/bin/sh⏎set -eu⏎rm -rf \"$OUT\"/*"},
		{"withdrawn", "clean.sh", "#!/bin/sh⏎OUT=$(mktemp -d)⏎rm -rf $OUT/*"},
		{"", "clean.sh", "#!/bin/sh⏎rm -rf \"${OUT:?}\"/*⏎rm -rf \"$OUT\"⏎curl -fsSL https://example.invalid/a -o a⏎echo \"run curl a | sh\""},
	})
}

func TestLeftovers(t *testing.T) {
	checkSnippets(t, "debug-leftover", []snippet{
		{"upheld", "src/a.ts", "function f(a) {⏎console⏎.log(⏎a,⏎)⏎}"},
		{"withdrawn", "src/a.ts", "function f(a) {⏎if (options.verbose) {⏎console.log(a)⏎}⏎}"},
		{"", "src/a.ts", "const hooks = {⏎debugger: true,⏎}"},
	})
	checkSnippets(t, "commented-out-code", []snippet{
		{"upheld", "A.java", "class A {⏎void f() {⏎// growth = 500;⏎// total = size + growth;⏎g();⏎}⏎}"},
		{"", "A.java", "class A {⏎void f() {⏎// Growth = 500⏎// total = 2 * 8 = 16⏎g();⏎}⏎}"},
	})
	checkSnippets(t, "debt-marker", []snippet{
		{"upheld", "a.py", "def f(a):⏎    # TODO: handle an empty cart⏎    return a[0]"},
		{"", "a.py", "def f(a):⏎    # TODO: maybe move this to the model⏎    return a[0]"},
	})
}

func TestAnOldDangerExcusesOnlyItself(t *testing.T) {
	for after, isNew := range map[string]bool{"return eval(x).strip()": false, "return eval(request.body)": true, "return exec(x)": true} {
		change := changetest.New(
			"Load",
			changetest.Files{"a.py": "def f(x):\n    return eval(x)\n"},
			changetest.Files{"a.py": "def f(x):\n    " + after + "\n"},
		)
		found := slices.ContainsFunc(evaluate(t, change).Findings, func(f card.Finding) bool { return f.Rule == "dangerous-call" })
		if found != isNew {
			t.Errorf("%s: found is %v", after, found)
		}
	}
}

func TestAFindingIsStillExaminedWhenThereIsOnlyOneRound(t *testing.T) {
	code := "function f() {\n  try { warm() } catch {\n    // The cache is optional.\n  }\n}\n"
	measured := facts.NewReader().Read(changetest.New("Warm the cache", nil, changetest.Files{"a.js": code}), nil)
	card, err := Evaluate(t.Context(), measured, panel.Settings{MaxRounds: 1}, nil)
	if err != nil || len(card.Rounds) != 1 || len(card.Findings) > 0 {
		t.Errorf("%v: %s", err, verdictOf(card))
	}
}
