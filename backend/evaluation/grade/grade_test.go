package grade

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"quorum/backend/change/changetest"
	"quorum/backend/evaluation/facts"
)

func productOf(name, before, after string) *Code {
	c := changetest.New("Change it", changetest.Files{name: before}, changetest.Files{name: after})
	return Product(facts.NewReader().Read(c, nil))
}

func points(steps []Step) float64 { return lo.SumBy(steps, func(s Step) float64 { return s.Points }) }

// repeat writes a line several times, with its number for each "#".
func repeat(count int, line string) string {
	return strings.Join(lo.Times(count, func(i int) string { return strings.ReplaceAll(line, "#", fmt.Sprint(i)) }), "")
}

func TestWeightCountsWhatIsHeldAtOnce(t *testing.T) {
	for code, want := range map[string]int{
		`return self.cart.total`:               2,
		`total=price*count+tax`:                7,
		`send(to=a,cc=b,subject=c,body=d)`:     3,
		`config={a:1,b:2,c:3,d:4,e:5}`:         3,
		`rows.filter(a).map(b).sort(c).first`:  4,
		`if(a&&b||c&&!d)`:                      8,
		`x=f(g(a[i+1]*2,h(b-1)),k(c)?d/2:-e)`:  22,
		`f(` + strings.Repeat("(", 5000) + `a`: 2,
	} {
		if got := weigh(code); got != want {
			t.Errorf("%.40s weighs %d, want %d", code, got, want)
		}
	}
}

func TestEachMeasureTellsBetterFromWorse(t *testing.T) {
	inFunction := func(body string) string { return "def settle(order):\n" + body }
	methods := func(count int, field string) string {
		return repeat(count, "    def "+field+"_#(self):\n        return self."+field+" + #\n")
	}
	block := repeat(6, "    total_# = convert(order.field_#)\n")
	for name, c := range map[string]struct {
		measure       func(*Code) []Step
		better, worse string
	}{
		"density": {(*Code).Reading, inFunction("    return order.total\n"),
			inFunction("    return f(order[i + 1] * 2 - g(h(order) % 3)) if order and not k(order[0]) else -order[2] / 4\n")},
		"names": {(*Code).Reading, inFunction("    price = order.price\n    count = order.count\n    rate = order.rate\n    return price\n"),
			"def f(o):\n    p = o.price\n    c = o.count\n    tmp2 = o.rate\n    return p\n"},
		"comments": {(*Code).Reading, inFunction("    # Refunds are settled the next day.\n    wait(order)\n"),
			inFunction("    wait(order)\n")},
		"length":     {(*Code).Lengths, inFunction(repeat(10, "    step(#)\n")), inFunction(repeat(50, "    step(#)\n"))},
		"parameters": {(*Code).Lengths, "def settle(a, b):\n    go()\n", "def settle(a, b, c, d, e, f, g, h):\n    go()\n"},
		"branches": {(*Code).Branching, inFunction(repeat(2, "    if order > #: step(#)\n")),
			inFunction(repeat(12, "    if order > #: step(#)\n"))},
		"nesting": {(*Code).Branching, inFunction("    if a: go()\n    if b: go()\n    if c: go()\n"),
			inFunction("    if a:\n        if b:\n            if c:\n                go()\n")},
		"a script's branches": {(*Code).Branching, repeat(2, "if order > #:\n    step(#)\n"), repeat(12, "if order > #:\n    step(#)\n")},
		"class size":          {(*Code).ClassSizes, "class Shop:\n" + methods(5, "stock"), "class Shop:\n" + methods(90, "stock")},
		"cohesion": {(*Code).ClassDuties, "class Shop:\n" + methods(8, "stock"),
			"class Shop:\n" + methods(4, "stock") + methods(4, "mail")},
		"repetition": {(*Code).Repetition, inFunction(block), inFunction(block) + "def refund(order):\n" + block},
	} {
		better, worse := c.measure(productOf("a.py", "", c.better)), c.measure(productOf("a.py", "", c.worse))
		if points(better) < points(worse)+0.3 {
			t.Errorf("%s: %.1f for the better, and %.1f for the worse", name, points(better), points(worse))
		}
	}
}

