package exchange

import (
	"maps"
	"os"
	"path/filepath"
	"quorum/backend/base/files"
	"quorum/backend/base/text"
	"quorum/backend/config"
	"quorum/backend/exchange/codewave"
	"reflect"
	"slices"
	"strings"

	"github.com/samber/lo"
)

// SettingsOffer is what CodeWave's settings would change. Nothing is changed until the user accepts it,
// since the file may have come with the repository.
type SettingsOffer struct {
	Path   string            `json:"path"`
	Values map[string]string `json:"values"`
	// Sentence lists the changes, and the values that cannot be used.
	Sentence string `json:"sentence"`
}

// settingsFileNear looks at a path, in it, and beside it if it is the tree. It is "" if there is none.
func settingsFileNear(path string) string {
	candidates := []string{filepath.Join(path, codewave.SettingsFile)}
	if name := filepath.Base(files.FullPath(path)); name == codewave.SettingsFile || name == ".evaluated-commits" {
		candidates = append(candidates, filepath.Join(path, "..", codewave.SettingsFile))
	}
	found, _ := lo.Find(candidates, func(candidate string) bool {
		info, err := os.Stat(candidate)
		return err == nil && info.Mode().IsRegular()
	})
	return found
}

// offerSettings is nil if the file would change nothing.
func offerSettings(path string, own config.File) (*SettingsOffer, error) {
	values, err := codewave.ReadSettings(path)
	if err != nil {
		return nil, err
	}
	current, err := own.Load()
	if err != nil {
		return nil, err
	}
	offer := &SettingsOffer{Path: path, Values: map[string]string{}}
	var changes, refused []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		changed := current
		if err := config.Keys.Set(&changed, key, values[key]); err != nil {
			refused = append(refused, " Left out: "+err.Error()+".")
		} else if !reflect.DeepEqual(changed, current) {
			offer.Values[key] = values[key]
			changes = append(changes, text.Code(key+"="+values[key]))
		}
	}
	if changes == nil {
		return nil, nil
	}
	offer.Sentence = text.Printable(
		"CodeWave's settings would set " + text.List(changes, len(changes)) + ". API keys are not taken over." + strings.Join(refused, ""),
	)
	return offer, nil
}
