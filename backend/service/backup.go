package service

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/natefinch/atomic"

	"quorum/backend/fault"
	"quorum/backend/store"
	"quorum/backend/text"
)

// placeOf says where a backup's file belongs, or gives "" for a name that Quorum does not know.
func (e Environment) placeOf(name string) string {
	switch folder, file := path.Split(name); {
	case name == "config.json":
		return string(e.Paths.Settings)
	case folder == "patterns/" && filepath.IsLocal(file) && filepath.Base(file) == file:
		return filepath.Join(e.Paths.Patterns, file)
	}
	return ""
}

// Backup writes the database, the settings and the user's patterns into one private file, and returns a sentence on that. API keys are left out.
func (s *Service) Backup(ctx context.Context, destination string) (string, error) {
	destination, err := filepath.Abs(destination)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(destination); err == nil {
		if live, _ := os.Stat(s.Paths.Database); !info.Mode().IsRegular() || os.SameFile(info, live) {
			return "", fault.New(fault.Usage, "a backup cannot take the place of %s", destination)
		}
	}
	names, files := []string{"config.json"}, map[string][]byte{}
	patterns, _ := os.ReadDir(s.Paths.Patterns) // most have no such folder
	for _, entry := range patterns {
		if !entry.IsDir() {
			names = append(names, "patterns/"+entry.Name())
		}
	}
	for _, name := range names {
		if content, err := os.ReadFile(s.placeOf(name)); err == nil {
			files[name] = content
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	if err := s.store.Backup(ctx, destination, files); err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err // the draft's name would only confuse
		}
		return "", fault.New(fault.Unavailable, "cannot write the backup %s: %w", destination, err)
	}
	return "Saved " + text.Code(destination) + ". It holds your private notes too, but no API key.", nil
}

// BackupName suggests a name for a new one.
func (e Environment) BackupName() string {
	return "quorum-" + e.Now().Format("2006-01-02-150405") + ".backup"
}

// StageRestore puts back a backup's settings at once, and its database when that is next opened by one process alone.
// It needs no database to be open, since a damaged one cannot be. Whatever it replaces is kept.
func (e Environment) StageRestore(ctx context.Context, backup string) error {
	backup, err := filepath.Abs(backup)
	if err != nil {
		return err
	} else if isGone(backup) {
		return fault.New(fault.NotFound, "there is no file %s", backup)
	}
	files, err := store.StageRestore(ctx, backup, e.Paths.Database)
	if err != nil {
		return fault.New(fault.Invalid, "cannot restore %s: %w", backup, err)
	}
	for name, content := range files {
		place := e.placeOf(name)
		present, unread := os.ReadFile(place)
		if place == "" || unread == nil && bytes.Equal(present, content) {
			continue
		}
		if err = os.MkdirAll(filepath.Dir(place), 0o700); err == nil && unread == nil {
			err = atomic.WriteFile(place+".before-"+e.Now().Format("20060102-150405"), bytes.NewReader(present))
		}
		if err == nil {
			err = atomic.WriteFile(place, bytes.NewReader(content))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Restore is StageRestore, carried through.
func (e Environment) Restore(ctx context.Context, backup string) error {
	if store.InUse(e.Paths.Database) {
		return fault.New(fault.Unavailable, "another Quorum has the database open; close its window, or let its command end, and try again")
	} else if err := e.StageRestore(ctx, backup); err != nil {
		return err
	}
	s, err := New(ctx, e)
	if err != nil {
		return err
	}
	return s.Close()
}
