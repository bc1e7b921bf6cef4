package scanner

import (
	"testing"

	"quorum/backend/change"
	"quorum/backend/gittest"
)

func TestMailmapAgreesWithGit(t *testing.T) {
	repo := gittest.New(t)
	repo.Commit("Map", gittest.Files{".mailmap": "# people\nTest One <one@example.com>\n<one@example.com> <OLD@example.com>\n" +
		"Test Two <two@example.com> Shared <team@example.com> # note\nTest Three <three@example.com> <3@example.com>\n" +
		"Test Uno <old@example.com>\nC# Team <cs@example.com>\n#Gone <team@example.com>\n"})
	for _, dir := range []string{repo.Dir, repo.Clone("--bare").Dir} {
		mailmap := open(t, dir).Mailmap()
		for _, p := range []change.Person{
			{Name: "x", Email: "one@example.com"}, {Name: "x", Email: "old@example.com"}, {Name: "shared", Email: "team@example.com"},
			{Name: "Else", Email: "team@example.com"}, {Name: "x", Email: "3@example.com"}, {Name: "x", Email: "cs@example.com"},
		} {
			got := mailmap.Apply(p)
			if want := repo.Git("check-mailmap", p.Name+" <"+p.Email+">"); got.Name+" <"+got.Email+">" != want {
				t.Errorf("%v = %v, want %s", p, got, want)
			}
		}
	}
}
