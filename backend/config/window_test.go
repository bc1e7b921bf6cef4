package config

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWindowComesBackAsSaved(t *testing.T) {
	file := WindowFile(filepath.Join(t.TempDir(), "state", "window.json"))
	left := Window{Width: 1000, Height: 700, Place: Position{X: -1200, Y: 40}, Placed: true, Maximised: true}
	if err := file.Save(left); err != nil {
		t.Fatal(err)
	}
	if got := file.Load(); got != left {
		t.Errorf("loaded %+v, want %+v", got, left)
	}
}

func TestDamagedWindowIsIgnored(t *testing.T) {
	file := WindowFile(filepath.Join(t.TempDir(), "window.json"))
	first := file.Load()
	for _, damaged := range []string{
		``, `null`, `[]`, `{"width": 1000, "hei`,
		`{"width": 1000, "height": 700, "maximised": "yes"}`,
		`{"width": 10, "height": 700, "maximised": true}`,
		`{"width": 1000, "height": 70000}`,
		`{"width": 1000, "height": 700, "placed": true, "place": {"x": -4294967296, "y": 0}}`,
	} {
		if err := os.WriteFile(string(file), []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := file.Load(); got != first {
			t.Errorf("%q loaded as %+v, want %+v", damaged, got, first)
		}
	}
}
