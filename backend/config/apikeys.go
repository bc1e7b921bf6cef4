package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/zalando/go-keyring"
)

// APIKeys keeps providers' keys in the system keyring or, failing that, in private files in this folder.
type APIKeys string

const keyringService = "quorum"

// hasKeyring is false on Linux without a session bus, where asking would start one.
func hasKeyring() bool { return runtime.GOOS != "linux" || os.Getenv("DBUS_SESSION_BUS_ADDRESS") != "" }

// Get returns a provider's key and where it was found: a stored one first, then one in the variables given.
func (k APIKeys) Get(provider string, variables []string) (key, source string) {
	if data, err := os.ReadFile(filepath.Join(string(k), provider)); err == nil {
		return strings.TrimSpace(string(data)), "a private file"
	}
	if hasKeyring() {
		if key, err := keyring.Get(keyringService, provider); err == nil {
			return key, "the system keyring"
		}
	}
	for _, name := range variables {
		if key := strings.TrimSpace(os.Getenv(name)); key != "" {
			return key, name
		}
	}
	return "", ""
}

// Set stores a provider's key, or removes it if it is empty.
func (k APIKeys) Set(provider, key string) error {
	file := filepath.Join(string(k), provider)
	key = strings.TrimSpace(key)
	if key == "" && hasKeyring() {
		_ = keyring.Delete(keyringService, provider) // there may be none
	}
	if key == "" || hasKeyring() && keyring.Set(keyringService, provider, key) == nil {
		if err := os.Remove(file); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := os.MkdirAll(string(k), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(file, strings.NewReader(key)) // a new file has mode 0600
}
