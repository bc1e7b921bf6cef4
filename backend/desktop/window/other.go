//go:build (!linux && (desktop || dev)) || bindings

package window

import (
	"context"
	"image"
	goruntime "runtime"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"quorum/backend/config"
)

// forbidNavigation has no hook to use here: Wails keeps these web views to itself. The page catches clicks on links.
func forbidNavigation() {}

// firstFolder leaves it to the system where a folder picker opens.
func firstFolder() string { return "" }

// placeWindow moves the window to its saved place, and maximises it if it was.
// Wails does not tell where the screens lie, so only a place on the screen that the window opens on is used.
func placeWindow(window context.Context, saved config.Window) {
	if saved.Placed {
		corner := image.Pt(saved.Place.X, saved.Place.Y)
		if goruntime.GOOS == "windows" {
			// There, a place is read from the desktop's corner but set from the work area's.
			runtime.WindowSetPosition(window, 0, 0)
			corner = corner.Sub(image.Pt(runtime.WindowGetPosition(window)))
		}
		if corner.Add(image.Pt(grip.X, grip.Y)).In(currentScreen(window)) {
			runtime.WindowSetPosition(window, corner.X, corner.Y)
		} else {
			runtime.WindowCenter(window)
		}
	}
	if saved.Maximised {
		runtime.WindowMaximise(window)
	}
}

// currentScreen is in the units of a place, and empty if the screen is unknown.
func currentScreen(window context.Context) image.Rectangle {
	screens, _ := runtime.ScreenGetAll(window)
	for _, screen := range screens {
		size := screen.Size
		if goruntime.GOOS == "windows" {
			size = screen.PhysicalSize
		}
		if screen.IsCurrent {
			return image.Rect(0, 0, size.Width, size.Height)
		}
	}
	return image.Rectangle{}
}
