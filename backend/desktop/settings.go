package desktop

import (
	"fmt"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/base/text"
	"quorum/backend/card"
	"quorum/backend/config"
	"quorum/backend/evaluation/rules"
	"quorum/backend/render"

	"github.com/samber/lo"
)

// SettingsPage is all that the settings screen shows.
type SettingsPage struct {
	// Values has the repository's keys too when one is open.
	Values map[string]string `json:"values"`
	// Origins says, for each of the repository's keys that is set, where its value is from.
	Origins map[string]string `json:"origins"`
	// Team words what only the team's file sets. TeamProblem says why that file cannot be read.
	Team         []string `json:"team"`
	TeamProblem  string   `json:"teamProblem"`
	Rules        []Rule   `json:"rules"`
	SettingsFile string   `json:"settingsFile"`
	Database     string   `json:"database"`
	// Size words the database's.
	Size string `json:"size"`
}

// Rule describes a built-in rule.
type Rule struct {
	ID       string `json:"id"`
	Reviewer string `json:"reviewer"`
	Reason   string `json:"reason"`
}

// Settings reads the user's settings and the open repository's.
func (s *Session) Settings() (SettingsPage, error) {
	a, err := s.App()
	if err != nil {
		return SettingsPage{}, err
	}
	paths := s.Paths
	page := SettingsPage{
		Values:       map[string]string{},
		Origins:      map[string]string{},
		Team:         []string{},
		SettingsFile: string(paths.Settings),
		Database:     paths.Database,
	}
	settings, err := paths.Settings.Load()
	if err != nil {
		return page, err
	}
	total, free, err := a.DB.Size(s.ctx)
	if err != nil {
		return page, err
	}
	const worthNaming = 1 << 20
	page.Size = render.Bytes(total)
	if free >= worthNaming {
		page.Size += ", including " + render.Bytes(free) + " that deleted data left for reuse"
	}
	entries := config.Keys.Entries(settings)
	if workspace, err := s.Workspace(); err == nil {
		own, err := workspace.Repo.OwnSettings(s.ctx)
		if err != nil {
			return page, err
		}
		team, err := workspace.Repo.Team()
		if err != nil {
			team, page.TeamProblem = config.Team{}, err.Error()
		}
		page.Origins, page.Team = origins(own, team.Repository), describeTeam(team)
		entries = append(entries, config.RepositoryKeys.Entries(own.Over(team.Repository))...)
	}
	for _, entry := range entries {
		page.Values[entry.Key] = entry.String()
	}
	for _, rule := range rules.All {
		page.Rules = append(page.Rules, Rule{rule.ID, rule.Reviewer.Name(), rule.Reason})
	}
	return page, nil
}

func origins(own, team config.RepositorySettings) map[string]string {
	origins := map[string]string{}
	for _, key := range config.RepositoryKeys.Names() {
		switch {
		case own.Has(key) && team.Has(key):
			origins[key] = "yours, over " + config.TeamFile
		case own.Has(key):
			origins[key] = "yours"
		case team.Has(key):
			origins[key] = "from " + config.TeamFile
		}
	}
	return origins
}

func describeTeam(team config.Team) []string {
	sentences := []string{"The gate fails on: " + strings.Join(lo.Union([]string{string(card.Critical)}, team.Check.FailOn), ", ") + "."}
	if team.Check.FailUnder > 0 {
		sentences = append(sentences, fmt.Sprintf("It also fails under a score of %v.", team.Check.FailUnder))
	}
	for _, mute := range team.Mutes {
		sentences = append(sentences, text.Code(mute.Rule)+" is muted under "+text.Code(mute.Folder)+".")
	}
	return sentences
}

// Set changes a setting. The background job notices, and makes again the cards that it bears on.
// It refuses if the setting is no longer as it was seen, since another window or a command has changed it.
func (s *Session) Set(key, seen, value string) error {
	page, err := s.Settings()
	if err != nil {
		return err
	}
	if now, known := page.Values[key]; known && now != seen && now != value {
		return fault.New(fault.Conflict, "this was changed elsewhere, to %q; enter yours again to replace that", now)
	}
	watcher, err := s.Watcher()
	if err != nil {
		return err
	}
	if strings.HasPrefix(key, "embeddings.") || strings.HasPrefix(key, "transcripts.") {
		defer watcher.Restart(s.ctx, false)
	}
	if !strings.HasPrefix(key, config.RepositoryPrefix) {
		return s.Paths.Settings.Set(key, value)
	}
	workspace, err := s.Workspace()
	if err != nil {
		return err
	}
	return workspace.Repo.Set(s.ctx, key, value)
}
