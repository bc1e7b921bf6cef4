package overview

import (
	"strings"
	"testing"

	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/facts"
)

// measure edits one file. "⏎" is a line's end.
func measure(path, before, after string) *facts.Change {
	version := func(content string) changetest.Files {
		if content == "" {
			return changetest.Files{}
		}
		return changetest.Files{path: strings.ReplaceAll(content, "⏎", "\n") + "\n"}
	}
	return facts.NewReader().Read(changetest.New("Change it", version(before), version(after)), nil)
}

func TestTheOverviewOpensWithWhatChanged(t *testing.T) {
	for _, c := range []struct{ path, before, after, want string }{
		{"a.py", "def f(x):⏎    if x >= 1:⏎        return 1", "def f(x):⏎    if x > 1:⏎        return 1", "`f` tests `x > 1` where it tested `x >= 1`."},
		{"a.py", "def f(x):⏎    return g(x)", "def f(x):⏎    if (⏎        not x⏎    ):⏎        raise " +
			"ValueError(x)⏎    return g(x)", "`f` now raises `ValueError` when `not x`."},
		{"a.ts", "function f(u) {⏎if (u.role !== 'admin') return false⏎return g(u)⏎}", "function f(u) {⏎return g(u)⏎}", "`f` no longer returns `false` when `u.role !== 'admin'`."},
		{"a.go", "package a⏎func f() {⏎load(a)⏎}", "package a⏎func f() {⏎load(a, limit)⏎}", "`f` now also passes `limit`."},
		{"a.go", "package a⏎func f() {⏎load()⏎}", "package a⏎func f() {⏎load()⏎}⏎func Flush() {⏎save()⏎}", "It adds `Flush` to the public surface."},
		{"a.py", "TIMEOUT = 5", "TIMEOUT = 30", "`a.py` sets `TIMEOUT` to `30` in place of `5`."},
		{"a.go", "package a⏎const (⏎files = 20 << 20⏎packs = 28 << 20⏎)", "package a⏎const (⏎files = 10 << 20⏎packs = 16 << 20⏎)", "In `a.go`, `files` goes from"},
		{"a.ts", "interface A {⏎identifier: string⏎size: number⏎updatedAt: Date⏎}", "interface A {⏎identifier: number⏎size: bigint⏎updatedAt: Date⏎}", "`a.ts` changes `A`."},
		{"a.go", "package a⏎var x = 1", "package a⏎var x = 1⏎type note struct {⏎file string⏎line int⏎}", "`a.go` gains `type note struct { file string; line int }`."},
		{"a.py", "def f(n):⏎    cnt = n⏎    return cnt", "def f(n):⏎    count = n⏎    return count", "It renames `cnt` to `count`"},
		{"go.mod", "require example.com/b/v2 v2.0.0", "require example.com/b/v2 v2.1.0", "In `go.mod`, `example.com/b/v2` goes from " +
			"`v2.0.0` to `v2.1.0`."},
		{"README.md", "# Shop⏎Add thhe item.", "# Shop⏎Add the item.", "In `README.md`, `thhe` becomes `the`."},
		{"README.md", "# Shop⏎Text.", "# Shop⏎Text.⏎## Install⏎Run it.", "`README.md` adds the section `Install`."},
	} {
		if got := Of(measure(c.path, c.before, c.after)).Details; !strings.HasPrefix(got, c.want) {
			t.Errorf("\n got %s\nwant %s", got, c.want)
		}
	}
}

func TestAConditionThatOnlyMovedIsNotSaidToBeGone(t *testing.T) {
	const guard = "    if user.role != 'admin':⏎        raise Denied()⏎"
	got := Of(measure("a.py", "def f(user):⏎"+guard+"    pay()", "def f(user):⏎    require(user)⏎    pay()⏎⏎def require(user):⏎"+guard))
	if strings.Contains(got.Details, "no longer") {
		t.Error(got.Details)
	}
}

