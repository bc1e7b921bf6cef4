package syntax

import (
	"strings"
	"testing"
)

func TestFunctionsHaveTheNamesThatAReaderWouldLookFor(t *testing.T) {
	for _, c := range []struct{ file, code, want string }{
		{"a.ts", "class Ed { private onKey = batched((e) => {}); private h: Handler<A, B> = async (e) => {} }", "Ed.onKey, Ed.h"},
		{"a.ts", "export const Row = React.memo(forwardRef<A, B>(\n(p, ref) => {\nconst save = useCallback(() => {}, [])\n}))", "Row public, save"},
		{"a.ts", "export const store = create((set) => ({}))", "store"},
		{"a.ts", "const F: FC<{\na: (b: B) => C\n}> = ({ a }) => {}", "F"},
		{"a.tsx", "function App() { return <a onClick={() => go()} /> }", "App, App.onClick"},
		{"a.js", "function f() { const n = xs.map(x => x); const t = setTimeout(() => {}); g(a ? b : () => 1) }", "f, f (closure), f (closure), f (closure)"},
		{"a.js", "exports.load = function () {}\nA.prototype.run = function () {}\nwindow.onload = () => {}", "load public, A.run public, window.onload"},
		{"a.js", "module.exports = function () {}\nexport default async () => {}", "module.exports, default export"},
		{"a.js", "const api = { get: (id) => 1, 'put-it': function () {}, 'a.b'(x) {} }", "api.get, api.put-it, a.b"},
		{"a.js", "router.get('/cart', auth, (req) => {})\napp\n.get('/a', c => 1)\n.put('/b', c => 2)", "router.get('/cart'), app.get('/a'), app.put('/b')"},
		{"a.js", "beforeAll(() => {})\nconst rows = items.map(x => x)\n;(() => {})()", "beforeAll callback, rows (closure), (anonymous)"},
		{"a.js", "test.describe.serial('g', () => { it.each([1])('n', () => {}); it.only(name, () => {}) })", "test('g'), it('n') test, it(name) test"},
		{"a.js", "Deno.test('d', () => {})\ntest.beforeEach(() => {})", "Deno.test('d') test, test.beforeEach callback"},
		{"a.go", "var root = &cobra.Command{RunE: func() {}}\nvar Hook Handler = func() {}", "root.RunE, Hook public"},
		{"a.go", "func cmd() { c := C{RunE: func() {}}; err := retry(func() {}); t.Run(\"a\", func(t *T) {}) }", `cmd, cmd.RunE, cmd (closure), t.Run("a")`},
		{"a.go", "var _ = Describe(\"a\", func() { It(\"b\", func() {}) })", `Describe("a"), It("b") test`},
		{"a.kt", "class A {\nval n: Int?\nget() { return 1 }\nval click = { go() }\ninit { f() }\n}", "A.n.get, A.click, A.init"},
		{"a.kt", "class T : FunSpec({\ncontext(\"c\") {\ntest(\"a\") { f() }\n}\n\"b\" { g() }\n})", `context("c"), test("a") test, "b" test`},
		{"a.kts", "dependencies {\nimplementation(\"a\") { exclude() }\n}", ""},
		{"a.swift", "struct V {\nvar body: some View { a }\nstatic func == (a: V, b: V) -> Bool { true }\n}\n" +
			"protocol P { var a: Int { get set } }", "V.body, V.=="},
		{"a.cs", "class A { int N { get; set; } int M { get { return 1; } } int L => 2; }", "A.M.get, A.L"},
		{"a.scala", "class S {\n\"A\" should \"add\" in { f() }\ntest(\"x\") { g() }\nget(\"/a\")(auth { h() })\n}", `"A" should "add" test, test("x") test, get("/a")`},
		{"a.dart", "void main() { testWidgets('a', (t) async {}); blocTest<A, B>('b', act: (b) => 1); }", "main, testWidgets('a') test, blocTest('b') test, act"},
		{"a.rs", "#[rstest]\n#[case(1)]\nfn a() {}\n#[test_case(1)]\nfn b() {}\n#[tokio::test] async fn c() {}\n" +
			"#[cfg(test)]\nfn d() {}", "a test, b test, c test, d"},
		{"a.rs", "clitest!(flags, |dir| { go() });\nrun!(a, b);", "clitest!(flags) test"},
		{"a.rb", "get '/a' do\nend\ndescribe A do\nit { is_expected.to be }\nend", "get '/a', it { is_expected.to be } test"},
		{"a.php", "<?php\nRoute::get('/a', function () {});\nit('adds', function () {});", "Route::get('/a'), it('adds') test"},
		{"a.php", "<?php class T {\nfunction testA($row) {}\n/** @test */\nfunction b() {}\nprivate function testC($a) {}\n}", "T.testA public test, T.b public test, T.testC"},
		{"a.dart", "extension on File { bool get isDart => true; }", "File.isDart"},
		{"a.py", "@overload\ndef f(a: int): ...\ndef f(a):\n    return a\n", "f public, f public"},
	} {
		f := analyze(c.file, c.code)
		var got []string
		for i, fn := range f.Functions {
			name := f.FullName(i)
			if fn.Public {
				name += " public"
			}
			if fn.Test {
				name += " test"
			}
			got = append(got, name)
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.code, strings.Join(got, ", "), c.want)
		}
	}
}

func TestAStatementBelongsToTheSameFunctionInAnyLayout(t *testing.T) {
	for _, code := range []string{
		"function f() { if (xs.some(x => { return x })) go() }",
		"function\nf() {\nif (\nxs.some(\nx => {\nreturn x\n})\n)\ngo()\n}",
	} {
		f := analyze("a.js", code)
		var got []string
		for s := range f.StatementsIn(0, len(f.Lines)) {
			got = append(got, f.FullName(s.Function()))
		}
		if want := "f, f, f (closure), f"; strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q", code, got)
		}
	}
}
