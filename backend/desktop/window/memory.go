//go:build desktop || dev || bindings

package window

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"quorum/backend/config"
)

// grip is how far into the frame lies the point that must be on a screen: on the title bar, where the window can be dragged.
var grip = config.Position{X: 100, Y: 16}

// windowMemory keeps the window's size and place from one run to the next.
type windowMemory struct {
	file config.WindowFile
	log  *slog.Logger

	mutex  sync.Mutex
	last   config.Window
	closed bool
}

func recallWindow(file config.WindowFile, log *slog.Logger) *windowMemory {
	return &windowMemory{file: file, log: log, last: file.Load()}
}

// restore puts the window where it was, and then watches it.
// Wails reports no moves, and at the close a maximised window no longer knows its ordinary size.
func (m *windowMemory) restore(window context.Context) {
	m.mutex.Lock()
	saved := m.last
	m.mutex.Unlock()
	placeWindow(window, saved)
	go func() {
		for range time.Tick(time.Second) {
			if !m.note(window, false) {
				return
			}
		}
	}()
}

func (m *windowMemory) closing(window context.Context) (prevent bool) {
	m.note(window, true)
	return false
}

// note saves the window's state if that has changed, and reports whether the window is still open.
func (m *windowMemory) note(window context.Context, closing bool) bool {
	// These wait for the main thread, so they are asked outside the lock.
	seen := config.Window{Placed: true}
	seen.Width, seen.Height = runtime.WindowGetSize(window)
	seen.Place.X, seen.Place.Y = runtime.WindowGetPosition(window)
	aside := runtime.WindowIsMinimised(window) || runtime.WindowIsFullscreen(window)
	maximised := runtime.WindowIsMaximised(window)

	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.closed {
		return false
	}
	m.closed = closing
	if maximised {
		seen = m.last
		seen.Maximised = true
	}
	if !aside && seen != m.last {
		m.last = seen
		if err := m.file.Save(seen); err != nil {
			m.log.Warn("saving the window's place", "error", err)
		}
	}
	return !closing
}