func TestAnEditIsNotChargedForTheCodeAroundIt(t *testing.T) {
	tangle := repeat(40, "        if q > # and r[q] < #:\n            tmp1 = f(q[#] * 2 - g(h(r) % 3))\n")
	old := "class Shop:\n    def settle(self, q, r, s, u, v, w, a, b):\n" + tangle
	for name, edited := range map[string]string{
		"a statement added":  old + "        notify(q)\n",
		"a branch added":     old + "        if closed:\n            notify(q)\n",
		"a dense one edited": strings.Replace(old, "q[7] * 2", "q[7] * rate", 1),
		"a parameter added":  strings.Replace(old, "a, b)", "a, b, timeout)", 1),
	} {
		code := productOf("a.py", old, edited)
		for _, step := range slices.Concat(code.Reading(), code.Lengths(), code.Branching(), code.ClassSizes(), code.ClassDuties(),
			code.Repetition()) {
			if step.Points < 0 {
				t.Errorf("%s: %.1f, since %s", name, step.Points, step.Text)
			}
		}
	}
}

func TestAChangeThatWritesNoLogicIsNotGraded(t *testing.T) {
	const old = "import os\nLIMIT = 5\n\ndef greet(name):\n    check(name)\n    return 'Hello ' + name\n"
	for name, after := range map[string]string{
		"a removal":  strings.Replace(old, "    check(name)\n", "", 1),
		"a string":   strings.Replace(old, "Hello", "Welcome", 1),
		"a number":   strings.Replace(old, "5", "10", 1),
		"a constant": old + "RETRIES = 3\n",
		"an import":  "import sys\n" + old,
	} {
		if productOf("a.py", old, after).Gradable() {
			t.Errorf("%s is graded", name)
		}
	}
	if productOf("a.lua", "", repeat(20, "print(#)\n")).Gradable() {
		t.Error("code that cannot be read is graded")
	}
	if !productOf("a.py", old, strings.Replace(old, "check(name)", "check(name.strip())", 1)).Gradable() {
		t.Error("an edit of logic is not graded")
	}
}

func TestShortNamesThatAreCustomaryCostNothing(t *testing.T) {
	for name, source := range map[string]string{
		"a.go": "package a\n\nfunc (s *Server) Handle(w Writer, r *Request) {\n" + repeat(8, "\tstep(w, r, #)\n") + "}\n",
		"a.js": "const double = (v) => v * 2\nfunction area(x, y) {\n  for (let i = 0; i < x; i++) {\n    const n = y * i\n" +
			"    draw(n)\n  }\n}\n",
		"a.py":   "F = TypeVar('F')\n\ndef send(url):\n    r = Request(url)\n" + repeat(8, "    step(r, #)\n"),
		"A.java": "class A {\n  int size(Map<K, V> table, List<T> rows) {\n" + repeat(8, "    step(table, #);\n") + "  }\n}\n",
	} {
		if steps := productOf(name, "", source).nameSteps(); slices.ContainsFunc(steps, func(s Step) bool { return s.Points < 0 }) {
			t.Errorf("%s: %v", name, steps)
		}
	}
}

func TestOnlyTheNamesThatAChangeGivesAreItsOwn(t *testing.T) {
	const old = "def settle(\n    order,\n    tmp1,\n):\n    pay(order)\n"
	names := productOf("a.py", old, strings.Replace(old, "tmp1,\n", "tmp1,\n    currency,\n", 1)).names()
	if len(names) != 1 || names[0].text != "currency" {
		t.Errorf("got %v", lo.Map(names, func(n name, _ int) string { return n.text }))
	}
}

func TestAnEditOfADenseStatementIsNotCalledLight(t *testing.T) {
	const old = "def settle(q, r):\n    return f(q[1] * 2 - g(h(r) % 3)) if q and not r else -q[2] / 4\n"
	steps := productOf("a.py", old, strings.Replace(old, "* 2", "* rate", 1)).Reading()
	if len(steps) != 1 || !strings.HasPrefix(steps[0].Text, "Its edits") {
		t.Errorf("got %v", steps)
	}
}
