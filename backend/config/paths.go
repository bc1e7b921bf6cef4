package config

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// Paths are the files that Quorum keeps.
type Paths struct {
	Settings File
	// APIKeys is the folder for keys, where the system has no keyring.
	APIKeys  APIKeys
	Database string
	// Prices is the table of models' prices, once the user has renewed it.
	Prices string
	Log    string
	Window WindowFile
	// Model is the folder for the embedding model, once that is downloaded.
	Model string
	// Patterns is the folder of the user's own patterns for documents.
	Patterns string
	// Fonts are the system's folders, which are only read.
	Fonts []string
}

// UserPaths places them under the XDG folders, or the platform's equivalents.
func UserPaths() Paths {
	const folder = "quorum"
	return Paths{
		Settings: File(filepath.Join(xdg.ConfigHome, folder, "config.json")),
		APIKeys:  APIKeys(filepath.Join(xdg.DataHome, folder, "keys")),
		Database: filepath.Join(xdg.DataHome, folder, "quorum.db"),
		Prices:   filepath.Join(xdg.DataHome, folder, "prices.json"),
		Log:      filepath.Join(xdg.StateHome, folder, "quorum.log"),
		Window:   WindowFile(filepath.Join(xdg.StateHome, folder, "window.json")),
		Model:    filepath.Join(xdg.CacheHome, folder, "all-MiniLM-L6-v2"),
		Patterns: filepath.Join(xdg.ConfigHome, folder, "patterns"),
		Fonts:    xdg.FontDirs,
	}
}

// MakePrivate makes the data, state and cache folders, and closes them to other users.
// The log's library and the web view would otherwise make them, open to all.
func (p Paths) MakePrivate() (err error) {
	const private = 0o700
	for _, file := range []string{p.Database, p.Log, p.Model} {
		folder := filepath.Dir(file)
		failure := os.MkdirAll(folder, private)
		if failure == nil {
			failure = os.Chmod(folder, private)
		}
		err = errors.Join(err, failure)
	}
	return err
}