func TestAnOverviewNeverQuotesASecret(t *testing.T) {
	const old, now = "Pq81mz7RtB4y", "Zk39xw2LcN8v"
	for path, form := range map[string]string{
		"a.py": `password = "%"`, "b.py": `def f():⏎    login(⏎        password=⏎        "%",⏎    )`, "a.yml": "password: %", "a.md": `password = "%"`,
	} {
		overview := Of(measure(path, strings.Replace(form, "%", old, 1), strings.Replace(form, "%", now, 1)))
		if said := overview.Details + strings.Join(overview.KeyChanges, ""); strings.Contains(said, old[:6]) || strings.Contains(said, now[:6]) {
			t.Errorf("%s: %s", path, said)
		}
	}
}

func TestAChangeIsLabelledForWhatItIs(t *testing.T) {
	for _, c := range []struct{ want, path, before, after string }{
		{"imports only", "a.py", "import os⏎def f():⏎    return 1", "import sys⏎def f():⏎    return 1"},
		{"imports only", "index.ts", "export * from './a'", "export * from './a'⏎export { b } from './b'"},
		{"imports only", "a.js", "const a = require('a')⏎const b = require('b')", "const a = require('a')"},
		{"imports only", "lib.rs", "mod a;", "mod a;⏎pub use a::B;"},
		{"version bump", "shop/__init__.py", `__version__ = "1.2.0"`, `__version__ = "1.3.0"`},
		{"version bump", "package.json", "{⏎\"version\": \"1.2.0\"⏎}", "{⏎\"version\": \"1.3.0\"⏎}"},
		{"dependency update", "requirements.txt", "flask==2.0.1", "flask==3.0.0"},
		{"dependency update", "yarn.lock", "a@1", "a@2"},
		{"wording only", "a.py", "def f():⏎    fail('Could not find thhe file')", "def f():⏎    fail('Could not find the file')"},
		{"rename only", "a.go", "package a⏎func get() {⏎load()⏎}⏎func b() {⏎get()⏎}", "package a⏎func fetch() {⏎load()⏎}⏎func b() {⏎fetch()⏎}"},
		{"formatting only", "a.go", "package a⏎func b() {⏎get(a, b)⏎}", "package a⏎func b() {⏎get(⏎a,⏎b,⏎)⏎}"},
		{"comments only", "a.go", "package a", "// Package a is small.⏎package a"},
		{"docs only", "README.md", "a", "b"},
		{"CI only", ".github/workflows/ci.yml", "on: push", "on: [push, pull_request]"},
		{"removal only", "a.py", "def f():⏎    return 1⏎def g():⏎    return 2", "def f():⏎    return 1"},
		{"markup and styles", "a.css", "a { color: red }", "a { color: blue }"},
	} {
		if got := Label(measure(c.path, c.before, c.after)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.after, got, c.want)
		}
	}
}

func TestASmallChangeOfBehaviourIsNoChore(t *testing.T) {
	for _, c := range [][3]string{
		{"a.py", "def f(a, b):⏎    return a - a", "def f(a, b):⏎    return a - b"},
		{"a.py", "def f(a):⏎    return min(a)", "def f(a):⏎    return max(a)"},
		{"a.py", "def f(a):⏎    x = g(strict=True)⏎    return x", "def f(a):⏎    x = g(strict=False)⏎    return x"},
		{"a.py", "def f(c):⏎    c.run('select name from users')", "def f(c):⏎    c.run('select name from admins')"},
		{"a.py", "def f(c):⏎    c.open('r')", "def f(c):⏎    c.open('w')"},
		{"a.go", "package a⏎func f() {⏎unlock(door)⏎write(file)⏎}", "package a⏎func f() {⏎write(file)⏎unlock(door)⏎}"},
		{"a.py", "def f(a):⏎    if a:⏎        g()⏎        h()", "def f(a):⏎    if a:⏎        g()⏎    h()"},
		{"a.py", "import os", "import os⏎for name in os.listdir():⏎    os.remove(name)"},
	} {
		measured := measure(c[0], c[1], c[2])
		if measured.Routine() != "" || !measured.HasLogic() {
			t.Errorf("%s is taken for %q", c[2], Label(measured))
		}
	}
}
