package attributes_test

import (
	"cmp"
	"math/rand/v2"
	"os/exec"
	"path"
	"quorum/backend/change/attributes"
	"quorum/backend/gittest"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"
)

func TestMain(m *testing.M) { gittest.RunInScratchHome(m) }

func TestAttributesAreThoseOfCheckAttr(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 1))
	pick := func(choices string) string {
		all := strings.Split(choices, "|")
		return all[random.IntN(len(all))]
	}
	const globs = `*|*.go|*.{go,js}|/a.go|a.go|src/*|src/**|**/gen/*.js|src/**/a.go|src/**.js|gen/|gen|[ab].*|[!a].go|[[:upper:]]*|[a-c].js|?.go|` +
		`"my file.go"|"caf\303\251.go"|\[x\].go|!a.go|[]a].go|[a|**|src/*/*.go|# a.go|[attr]made|[attr]theirs|[attr]binary`
	const settings = "gen|-gen|!gen|gen=false|ven|-ven|!ven|made|-made|theirs|binary|-binary|diff|-diff|diff=go|text|b@d"
	var paths []string
	for _, folder := range []string{"", "src/", "src/gen/", "gen/"} {
		for _, name := range []string{"a.go", "b.js", "B.go", "my file.go", "café.go", "[x].go", "x.{go,js}", "].go"} {
			paths = append(paths, folder+name)
		}
	}
	repo, wanted := gittest.New(t), []string{"gen", "ven", "diff"}
	for range 150 {
		texts, files := map[string]string{}, gittest.Files{}
		for _, folder := range []string{"", "", "src", attributes.Own} {
			for range 1 + random.IntN(4) {
				texts[folder] += pick(globs) + pick(" |\t") + pick(settings) + " " + pick(settings) + pick("\n|\r\n")
			}
			files[lo.Ternary(folder == attributes.Own, ".git/info/attributes", path.Join(folder, ".gitattributes"))] = texts[folder]
		}
		repo.Write(files)
		command := exec.CommandContext(
			t.Context(),
			"git",
			slices.Concat([]string{"-C", repo.Dir, "check-attr", "-z"}, wanted, []string{"--"}, paths)...)
		output, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		rules := attributes.New(texts, wanted...)
		for said := range slices.Chunk(strings.Split(strings.TrimSuffix(string(output), "\x00"), "\x00"), 3) {
			if got := cmp.Or(rules.Of(said[0])[said[1]], "unspecified"); got != said[2] {
				t.Fatalf("git says %q, and we say %s, with %q", said, got, texts)
			}
		}
	}
}
