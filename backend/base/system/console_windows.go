package system

import (
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var kernel = windows.NewLazySystemDLL("kernel32.dll")

// consoleUsers counts the processes that share this one's console. It is 0 if there is none.
func consoleUsers() uintptr {
	var ids [2]uint32
	count, _, _ := kernel.NewProc("GetConsoleProcessList").
		Call(uintptr(unsafe.Pointer(&ids[0])), uintptr(len(ids)))
		//nolint:gosec // Windows fills it
	return count
}

// HideConsole keeps a child process from flashing a console of its own, where this one has none to lend it.
func HideConsole(command *exec.Cmd) {
	if consoleUsers() == 0 {
		command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	}
}

// LeaveOwnConsole closes the console that a double click made for this process. One that a shell lent it stays.
func LeaveOwnConsole() {
	if consoleUsers() == 1 {
		_, _, _ = kernel.NewProc("FreeConsole").Call() // at worst it stays open
	}
}

// Alert shows an error in a box, if there is no console to read it in.
func Alert(message string) {
	words, err := windows.UTF16PtrFromString(message)
	if err == nil && consoleUsers() == 0 {
		_, _ = windows.MessageBox(0, words, windows.StringToUTF16Ptr("Quorum"), windows.MB_ICONERROR) // there is nowhere else to tell
	}
}
