package llm_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"quorum/backend/llm"
)

// Whatever a model writes first, the object that it ends with is the one that is read.
func FuzzDecodeJSON(f *testing.F) {
	f.Add("Here it is:\n```json\n", "Uses {braces} and \"quotes\"")
	f.Add(`<think>A draft: {"summary": "draft"}</think>`, "final")
	f.Add(`{"summary": "cut off`, "final")
	f.Add(strings.Repeat("if (a) { b(); }\n", 300), "after much quoted code")
	f.Add("<think>Hm.</think>", "The code strips </think> tags.")
	f.Add("", "The code strips </think> tags.")
	f.Fuzz(func(t *testing.T, before, summary string) {
		var got struct{ Details, Summary string }
		if llm.DecodeJSON(before, "summary", &got) == nil && !strings.Contains(before, "{") {
			t.Error("an object was found where there is none")
		}
		if !utf8.ValidString(summary) || strings.Contains(before, "<think>") && !strings.Contains(before, "</think>") {
			return
		}
		var object strings.Builder
		encoder := json.NewEncoder(&object)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(map[string]string{"details": summary, "summary": summary}); err != nil {
			t.Fatal(err)
		}
		if err := llm.DecodeJSON(before+"\n"+object.String()+"```\nDone.", "summary", &got); err != nil || got.Summary != summary {
			t.Errorf("read %q (%v)", got.Summary, err)
		}
	})
}
