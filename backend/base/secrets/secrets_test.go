package secrets

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

// made makes up a value, so that no scanner takes this file for a leak.
func made(seed uint64, alphabet string, length int) string {
	random := rand.New(rand.NewPCG(seed, uint64(length)))
	value := make([]byte, length)
	for i := range value {
		value[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(value)
}

func base62(length int) string { return made(1, alphanumerics, length) }
func hex(length int) string    { return made(1, "0123456789abcdef", length) }

// checkFound puts a secret in the place of "§", in a text of one or two lines. It must be found whole, and masked both as text and in JSON.
func checkFound(t *testing.T, layout, secret string) Match {
	t.Helper()
	text := strings.Replace(layout, "§", secret, 1)
	previous, line := splitLast(text)
	found := Find("app.conf", previous, line)
	if len(found) != 1 || !strings.HasSuffix(line[found[0].Start:found[0].End], secret) {
		t.Errorf("in %q: found %+v", text, found)
		return Match{}
	}
	encoded, _ := json.Marshal(map[string]string{"text": text})
	for _, masked := range []string{MaskLines(text), MaskJSON(string(encoded))} {
		if strings.Contains(masked, secret[len(secret)-6:]) {
			t.Errorf("masked as %s", masked)
		}
	}
	return found[0]
}

func splitLast(text string) (previous, line string) {
	at := strings.LastIndexByte(text, '\n')
	return text[:max(0, at)], text[at+1:]
}

func TestProvidersKeysAreKnownWhereverTheyStand(t *testing.T) {
	for secret, kind := range map[string]string{
		"AKIA" + "Q7W2E9R4T6Y1U3P8":                          "an AWS access key",
		"ghp_" + base62(36):                                  "a GitHub personal access token",
		"gho_" + base62(36):                                  "a GitHub OAuth token",
		"glpat-" + base62(26):                                "a GitLab personal access token",
		"sk-ant-" + "api03-" + base62(93) + "AA":             "an Anthropic API key",
		"sk_live_" + base62(24):                              "a Stripe access token",
		"AIza" + base62(35):                                  "a Google API key",
		"SG." + base62(22) + "." + base62(43):                "a SendGrid API token",
		"npm_" + base62(36):                                  "an npm access token",
		"hf_" + made(1, alphanumerics[:52], 34):              "a Hugging Face access token",
		"dop_v1_" + hex(64):                                  "a DigitalOcean personal access token",
		"shpat_" + hex(32):                                   "a Shopify access token",
		"xoxb-" + "294817365021-4917263850172-" + base62(24): "a Slack bot token",
		"pypi-" + "AgEIcHlwaS5vcmc" + base62(70):             "a PyPI upload token",
		"abc8Q~" + base62(34):                                "an Azure AD client secret",
		"GOCSPX-" + base62(28):                               "a Google OAuth client secret",
		"7391846205:AA" + base62(33):                         "a Telegram bot token",
		"https://hooks.slack" + ".com/services/T04K8R2QZ/B05M3X7WD/" + base62(24): "a Slack webhook URL",
	} {
		for _, layout := range []string{"§", `x = "§"`, "\t§ # prod", "<a>§</a>", "connect(§, 1)", "https://shop.io/?k=§&b=1"} {
			if match := checkFound(t, layout, secret); !match.Certain || match.Kind != kind {
				t.Errorf("%s in %s: %+v", kind, layout, match)
			}
		}
	}
}

func TestValuesAreKnownByTheirNameInAnySyntax(t *testing.T) {
	for _, layout := range []string{
		`password = "§"  # prod`, `const dbPassword: string = '§';`, `const API_KEY: &'static str = "§";`, `var apiToken string = "§"`,
		`char secret[] = "§";`, `public string ClientSecret { get; set; } = "§";`, `'db_pass' => '§',`, `config["SECRET_KEY"] = b"§"`,
		"token := `§`", `SECRET_KEY_BASE=§`, `export PGPASSWORD=§ # live`, `spring.datasource.password=§`, `  client-secret: §`,
		`{"user": "app", "authToken": "§"}`, `ENV API_KEY §`, `ENV A=1 API_KEY=§`, `ARG NPM_TOKEN="§"`, `      - MYSQL_ROOT_PASSWORD=§`,
		`<password>§</password>`, `<add key="ApiKey" value="§" />`, `<string name="api_key">§</string>`, `<db user="a" password="§"/>`,
		"<key>APIKey</key>\n\t<string>§</string>", "- name: DB_PASSWORD\n  value: §", "\"name\": \"API_TOKEN\",\n\"value\": \"§\"",
		"const apiKey =\n  '§';", "PASSWORD = (  # prod\n    \"§\"", "secret: >-\n  §", "String token\n    = \"§\";", "password = \\\n  '§'",
		`os.getenv("DB_PASSWORD", "§")`, `process.env.JWT_SECRET || "§"`, `PASSWORD=${DB_PASSWORD:-§}`, `define('AUTH_KEY', '§');`,
		`source.setPassword("§");`, `#define WIFI_PASSWORD "§"`, `storePassword "§"`, `deploy --token § --fast`,
		`https://shop.io/get?apikey=§&amp;lang=en`, `https://shop.io/map?z=1&key=§`, `postgres://app:§@db/main`, `redis://:§@cache:6379`,
		`app:§@tcp(db:3306)/shop`, `Server=db;User Id=sa;Password=§;`, `Server=db;Uid=sa;Pwd=§`, `AccountName=shop;AccountKey=§;`,
		`headers = {"Authorization": "Bearer §"}`, `curl -u deploy:§ https://shop.io`, `mysql -u root -p§ shop`, `//registry.shop.io/:_authToken=§`,
	} {
		if match := checkFound(t, layout, base62(24)); match.Certain {
			t.Errorf("%s is more than a guess", layout)
		}
	}
	checkFound(t, `password: "§"`, "Winter"+"2031!")
	checkFound(t, `API_TOKEN=§`, hex(32))
	checkFound(t, `aws_secret_access_key = §`, base62(20)+"/"+base62(19))
	checkFound(t, `DATADOG_KEY=§`, hex(40))
}

func TestWhatOnlyLooksLikeASecretIsNotFound(t *testing.T) {
	const id = "29ccd257-68b1-427f-ae5f-6524b7cb6f20"
	for _, text := range []string{
		// placeholders and providers' examples
		`token = "your-token-here-123"`, `aws_key = "AKIA` + `IOSFODNN7EXAMPLE"`, `dsn = "postgres://user:password@localhost/db"`,
		`key = "ghp_` + strings.Repeat("x", 36) + `"`, `key = "ghp_` + `1234567890abcdefghijklmnopqrstuvwxyz"`, `api_key = "sk_test_` + base62(24) + `"`,
		`password: Y2hhbmdlbWU=`, `password: admin123`, `secret = "0123456789abcdef"`, `FAKE_TOKEN = "` + base62(24) + `"`, `glpat-` + `put-the-real-value-in-here1`,
		// references
		`password = os.environ["DB_PASSWORD"]`, `password: ${{ secrets.PASSWORD_2 }}`, `password: "${DB_PASSWORD_V2}"`, `password = "%DB_PASS1%"`,
		`secret: arn:aws:secretsmanager:eu-west-1:4821:secret:db-Xk29Lq`, `private_key: /etc/ssl/k8s/tls2.key`, `getSecret("` + base62(12) + `")`,
		// digests, ids and public keys
		`password_hash = "` + hex(64) + `"`, `password: "$2a$10$` + base62(53) + `"`, `"integrity": "sha512-` + base62(86) + `=="`,
		`cache_key = "` + base62(24) + `"`, `key: ` + hex(40), `token = "` + id + `"`, `key: ` + id, `client_id = "` + base62(24) + `"`,
		`publicKey = "` + base62(44) + `"`, `api_key = "pk_live_` + base62(24) + `"`, `NEXT_PUBLIC_API_KEY=` + base62(24), `token_id: ` + base62(24),
		`uses: sourcegraph/scan@` + hex(40), `DISCORD_CLIENT_ID=739184620519283746`, `token = "0x` + hex(40) + `"`, `password: ENC[AES256_GCM,data:` + base62(20),
		// names, words and translations
		`const tokenHeader = "Authorization"`, `TOKEN = "oauth2_refresh_v2"`, `"password": "Contraseña1"`, `"password": "Passwort (min. 8 Zeichen)"`,
		`"password": "パスワード8文字以上"`, `"js-tokens": "4.0.0-beta.12"`, `apiKey = "base64UrlEncodedValue"`, `return s.handleOAuth2CallbackPage(w)`,
		`monkey = "` + base62(24) + `"`, "password:\n  minLength: 12345678", "API_KEY=\nBUILD=" + base62(24), "# the token\n\"" + base62(24) + `"`,
	} {
		previous, line := splitLast(text)
		if found := Find("app.conf", previous, line); len(found) > 0 {
			t.Errorf("%q: found %+v", text, found)
		}
	}
}

func TestCodeIsNotMasked(t *testing.T) {
	const code = `token = parseToken(base64Decode(raw))
key := "user.profile.v2"
if s.handleOAuth2CallbackPage(w) { return errors.ERR_NOT_FOUND }
commit 3f786850e387550fdab836ed7e6dc881de23001b adds password resets
"author": "Ada2000Lovelace", "tokenizer": "cl100k_base"`
	if masked := MaskLines(code); masked != code {
		t.Error(masked)
	}
}

func TestGitleaksConditionsHold(t *testing.T) {
	key := "ghp_" + base62(36)
	if len(Find("src/a.js", "", key)) != 1 ||
		len(Find("node_modules/a/a.js", "", key))+len(Find("@octokit/auth-token/README.md", "", key)) > 0 {
		t.Error("a key is reported unless its path is on an allowlist")
	}
	if found := Find("a.js", "", "AIza"+"SyAnLA7NfeLquW1tJFpx_eQCxoX-oo6YyIs"); len(found) > 0 {
		t.Error("a key from the provider's manual is reported")
	}
	if line := "SONAR_TOKEN=" + hex(40); Mask(line) != "SONAR_TOKEN="+Masked {
		t.Errorf("the secret group is not what is masked: %s", Mask(line))
	}
}

func TestNearlyAllGeneratedValuesAreTakenForSuch(t *testing.T) {
	for _, alphabet := range []string{alphanumerics, alphanumerics + "+/", alphanumerics + "-_", "0123456789abcdef", alphanumerics[26:]} {
		missed := 0
		for seed := range uint64(1000) {
			if len(Find("a.env", "", "API_KEY="+made(seed, alphabet, 32))) == 0 {
				missed++
			}
		}
		if missed > 20 {
			t.Errorf("of 1,000 values of %s, %d are missed", alphabet, missed)
		}
	}
}

func TestPrivateKeysNeedTheirHeaderAndMaterial(t *testing.T) {
	const header = "-----BEGIN RSA " + "PRIVATE KEY-----"
	material := base62(64)
	for text, want := range map[string]bool{
		header + "\n" + material: true, header + "\nProc-Type: 4,ENCRYPTED\n\n" + material: true, `"` + header + `\n" +` + "\n\t\"" + material + `\n" +`: true,
		header + "\n...": false, "-----BEGIN PUBLIC KEY-----\n" + material: false, header + "\n-----BEGIN CERTIFICATE-----\n" + material: false,
	} {
		lines := strings.Split(text, "\n")
		if _, _, found := InPrivateKey(lines, len(lines)-1); found != want || strings.Contains(MaskLines(text), material[:10]) {
			t.Errorf("%q: found %v, masked as %q", text, found, MaskLines(text))
		}
	}
	if match := checkFound(t, `{"private_key": "`+header+`\n§"}`, material); match.Kind != PrivateKey {
		t.Errorf("found %+v", match)
	}
}

func BenchmarkFind(b *testing.B) {
	lines := []string{
		"\tif err := client.Do(ctx, request); err != nil {", `	const key = "user.profile"`, "\t\treturn errors.ERR_NOT_FOUND",
		"// Parse reads the next token, and fails at the end of the input.", `import { Base64Encoder } from "../encoding/base64"`,
	}
	b.SetBytes(int64(len(strings.Join(lines, ""))))
	for b.Loop() {
		for _, line := range lines {
			Find("a.go", lines[0], line)
		}
	}
}
