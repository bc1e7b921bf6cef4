package repository

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/config"
)

// Settings returns the user's own settings for the repository, over its team's.
func (r *Repository) Settings(ctx context.Context) (config.RepositorySettings, error) {
	team, err := r.Team()
	if err != nil {
		return config.RepositorySettings{}, err
	}
	own, err := r.OwnSettings(ctx)
	return own.Over(team.Repository), err
}

// OwnSettings leaves out the team's.
func (r *Repository) OwnSettings(ctx context.Context) (config.RepositorySettings, error) {
	record, err := r.registry.Get(ctx, r.ID)
	return record.Settings, err
}

// Set changes one of the user's own settings. Set to what the team has, it follows the team's again.
func (r *Repository) Set(ctx context.Context, key, value string) error {
	team, _ := r.Team() // a broken file is reported wherever it is used, and should not keep this from being set
	return r.registry.Update(ctx, r.ID, func(record *Record) error { return record.Settings.SetOver(team.Repository, key, value) })
}

// Team reads the team's file as it is on disk now, or in HEAD if the repository is bare.
func (r *Repository) Team() (config.Team, error) {
	if r.Git.WorkTree == "" {
		head, err := r.Git.Resolve("HEAD")
		if err != nil {
			return config.Team{}, nil //nolint:nilerr // with no commit there is no file
		}
		return r.TeamAt(head.Hash)
	}
	content, err := r.readTeamFile()
	if err != nil {
		return config.Team{}, err
	}
	return config.ParseTeam(content)
}

// TeamAt reads the team's file as a commit has it. No commit, "", has none.
func (r *Repository) TeamAt(hash string) (config.Team, error) {
	content, err := r.Git.FileAt(hash, config.TeamFile)
	if err != nil {
		return config.Team{}, err
	}
	return config.ParseTeam(content)
}

func (r *Repository) teamPath() string { return filepath.Join(r.Root(), config.TeamFile) }

func (r *Repository) readTeamFile() (string, error) {
	const largest = 1 << 20
	info, err := os.Lstat(r.teamPath())
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	// A link in a stranger's repository could lead anywhere.
	if err == nil && !info.Mode().IsRegular() {
		return "", fault.New(fault.Invalid, "%s must be a plain file, and not a link or a folder", config.TeamFile)
	}
	data, err := files.ReadUpTo(r.teamPath(), largest)
	return text.Decode(data), err
}

// WriteTeamFile puts the settings in force, and some mutes, into the team's file. It returns what to tell the user.
func (r *Repository) WriteTeamFile(ctx context.Context, mutes []config.Mute) (string, error) {
	if r.Git.WorkTree == "" {
		return "", fault.New(fault.Invalid, "%s is a bare repository, so it has no folder to write %s into", r.Root(), config.TeamFile)
	}
	settings, err := r.Settings(ctx)
	if err != nil {
		return "", err
	}
	content, err := r.readTeamFile()
	if err != nil {
		return "", err
	}
	written, err := config.WriteTeam(content, settings, mutes)
	if err != nil {
		return "", err
	}
	return "Wrote " + text.Code(r.teamPath()) + ". Commit it, and it holds for the team and in CI.", files.Write(r.teamPath(), written)
}
