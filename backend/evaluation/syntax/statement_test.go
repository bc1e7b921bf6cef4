package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// outline writes statements on one line, with each body between ‹ and ›.
func outline(first *Statement) string {
	var parts []string
	for s := first; s != nil; s = s.Next() {
		part := s.Text
		if body := s.Body(); len(body) > 0 {
			part += " ‹" + outline(body[0]) + "›"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " · ")
}

func TestStatementsReadTheSameInAnyLayout(t *testing.T) {
	for _, c := range []struct {
		name, want string
		layouts    []string
	}{
		{"a.go", `func B(m int)error ‹if err:=f(m,"a b");err!=nil ‹return nil› · else ‹x++› · defer func(){}() ‹g()› · return T{a:1}›`, []string{
			"func B(m int) error {\n\tif err := f(m, \"a b\"); err != nil {\n\t\treturn nil\n\t} else {\n\t\tx++\n\t}\n" +
				"\tdefer func() { g() }()\n\treturn T{a: 1}\n}\n",
			"func B(\n\tm int,\n) error {\n\tif err := f( // why\n m,\n \"a b\",\n);\n err != nil { return nil } else { x++ }\n" +
				"\tdefer func() {\n g()\n}()\n\treturn T{\n a: 1,\n}\n}\n",
		}},
		{"a.py", `@route("/") · def f(a,b) ‹try ‹run("x"+a)› · except E as e ‹pass› · return{a:1}›`, []string{
			"@route(\"/\")\ndef f(a, b):\n    try:\n        run(\"x\" + a)\n    except E as e:\n        pass\n    return {a: 1}\n",
			"@route(\n  \"/\"\n)\ndef f(\n  a,\n  b,\n):\n  try: run(\n\"x\"\n + a\n)\n  except E \\\n as e: pass\n  return {\n a: 1,\n}\n",
		}},
		{"a.ts", `const a={b:1} · load(a).then(x=>{},5) ‹if(x) ‹go()› · else ‹stop()›› · try ‹f()› · catch(e)`, []string{
			"const a = { b: 1 }\nload(a).then(x => { if (x) go(); else stop() }, 5)\ntry { f() } catch (e) {}\n",
			"const a = {\n b: 1,\n};\nload(a)\n .then(x => {\n if (x) {\n go();\n }\n else {\n stop();\n }\n }, 5);\ntry\n{\n f();\n}\n" +
				"catch (e)\n{\n}\n",
		}},
		{"A.java", `class A ‹@Test(a=1) · void f() ‹int[]x={1,2} · switch(a) ‹case 1: · return›››`, []string{
			"class A {\n@Test(a = 1) void f() {\nint[] x = {1, 2};\nswitch (a) { case 1: return; }\n}\n}\n",
			"class A\n{\n@Test(\na = 1)\nvoid\nf()\n{\nint[] x =\n{1,\n2};\nswitch (a)\n{\ncase 1:\nreturn;\n}\n}\n}\n",
		}},
		{"a.rs", `fn f() ‹match g() ‹Ok(v)=>keep(v) · Err(_)=>› · P{a:1}›`, []string{
			"fn f() { match g() { Ok(v) => keep(v), Err(_) => {} } P { a: 1 } }\n",
			"fn f() {\n match g() {\n Ok(v) =>\n keep(v),\n Err(_) => {\n }\n }\n P {\n a: 1,\n }\n}\n",
		}},
		{"a.rb", `def f(a) ‹return if a · a.each do|b| ‹g(b,1)›› · rescue E ‹nil›`, []string{
			"def f(a)\n  return if a\n  a.each do |b|\n    g(b, 1)\n  end\nrescue E\n  nil\nend\n",
			"def f(\n a\n)\n  return if a\n  a\n .each do |b|\n    g(b,\n 1)\n  end\nrescue E; nil; end\n",
		}},
	} {
		for _, layout := range c.layouts {
			if got := outline(analyze(c.name, layout).Statement(0)); got != c.want {
				t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
			}
		}
	}
}

func TestStatementsAreNeitherSwallowedNorCut(t *testing.T) {
	for _, c := range []struct{ file, code, want string }{
		{"a.ts", "const r = make<\nA\n>(a\n- b)\nconst q = a\n- b\nas C\nx = `a\nb`.trim()", "const r=make<A>(a-b) · const q=a-b as C · " +
			"x=`a\nb`.trim()"},
		{"a.ts", "out: for await (x of y) { do { a() } while (b)\nc() }", "out: · for await(x of y) ‹do ‹a()› · while(b) · c()›"},
		{"a.tsx", "return <a>Don't {xs.map(x => { return <b/> })}</a>\nf()", "return<a>Don't{xs.map(x=>{})}</a> ‹return<b/>› · f()"},
		{"a.go", "loop:\nfor i := 0; ; {\nselect {\ncase x := <-c:\nbreak loop\n}\n}", "loop: · for i:=0;; ‹select ‹case x:=<-c: · break loop››"},
		{"a.rs", "struct A { a: u8 }\nimpl A { fn f() { let Some(x) = y else { return }; } }", "struct A{a:u8} · impl A ‹fn f() ‹let " +
			"Some(x)=y else ‹return›››"},
		{"a.rs", "match x { A => f::<A, B>(), B => { g() } (1, 2) => h() }", "match x ‹A=>f::<A,B>() · B=> ‹g()› · (1,2)=>h()›"},
		{"a.cs", "int N { get; } = 1;\nvar c = new C { A = new B() { D = 2 } };", "int N{}=1 ‹get› · var c=new C{A=new B(){D=2}}"},
		{"a.cs", "var k = x switch { 1 => a, _ => b };", "var k=x switch ‹1=>a · _=>b›"},
		{"a.cpp", "class A {\npublic:\nint a{1};\n};", "class A ‹public: · int a{1}›"},
		{"A.java", "switch (a) { case 1 -> x = b ? c : d; default -> { go(); } }", "switch(a) ‹case 1-> · x=b?c:d · default-> · { ‹go()››"},
		{"a.kt", "if (a) b() else c()\nval y = if (a)\n1\nelse\n2", "if(a) ‹b()› · else ‹c()› · val y=if(a)1 else 2"},
		{"a.kt", "xs.forEach { x ->\nif (x) go()\n}\nwhen (a) {\nis B ->\nb()\nelse -> c()\n}", "xs.forEach ‹x-> · if(x) ‹go()›› " +
			"· when(a) ‹is B->b() · else->c()›"},
		{"a.swift", "guard let a = b,\nc\nelse { return }\nenum E { case a(Int)\nvar b: Int { 1 } }", "guard let a=b,c else ‹return› " +
			"· enum E ‹case a(Int) · var b:Int ‹1››"},
		{"a.swift", "#if os(iOS)\n#expect(a)\n#endif", "#expect(a)"},
		{"a.scala", "import a.{b, c}\ndef f =\n  if a then\n    b\n  c match\n    case 1 => d", "import a.{b,c} · def f= ‹if a then " +
			"‹b› · c match ‹case 1=> · d››"},
		{"a.dart", "f((x) async { await g(); }, m: {1: 2});", "f((x)async{},m:{1:2}) ‹await g()›"},
		{"a.py", "match: int = 1\nx = \"\"\"a\nb\"\"\".strip()\nf = lambda a: a", "match:int=1 · x=\"\"\"a\nb\"\"\".strip() · f=lambda a:a"},
		{"a.rb", "xs.each { |x|\nif x then a else b end\n}\nf(g do\nc\nd\nend)\nh = { a: 1 }", "xs.each{|x|} ‹if x ‹a› · else " +
			"‹b›› · f(g do end) ‹c · d› · h={a:1}"},
		{"a.rb", "run(<<~SQL)\nselect\nSQL\nf", "run(<<~SQL)select\nSQL · f"},
		{"a.php", "<?php\n$a = 1; ?>\n<p>it's</p>\n<?php b();", "$a=1 · b()"},
		{"a.sh", "curl -k  \\\n \"$U\" |\n sh && done=1\nls | while read a; do rm $a; done", `curl -k "$U" | sh && done=1 · ls |` +
			` while read a ‹rm $a›`},
		{"a.sh", "if a; then b\nelif c || { d; } \\\n; then e; fi\nf", "if a ‹b› · elif c || { d; } ‹e› · f"},
		{"a.ts", "class A<\nB = {},\n> {\non(): () => void { go() }\n}", "class A<B={},> ‹on():()=>void ‹go()››"},
		{"a.sh", "case $1 in\na|b) go ;;\nesac\nf() { a || { b; }; }", "case $1 in ‹a|b) · go› · f() ‹a || { ‹b››"},
	} {
		if got := outline(analyze(c.file, c.code).Statement(0)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.file, got, c.want)
		}
	}
}

