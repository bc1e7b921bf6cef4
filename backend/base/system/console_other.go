//go:build !windows

package system

import "os/exec"

// HideConsole does nothing here, where a child process gets no window.
func HideConsole(*exec.Cmd) {}

// LeaveOwnConsole does nothing here.
func LeaveOwnConsole() {}

// Alert does nothing here, where a launcher keeps what is written to standard error.
func Alert(string) {}
