package system

import "golang.org/x/sys/unix"

// IsOnNetwork reports whether a folder is on a file system that other machines may share.
func IsOnNetwork(folder string) bool {
	var info unix.Statfs_t
	return unix.Statfs(folder, &info) == nil && info.Flags&unix.MNT_LOCAL == 0
}
