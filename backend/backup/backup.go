// Package backup saves the database, the settings and the user's patterns in one file, and puts them back.
package backup

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/natefinch/atomic"

	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/config"
	"quorum/backend/store"
)

// placeOf says where a backup's file belongs, or gives "" for a name that Quorum does not know.
func placeOf(env config.Environment, name string) string {
	switch folder, file := path.Split(name); {
	case name == "config.json":
		return string(env.Paths.Settings)
	case folder == "patterns/" && filepath.IsLocal(file) && filepath.Base(file) == file:
		return filepath.Join(env.Paths.Patterns, file)
	}
	return ""
}

// Save writes the database, the settings and the user's patterns into one private file, and returns a sentence on that. API keys are left out.
func Save(ctx context.Context, env config.Environment, db *store.DB, destination string) (string, error) {
	destination, err := filepath.Abs(destination)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(destination); err == nil {
		if live, _ := os.Stat(env.Paths.Database); !info.Mode().IsRegular() || os.SameFile(info, live) {
			return "", fault.New(fault.Usage, "a backup cannot take the place of %s", destination)
		}
	}
	names, contents := []string{"config.json"}, map[string][]byte{}
	patterns, _ := os.ReadDir(env.Paths.Patterns) // most have no such folder
	for _, entry := range patterns {
		if !entry.IsDir() {
			names = append(names, "patterns/"+entry.Name())
		}
	}
	for _, name := range names {
		if content, err := os.ReadFile(placeOf(env, name)); err == nil {
			contents[name] = content
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	if err := db.Backup(ctx, destination, contents); err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err // the draft's name would only confuse
		}
		return "", fault.New(fault.Unavailable, "cannot write the backup %s: %w", destination, err)
	}
	return "Saved " + text.Code(destination) + ". It holds your private notes too, but no API key.", nil
}

// NewName suggests a name for a new one.
func NewName(env config.Environment) string {
	return "quorum-" + env.Now().Format("2006-01-02-150405") + ".backup"
}

// Restore puts back a backup's database, settings and patterns, all or none. Whatever it replaces is kept.
// No process may have the database open, this one included.
func Restore(ctx context.Context, env config.Environment, backup string) error {
	backup, err := filepath.Abs(backup)
	if err != nil {
		return err
	}
	if files.IsMissing(backup) {
		return fault.New(fault.NotFound, "there is no file %s", backup)
	}
	err = store.Restore(ctx, backup, env.Paths.Database, func(contents map[string][]byte) (func(), error) {
		return restoreFiles(env, contents)
	})
	if err != nil {
		return fault.New(fault.Invalid, "cannot restore %s, so nothing was changed: %w", backup, err)
	}
	return nil
}

// restoreFiles also returns, even with an error, the function that puts back what it has replaced.
func restoreFiles(env config.Environment, contents map[string][]byte) (undo func(), err error) {
	var undoSteps []func()
	undo = func() {
		for _, step := range undoSteps {
			step()
		}
	}
	for name, content := range contents {
		place := placeOf(env, name)
		present, readErr := os.ReadFile(place)
		if place == "" || readErr == nil && bytes.Equal(present, content) {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(place), 0o700); err != nil {
			return undo, err
		}
		if readErr == nil {
			kept := place + ".before-" + env.Now().Format("20060102-150405.000")
			if err := atomic.WriteFile(kept, bytes.NewReader(present)); err != nil {
				return undo, err
			}
			undoSteps = append(undoSteps, func() { _ = atomic.ReplaceFile(kept, place) })
		} else if errors.Is(readErr, fs.ErrNotExist) {
			undoSteps = append(undoSteps, func() { _ = os.Remove(place) })
		}
		if err := atomic.WriteFile(place, bytes.NewReader(content)); err != nil {
			return undo, err
		}
	}
	return undo, nil
}
