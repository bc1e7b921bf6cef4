package secrets

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

const plantedKey = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"

func FuzzMask(f *testing.F) {
	f.Add(`password = "r7Gq2é9wPz4"`, "postgres://app:k3Jd8s@db/main")
	f.Add("mysql -pabcd\\\"\n  7→API_KEY=q8Zr3Lw9Xk2V", `curl -u a:b\tcd --token "x\u0001yz" Cookie: a=b; c=d\`)
	f.Add(`{"secret": "abcdef", "a": "DB_PASS=ab\\\"cd\/e"`, `"}`)
	f.Fuzz(func(t *testing.T, before, after string) {
		if !utf8.ValidString(before) || !utf8.ValidString(after) {
			return // callers decode first
		}
		line := before + " " + plantedKey + " " + after
		masked := MaskLines(line)
		if strings.Contains(masked, " "+plantedKey+" ") || !utf8.ValidString(masked) || strings.Count(masked, "\n") != strings.Count(line, "\n") {
			t.Errorf("masked as %q", masked)
		}
		for _, match := range Find("a.txt", "", before) {
			if secret := before[match.Start:match.End]; strings.Count(Mask(before), secret) >= strings.Count(before, secret) {
				t.Errorf("%q is reported, and not masked", secret)
			}
		}
		for range 2 {
			encoded, _ := json.Marshal(map[string]string{"text": line})
			line = string(encoded)
			if masked := MaskJSON(line); !json.Valid([]byte(masked)) || !utf8.ValidString(masked) || strings.Contains(masked, " "+plantedKey+" ") {
				t.Fatalf("%s is masked as %s", line, masked)
			}
		}
		if raw := before + after; json.Valid([]byte(raw)) && !json.Valid([]byte(MaskJSON(raw))) {
			t.Errorf("%s is masked as %s", raw, MaskJSON(raw))
		}
	})
}