func TestCallsHaveTheirArguments(t *testing.T) {
	statement := analyze("a.ts", "if (db.cursor(1)\n  .run<T>('a, (b' + name, [1, 2])) {}\n").Statement(0)
	var got []string
	for _, call := range statement.Calls() {
		got = append(
			got,
			fmt.Sprint(call.Callee, " ", call.Name, " ", len(call.Arguments), " ", call.Arguments[0].Text, " ", call.Arguments[0].Strings()),
		)
	}
	want := []string{"db.cursor cursor 1 1 []", "db.cursor().run run 2 'a, (b'+name ['a, (b']"}
	if !slices.Equal(got, want) || statement.Operand().Code != `db.cursor(1).run<T>(""+name,[1,2])` {
		t.Errorf("calls %q, condition %q", got, statement.Operand().Code)
	}
}

func checkStatements(t *testing.T, f *File) {
	line := 0
	for i := range f.spans {
		s := f.Statement(i)
		if s.Line < line || s.LastLine < s.Line || s.EndLine() < s.Line || s.EndLine() >= len(f.Lines) || s.Size() < 0 {
			t.Fatalf("%s: statement %d is %+v in %q", f.Language.Name, i, f.spans[i], f.Text)
		}
		line = s.Line
		s.Operand().Calls()
		s.Strings()
		s.Previous()
		s.Comments()
		s.Function()
	}
}
