// Package system holds what differs between Linux, macOS and Windows.
package system
