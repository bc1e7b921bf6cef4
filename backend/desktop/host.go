package desktop

import (
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/render"
)

// Host is what only a real window can do. A picker gives "" if it is cancelled.
type Host interface {
	// Changed tells the page that the open repository has something new to show.
	Changed()
	PickFile(Picker) (string, error)
	PickFolder(Picker) (string, error)
	PickSavePath(title, suggestedName string) (string, error)
	Copy(text string) error
}

// Picker describes a native dialog.
type Picker struct {
	Title                        string
	ShowHidden, CanCreateFolders bool
	// FilterName and FilterPattern, unless empty, say which files are offered first.
	FilterName, FilterPattern string
}

// AnyFolder is a picker that shows hidden folders, and can make new ones.
func AnyFolder(title string) Picker {
	return Picker{Title: title, ShowHidden: true, CanCreateFolders: true}
}

// SaveAs asks where to write a file, and writes it. It returns what to tell the user, or "" if they cancelled.
func SaveAs(host Host, title string, file render.File) (string, error) {
	path, err := host.PickSavePath(title, file.Name)
	if err != nil || path == "" {
		return "", err
	}
	return "Saved " + text.Code(path) + ".", files.Write(path, file.Data)
}
