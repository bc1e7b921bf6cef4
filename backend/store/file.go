package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// fileLock is a process's claim on the database file. Many can hold it, and only one that is alone may replace it.
type fileLock struct {
	path string
	use  *flock.Flock
}

// withLock keeps other processes from opening or closing meanwhile. SQLite's own locks cover
// neither the switch to WAL nor the reading of the version before a migration.
func withLock(path string, work func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	return work()
}

// InUse reports whether some process has the database open.
func InUse(path string) bool {
	use := flock.New(path + ".use")
	defer use.Close()
	free, err := use.TryLock()
	return err == nil && !free
}

// lockFile tells connect whether something else has written to the file since Quorum last closed it.
func lockFile(path string, connect func(changedOutside bool) error) (*fileLock, error) {
	f := &fileLock{path, flock.New(path + ".use")}
	return f, withLock(path, func() error {
		changedOutside := false
		if !InUse(path) {
			if err := finishRestore(path); err != nil {
				return err
			}
			// A journal means that a process was killed, which SQLite mends by itself.
			closedAs, _ := os.ReadFile(path + ".closed")
			changedOutside = !exists(path+"-wal") && string(closedAs) != stampOf(path)
		}
		if err := createPrivate(path); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		if err := connect(changedOutside); err != nil {
			return err
		}
		return f.use.RLock()
	})
}

func (f *fileLock) release(disconnect func() error) error {
	if f == nil {
		return disconnect()
	}
	return withLock(f.path, func() error {
		err := errors.Join(disconnect(), f.use.Close())
		if !InUse(f.path) {
			_ = os.WriteFile(f.path+".closed", []byte(stampOf(f.path)), 0o600) // without it, the next start only takes longer
		}
		return err
	})
}

func stampOf(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), " ", info.ModTime().UnixNano())
}

func exists(path string) bool { return stampOf(path) != "" }

// createPrivate comes before SQLite sees a file, whose journals then copy its mode.
func createPrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}
