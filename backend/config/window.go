package config

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// The smallest window that the screens fit in.
const (
	MinWindowWidth  = 960
	MinWindowHeight = 600
)

// farthest is the most that X11's coordinates hold, and more than any desk of screens.
const farthest = 1<<15 - 1

// Window is how the window was left. The size and the place are those that it has when it is not maximised.
type Window struct {
	Width     int      `json:"width"`
	Height    int      `json:"height"`
	Place     Position `json:"place"`
	Placed    bool     `json:"placed"`
	Maximised bool     `json:"maximised"`
}

// Position is the top left corner of the window's frame.
type Position struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// WindowFile is the file that holds a Window.
type WindowFile string

// Load returns what was saved. If that is missing or damaged, it returns a window of the first size with no place.
func (f WindowFile) Load() Window {
	var saved Window
	data, err := os.ReadFile(string(f))
	if err != nil || json.Unmarshal(data, &saved) != nil || !saved.possible() {
		return Window{Width: 1360, Height: 860}
	}
	return saved
}

func (w Window) possible() bool {
	return w.Width >= MinWindowWidth && w.Height >= MinWindowHeight &&
		max(w.Width, w.Height, w.Place.X, w.Place.Y) <= farthest && min(w.Place.X, w.Place.Y) >= -farthest
}

// Save replaces the file in one step.
func (f WindowFile) Save(w Window) error {
	data, err := json.Marshal(w)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(string(f), bytes.NewReader(append(data, '\n'))) // a new file has mode 0600
}
