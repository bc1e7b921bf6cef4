package config

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/samber/lo"

	"quorum/backend/evaluation/facts"
	"quorum/backend/evaluation/rules"
)

// RepositorySettings are the choices for one repository: a user's, which are stored with its cards, or its team's.
type RepositorySettings struct {
	DisabledRules []string    `json:"disabledRules,omitempty"`
	Globs         facts.Globs `json:"globs,omitempty"`
	// Pinned files and the Note go into every prompt to a model.
	Pinned []string `json:"pinned,omitempty"`
	Note   string   `json:"note,omitempty"`
	// IntegrationBranch is the one whose commits add up to trends and profiles. "" means origin/HEAD, or else HEAD.
	IntegrationBranch string `json:"integrationBranch,omitempty"`
	// Emptied are the keys that the user has set to nothing, where the team's file has something.
	Emptied []string `json:"emptied,omitempty"`
}

// Has reports whether the key is set here, and so goes over the team's.
func (s RepositorySettings) Has(key string) bool {
	return s.value(key) != "" || slices.Contains(s.Emptied, key)
}

func (s RepositorySettings) value(key string) string {
	entry, _ := lo.Find(RepositoryKeys.Entries(s), func(entry Entry) bool { return entry.Key == key })
	return entry.String()
}

// Over takes from the team's settings each key that is not set here.
func (s RepositorySettings) Over(team RepositorySettings) RepositorySettings {
	s.Globs = maps.Clone(s.Globs)
	for _, entry := range RepositoryKeys.Entries(team) {
		if entry.String() != "" && !s.Has(entry.Key) {
			_ = RepositoryKeys.Set(&s, entry.Key, entry.String()) // it was checked when it was read
		}
	}
	return s
}

// SetOver sets a key, unless that only repeats the team's value: then the key follows the team's from now on.
func (s *RepositorySettings) SetOver(team RepositorySettings, key, value string) error {
	if err := RepositoryKeys.Set(s, key, value); err != nil {
		return err
	}
	s.Emptied = lo.Without(s.Emptied, key)
	if s.value(key) == team.value(key) {
		return RepositoryKeys.Set(s, key, "")
	}
	if s.value(key) == "" {
		s.Emptied = append(s.Emptied, key)
	}
	return nil
}

// RepositoryPrefix starts the name of each of RepositoryKeys.
const RepositoryPrefix = "repository."

// RepositoryKeys are the names under which RepositorySettings are read and written.
var RepositoryKeys = Table[RepositorySettings]{
	choicesKey(RepositoryPrefix+"disabledRules", func(s *RepositorySettings) *[]string { return &s.DisabledRules }, rules.IDs(), "a rule"),
	listKey(RepositoryPrefix+"pinnedFiles",
		func(s *RepositorySettings) []string { return s.Pinned },
		func(s *RepositorySettings, paths []string) { s.Pinned = paths },
		fs.ValidPath, "is not a path inside the repository, with forward slashes"),
	stringKey(RepositoryPrefix+"note", func(s *RepositorySettings) *string { return &s.Note }, nil),
	stringKey(RepositoryPrefix+"integrationBranch", func(s *RepositorySettings) *string { return &s.IntegrationBranch }, nil),
	globKey(facts.Source), globKey(facts.Test), globKey(facts.Docs),
	globKey(facts.Config), globKey(facts.Generated), globKey(facts.Vendored),
}

func globKey(kind facts.Kind) Key[RepositorySettings] {
	return listKey(RepositoryPrefix+"files."+string(kind),
		func(s *RepositorySettings) []string { return s.Globs[kind] },
		func(s *RepositorySettings, globs []string) {
			if s.Globs == nil {
				s.Globs = facts.Globs{}
			}
			s.Globs[kind] = globs
			if len(globs) == 0 {
				delete(s.Globs, kind)
			}
		},
		doublestar.ValidatePattern, "is not a valid glob")
}
