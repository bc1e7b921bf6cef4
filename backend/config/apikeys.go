package config

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"quorum/backend/base/fault"
	"quorum/backend/base/files"
	"quorum/backend/llm"
	"runtime"
	"strings"
	"time"

	"github.com/natefinch/atomic"
	"github.com/samber/lo"
	"github.com/zalando/go-keyring"
	"golang.org/x/sync/semaphore"
)

// APIKeys keeps providers' keys in the system keyring or, failing that, in private files in this folder.
type APIKeys string

const keyringService = "quorum"

// hasKeyring is false on Linux without a session bus, where asking would start one.
func hasKeyring() bool { return runtime.GOOS != "linux" || os.Getenv("DBUS_SESSION_BUS_ADDRESS") != "" }

var errKeyringLocked = errors.New("the system keyring is locked, or does not answer")

// keyringTurn is held for as long as the keyring is asked, which may be for ever.
var keyringTurn = semaphore.NewWeighted(1)

// askKeyring gives up on one that waits for a password which nobody types.
func askKeyring(ask func() (string, error)) (string, error) {
	const longestWait = 3 * time.Second
	ctx, cancel := context.WithTimeout(context.Background(), longestWait)
	defer cancel()
	if keyringTurn.Acquire(ctx, 1) != nil {
		return "", errKeyringLocked
	}
	var key string
	answered := make(chan error, 1)
	go func() {
		defer keyringTurn.Release(1)
		var err error
		key, err = ask()
		answered <- err
	}()
	select {
	case err := <-answered:
		if err != nil && strings.Contains(err.Error(), "lock") {
			return "", errKeyringLocked
		}
		return key, err
	case <-ctx.Done():
		return "", errKeyringLocked
	}
}

// Fill gives an endpoint its key, and says where that was: a private file, a variable, or last the keyring, which may ask for a password.
func (k APIKeys) Fill(endpoint *llm.Endpoint) (source string) {
	if data, err := os.ReadFile(filepath.Join(string(k), endpoint.ID)); err == nil {
		endpoint.Key = strings.TrimSpace(string(data))
		return "a private file"
	}
	for _, name := range endpoint.KeyVariables {
		endpoint.Key = strings.TrimSpace(os.Getenv(name))
		if endpoint.Key != "" {
			return name
		}
	}
	if !hasKeyring() || !endpoint.MayNeedKey() {
		return ""
	}
	provider := endpoint.ID
	key, err := askKeyring(func() (string, error) { return keyring.Get(keyringService, provider) })
	if errors.Is(err, errKeyringLocked) {
		endpoint.KeyProblem = err
	}
	endpoint.Key = key
	return lo.Ternary(err == nil, "the system keyring", "")
}

// Set stores an endpoint's key, or removes it if it is empty.
func (k APIKeys) Set(endpoint llm.Endpoint, key string) error {
	file := filepath.Join(string(k), endpoint.ID)
	key = strings.TrimSpace(key)
	isInKeyring := false
	if hasKeyring() && endpoint.MayNeedKey() {
		_, err := askKeyring(func() (string, error) {
			if key == "" {
				return "", keyring.Delete(keyringService, endpoint.ID)
			}
			return "", keyring.Set(keyringService, endpoint.ID, key)
		})
		if key == "" && errors.Is(err, errKeyringLocked) && files.IsMissing(file) {
			return fault.New(fault.Unavailable, "the key was not removed, since %w", err)
		}
		isInKeyring = err == nil
	}
	if key == "" || isInKeyring {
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
