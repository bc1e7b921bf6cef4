package config_test

import (
	"reflect"
	"strings"
	"testing"

	"quorum/backend/config"
	"quorum/backend/evaluation/facts"
)

func TestATeamsFileReadsAlikeHoweverItIsTyped(t *testing.T) {
	want := config.Team{
		Repository: config.RepositorySettings{DisabledRules: []string{"debt-marker", "secret"}, Globs: facts.Globs{facts.Generated: {"*.{a,b}"}}},
		Check:      config.Conditions{FailOn: []string{"close-read", "major"}, FailUnder: 5},
		Mutes:      []config.Mute{{Folder: "old", Rule: "long-function"}},
	}
	for _, content := range []string{
		"repository:\n  disabledRules: [secret, debt-marker]\n  files:\n    generated: ['*.{a,b}']\ncheck:\n  failOn: [major, close-read]\n  failUnder: 5\nmute:\n  old: [long-function]\n",
		"# Ours\r\n---\r\nRepository:\r\n  disabled-rules:\r\n    - Secret\r\n    - debt-marker\r\n\r\n  files.generated: '*.{a,b}'\r\n  note:\r\ncheck: {fail_on: 'major, close-read', fail-under: '5.0'}\r\nmute:\r\n  old/**: long-function",
	} {
		if got, err := config.ParseTeam(content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, %v", content, got, err)
		}
	}
}

func TestAnErrorInATeamsFileNamesItsLineAndTheNearestName(t *testing.T) {
	for content, want := range map[string]string{ //nolint:gosec // the word secret is a rule's name
		"repository:\n  disabledRules:\n    - debt-marker\n    - long-funktion": "line 4: repository.disabledRules has \"long-funktion\", which is not a rule; the nearest is long-function",
		"repositry:\n  note: hello":                 "line 1: there is no key \"repositry\"; the nearest is repository",
		"\nllm:\n  baseUrl: http://example.com":     "line 2: llm is each user's own setting",
		"mute:\n  old/: [dept-marker]":              "line 2: mute has \"dept-marker\"",
		"check:\n  failUnder: 50":                   "line 2: check.failUnder must be a number from 0 to 10",
		"check:\n  failOn: major\n  fail-on: minor": "line 3: check.fail-on is given twice",
		"check:\n\tfailOn: major":                   "line 2: ",
		"- secret":                                  "line 1: there should be keys here",
	} {
		if _, err := config.ParseTeam(content); err == nil || !strings.Contains(err.Error(), ".quorum.yaml, "+want) {
			t.Errorf("%q gives %v", content, err)
		}
	}
}

func TestWritingATeamsFileKeepsWhatItHad(t *testing.T) {
	settings := config.RepositorySettings{DisabledRules: []string{"secret"}, Note: "Be: kind\nand brief"}
	for _, before := range []string{"", "# Ours\n", "# Ours\n\ncheck:\n  failUnder: 5 # Ours\nrepository:\nmute:\n  old: [secret]\n"} {
		written, err := config.WriteTeam(before, settings, []config.Mute{{Folder: "old", Rule: "debt-marker"}})
		if err != nil {
			t.Fatal(err)
		}
		then, _ := config.ParseTeam(before)
		now, err := config.ParseTeam(string(written))
		if err != nil || !reflect.DeepEqual(now.Repository, settings) || now.Check.FailUnder != then.Check.FailUnder ||
			len(now.Mutes) != len(then.Mutes)+1 || strings.Count(string(written), "# Ours") != strings.Count(before, "# Ours") {
			t.Errorf("%q becomes %q: %v", before, written, err)
		}
	}
}
