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
			"func B(m int) error {\n\tif err := f(m, \"a b\"); err != nil {\n\t\treturn nil\n\t} else {\n\t\tx++\n\t}\n\tdefer func() { g() }()\n\treturn T{a: 1}\n}\n",
			"func B(\n\tm int,\n) error {\n\tif err := f( // why\n m,\n \"a b\",\n);\n err != nil { return nil } else { x++ }\n\tdefer func() {\n g()\n}()\n\treturn T{\n a: 1,\n}\n}\n",
		}},
		{"a.py", `@route("/") · def f(a,b) ‹try ‹run("x"+a)› · except E as e ‹pass› · return{a:1}›`, []string{
			"@route(\"/\")\ndef f(a, b):\n    try:\n        run(\"x\" + a)\n    except E as e:\n        pass\n    return {a: 1}\n",
			"@route(\n  \"/\"\n)\ndef f(\n  a,\n  b,\n):\n  try: run(\n\"x\"\n + a\n)\n  except E \\\n as e: pass\n  return {\n a: 1,\n}\n",
		}},
		{"a.ts", `const a={b:1} · load(a).then(x=>{},5) ‹if(x) ‹go()› · else ‹stop()›› · try ‹f()› · catch(e)`, []string{
			"const a = { b: 1 }\nload(a).then(x => { if (x) go(); else stop() }, 5)\ntry { f() } catch (e) {}\n",
			"const a = {\n b: 1,\n};\nload(a)\n .then(x => {\n if (x) {\n go();\n }\n else {\n stop();\n }\n }, 5);\ntry\n{\n f();\n}\ncatch (e)\n{\n}\n",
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

func TestCallsHaveTheirArguments(t *testing.T) {
	statement := analyze("a.ts", "if (db.cursor(1)\n  .run<T>('a, (b' + name, [1, 2])) {}\n").Statement(0)
	var got []string
	for _, call := range statement.Calls() {
		got = append(got, fmt.Sprint(call.Callee, " ", call.Name, " ", len(call.Arguments), " ", call.Arguments[0].Text, " ", call.Arguments[0].Strings()))
	}
	want := []string{"db.cursor cursor 1 1 []", "db.cursor().run run 2 'a, (b'+name ['a, (b']"}
	if !slices.Equal(got, want) || statement.Operand().Code != `db.cursor(1).run<T>(""+name,[1,2])` {
		t.Errorf("calls %q, condition %q", got, statement.Operand().Code)
	}
}

func checkStatements(t *testing.T, f *File) {
	line := 0
	for i := range f.StatementCount() {
		s := f.Statement(i)
		if s.Line < line || s.LastLine < s.Line || s.EndLine() < s.Line || s.EndLine() >= len(f.Lines) || s.Size() < 0 {
			t.Fatalf("%s: statement %d is %+v in %q", f.Language.Name, i, f.spans[i], f.Text)
		}
		line = s.Line
		s.Operand().Calls()
		s.Strings()
		s.Previous()
		s.Comments()
	}
}
