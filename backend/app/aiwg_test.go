package app_test

import (
	"path/filepath"
	"strings"
	"testing"

	"quorum/backend/base/files"
	"quorum/backend/documents"
)

func TestAnImportedRecordIsCompletedOrNamed(t *testing.T) {
	s, folder := newApp(t), t.TempDir()
	const record = `{"artifactPath": "a.md", "timestamp": "2026-03-23T00:00:00Z", `
	check(t, files.Write(filepath.Join(folder, "metrics/tokens/records.json"), []byte(`[`+
		record+`"tokens": {"totalTokens": 1600, "nonBlankLines": 10, "tokensPerLine": null}},`+
		record+`"tokens": {"totalTokens": 1600, "tokensPerLine": 160}},`+
		record+`"tokens": {"nonBlankLines": 10}}]`)))
	check(
		t,
		files.Write(
			filepath.Join(folder, "metrics/feedback/records.json"),
			[]byte(`{"records": [`+record+`"scoreBefore": 0, "scoreAfter": 100},`+record+`"scoreBefore": 62.5, "scoreAfter": 780}]}`),
		),
	)
	result := must(s.AIWG.Import(t.Context(), folder))
	if result.Records != 2 || len(result.Problems) != 2 || !strings.Contains(result.Problems[0], "no. 2 and no. 3") ||
		!strings.Contains(result.Problems[1], "(no. 2)") {
		t.Errorf("%+v", result)
	}
	if r := must(s.Records.TokenReport(t.Context(), documents.RecordQuery{})).Records[0]; r.Tokens.PerLine != 160 || r.Status != "red" {
		t.Errorf("%+v", r)
	}
	check(t, files.Write(filepath.Join(folder, "metrics/feedback/records.json"), []byte(`{"feedback": []}`)))
	if problems := must(s.AIWG.Import(t.Context(), folder)).Problems; !strings.Contains(problems[1], `no list under "records"`) {
		t.Error(problems)
	}
}
