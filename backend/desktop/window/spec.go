// Package window is the Wails window. Build tags leave it out of the command-line build.
package window

import (
	"embed"

	"quorum/backend/desktop"
)

// Spec says what a window shows.
type Spec struct {
	Assets embed.FS
	Icon   []byte
	// Bind makes the types that the page can call.
	Bind func(*desktop.Session) []any
}
