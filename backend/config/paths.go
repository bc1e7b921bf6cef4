package config

import (
	"path/filepath"

	"github.com/adrg/xdg"
)

// Paths are the files that Quorum keeps.
type Paths struct {
	Settings File
	// APIKeys is the folder for keys, where the system has no keyring.
	APIKeys  APIKeys
	Database string
	Log      string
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
		Log:      filepath.Join(xdg.StateHome, folder, "quorum.log"),
		Model:    filepath.Join(xdg.CacheHome, folder, "all-MiniLM-L6-v2"),
		Patterns: filepath.Join(xdg.ConfigHome, folder, "patterns"),
		Fonts:    xdg.FontDirs,
	}
}
