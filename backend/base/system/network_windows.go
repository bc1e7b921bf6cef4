package system

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

// IsOnNetwork reports whether a folder is on a file system that other machines may share.
func IsOnNetwork(folder string) bool {
	root, err := windows.UTF16PtrFromString(filepath.VolumeName(folder) + `\`)
	return err == nil && windows.GetDriveType(root) == windows.DRIVE_REMOTE
}
