package config

import (
	"fmt"
	"net"
	"path/filepath"
	"quorum/backend/llm"
	"strings"
	"testing"
)

// A bus that takes the connection and never answers is what a keyring looks like while it waits for a password.
func TestALockedKeyringIsAskedLastAndNotForLong(t *testing.T) {
	socket := filepath.Join(t.TempDir(), "bus")
	bus, err := net.Listen("unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer bus.Close()
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+socket)
	t.Setenv("OPENAI_API_KEY", "from-the-variable")
	t.Setenv("GROQ_API_KEY", "")
	for id, want := range map[string]string{"ollama": "<nil>", "openai": "<nil>", "groq": "keyring is locked"} {
		provider, _ := llm.ProviderByID(id)
		endpoint := llm.Endpoint{Provider: provider}
		APIKeys(t.TempDir()).Fill(&endpoint)
		if !strings.Contains(fmt.Sprint(endpoint.Check()), want) || !strings.Contains(fmt.Sprint(endpoint.KeyProblem), want) {
			t.Errorf("%s: %v, %v", id, endpoint.Check(), endpoint.KeyProblem)
		}
	}
}
