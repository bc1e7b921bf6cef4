package secrets

import (
	"strings"
	"testing"
)

// The keys are made up, and are split so that scanners do not take this file for a leak.
func TestSecretsAreFoundAndMasked(t *testing.T) {
	for _, c := range []struct{ before, secret, after string }{
		{`id = "`, "AKIA" + "Q7W2E9R4T6Y1U3P8", `"`},
		{`Authorization: `, "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8", ``},
		{`key := "`, "sk-ant-" + "api03-Zx81Qw7Lm2Np4Rt6Vy9Bc3Df", `"`},
		{`const dbPassword: string = '`, "r7Gq2" + "Lx9wPz4", `';`},
		{`API_TOKEN=`, "9f8e7d6c" + "5b4a3f2e1d", ``},
		{`url = "postgres://app:`, "k3Jd8s" + "Lq0Zp", `@db/main"`},
	} {
		line := c.before + c.secret + c.after
		if len(Find(line)) == 0 {
			t.Errorf("nothing found in %q", line)
		}
		if got := Mask(line); got != c.before+"••••••••"+c.after {
			t.Errorf("Mask(%q) = %q", line, got)
		}
	}
}

func TestMentionsAndExamplesAreNotSecrets(t *testing.T) {
	for _, line := range []string{
		`password = os.environ["DB_PASSWORD"]`,
		`token = "your-token-here-123"`,
		`aws_key = "AKIA` + `IOSFODNN7EXAMPLE"`,
		`password: ${{ secrets.PASSWORD }}`,
		`const tokenHeader = "Authorization"`,
		`dsn = "postgres://user:password@localhost/db"`,
	} {
		if found := Find(line); len(found) > 0 {
			t.Errorf("%q: found %v", line, found)
		}
	}
}

func TestPrivateKeysNeedTheirMaterial(t *testing.T) {
	header := "-----BEGIN RSA " + "PRIVATE KEY-----"
	material := "MIIEowIBAAKCAQEAx7Qn3Zp9Lk2Vb8Rt5Yw1Hs6Jd4Fg0Mc+Ue/Ta7Xi3No9Pq2W"
	if !OpensPrivateKey(header, material) || OpensPrivateKey(header, "...") {
		t.Error("a header is a key only when material follows")
	}
	if got := MaskLines(header + "\n" + material); strings.Contains(got, material[:10]) {
		t.Errorf("the material shows: %q", got)
	}
}
