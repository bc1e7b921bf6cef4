//go:build !linux && !darwin && !windows

package system

// IsOnNetwork cannot tell here.
func IsOnNetwork(string) bool { return false }
