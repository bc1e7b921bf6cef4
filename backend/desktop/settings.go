package desktop

import (
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/config"
	"quorum/backend/evaluation/rules"
	"quorum/backend/render"
)

// SettingsPage is all that the settings screen shows.
type SettingsPage struct {
	// Values has the repository's keys too when one is open.
	Values       map[string]string `json:"values"`
	Rules        []Rule            `json:"rules"`
	SettingsFile string            `json:"settingsFile"`
	Database     string            `json:"database"`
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
	page := SettingsPage{Values: map[string]string{}, SettingsFile: string(paths.Settings), Database: paths.Database}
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
		own, err := workspace.Repo.Settings(s.ctx)
		if err != nil {
			return page, err
		}
		entries = append(entries, config.RepositoryKeys.Entries(own)...)
	}
	for _, entry := range entries {
		page.Values[entry.Key] = entry.String()
	}
	for _, rule := range rules.All {
		page.Rules = append(page.Rules, Rule{rule.ID, rule.Reviewer.Name(), rule.Reason})
	}
	return page, nil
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
