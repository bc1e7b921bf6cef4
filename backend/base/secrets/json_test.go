package secrets

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestJSONIsMaskedAndStaysValid(t *testing.T) {
	random := "q8Zr3Lw9Xk2Vb7Nm4Tc6Yh1Pd5Fs0GjA"
	for _, c := range []struct{ before, secret, after string }{
		{"use ", "ghp_" + random + "u7Ew", " now"},
		{"a\n     7→API_KEY=", random[:12], "\nb"},
		{`{"password": "`, random[:10], `"}`},
		{"run --token=", random[:16], " --fast"},
		{"Authorization: Bearer ", random[:18], ""},
		{"login --password ", "letters", " --fast"},
		{`password="`, "two words", `"`},
		{"DB_PASS=", "0001", " \x01"},
		{"redis://:", "p@ssing", "@localhost"},
		{"curl -u bob:", "hunter", " localhost"},
		{"Authorization: Basic ", random[:12], ""},
		{"postgres://shop:", random[:9], "@db/shop"},
		{"-----BEGIN PRIVATE" + " KEY-----\n", random + "/+eRuIoHn" + strings.ToLower(random[9:]), "\n"},
		{"key.pem\n  8→" + random + "/+eRuIoHn" + strings.ToLower(random[9:]) + "\n  9→", "Zk3q+7Lw", "==\n"},
	} {
		for _, depth := range []int{1, 2} {
			encoded := []byte(c.before + c.secret + c.after)
			for range depth {
				encoded, _ = json.Marshal(map[string]string{"text": string(encoded)})
			}
			if masked := MaskJSON(string(encoded)); !json.Valid([]byte(masked)) ||
				strings.Contains(strings.ReplaceAll(masked, `\u0001`, ""), c.secret) {
				t.Errorf("at depth %d: %s", depth, masked)
			}
		}
	}
	if masked := MaskJSON(`{"apiKey":"` + random + `"}`); strings.Contains(masked, random) {
		t.Error(masked)
	}
	const plain = `{"uuid":"29ccd257-68b1-427f-ae5f-6524b7cb6f20","input_tokens":123456,"text":"The token: it expired.\nSee ` +
		`/usr/share/doc/some/long/path/that/goes/on/and/on"}`
	if masked := MaskJSON(plain); masked != plain {
		t.Error(masked)
	}
}

func manyTokens(count int) string {
	var row strings.Builder
	for i := range count {
		fmt.Fprintf(&row, `{"token":"q8Zr3Lw9Xk%d"},`, i)
	}
	encoded, _ := json.Marshal(map[string]string{"text": row.String()})
	return string(encoded)
}

func TestEachOfManyValuesIsMaskedWholeThoughOneStartsAnother(t *testing.T) {
	if got := strings.Count(MaskJSON(manyTokens(200)), `\"`+Masked+`\"`); got != 200 {
		t.Errorf("%d are masked", got)
	}
}

func BenchmarkLongRows(b *testing.B) {
	repeated := func(text string) string { return `"` + strings.Repeat(text, 1<<18) + `"` }
	for name, line := range map[string]string{"tokens": manyTokens(100_000), "addresses": repeated("a@b "), "one word of names": repeated("token=")} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(line)))
			for b.Loop() {
				MaskJSON(line)
			}
		})
	}
}

func TestASecretIsMaskedWhateverEscapesLieBesideOrWithinIt(t *testing.T) {
	token := "ghp_" + "Zx81kQp3LmN7vB2cR9tY4wE6uI0oA5sDfGhJ"
	for _, value := range []string{
		`\u201c` + token + `\u201d`, `\u001b[1m` + token, `\u0067` + token[1:], token[:9] + `\u0051` + token[10:],
		`{\"b\":\"\\u201c` + token + `\"}`, `password\u003d` + token[10:], `\u0067` + token[1:] + `\\nmore`,
	} {
		masked := MaskJSON(`{"text":"said ` + value + ` twice"}`)
		if strings.Contains(masked, token[12:]) || !json.Valid([]byte(masked)) || !strings.Contains(masked, "twice") {
			t.Errorf("%s became %s", value, masked)
		}
	}
}
