//go:build desktop || dev || bindings

package window

import (
	"context"
	goruntime "runtime"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"quorum/backend/desktop"
)

// host is the desktop.Host of a Wails window.
type host struct{ window context.Context }

func (h host) Changed() { runtime.EventsEmit(h.window, "changed") }

func (h host) Copy(text string) error { return runtime.ClipboardSetText(h.window, text) }

func (h host) PickFile(picker desktop.Picker) (string, error) {
	options := runtime.OpenDialogOptions{Title: picker.Title, ShowHiddenFiles: picker.ShowHidden}
	// macOS takes each pattern for an extension, so it could not offer all files.
	if picker.FilterPattern != "" && goruntime.GOOS != "darwin" {
		options.Filters = []runtime.FileFilter{
			{DisplayName: picker.FilterName, Pattern: picker.FilterPattern},
			{DisplayName: "All files", Pattern: "*"},
		}
	}
	return runtime.OpenFileDialog(h.window, options)
}

func (h host) PickFolder(picker desktop.Picker) (string, error) {
	return runtime.OpenDirectoryDialog(h.window, runtime.OpenDialogOptions{
		Title: picker.Title, DefaultDirectory: firstFolder(), ShowHiddenFiles: picker.ShowHidden, CanCreateDirectories: picker.CanCreateFolders,
	})
}

func (h host) PickSavePath(title, suggestedName string) (string, error) {
	options := runtime.SaveDialogOptions{Title: title, DefaultFilename: suggestedName, CanCreateDirectories: true}
	return runtime.SaveFileDialog(h.window, options)
}
