package people

import (
	"cmp"
	"context"
	"strings"

	"quorum/backend/base/fault"
	"quorum/backend/metrics/digest"
	"quorum/backend/store"
)

// TeamKeyPrefix and a team's name make the key that its plans are stored under.
const TeamKeyPrefix = "team:"

// Teams lists them by name.
func (s Store) Teams(ctx context.Context) ([]Team, error) {
	return store.All(ctx, s.DB.Reader, store.ScanJSON[Team], "SELECT team FROM teams ORDER BY name")
}

// Team finds a saved team. With no name, it is the one that has everyone and all paths.
func (s Store) Team(ctx context.Context, name string) (Team, error) {
	teams, err := s.Teams(ctx)
	names := []string{}
	for _, team := range teams {
		names = append(names, team.Name)
		if strings.EqualFold(team.Name, name) {
			return team, err
		}
	}
	if name != "" && err == nil {
		err = fault.New(fault.NotFound, "there is no team %q; the teams are: %s", name, cmp.Or(strings.Join(names, ", "), "none"))
	}
	return Team{}, err
}

// SaveTeam puts a team in the place of the one with the old name, which is "" for a new team.
func (s Store) SaveTeam(ctx context.Context, oldName string, team Team) error {
	paths, err := digest.ParsePaths(team.Paths...)
	team = Team{Name: strings.TrimSpace(team.Name), Members: append([]string{}, team.Members...), Paths: append([]string{}, paths...)}
	switch {
	case err != nil:
		return err
	case team.Name == "" || team.Name == "*":
		return fault.New(fault.Usage, "give the team a name")
	case len(team.Members)+len(team.Paths) == 0:
		return fault.New(fault.Usage, "give the team some members, some paths, or both")
	}
	return s.replaceTeam(ctx, oldName, team)
}

// replaceTeam puts a team in the place of the one with the old name, which may be "".
func (s Store) replaceTeam(ctx context.Context, oldName string, team Team) error {
	return s.DB.Write(ctx, func(tx *store.Tx) {
		if tx.Exec("DELETE FROM teams WHERE name = ?", oldName) > 0 {
			tx.Exec("UPDATE plans SET person = ? WHERE person = ? COLLATE NOCASE", TeamKeyPrefix+team.Name, TeamKeyPrefix+oldName)
		}
		if tx.Exec("INSERT OR IGNORE INTO teams VALUES (?, ?)", team.Name, store.JSON(team)) == 0 {
			tx.Fail(fault.New(fault.Invalid, "there is already a team called %q", team.Name))
		}
	})
}

// DeleteTeam forgets a team.
func (s Store) DeleteTeam(ctx context.Context, name string) error {
	if _, err := s.Team(ctx, name); err != nil {
		return err
	}
	return s.DB.Exec(ctx, "DELETE FROM teams WHERE name = ?", name)
}
