package system

import "golang.org/x/sys/unix"

// IsOnNetwork reports whether a folder is on a file system that other machines may share.
func IsOnNetwork(folder string) bool {
	var info unix.Statfs_t
	if unix.Statfs(folder, &info) != nil {
		return false
	}
	switch uint32(info.Type) {
	case unix.NFS_SUPER_MAGIC, unix.SMB_SUPER_MAGIC, unix.SMB2_SUPER_MAGIC, unix.CIFS_SUPER_MAGIC, unix.AFS_SUPER_MAGIC, unix.AFS_FS_MAGIC,
		unix.CEPH_SUPER_MAGIC, unix.CODA_SUPER_MAGIC, unix.V9FS_MAGIC:
		return true
	}
	return false
}
