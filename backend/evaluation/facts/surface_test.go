package facts

import (
	"fmt"
	"slices"
	"testing"

	"quorum/backend/change/changetest"
)

// Breaks are tested where they are shown, in the tables of closeread.
func TestWhatAChangeAddsToTheSurface(t *testing.T) {
	library := changetest.Files{"package.json": `{"main": "dist/index.js"}`, "src/index.ts": "export * from './text'\n"}
	for name, c := range map[string]struct {
		before, added changetest.Files
		want          []string
	}{
		"Go": {nil, changetest.Files{"a.go": "package a\n\nconst Max = 1\n\ntype Client struct{}\n\nfunc Dial() {}\n\nfunc dial() {}\n"},
			[]string{"type Client", "function Dial", "constant Max"}},
		"a program": {nil, changetest.Files{"main.go": "package main\n\nfunc Run() {\n\tflag.Bool(\"force\", false, \"\")\n" +
			"\tmux.HandleFunc(\"GET /a\", a)\n}\n"},
			[]string{"flag --force", "route GET /a"}},
		"a library's entry point": {library, changetest.Files{"src/text.ts": "export function pad() {}\n", "src/own.ts": "export function trim() {}\n"},
			[]string{"function pad"}},
		"__all__": {nil, changetest.Files{"shop/a.py": "__all__ = ['pad']\ndef pad():\n    pass\ndef trim():\n    pass\n"},
			[]string{"function pad"}},
		"a schema": {changetest.Files{"a.proto": "message A {\n}\n"}, changetest.Files{"a.proto": "message A {\n  string id = 1;\n}\n"},
			[]string{"field A.id"}},
	} {
		var got []string
		for _, s := range NewReader().Read(changetest.New("Add", c.before, c.before.With(c.added)), nil).PublicSurface() {
			got = append(got, fmt.Sprint(s.Kind, " ", s.Name))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
